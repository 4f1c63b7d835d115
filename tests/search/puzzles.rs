//! Each level of puzzle, by its definition.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicUsize, Ordering};

use itertools::{Itertools, iproduct};
use knightsat::{Answer, Cell, Difficulty, PuzzleOptions, Puzzles, Question, Solver, Stop, Tour};

use crate::truth;

const BOARDS: [&str; 5] =
    ["6x6", "6x6 --closed", "5x7 --start 1,1", "6x6 --hole 1,1 --hole 1,2 --end 3,3", "5x5 --piece king"];

fn is_move(question: &Question, a: Cell, b: Cell) -> bool {
    let (down, across) = (a.row.abs_diff(b.row), a.col.abs_diff(b.col));
    question.piece().leaps().contains(&(down.min(across), down.max(across)))
}

fn shown(puzzle: &Question) -> BTreeSet<(u32, Cell)> {
    let pins = [puzzle.start().map(|cell| (1, cell)), puzzle.end().map(|cell| (puzzle.cell_count() as u32, cell))];
    puzzle.clues().iter().map(|&(cell, number)| (number, cell)).chain(pins.into_iter().flatten()).collect()
}

/// The two rules, word for word.
fn rules_finish(board: &Question, clues: &BTreeSet<(u32, Cell)>) -> bool {
    let (cells, last) = (truth::cells(board), board.cell_count() as u32);
    let near = |cell| cells.iter().copied().filter(move |&other| is_move(board, cell, other));
    let (mut placed, mut possible) = (clues.clone(), iproduct!(1..=last, cells.clone()).collect::<BTreeSet<_>>());
    loop {
        let before = possible.clone();
        possible.retain(|&(number, cell)| {
            let beside =
                [number - 1, number + 1].map(|n| if board.is_closed() { (n + last - 1) % last + 1 } else { n });
            placed.iter().all(|&(other, its_cell)| (other == number) == (its_cell == cell))
                && beside.iter().all(|&n| n < 1 || n > last || near(cell).any(|to| before.contains(&(n, to))))
        });
        let (by_number, by_cell) = (possible.iter().counts_by(|mark| mark.0), possible.iter().counts_by(|mark| mark.1));
        let placed_before = placed.len();
        placed.extend(possible.iter().filter(|(number, cell)| by_number[number] == 1 || by_cell[cell] == 1));
        if possible == before && placed.len() == placed_before {
            return placed.len() == cells.len();
        }
    }
}

fn make(line: &str, options: PuzzleOptions) -> Puzzles {
    Solver::new().puzzles(&truth::question(line), &options).unwrap()
}

fn two_on_each_board(level: Difficulty) -> Vec<Question> {
    let made = BOARDS.map(|line| make(line, PuzzleOptions::new().difficulty(level).count(2)));
    assert!(made.iter().all(|puzzles| puzzles.is_whole() && puzzles.shortfall().is_none()));
    made.iter().flat_map(Puzzles::solutions).map(|solution| solution.question().clone()).collect()
}

/// By trying every walk that the clues allow.
fn count_solutions(puzzle: &Question, path: &mut Vec<Cell>) -> usize {
    let (clues, number) = (shown(puzzle), path.len() as u32 + 1);
    if path.len() == puzzle.cell_count() {
        return usize::from(!puzzle.is_closed() || is_move(puzzle, path[0], path[path.len() - 1]));
    }
    let mut count = 0;
    for cell in truth::cells(puzzle) {
        let follows = path.last().is_none_or(|&last| is_move(puzzle, last, cell)) && !path.contains(&cell);
        if follows && clues.iter().all(|&(clue, its_cell)| (clue == number) == (its_cell == cell)) {
            path.push(cell);
            count += count_solutions(puzzle, path);
            path.pop();
        }
    }
    count
}

#[test]
fn an_easy_puzzle_shows_1_has_short_gaps_and_yields_to_the_rules() {
    for puzzle in two_on_each_board(Difficulty::Easy) {
        let clues = shown(&puzzle);
        let numbers = clues.iter().map(|&(number, _)| number).chain([puzzle.cell_count() as u32 + 1]).collect_vec();
        assert!(numbers[0] == 1 && numbers.windows(2).all(|pair| pair[1] - pair[0] <= 5), "{puzzle}");
        assert!(rules_finish(&puzzle, &clues), "{puzzle}");
    }
}

#[test]
fn a_medium_puzzle_yields_to_the_rules_with_no_clue_to_spare() {
    for puzzle in two_on_each_board(Difficulty::Medium) {
        let clues = shown(&puzzle);
        assert!(clues.first().unwrap().0 == 1 && rules_finish(&puzzle, &clues), "{puzzle}");
        for &(cell, number) in puzzle.clues().iter().filter(|&&(_, number)| number > 1) {
            let sparser = clues.iter().copied().filter(|&clue| clue != (number, cell)).collect();
            assert!(!rules_finish(&puzzle, &sparser), "{puzzle} can spare {number}");
        }
    }
}

#[test]
fn a_hard_puzzle_has_one_solution_that_the_rules_do_not_find() {
    for puzzle in two_on_each_board(Difficulty::Hard) {
        assert!(!rules_finish(&puzzle, &shown(&puzzle)), "{puzzle}");
    }
    for solution in make("5x6", PuzzleOptions::new().difficulty(Difficulty::Hard).count(3)).solutions() {
        assert_eq!(count_solutions(solution.question(), &mut Vec::new()), 1, "{}", solution.question());
    }
}

#[test]
fn puzzles_differ_and_what_cannot_be_had_is_said() {
    let six = make("6x6", PuzzleOptions::new().difficulty(Difficulty::Easy).clues(12).count(6));
    assert_eq!(six.solutions().iter().map(|tour| tour.cells().collect_vec()).unique().count(), 6);
    assert!(six.solutions().iter().all(|tour| tour.question().clues().len() == 12));

    let hard = make("1x4 --piece wazir --start 1,1", PuzzleOptions::new().difficulty(Difficulty::Hard));
    assert!(matches!(hard.answer(), Answer::Unknown(why) if why.reason().contains("no hard puzzle")));
    let many = make("1x4 --piece wazir", PuzzleOptions::new().difficulty(Difficulty::Medium).count(3));
    assert!(many.solutions().len() == 2 && !many.is_whole());
    assert!(matches!(make("4x4", PuzzleOptions::new()).answer(), Answer::None(_)));
}

#[test]
fn work_that_is_cut_short_leaves_a_puzzle_with_one_solution() {
    for reports in [10, 33] {
        let (stop, heard) = (Stop::new(), AtomicUsize::new(0));
        let solver = Solver::new().stop(&stop.clone()).on_progress(move |progress| {
            if progress.to_string().starts_with("dropping") && heard.fetch_add(1, Ordering::Relaxed) == reports {
                stop.raise();
            }
        });
        let puzzles = solver.puzzles(&truth::question("5x6"), &PuzzleOptions::new()).unwrap();
        let puzzle = puzzles.solutions().first().map(Tour::question).unwrap();
        assert!(puzzles.shortfall().is_some() && puzzle.clues().len() <= 20, "{puzzle}");
        assert_eq!(count_solutions(puzzle, &mut Vec::new()), 1, "{puzzle}");
    }
}
