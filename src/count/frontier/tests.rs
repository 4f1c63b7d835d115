//! The counter against published counts and a brute force, and at its limits.

use std::sync::Arc;
use std::time::Duration;

use itertools::Itertools;

use super::*;
use crate::watch::Listener;
use crate::{Cause, Cell, Error, QuestionBuilder, Stop, Wrap};

fn counted(question: QuestionBuilder) -> BigUint {
    count(&question.build().unwrap(), &Watch::default()).unwrap().unwrap()
}

#[track_caller]
fn assert_counts(question: QuestionBuilder, expected: u128) {
    assert_eq!(counted(question.clone()), expected.into(), "{question:?}");
}

#[test]
fn open_counts_are_those_of_oeis() {
    let counts = [(1, 1, 1), (1, 2, 0), (3, 3, 0), (3, 4, 8), (10, 3, 3048), (3, 29, 92_507_134_938_336)];
    let wider = [(4, 4, 0), (4, 5, 82), (12, 4, 36_486_328), (5, 5, 864), (5, 6, 18_784)];
    for (rows, cols, expected) in counts.into_iter().chain(wider) {
        assert_counts(Question::board(rows, cols), expected);
    }
}

#[test]
fn closed_counts_are_those_of_oeis() {
    let counts = [(1, 1, 0), (1, 2, 0), (3, 10, 16), (4, 8, 0), (5, 5, 0), (5, 6, 8), (6, 5, 8), (6, 6, 9862)];
    for (rows, cols, expected) in counts {
        assert_counts(Question::board(rows, cols).closed(), expected);
    }
}

#[test]
fn a_count_may_pass_64_bits() {
    assert_counts(Question::board(5, 20).closed(), 53_034_853_662_012_222_798);
}

#[test]
fn a_pin_is_an_end() {
    assert_counts(Question::board(5, 5).start((1, 1)), 304);
    assert_counts(Question::board(5, 5).end((5, 5)), 304);
    assert_counts(Question::board(5, 5).clue((3, 3), 1), 64);
}

#[test]
fn every_closed_tour_of_a_long_board_makes_two_of_a_cells_moves() {
    let board = Question::board(3, 200).closed();
    let (all, cell) = (counted(board.clone()), Cell::new(2, 77));
    let question = board.clone().build().unwrap();
    let by_move = question.neighbours(cell).map(|to| counted(board.clone().with_move(cell, to)));
    assert!(all.bits() > 4 * 64);
    assert_eq!(by_move.sum::<BigUint>(), all * 2_u8);
}

/// The numberings that begin with `path` and obey what the counter heeds.
fn numberings(question: &Question, path: &mut Vec<Cell>) -> u128 {
    let (first, last) = (path[0], path[path.len() - 1]);
    if path.len() == question.cell_count() {
        let closing = question.is_closed().then_some((last, first));
        let moves = path.iter().copied().tuple_windows().chain(closing).map(|(a, b)| (a.min(b), a.max(b)));
        let ends_obey = match closing {
            Some(_) => path.len() > 2 && question.is_move(last, first),
            None => question.ends().into_iter().flatten().all(|end| end == first || end == last),
        };
        return (ends_obey && question.required_moves().iter().all(|required| moves.clone().contains(required))).into();
    }
    let mut found = 0;
    for next in question.neighbours(last) {
        if !path.contains(&next) {
            path.push(next);
            found += numberings(question, path);
            path.pop();
        }
    }
    found
}

fn brute_force(question: &Question) -> u128 {
    let starts = question.cells().take(if question.is_closed() { 1 } else { usize::MAX });
    starts.map(|start| numberings(question, &mut vec![start])).sum::<u128>().div_ceil(2)
}

fn random_question(rng: &mut fastrand::Rng) -> Result<Question> {
    let (a, b) = rng.choice([(1, 2), (1, 2), (1, 2), (0, 1), (0, 1), (1, 1), (1, 3), (2, 3)]).unwrap();
    let mut asked = Question::board(rng.u32(1..=5), rng.u32(1..=5)).leaper(a, b);
    asked.closed = rng.u8(..3) == 0;
    asked.wrap = rng.choice([None, Some(Wrap::Cylinder), Some(Wrap::Torus)]).unwrap();
    let mut cells = asked.clone().build()?.cells().collect_vec();
    rng.shuffle(&mut cells);
    let most_cells = if asked.wrap.is_some() { 10 } else { 20 };
    asked.holes = cells.split_off(cells.len().saturating_sub(rng.usize(..3)).clamp(1, most_cells));
    let board = asked.clone().build()?;
    [asked.start, asked.end] = [(); 2].map(|()| rng.choice(&cells).copied().filter(|_| rng.u8(..3) == 0));
    for &from in cells.iter().take(rng.usize(..3)) {
        asked.moves.extend(rng.choice(board.neighbours(from).collect_vec()).map(|to| (from, to)));
    }
    asked.build()
}

#[test]
fn random_questions_agree_with_brute_force() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut with_tours = 0;
    for question in (0..3000).filter_map(|_| random_question(&mut rng).ok()) {
        let expected = brute_force(&question);
        assert_eq!(count(&question, &Watch::default()).unwrap(), Some(expected.into()), "{question}");
        with_tours += usize::from(expected > 0);
    }
    assert!(with_tours > 500, "only {with_tours} questions had a tour");
}

#[test]
fn the_number_of_cores_does_not_matter() {
    for threads in [1, 3, 16] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| assert_counts(Question::board(5, 6), 18_784));
    }
}

#[test]
fn a_frontier_too_wide_is_declined() {
    for side in [13, 30_000] {
        assert_eq!(count(&Question::board(side, side).build().unwrap(), &Watch::default()).unwrap(), None);
    }
}

#[test]
fn every_slot_can_be_used() {
    // Required moves leave a rook's step few ways round a board that is as wide as a state allows.
    let side = state::SLOTS as u32 - 1;
    let along_rows =
        (1..=side).cartesian_product(2..side).map(|(row, col)| (Cell::new(row, col), Cell::new(row, col + 1)));
    let comb = QuestionBuilder { moves: along_rows.collect(), ..Question::board(side, side).leaper(0, 1).closed() };
    assert_counts(comb, 1);
}

#[test]
fn a_count_gives_up_at_its_memory_limit() {
    let result = count_within(&Question::board(8, 8).build().unwrap(), &Budget::new(1 << 20), &Watch::default());
    assert!(matches!(result, Err(Error::Incomplete(Cause::Memory, _))), "{result:?}");
}

#[test]
fn memory_that_was_given_back_does_not_count() {
    let result = count_within(&Question::board(3, 200).build().unwrap(), &Budget::new(1 << 20), &Watch::default());
    assert!(matches!(result, Ok(Some(_))), "{result:?}");
}

#[test]
fn a_count_keeps_its_deadline() {
    for (rows, cols) in [(8, 8), (3, 300_000_000)] {
        let watch = Watch::start(Some(Duration::from_millis(20)), Stop::new(), None);
        let result = count(&Question::board(rows, cols).build().unwrap(), &watch);
        assert!(matches!(result, Err(Error::Incomplete(Cause::Timeout, _))), "{result:?}");
    }
}

#[test]
fn a_listener_hears_of_progress_and_can_stop_the_count() {
    let stop = Stop::new();
    let raised = stop.clone();
    let listener: Listener = Arc::new(move |progress| {
        if progress.to_string().contains("cell 10 of 25") {
            raised.raise();
        }
    });
    let result = count(&Question::board(5, 5).build().unwrap(), &Watch::start(None, stop, Some(listener)));
    assert!(matches!(result, Err(Error::Incomplete(Cause::Stopped, _))), "{result:?}");
}
