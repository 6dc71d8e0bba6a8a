//! The solver as its callers see it. The property tests are in `src/audit`.

mod cooks;
mod faults;
mod limits;
mod lines;
mod reference;

use std::sync::atomic::AtomicBool;

use shogi_core::{Move, Position};
use shogi_mate::{Answer, Goal, Limits, Solver};

fn limits(goal: Goal, nodes: u64) -> Limits {
    let mut limits = Limits::default();
    (limits.goal, limits.nodes) = (goal, Some(nodes));
    limits
}

fn solve(sfen: &str, limits: &Limits, megabytes: usize) -> Answer {
    let position = sfen.parse().unwrap();
    Solver::new(megabytes).unwrap().solve(&position, limits, &AtomicBool::new(false), |_| {})
}

/// The position after `line`, in which the attacker must check on every move.
fn replay(sfen: &str, line: &[Move]) -> Position {
    let mut position: Position = sfen.parse().unwrap();
    for (ply, &mv) in line.iter().enumerate() {
        position.play(mv).unwrap_or_else(|error| panic!("{sfen}: {mv} in {line:?}: {error}"));
        assert!(ply % 2 == 1 || position.in_check(), "{sfen}: {mv} in {line:?} is no check");
    }
    position
}

/// The line of `answer`, which must end in checkmate.
fn mating_line(sfen: &str, answer: &Answer) -> Vec<Move> {
    let Answer::Mate { line, .. } = answer else { panic!("{sfen}: {answer:?}") };
    assert!(line.len() % 2 == 1 && !replay(sfen, line).has_legal_move(), "{sfen}: {line:?}");
    line.clone()
}
