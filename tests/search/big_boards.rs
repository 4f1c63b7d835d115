//! Boards past brute force: stamped, in blocks, with holes, and long strips.

use itertools::Itertools;
use knightsat::{Answer, Cell, Method, Question, Reader, Solver, Tour, Verdict};
use proptest::prelude::*;

use crate::assert_answers;
use crate::truth::{self, EULER, seeded};

/// A row or a column: by an edge, by a seam between blocks, or anywhere.
fn line(side: u32) -> impl Strategy<Value = u32> {
    prop_oneof![
        1..=2_u32,
        side - 1..=side,
        (1..side.div_ceil(8).max(2), 0..=1_u32).prop_map(move |(band, past)| (8 * band + past).min(side)),
        1..=side
    ]
}

/// A board and two cells, often close to each other.
fn pinned(sizes: impl Strategy<Value = (u32, u32)>) -> impl Strategy<Value = (u32, u32, Cell, Cell)> {
    let with_cells = sizes.prop_flat_map(|(rows, cols)| {
        let cell = || (line(rows), line(cols)).prop_map(Cell::from);
        (Just((rows, cols)), cell(), cell(), prop::option::of((0..4_u32, 0..4_u32)))
    });
    let placed = with_cells.prop_map(|((rows, cols), start, far, near)| {
        let near = near.map(|(down, right)| Cell::new((start.row + down).min(rows), (start.col + right).min(cols)));
        (rows, cols, start, near.unwrap_or(far))
    });
    placed.prop_filter("the pins differ", |(_, _, start, end)| start != end)
}

fn is_even(cell: Cell) -> bool {
    (cell.row + cell.col).is_multiple_of(2)
}

fn assert_colours_decide((rows, cols, start, end): (u32, u32, Cell, Cell)) {
    // Conrad and others (1994).
    let has_tour = if rows * cols % 2 == 0 { is_even(start) != is_even(end) } else { is_even(start) && is_even(end) };
    assert_answers(&Solver::new(), &Question::board(rows, cols).start(start).end(end).build().unwrap(), has_tour);
}

#[track_caller]
fn tour(solver: &Solver, question: &Question) -> Tour {
    match solver.solve(question) {
        Ok(Answer::Tour(tour)) => tour,
        other => panic!("{question}: {other:?}"),
    }
}

fn finishes_each_block(tour: &Tour) -> bool {
    tour.cells().map(|cell| ((cell.row - 1) / 8, (cell.col - 1) / 8)).dedup().all_unique()
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn colours_decide_on_stamped_boards(case in pinned(prop_oneof![(317..334_u32, 317..334_u32), (6..15_u32, 16_700..16_716_u32)])) {
        assert_colours_decide(case);
    }

    #[test]
    fn colours_decide_on_spliced_boards(case in pinned((6..70_u32, 6..70_u32))) {
        assert_colours_decide(case);
    }

    #[test]
    fn pins_in_different_blocks_are_joined(case in pinned((3..6_u32, 3..6_u32).prop_map(|(down, across)| (8 * down, 8 * across)))) {
        let (rows, cols, start, end) = case;
        let question = Question::board(rows, cols).start(start).end(end).build().unwrap();
        let share_a_block = ((start.row - 1) / 8, (start.col - 1) / 8) == ((end.row - 1) / 8, (end.col - 1) / 8);
        match Solver::new().method(Method::Blocks).solve(&question).unwrap() {
            Answer::Tour(tour) => prop_assert!(finishes_each_block(&tour) && truth::obeys(&question, &tour.cells().collect_vec())),
            Answer::None(_) => prop_assert_eq!(is_even(start), is_even(end)),
            Answer::Unknown(_) => prop_assert!(share_a_block),
        }
    }

    /// What a wandering knight leaves unvisited are holes, so its own path is a tour.
    #[test]
    fn a_board_carved_by_a_walk_has_a_tour(rows in 8..40_u32, cols in 8..40_u32, seed: u64) {
        let board = Question::board(rows, cols).build().unwrap();
        let (mut random, mut left) = (fastrand::Rng::with_seed(seed), truth::cells(&board));
        let start = left.remove(random.usize(..left.len()));
        let mut end = start;
        loop {
            let free = |cell| truth::neighbours(&board, cell).into_iter().filter(|to| left.binary_search(to).is_ok());
            let Some(next) = free(end).min_by_key(|&to| free(to).count() + random.usize(..3)) else { break };
            left.retain(|&cell| cell != next);
            end = next;
        }
        let carved = left.into_iter().fold(board.to_builder(), |asked, hole| asked.hole(hole));
        for method in [Method::Auto, Method::Sat] {
            assert_answers(&Solver::new().method(method), &carved.clone().start(start).end(end).build().unwrap(), true);
        }
    }
}

#[test]
fn stamped_boards_without_both_pins() {
    for question in ["320x323 --closed", "321x323", "322x321 --end 9,9", "6x16700 --closed --start 3,3 --end 5,4"] {
        assert_answers(&Solver::new(), &truth::question(question), true);
    }
}

/// Holes of one colour lie on the left and of the other on the right, so the flow must cross the board.
#[test]
fn far_apart_holes_balance_each_other() {
    let left = (1..=20).map(|hole| (6 * hole, 10));
    let holes = left.flat_map(|(row, col)| [(row, col), (row, col + 131)]);
    let question = holes.fold(Question::board(130, 150).closed(), |asked, hole| asked.hole(hole));
    assert_answers(&Solver::new(), &question.build().unwrap(), true);
}

#[test]
fn long_strips() {
    for (rows, cols) in [(3, 5000), (4, 5000), (5000, 5), (5001, 3)] {
        let board = Question::board(rows, cols);
        assert_answers(&Solver::new(), &board.clone().build().unwrap(), true);
        assert_answers(&Solver::new(), &board.closed().build().unwrap(), truth::has_closed_tour(rows, cols));
    }
}

#[test]
fn blocks_refute_the_conjecture() {
    for question in ["8x16", "16x16", "24x24", "24x40", "24x24 --closed"].map(truth::question) {
        let tour = tour(&Solver::new().method(Method::Blocks), &question);
        assert!(finishes_each_block(&tour) && truth::obeys(&question, &tour.cells().collect_vec()), "{question}");
    }
}

#[test]
fn copies_of_eulers_tour_reach_16x16_and_no_further() {
    let Ok(Answer::Tour(euler)) = Reader::new().answer(EULER.as_bytes()) else { panic!("Euler's tour is one") };
    let solver = Solver::new().block_tour(euler);
    for question in ["8x16", "16x16"] {
        assert!(finishes_each_block(&tour(&solver, &truth::question(question))));
    }
    assert_eq!(solver.solve(&truth::question("24x24")).unwrap().verdict(), Verdict::Unknown);
}

#[test]
fn a_seed_fixes_the_tour() {
    for question in ["8x8 --closed", "40x41", "400x400"].map(truth::question) {
        let by_seed = |seed| tour(&Solver::new().seed(seed), &question);
        assert!(by_seed(1) == by_seed(1) && by_seed(1) != by_seed(2), "{question}");
    }
}

#[test]
fn dense_clues_go_straight_to_sat() {
    let board = Question::board(20, 20);
    let Ok(Answer::Tour(tour)) = Solver::new().solve(&board.clone().build().unwrap()) else { panic!("no tour") };
    let clues = tour.cells().zip(1..).step_by(3);
    let question = clues.fold(board, |board, (cell, number)| board.clue(cell, number)).build().unwrap();
    let (answer, stats) = Solver::new().solve_with_stats(&question).unwrap();
    assert!(matches!(answer, Answer::Tour(_)) && !stats.to_string().contains("rearrangements"), "{stats}");
}

/// A greedy cover leaves two lacks on an even board, and no colour keeps the trees of the two apart.
#[test]
fn the_king_closes_a_board_too_large_for_sat() {
    assert_answers(&Solver::new(), &truth::question("600x600 --closed --piece king"), true);
}
