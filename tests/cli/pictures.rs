//! The options of a picture, and all that `show` draws.

use crate::Shell;

#[test]
fn show_draws_boards_puzzles_and_imperfect_tours() {
    let shell = Shell::new();
    for (file, title) in [
        ("....\n....\n....\n", "Find a knight's tour of the 3×4 board"),
        ("1 . 7 .\n. . . 5\n. . . 12\n", "Find a knight's tour of the 3×4 board"),
        ("1 4 . .\n. . 2 .\n3 . . .\n", "An unfinished knight's tour"),
        ("1 . 4 .\n. . 2 .\n3 . . .\n", "A faulty knight's tour"),
        ("1 4 7 10\n8 11 2 5\n3 6 12 9\n", "A faulty knight's tour"),
    ] {
        shell.write("file.txt", file);
        shell.expect("knightsat show - --format svg < file.txt", 0, &format!("<title>{title}"));
    }
    shell.expect("knightsat show 5x6 --closed --format svg", 0, "Find a closed knight's tour of the 5×6 board");
    shell.expect("knightsat show --board file.txt --format svg", 0, "<title>Find");
    shell.expect("knightsat show file.txt", 2, "file.txt");
}

#[test]
fn options_of_a_picture_need_one() {
    let shell = Shell::new();
    shell.expect("knightsat solve 5 --style print", 2, "are for pictures");
    shell.expect("knightsat solve 5 --animate -o tour.pdf", 2, "cannot be animated");
    shell.expect("knightsat solve 5 --style sepia -o tour.svg", 2, "colour, print, lines, numbers");
    shell.expect("knightsat solve 5 --title 'Ход конём' --format svg", 0, "<title>Ход конём</title>");
}

#[test]
fn a_best_path_is_titled_with_its_question_and_no_more_than_was_checked() {
    let shell = Shell::new();
    shell.expect("knightsat best longest 3x3 --start b2 -f svg", 0, "path on the 3×3 board from b2");
    shell.expect("knightsat best longest 4 --piece camel -f svg", 0, "The longest camel");
    shell.expect("knightsat best longest 3 --start a1", 0, "left out: b2");
    shell.expect("knightsat best uncrossed 4 -o path.json", 0, "best: ");
    shell.expect("knightsat show path.json", 0, "best found: 6 cells (5 moves); the file's bound of 6 is not checked");
}
