//! Work ends when it is told to, and then claims nothing.

use std::time::Duration;

use knightsat::{Answer, Cause, Convention, Error, Question, Solver, Stop};

use crate::{embedded_solvers, truth};

/// Without counting, a solver would take years over this.
fn pigeonhole() -> Question {
    truth::question("21x21 --closed")
}

#[track_caller]
fn cause(solver: &Solver, question: &Question) -> Cause {
    match solver.solve(question) {
        Ok(Answer::Unknown(unknown)) => unknown.cause(),
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_timeout_ends_the_solver() {
    for solver in embedded_solvers() {
        assert_eq!(cause(&solver.pure().timeout(Duration::from_millis(100)), &pigeonhole()), Cause::Timeout);
    }
}

#[test]
fn a_listener_hears_of_the_work_and_can_stop_it() {
    for (solver, question) in [(Solver::new().pure(), pigeonhole()), (Solver::new(), truth::question("2000x2000"))] {
        let stop = Stop::new();
        let solver = solver.stop(&stop).on_progress(move |_| stop.raise());
        assert_eq!(cause(&solver, &question), Cause::Stopped);
    }
}

#[test]
fn a_count_is_whole_or_absent() {
    let count = Solver::new().timeout(Duration::from_millis(100)).count(&truth::question("8x8"), Convention::Diagrams);
    assert!(matches!(count, Err(Error::Incomplete(Cause::Timeout, _))), "{count:?}");
}
