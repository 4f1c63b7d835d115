//! The manual is true: each `console` block prints what it shows.
//!
//! `...` stands for any lines and `[..]` for any text. A block marked `text NAME` is saved as that file first.

use std::fs;
use std::path::Path;

use itertools::Itertools;

use crate::Shell;

/// Returns how many commands the page has.
fn run_page(path: &Path) -> usize {
    let (shell, page) = (Shell::new(), fs::read_to_string(path).unwrap());
    let mut commands = 0;
    for (heading, block) in page.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n')) {
        if let Some(name) = heading.strip_prefix("text ") {
            shell.write(name, block);
        }
        for step in format!("\n{block}").split("\n$ ").skip(1).filter(|_| heading == "console") {
            let (command, shown) = step.split_once('\n').unwrap_or((step, ""));
            let printed = shell.run(&format!("exec 2>&1; {command}")).out;
            println!("{}: {command}", path.display());
            snapbox::Assert::new().normalize_paths(false).eq(printed.trim_end(), shown.trim_end());
            commands += 1;
        }
    }
    commands
}

#[test]
fn the_commands_print_what_the_pages_show() {
    let files = ["docs", "encodings"].into_iter().flat_map(|folder| fs::read_dir(folder).unwrap());
    let pages = files.map(|entry| entry.unwrap().path()).filter(|path| path.extension() == Some("md".as_ref()));
    let commands: usize = pages.sorted().chain(["README.md".into()]).map(|page| run_page(&page)).sum();
    assert!(commands > 30, "{commands}");
}
