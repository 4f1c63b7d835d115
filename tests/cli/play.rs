//! `hint` and `puzzle`.

use serde_json::{Value, json};

use crate::Shell;

#[test]
fn a_hint_reads_a_beginning_from_anywhere_and_exits_as_solve_does() {
    let shell = Shell::new();
    shell.write("so-far.txt", "1 . . .\n. . 2 .\n. . . .\n");
    shell.write("line.txt", "% knightsat --begin 1,1 2,3\n....\n....\n....\n");
    for source in ["3x4 --begin 1,1:2,3", "--begin-file so-far.txt", "--board line.txt"] {
        let hint: Value =
            serde_json::from_str(&shell.expect(&format!("knightsat hint {source} -f json"), 0, "").out).unwrap();
        assert_eq!((&hint["next"], &hint["lost_at"]), (&json!([{"cell": [3, 1], "verdict": "tour"}]), &Value::Null));
    }
    shell.expect("knightsat hint 8 --clue c5=3 --begin 'a1 b3 d4' -f json", 1, r#""lost_at":3"#);
    shell.expect("knightsat hint 8 --begin 'd4 b3 c5' -f svg", 1, "the tour was lost here");
    shell.expect("knightsat solve 8 --begin 'd4 b3 c5'", 1, "a1 has only one move");
    shell.expect("knightsat hint 8", 2, "--begin");
}

#[test]
fn puzzles_come_with_their_solutions() {
    let shell = Shell::new();
    shell.expect("knightsat puzzle 6 --difficulty easy --count 3 -o all.json --solutions solved.txt", 0, "");
    let solved = shell.run("for n in 1 2 3; do sed -n ${n}p all.json | knightsat solve --board -; echo; done").out;
    assert_eq!(solved.trim_end(), shell.run("cat solved.txt").out.trim_end());
    shell.expect("knightsat puzzle 6 --difficulty medium --count 6 -o sheet.svg --solutions back.svg", 0, "");
    shell.expect("grep -c 'Puzzle 6' sheet.svg && grep -c 'Solution 6' back.svg", 0, "");
    shell.expect("knightsat puzzle 6 -o same.txt --solutions ./same.txt", 2, "a file of its own");
}

#[test]
fn a_pinned_start_is_in_the_grid() {
    let grid = Shell::new().expect("knightsat puzzle 5 --start 1,1 | tail -n +2", 0, "").out;
    assert_eq!(grid.split_whitespace().next(), Some("1"));
}

#[test]
fn the_board_of_a_list_is_never_guessed_in_silence() {
    let shell = Shell::new();
    shell.write("list.txt", "a1 b3 c5\n");
    shell.expect("knightsat hint --begin-file list.txt", 1, "the rectangle that it spans");
    let advice = shell.expect("knightsat verify list.txt 6 --closed", 1, "unfinished").err;
    let (_, command) = advice.rsplit_once(": ").unwrap();
    assert_eq!(command.trim(), "knightsat hint 6 --closed --begin-file list.txt");
}

#[test]
fn two_boards_in_a_file_get_a_note() {
    let shell = Shell::new();
    shell.write("two.txt", "....\n....\n....\n\n....\n....\n....\n");
    shell.expect("knightsat solve --board two.txt", 0, "the blank line above line 5 was passed over");
}

#[test]
fn a_style_may_be_for_the_solutions_alone() {
    Shell::new().expect("knightsat puzzle 5 --difficulty easy --solutions s.svg --style print && cat s.svg", 0, "<svg");
}
