//! Theorems, and figures that others have published.

use std::ops::ControlFlow;

use itertools::Itertools;
use knightsat::Convention::{Diagrams, Directed};
use knightsat::{Convention, Question, Solver, Verdict};

use crate::{assert_answers, embedded_solvers, truth};

#[test]
fn sizes_agree_with_the_theorems() {
    let board = Question::board(30, 30);
    for (asked, theorem) in
        [(board.clone(), truth::has_open_tour as fn(_, _) -> _), (board.closed(), truth::has_closed_tour)]
    {
        let survey = Solver::new().survey_sizes(&asked.build().unwrap()).unwrap();
        assert_eq!(survey.verdicts().len(), 900);
        for &((rows, cols), verdict) in survey.verdicts() {
            assert_eq!(verdict, if theorem(rows, cols) { Verdict::Tour } else { Verdict::None }, "{rows}x{cols}");
        }
    }
}

#[test]
fn each_solver_agrees_with_schwenk() {
    for (rows, cols) in (1..=8).cartesian_product(1..=14) {
        let question = Question::board(rows, cols).closed().build().unwrap();
        for solver in embedded_solvers() {
            assert_answers(&solver, &question, truth::has_closed_tour(rows, cols));
        }
    }
}

#[test]
fn start_cells() {
    for (rows, cols, starts) in [(6, 6, 36), (5, 6, 30), (4, 6, 12), (7, 3, 10), (8, 6, 48), (5, 5, 13)] {
        let survey = Solver::new().survey_starts(&Question::board(rows, cols).build().unwrap()).unwrap();
        let tally = survey.verdicts().iter().counts_by(|&(_, verdict)| verdict);
        assert_eq!((tally[&Verdict::Tour], tally.get(&Verdict::Unknown)), (starts, None), "{rows}x{cols}");
    }
}

fn count(question: &str, convention: Convention) -> u128 {
    Solver::new().count(&truth::question(question), convention).unwrap().to_u128().unwrap()
}

/// The counts of whole boards are from the OEIS.
#[test]
fn counts() {
    let diagrams = [
        ("1x1", 1),
        ("5x6 --closed", 8),
        ("6x5 --closed", 8),
        ("3x4", 8),
        ("3x10", 3048),
        ("4x7", 6378),
        ("5x6", 18784),
        ("5x5 --start 1,1", 304),
        ("5x5 --start 3,3", 64),
        ("6x6 --closed", 9862),
        ("6x6 --closed --symmetry half", 78),
        ("6x6 --closed --symmetry quarter", 10),
    ];
    for (question, tours) in diagrams {
        assert_eq!(count(question, Diagrams), tours, "{question}");
    }
    assert_eq!((count("3x4", Directed), count("1x1", Directed)), (16, 1));
}

#[test]
fn a_list_is_as_long_as_the_count() {
    for solver in embedded_solvers() {
        let mut listed = 0;
        let count_one = |_| {
            listed += 1;
            ControlFlow::Continue(())
        };
        solver.for_each_tour(&truth::question("3x9"), Diagrams, count_one).unwrap();
        assert_eq!(listed, 560);
    }
}

#[test]
fn half_turns_that_reverse_the_tour() {
    for question in ["3x10 --closed --symmetry half", "5x8 --closed --symmetry half", "21x24 --closed --symmetry half"]
    {
        assert_answers(&Solver::new(), &truth::question(question), true);
    }
}

/// Past ten links a cell, "two at most" is a ladder. On this board nearly every cell is a move from every other.
#[test]
fn many_leaps_count_as_the_complete_graph_does() {
    let begun = "3x4 --piece 0,1+0,2+0,3+1,1+1,2+1,3+2,2 --closed --link 1,1:1,2 --link 1,2:1,3 --link 1,3:1,4 \
                 --link 1,4:2,4 --link 2,4:2,3 --link 2,3:2,2 --link 2,2:2,1 --link 2,1:3,2";
    let mut listed = 0;
    let count_one = |_| {
        listed += 1;
        ControlFlow::Continue(())
    };
    // The three cells that are left come in any order, but 3,4 is no move from 1,1.
    Solver::new().pure().for_each_tour(&truth::question(begun), Diagrams, count_one).unwrap();
    assert_eq!(listed, 4);
    assert_answers(&Solver::new().pure(), &truth::question(&format!("{begun} --link 2,2:3,3")), false);
}

/// Beverley (1848) found an open magic tour of the chessboard, and Wenzelides (1849) a closed one. Jelliss (2003) showed
/// that two singly even sides allow none.
#[test]
fn magic_tours() {
    for question in ["8x8 --magic", "8x8 --magic --closed", "6x6 --magic-rows", "4x10 --magic-columns"] {
        assert_answers(&Solver::new(), &truth::question(question), true);
    }
    for question in ["5x5 --magic", "6x6 --magic", "10x14 --magic --closed"] {
        assert_answers(&Solver::new(), &truth::question(question), false);
    }
    assert_eq!(
        count("3x8 --magic-rows", Directed),
        truth::brute_force(&truth::question("3x8 --magic-rows")).len() as u128
    );
}

#[test]
fn the_giraffe_tours_10x10_and_not_11x11() {
    assert_answers(&Solver::new(), &truth::question("10x10 --leaper 1,4 --closed"), true);
    assert_answers(&Solver::new(), &truth::question("11x11 --leaper 1,4"), false);
}
