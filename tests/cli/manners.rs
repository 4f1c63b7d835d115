//! Interrupts, pipes, colour and files.

use std::time::Duration;

use crate::Shell;

/// Runs until it is stopped.
const ENDLESS: &str = "knightsat solve 21 --closed --pure";

/// Sends Ctrl-C to the command once it has made a file, and returns its exit code.
pub(crate) fn interrupt(shell: &Shell, command: &str, sign_of_life: &str) -> Option<i32> {
    let mut child = shell.command(&format!("exec {command}")).spawn().unwrap();
    while !shell.folder().join(sign_of_life).exists() {
        assert_eq!(child.try_wait().unwrap(), None, "{command} has ended");
        std::thread::sleep(Duration::from_millis(10));
    }
    shell.expect(&format!("kill -INT {}", child.id()), 0, "");
    child.wait().unwrap().code()
}

#[test]
fn ctrl_c_exits_130_and_keeps_the_old_file() {
    let shell = Shell::new();
    shell.write("tour.json", "old");
    assert_eq!(interrupt(&shell, &format!("{ENDLESS} -o tour.json --proof begun"), "begun"), Some(130));
    assert_eq!(shell.run("ls -A; cat tour.json").out, "begun\ntmp\ntour.json\nold");
}

#[test]
fn a_search_without_a_tour_keeps_the_old_file() {
    let shell = Shell::new();
    shell.write("tour.txt", "old");
    shell.expect(&format!("{ENDLESS} --timeout 0.05 -o tour.txt"), 3, "unknown: ");
    shell.expect("knightsat solve 3x3 -o tour.txt", 1, "no tour: ");
    assert_eq!(shell.run("ls -A; cat tour.txt").out, "tmp\ntour.txt\nold");
}

#[test]
fn a_closed_pipe_ends_quietly() {
    for arguments in ["solve 500", "solve 8 --all", "encode 20"] {
        let outcome = Shell::new().run(&format!("(knightsat {arguments}; echo $? >&2) | head -n 1"));
        assert_eq!(outcome.err, "0\n", "{arguments}");
    }
}

#[test]
fn colour_is_for_terminals_and_heeds_no_color() {
    for (setting, is_coloured) in [("", false), ("CLICOLOR_FORCE=1", true), ("CLICOLOR_FORCE=1 NO_COLOR=1", false)] {
        assert_eq!(Shell::new().run(&format!("{setting} knightsat solve 3x3")).err.contains('\x1b'), is_coloured);
    }
}

#[test]
fn every_command_has_examples_a_completion_and_a_manual_page() {
    let shell = Shell::new();
    shell.expect("knightsat man pages", 0, "");
    for command in ["solve", "verify", "show", "encode", "decode", "count", "survey", "puzzle"] {
        shell.expect(&format!("knightsat {command} --help"), 0, "Examples:");
        shell.expect("knightsat completions bash", 0, command);
        shell.expect(&format!("cat pages/knightsat-{command}.1"), 0, ".SH OPTIONS");
    }
}
