//! Checking a composition. `src/audit` holds the findings against brute force.

use std::sync::atomic::AtomicBool;

use shogi_mate::{Answer, Convention, Finding, FindingKind, Goal, NotASolution, Solver};

use crate::limits;

const COOKED: &str = "3sks3/9/4S4/9/9/8B/9/9/9 b GS2rb3g4n4l18p 1";

fn check(sfen: &str, solution: &str, nodes: u64) -> Result<Vec<Finding>, NotASolution> {
    let solution: Vec<_> = solution.split(' ').map(|mv| mv.parse().unwrap()).collect();
    let (limits, stop) = (limits(Goal::Shortest, nodes), AtomicBool::new(false));
    Solver::new(16).unwrap().check(&sfen.parse().unwrap(), &solution, &limits, &stop, |_| {})
}

#[test]
fn a_second_mate_is_a_cook() {
    let findings = check(COOKED, "1f5b+ 4a5b S*4b", 100_000).unwrap();
    let cook = findings.iter().find(|finding| finding.mv.to_string() == "G*5b").unwrap();
    assert_eq!((cook.ply, cook.kind, cook.line.len()), (0, FindingKind::Cook, 3));
}

#[test]
fn moves_that_do_not_mate_are_refused() {
    for moves in ["1f5b+", "1f5b+ 4a5b", "1f2e 5a4b G*3b", "1f1e"] {
        assert!(check(COOKED, moves, 100).is_err(), "{moves}");
    }
}

#[test]
fn what_there_was_no_time_for_is_unsettled() {
    let findings = check(COOKED, "1f5b+ 4a5b S*4b", 1).unwrap();
    assert!(findings.iter().any(|finding| finding.kind == FindingKind::Unsettled));
}

#[test]
fn a_solution_that_overlooks_a_defence_is_refuted() {
    let findings = check("7k1/9/7P1/9/9/9/9/9/9 b GN 1", "N*3c 2a1a G*2b", 10_000).unwrap();
    assert!(findings.iter().any(|one| (one.ply, one.kind) == (0, FindingKind::Refuted)));
}

#[test]
fn a_choice_is_held_against_the_longest_defence_and_not_the_one_shown() {
    let position = "3R5/9/4Nsk2/3R5/5L3/9/9/9/9 b 2b4g3s3n3l18p 1".parse().unwrap();
    let (mut solver, stop) = (Solver::new(16).unwrap(), AtomicBool::new(false));
    let mut limits = limits(Goal::Shortest, 300_000);
    limits.convention = Convention::Composers;
    let mut passes_over_longer = false;
    let answer =
        solver.solve(&position, &limits, &stop, |now| passes_over_longer = now.passes_over_longer);
    let Answer::Mate { line, .. } = answer else { panic!() };
    assert!(passes_over_longer);
    let findings = solver.check(&position, &line, &limits, &stop, |_| {}).unwrap();
    let declined = findings.iter().find(|one| one.ply == 4 && one.mv.to_string() == "6d6b");
    assert_eq!(declined.unwrap().kind, FindingKind::Promotion);
}
