//! Hints, against brute force.

use fastrand::Rng;
use itertools::Itertools;
use knightsat::{Cell, Error, Hint, Question, Solver, Verdict};

use crate::truth;

type IsObeyed<'a> = &'a dyn Fn(&[Cell]) -> bool;

/// Random play, which often follows a tour for a while.
fn random_beginning(question: &Question, tours: &[Vec<Cell>], random: &mut Rng) -> Vec<Cell> {
    let all = truth::cells(question);
    let mut path = match random.choice(tours) {
        Some(tour) if random.u8(..5) > 0 => tour[..random.usize(1..=tour.len())].to_vec(),
        _ => vec![all[random.usize(..all.len())]],
    };
    for _ in 0..random.usize(..6) {
        let free = truth::neighbours(question, path[path.len() - 1]).into_iter().filter(|cell| !path.contains(cell));
        path.extend(random.choice(free.collect_vec()));
    }
    path
}

#[track_caller]
fn assert_agrees(question: &Question, tours: &[Vec<Cell>], beginning: &[Cell]) -> Verdict {
    let hint = Solver::new().hint(question, beginning).unwrap();
    let begins = |cells: &[Cell]| tours.iter().any(|tour| tour.starts_with(cells));
    let verdict = |cells: &[Cell]| if begins(cells) { Verdict::Tour } else { Verdict::None };
    let free =
        truth::neighbours(question, beginning[beginning.len() - 1]).into_iter().filter(|to| !beginning.contains(to));
    let next = free.map(|cell| (cell, verdict(&[beginning, &[cell]].concat()))).collect_vec();
    let lost_at = (0..=beginning.len()).find(|&length| !begins(&beginning[..length]));
    let found = (hint.verdict(), hint.next(), hint.lost_at());
    assert_eq!(found, (verdict(beginning), &next[..], lost_at), "{question} after {beginning:?}: {}", hint.reason());
    hint.verdict()
}

#[test]
fn a_hint_agrees_with_brute_force() {
    let boards = ["5x5", "3x8", "4x5", "3x10 --closed", "3x4 --wrap cylinder --closed"].map(truth::question);
    let questions = boards.into_iter().map(|board| (board, 25));
    let mut verdicts = Vec::new();
    for (question, positions) in questions.chain((40_000..40_200).map(|seed| (truth::random_question(seed), 3))) {
        let (tours, random) = (truth::brute_force(&question), &mut Rng::with_seed(verdicts.len() as u64));
        for _ in 0..positions {
            verdicts.push(assert_agrees(&question, &tours, &random_beginning(&question, &tours, random)));
        }
    }
    assert!(verdicts.iter().counts().values().filter(|&&count| count > 100).count() == 2);
}

#[test]
fn a_hint_heeds_the_rules_that_speak_of_the_whole_tour() {
    let board = truth::question("3x4 --leaper 0,1");
    let (all, random) = (truth::brute_force(&board), &mut Rng::with_seed(1));
    let joins = |tour: &[Cell], a, b| truth::diagram(&board, tour).contains(&(Cell::from(a), Cell::from(b)));
    let mirrored = |tour: &[Cell]| tour.iter().rev().map(|cell| Cell::new(cell.row, 5 - cell.col)).collect_vec();
    let rules: [(&str, IsObeyed); 4] = [
        ("--unclosable", &|tour| !truth::neighbours(&board, tour[0]).contains(&tour[11])),
        ("--link 2,2:2,3", &|tour| joins(tour, (2, 2), (2, 3))),
        ("--forbid 1,2:2,2", &|tour| !joins(tour, (1, 2), (2, 2))),
        ("--symmetry mirror", &|tour| mirrored(tour) == tour),
    ];
    for (rule, is_obeyed) in rules {
        let question = truth::question(&format!("3x4 --leaper 0,1 {rule}"));
        let tours = all.iter().filter(|tour| is_obeyed(tour)).cloned().collect_vec();
        for _ in 0..25 {
            assert_agrees(&question, &tours, &random_beginning(&board, &all, random));
        }
    }
}

fn hint(line: &str, cells: &str) -> knightsat::Result<Hint> {
    let mut asked = truth::question(line).to_builder();
    let beginning = asked.read_cells(cells)?;
    Solver::new().hint(&asked.build()?, &beginning)
}

#[test]
fn a_reason_speaks_of_the_position() {
    for (line, cells, lost_at, words) in [
        ("8", "d4 b3 c5", 3, "a1 has only one move to use, so it can only be the last"),
        ("8 --closed", "d4 b3 c5", 3, "a1 has only one move to use, but the tour must both enter and leave it"),
        ("8 --clue c5=3", "a1 b3 d4", 3, "The number 3 belongs on c5"),
        ("8 --end c5", "a4 c5", 2, "The cell c5 is kept for 64"),
        ("8 --forbid a1:b3", "a1 b3", 2, "forbidden"),
        ("8", "a1 b2", 2, "not a move apart"),
        ("4", "a1", 0, "There is no tour, however it begins"),
    ] {
        let hint = hint(line, cells).unwrap();
        assert!(hint.lost_at() == Some(lost_at) && hint.reason().contains(words), "{cells}: {}", hint.reason());
    }
}

#[test]
fn an_empty_beginning_is_the_question_s_own() {
    assert_eq!(hint("8 --start 1,1", "").unwrap().beginning(), [Cell::new(1, 1)]);
    let from_clues = hint("8 --begin d4:b3:c5 --clue h1=40", "").unwrap();
    assert_eq!((from_clues.beginning().len(), from_clues.question().clues().len()), (3, 1));
    assert!(matches!(hint("8", ""), Err(Error::Options(_))));
    assert!(matches!(hint("8", "a1 b3 a1"), Err(Error::Question(_))));
    assert!(matches!(hint("8", "9,9"), Err(Error::Question(_))));
}

#[test]
fn clues_that_clash_are_a_loss_and_no_error() {
    let hint = Solver::new().hint(&truth::question("5x5 --start 1,1 --clue 1,1=2"), &[]).unwrap();
    assert_eq!((hint.verdict(), hint.lost_at()), (Verdict::None, Some(0)));
}
