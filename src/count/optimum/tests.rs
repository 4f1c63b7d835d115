//! Optima, against published ones and a brute force.

use itertools::Itertools;

use super::*;
use crate::problem::Ends;
use crate::{Cell, QuestionBuilder};

fn problem(line: &str) -> Problem {
    let mut words = line.split(' ');
    let asked = words.next().unwrap().parse::<QuestionBuilder>().unwrap().args(words).unwrap();
    Problem::new(&asked.build().unwrap(), Ends::Anywhere, &Watch::default()).unwrap()
}

/// The value of a path, unless the goal rules it out.
fn value(problem: &Problem, goal: Goal, path: &[Vertex]) -> Option<usize> {
    let point = |&vertex: &Vertex| problem.place(vertex);
    let points = path.iter().chain(&path[..usize::from(problem.is_closed())]).map(point);
    let moves: Vec<(Cell, Cell)> = points.tuple_windows().collect();
    let step = |a: Cell, b: Cell| (i64::from(b.row) - i64::from(a.row), i64::from(b.col) - i64::from(a.col));
    let area = |a, b, c| step(a, b).0 * step(a, c).1 - step(a, b).1 * step(a, c).0;
    let parts = |(a, b): (Cell, Cell), (c, d): (Cell, Cell)| area(a, b, c) * area(a, b, d) < 0;
    let crossings =
        moves.iter().array_combinations().filter(|&[&one, &other]| parts(one, other) && parts(other, one)).count();
    let steps = moves.iter().chain(&moves[..usize::from(problem.is_closed())]).map(|&(a, b)| step(a, b));
    let is_whole = path.len() == problem.cell_count();
    match goal {
        Goal::Longest => Some(path.len()),
        Goal::Uncrossed => (crossings == 0).then_some(path.len()),
        Goal::Turns => is_whole.then(|| steps.tuple_windows().filter(|(a, b)| a != b).count()),
        Goal::Crossings => is_whole.then_some(crossings),
    }
}

fn is_path(problem: &Problem, path: &[Vertex]) -> bool {
    let moves = path.iter().chain(&path[..usize::from(problem.is_closed())]).copied().tuple_windows().collect_vec();
    let [first, last] = problem.pins();
    let mut required = problem.required_links().filter(|&(_, b)| problem.is_cell(b));
    path.len() >= 2 + usize::from(problem.is_closed())
        && path.iter().all_unique()
        && moves.iter().all(|&link| problem.has(link))
        && required.all(|(a, b)| moves.contains(&(a, b)) || moves.contains(&(b, a)))
        && problem.arcs().iter().all(|arc| moves.contains(arc))
        && first.is_none_or(|pin| path[0] == pin)
        && last.is_none_or(|pin| path[path.len() - 1] == pin)
}

/// The best value, from a path that is checked; and nothing beats it.
fn best(line: &str, goal: Goal) -> Option<usize> {
    let problem = problem(line);
    let search = |known| optimum(&problem, goal, known, usize::MAX, &Watch::default()).unwrap();
    match search(None) {
        Optimum::Found { cells, value: claimed } => {
            let shifts = if problem.is_closed() { cells.len() } else { 1 };
            let shifted = (0..shifts).map(|shift| [&cells[shift..], &cells[..shift]].concat());
            let mut numberings = shifted.flat_map(|path| [path.iter().rev().copied().collect(), path]);
            assert!(numberings.any(|path| is_path(&problem, &path)), "{line}: {cells:?}");
            assert_eq!(value(&problem, goal, &cells), Some(claimed), "{line}");
            assert_eq!(search(Some(claimed)), Optimum::NothingBetter, "{line}");
            let worse = if goal.skips_cells() { claimed - 1 } else { claimed + 1 };
            assert!(matches!(search(Some(worse)), Optimum::Found { value, .. } if value == claimed), "{line}");
            Some(claimed)
        }
        Optimum::NothingBetter => None,
        Optimum::Unfit => panic!("{line} does not fit"),
    }
}

/// The uncrossed paths are from the OEIS, A003192 and A157416.
#[test]
fn published_optima() {
    assert_eq!(best("4x4", Goal::Longest), Some(15));
    assert_eq!(best("5x5", Goal::Uncrossed), Some(11));
    assert_eq!(best("5x5 --closed", Goal::Uncrossed), Some(8));
    assert_eq!(best("6x6 --closed", Goal::Uncrossed), Some(12));
    assert_eq!(best("5x14", Goal::Uncrossed), Some(38));
}

#[test]
fn optima_agree_with_brute_force() {
    let boards = ["3x4", "3x5", "2x3 --piece king", "3x4 --piece wazir", "2x4 --piece emperor", "4x4 --hole 2,2"];
    let rules = ["", " --closed", " --start 1,2", " --closed --end 1,3", " --start 1,1 --end 2,3"];
    let moves = ["4x4 --move 2,3:1,1", "4x4 --closed --move 1,1:2,3", "3x4 --forbid 1,1:2,3", "3x7 --start 1,1"]
        .map(String::from);
    for line in boards.iter().cartesian_product(rules).map(|(board, rule)| format!("{board}{rule}")).chain(moves) {
        let problem = problem(&line);
        let (mut open, mut paths) = (problem.cells().map(|cell| vec![cell]).collect_vec(), Vec::new());
        while let Some(path) = open.pop() {
            let onward = problem.moves(path[path.len() - 1]).filter(|cell| !path.contains(cell));
            open.extend(onward.map(|cell| [&path[..], &[cell]].concat()));
            paths.extend(is_path(&problem, &path).then_some(path));
        }
        for goal in [Goal::Longest, Goal::Uncrossed, Goal::Turns, Goal::Crossings] {
            let values = paths.iter().filter_map(|path| value(&problem, goal, path));
            assert_eq!(
                best(&line, goal),
                if goal.skips_cells() { values.max() } else { values.min() },
                "{line}, {goal:?}"
            );
        }
    }
}

#[test]
fn what_does_not_fit_is_declined() {
    let unfit = [("7x7", 1000), ("20x20", usize::MAX), ("4x5 --symmetry half", usize::MAX)];
    for (line, states) in unfit {
        assert_eq!(optimum(&problem(line), Goal::Uncrossed, None, states, &Watch::default()).unwrap(), Optimum::Unfit);
    }
}
