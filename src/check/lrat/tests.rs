use std::iter::repeat_n;

use fastrand::Rng;
use itertools::Itertools;

use super::*;

fn formula(variables: i32, clauses: &[impl AsRef<[i32]>]) -> Clauses {
    let mut formula = Clauses::default();
    formula.variables = variables;
    clauses.iter().for_each(|clause| formula.add(clause.as_ref().iter().copied()));
    formula
}

/// Whether it holds as a certificate, and as an outside proof.
fn verdicts(proof: &str) -> [bool; 2] {
    let formula = formula(2, &[[1, 2], [1, -2], [-1, 2], [-1, -2]]);
    let steps = proof.lines().filter_map(|line| Step::parse(line).map_err(Error::fault).transpose());
    [
        refutation(formula.clone(), proof.lines().map(Ok), &Watch::default()).is_ok(),
        rat_refutation(formula, steps, &Watch::default()).is_ok(),
    ]
}

#[test]
fn accepts_a_refutation() {
    assert_eq!(verdicts("5 1 0 1 2 0\n5 d 1 2 0\n\nc so far\n6 0 5 3 4 0"), [true, true]);
}

#[test]
fn only_a_certificate_may_cite_what_it_deleted() {
    assert_eq!(verdicts("5 1 0 1 2 0\n5 d 3 0\n6 0 5 3 4 0"), [true, false]);
    assert_eq!(verdicts("5 1 0 1 2 0\n5 d 5 0\n6 0 5 3 4 0"), [true, false]);
}

#[test]
fn only_an_outside_proof_may_have_rat_steps_and_new_variables() {
    let rat = "5 1 0 -3 1 -4 2 0";
    let definition = "5 9000000000 -1 0 0\n6 -9000000000 1 0 -5 0\n7 9000000000 0 5 1 2 0";
    for proof in [format!("{rat}\n6 0 5 3 4 0"), format!("{definition}\n8 0 7 6 3 4 0")] {
        assert_eq!(verdicts(&proof), [false, true], "{proof}");
    }
}

#[test]
fn rejects_what_is_not_one() {
    let wrong = [
        "",
        "5 1 0 1 2 0",
        "5 0 0",
        "5 0 -1 0",
        "5 0 1 2 3 4 0",
        "5 1 0 0\n6 0 5 3 4 0",
        "5 1 0 -3 1 0\n6 0 5 3 4 0",
        "5 1 0 1 2 0\n6 0 7 3 4 0",
        "5 1 0 1 2 0\n6 0 5 3 4",
        "5 1 0 -1 2 0\n6 0 5 3 4 0",
        "4 1 0 1 2 0\n6 0 4 3 4 0",
        "5 0 5 0",
        "5 3 0 0\n6 -3 0 0\n7 0 5 6 0",
        "5 -9223372036854775808 0 -9223372036854775808 0",
        "0",
        "five",
    ];
    for proof in wrong {
        assert_eq!(verdicts(proof), [false, false], "{proof}");
    }
}

/// Each random step that is accepted must leave clauses that brute force can satisfy.
#[test]
fn no_step_makes_satisfiable_clauses_unsatisfiable() {
    let is_satisfiable = |clauses: &[Vec<i32>]| {
        let holds = |values: u32, literal: i32| (values >> (literal.abs() - 1) & 1 == 1) == (literal > 0);
        (0..32).any(|values| clauses.iter().all(|clause| clause.iter().any(|&literal| holds(values, literal))))
    };
    let clause = |random: &mut Rng, variables: i32| {
        (0..random.u8(1..4)).map(|_| random.i32(1..=variables) * (1 - 2 * random.i32(0..2))).collect_vec()
    };
    let mut accepted = 0;
    for seed in 0..400 {
        let mut random = Rng::with_seed(seed);
        let given = (0..5).map(|_| clause(&mut random, 3)).collect_vec();
        if !is_satisfiable(&given) {
            continue;
        }
        let mut rat = RatChecker::new(formula(3, &given));
        for _ in 0..100 {
            let lemma = clause(&mut random, 5).into_iter().map(i64::from).collect();
            let hints = (0..random.u8(..5)).map(|_| random.i64(-12..12)).filter(|&hint| hint != 0).collect();
            rat.take(Step::Delete(vec![random.i64(1..80)])).unwrap();
            accepted += usize::from(rat.take(Step::Add { number: random.i64(6..12), lemma, hints }).is_ok());
            rat.checker.backtrack(0);
            let clauses = rat.checker.clauses().map(|(_, clause)| clause.to_vec()).collect_vec();
            assert!(is_satisfiable(&clauses), "{seed}");
        }
    }
    assert!(accepted > 1000, "{accepted}");
}

/// To read the long clause at each citation would take minutes.
#[test]
fn a_long_clause_is_not_read_again_and_again() {
    const LONG: i32 = 500_000;
    let repeated = |word: &str| repeat_n(word, LONG as usize).join(" ");
    let holds = |formula, proof: Vec<String>| refutation(formula, proof.iter().map(Ok), &Watch::default()).is_ok();

    let wide = formula(LONG, &[(1..=LONG).collect(), vec![-LONG], vec![LONG]]);
    let in_one_line = format!("4 {} 0 {} 2 0", (1..LONG).join(" "), repeated("1"));
    assert!(holds(wide, vec![in_one_line, "5 0 2 3 0".into()]));

    let mut in_many_lines = vec![format!("3 {} 0 1 0", repeated("1"))];
    in_many_lines.extend(repeat_n("4 1 0 3 0".to_owned(), LONG as usize / 5));
    in_many_lines.push("5 0 4 2 0".into());
    assert!(holds(formula(1, &[[1], [-1]]), in_many_lines));
}
