//! On small boards, every verdict, count and list agrees with brute force.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use itertools::{Itertools, iproduct};
use knightsat::{Answer, Convention, Encoding, Error, Method, Question, Solver, Verdict};

use crate::{assert_answers, embedded_solvers, truth};

#[test]
fn every_pair_of_pins() {
    for (rows, cols) in [(3, 4), (3, 7), (3, 8), (4, 5), (6, 4), (5, 5)] {
        let board = Question::board(rows, cols);
        let whole = board.clone().build().unwrap();
        let ends: BTreeSet<_> = truth::all_paths(&whole).iter().map(|path| (path[0], path[path.len() - 1])).collect();
        for (start, end) in iproduct!(truth::cells(&whole), truth::cells(&whole)).filter(|(start, end)| start != end) {
            let question = board.clone().start(start).end(end).build().unwrap();
            assert_answers(&Solver::new(), &question, ends.contains(&(start, end)));
        }
    }
}

#[test]
fn verdicts_on_random_mixes_of_all_arguments() {
    let mut with_tour = 0;
    for seed in 0..3000 {
        let question = truth::random_question(seed);
        let has_tour = !truth::brute_force(&question).is_empty();
        with_tour += usize::from(has_tour);
        for solver in [Solver::new(), Solver::new().method(Method::Sat), Solver::new().pure()] {
            assert_answers(&solver.seed(seed), &question, has_tour);
        }
    }
    assert!((600..2400).contains(&with_tour), "the questions are lopsided: {with_tour} have a tour");
}

#[test]
fn every_encoding_on_every_embedded_solver() {
    for question in (5_000..5_150).map(truth::random_question) {
        let has_tour = !truth::brute_force(&question).is_empty();
        for (solver, encoding) in iproduct!(embedded_solvers(), Encoding::all()) {
            let solver = solver.encoding(encoding);
            if let Err(Error::Options(refusal)) = solver.solve(&question) {
                let has_sums = question.has_magic_rows() || question.has_magic_columns();
                assert!(encoding != Encoding::Step && (encoding != Encoding::Crt || has_sums), "{question}: {refusal}");
            } else {
                assert_answers(&solver, &question, has_tour);
                assert_answers(&solver.pure(), &question, has_tour);
            }
        }
    }
}

#[test]
fn counts_and_lists_on_random_mixes_of_all_arguments() {
    for question in (10_000..10_400).map(truth::random_question) {
        let numberings = truth::brute_force(&question);
        for (convention, drawing) in
            [(Convention::Diagrams, truth::diagram as fn(&_, &_) -> _), (Convention::Directed, truth::moves)]
        {
            let expected = numberings.iter().map(|tour| drawing(&question, tour)).sorted().dedup().collect_vec();
            let count = Solver::new().count(&question, convention).unwrap();
            assert_eq!(count.to_u128(), Some(expected.len() as u128), "{question}, {convention:?}");

            let mut listed = Vec::new();
            let proof = Solver::new().for_each_tour(&question, convention, |tour| {
                listed.push(drawing(&question, &tour.cells().collect_vec()));
                ControlFlow::Continue(())
            });
            assert_eq!(proof.unwrap().is_some(), expected.is_empty(), "{question}");
            assert_eq!(listed.into_iter().sorted().collect_vec(), expected, "{question}, {convention:?}");
        }
    }
}

#[test]
fn surveys_on_random_mixes_of_all_arguments() {
    for question in (20_000..20_400).map(truth::random_question) {
        let numberings = truth::brute_force(&question);
        let surveys = [
            (question.start(), Solver::survey_starts as fn(&_, &_) -> _, 0),
            (question.end(), Solver::survey_ends, question.cell_count() - 1),
        ];
        for (pin, survey, place) in surveys {
            let survey = survey(&Solver::new(), &question);
            assert_eq!(survey.is_err(), pin.is_some(), "{question}");
            for &(cell, verdict) in survey.iter().flat_map(|survey| survey.verdicts()) {
                let expected =
                    if numberings.iter().any(|tour| tour[place] == cell) { Verdict::Tour } else { Verdict::None };
                assert_eq!(verdict, expected, "{question} at {cell}");
            }
        }
    }
}

#[test]
fn a_puzzle_has_one_solution_and_no_clue_to_spare() {
    let mut puzzles = 0;
    for seed in 30_000..30_300 {
        let question = truth::random_question(seed);
        let Answer::Tour(solution) = Solver::new().seed(seed).puzzle(&question, None).unwrap() else {
            assert!(truth::brute_force(&question).is_empty(), "{question}");
            continue;
        };
        let (puzzle, solution) = (solution.question(), solution.cells().collect_vec());
        assert_eq!(truth::brute_force(puzzle), [solution], "{puzzle}");
        let added = puzzle.clues().iter().filter(|clue| !question.clues().contains(clue)).collect_vec();
        for dropped in added.iter().filter(|_| puzzle.clues().len() > 1) {
            let kept = added.iter().filter(|clue| *clue != dropped);
            let sparser = kept.fold(question.to_builder(), |asked, clue| asked.clue(clue.0, clue.1)).build().unwrap();
            assert!(truth::brute_force(&sparser).len() > 1, "{puzzle} can spare {dropped:?}");
        }
        puzzles += 1;
    }
    assert!(puzzles > 50);
}
