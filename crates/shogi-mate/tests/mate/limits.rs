//! Limits, small tables, and what is reported.

use std::{
    sync::atomic::{AtomicBool, Ordering},
    time::Duration,
};

use shogi_mate::{Answer, Goal, Limits, Progress, Solver};

use crate::{limits, mating_line, solve};

/// Koji Hashimoto's Microcosmos, a mate in 1,525.
const MICROCOSMOS: &str =
    "g1+P1k1+P+P+L/1p3P3/+R+p2pp1pl/1NNsg+p2+R/+b+nL+P1+p3/1P3ssP1/2P1+Ps2N/4+P1P1L/+B5G1g b - 1";
/// Numbers 2 and 9 of Ito Kanju's Shogi Zuko.
const EASY: &str = "9/9/3B3G1/6+p1n/7+p1/7k1/5BL1p/7G1/7+R+r b N2P2g4s2n3l13p 1";
const HARD: &str = "1gn2+r1n1/1s1knPg2/+R1L1s1+BS1/1s1+B1N3/4P+pP2/9/9/9/9 b P2g3l13p 1";

fn run(solver: &mut Solver, sfen: &str, limits: &Limits) -> (Answer, Progress) {
    let mut last = Progress::default();
    let stop = AtomicBool::new(false);
    (solver.solve(&sfen.parse().unwrap(), limits, &stop, |now| last = now.clone()), last)
}

#[test]
fn running_out_of_nodes_or_time_is_not_a_disproof() {
    let mut solver = Solver::new(1).unwrap();
    let (answer, progress) = run(&mut solver, MICROCOSMOS, &limits(Goal::Shortest, 30_000));
    assert_eq!((answer, progress.nodes), (Answer::Unknown, 30_000));

    let mut limits = Limits::default();
    limits.time = Some(Duration::from_millis(5));
    assert_eq!(solve(MICROCOSMOS, &limits, 1), Answer::Unknown);
}

#[test]
fn a_stop_after_the_first_proof_keeps_its_line() {
    let (stop, mut reported) = (AtomicBool::new(false), Vec::new());
    let answer =
        Solver::new(16).unwrap().solve(&EASY.parse().unwrap(), &Limits::default(), &stop, |now| {
            reported.clone_from(&now.line);
            stop.store(!now.line.is_empty(), Ordering::Relaxed);
        });
    assert_eq!(mating_line(EASY, &answer), reported);
    assert!(matches!(answer, Answer::Mate { shortest: false, .. }));
}

#[test]
fn a_proof_on_the_last_node_yields_its_line_from_a_table_that_has_overflowed() {
    let mut solver = Solver::new(1).unwrap();
    let (answer, progress) = run(&mut solver, HARD, &limits(Goal::FirstProof, 500_000));
    let defences = mating_line(HARD, &answer).len() as u64 / 2;
    assert!(progress.hashfull > 900);

    // Reading the line out took a node or more for each defence, so this limit cuts into it.
    let (answer, _) = run(&mut solver, HARD, &limits(Goal::FirstProof, progress.nodes - defences));
    mating_line(HARD, &answer);
}

#[test]
fn threads_share_a_table_that_overflows_and_keep_to_the_limits() {
    // In the smaller table they share their free slots too.
    for megabytes in [1, 3] {
        let (mut solver, mut limits) =
            (Solver::new(megabytes).unwrap(), limits(Goal::FirstProof, 200_000));
        limits.threads = 3;
        let (answer, progress) = run(&mut solver, MICROCOSMOS, &limits);
        assert_eq!((answer, progress.hashfull), (Answer::Unknown, 1000));
        limits.nodes = Some(5_000_000);
        mating_line(HARD, &solver.resume(&HARD.parse().unwrap(), &limits, &|| false, &mut |_| {}));
    }
}

#[test]
fn a_resumed_search_builds_on_the_last_but_tells_sets_of_pieces_apart() {
    let (mut solver, mut limits) = (Solver::new(1).unwrap(), limits(Goal::FirstProof, 1_000));
    let mut resume = |sfen: &str, limits: &Limits| {
        solver.resume(&sfen.parse().unwrap(), limits, &|| false, &mut |_| {})
    };
    assert_eq!(resume(EASY, &limits), Answer::Unknown);
    mating_line(EASY, &(0..20).map(|_| resume(EASY, &limits)).last().unwrap());

    // The same board and attacking hand, but now the defender has a piece to interpose.
    let bare = "8k/7pp/9/9/9/9/9/9/K8 b R 1";
    mating_line(bare, &resume(bare, &limits));
    limits.moves = vec!["R*3a".parse().unwrap()];
    assert_eq!(resume("8k/7pp/9/9/9/9/9/9/K8 b Rg 1", &limits), Answer::NoMate);
    limits.moves.clear();
    limits.attacker = Some(shogi_core::Color::Black);
    assert_eq!(resume("6R1k/7pp/9/9/9/9/9/9/K8 w g 2", &limits), Answer::NoMate);
}

#[test]
fn earlier_problems_leave_no_trace() {
    let (mut solver, limits) = (Solver::new(1).unwrap(), limits(Goal::Shortest, 40_000));
    let (first, cost) = run(&mut solver, EASY, &limits);
    run(&mut solver, HARD, &limits);
    let (second, second_cost) = run(&mut solver, EASY, &limits);
    assert_eq!((first, cost.nodes, cost.depth), (second, second_cost.nodes, second_cost.depth));
}

#[test]
fn an_impossible_table_is_refused() {
    let error = Solver::new(usize::MAX).unwrap_err();
    assert!(error.to_string().starts_with("cannot allocate"));
}
