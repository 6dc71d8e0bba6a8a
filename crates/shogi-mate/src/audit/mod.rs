//! Property tests that hold the solver, and everything it stores, against brute force.

mod cooks;
mod oracle;
mod problems;

use std::{collections::HashSet, sync::atomic::AtomicBool};

use proptest::{prelude::*, test_runner::RngSeed};
use shogi_core::{Hand, HandKind, Position};

use self::{oracle::after, problems::problems};
use crate::{
    Answer, Convention, Limits, Progress, Solver,
    crowd::Crowd,
    fence::Fence,
    node::Node,
    path::Path,
    search::{Question, Search},
    table::{Known, Table},
    value::{MAX_PLIES, NEVER, Plies, Verdict},
};

fn config(cases: u32) -> ProptestConfig {
    // `PROPTEST_CASES` asks for a longer run.
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |text| text.parse().unwrap());
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

fn solve(position: &Position, convention: Convention, nodes: u64) -> Answer {
    ask(position, &Limits { nodes: Some(nodes), convention, ..Limits::default() }).0
}

fn ask(position: &Position, limits: &Limits) -> (Answer, Progress) {
    let (mut solver, mut last) = (Solver::new(1).unwrap(), Progress::default());
    (solver.solve(position, limits, &AtomicBool::new(false), |now| last = now.clone()), last)
}

/// The distance of the position after a check, if it is at most four.
fn short_distance(position: &Position, convention: Convention) -> Option<Plies> {
    [0, 2, 4].into_iter().find(|&plies| oracle::is_mated(position, plies, convention))
}

/// The verdict of `threads` searches that share `table`. They take turns node by node, which mixes
/// their work more finely than real threads would, and repeatably.
fn decide(table: &Table, root: Node, threads: usize) -> Verdict {
    let (crowd, question) = (Crowd::new(), Question::about(root));
    let mut searches: Vec<_> =
        (0..threads).map(|thread| Search::new(table, thread, Fence::default())).collect();
    searches.iter_mut().for_each(|search| search.start(&question));
    let mut turns = (0..threads).cycle().take(5_000_000);
    let result = turns.find_map(|thread| searches[thread].advance(1, Some(crowd.seat(thread))));
    result.expect("the search makes progress").unwrap().verdict
}

fn root(position: &Position, convention: Convention, budget: Plies) -> Node {
    Node::root(position, position.side_to_move(), convention).within(budget)
}

/// `position` with as much of `hand` as there is for the side to move, and the rest for the other.
fn with_hand(position: &Position, hand: Hand) -> Position {
    let (mut setup, us) = (position.setup(), position.side_to_move());
    for kind in HandKind::ALL {
        let both = setup.hands[us][kind] + setup.hands[!us][kind];
        setup.hands[us][kind] = hand.count(kind).min(both);
        setup.hands[!us][kind] = both - setup.hands[us][kind];
    }
    setup.try_into().unwrap()
}

fn conventions() -> impl Strategy<Value = Convention> {
    prop_oneof![Just(Convention::EveryDefence), Just(Convention::Composers)]
}

/// Checks the answer for the first position of `graph`, and what the table learns about the rest.
fn audit_ending(graph: Vec<(Position, Plies)>, threads: usize) {
    let (position, distance) = graph[0].clone();
    let attacker = position.side_to_move();
    match ask(&position, &Limits { nodes: Some(5_000_000), threads, ..Limits::default() }).0 {
        Answer::Mate { line, shortest: true } => assert_eq!(line.len() as Plies, distance),
        answer => assert_eq!((answer, distance), (Answer::NoMate, NEVER)),
    }

    let table = Table::new(1).unwrap();
    for budget in [MAX_PLIES, distance.min(11) - 2] {
        decide(&table, root(&position, Convention::EveryDefence, budget.max(1)), threads);
    }
    for (position, distance) in graph {
        let id = Node::root(&position, attacker, Convention::EveryDefence).id;
        // Asked at its distance, only a false disproof can answer; just below, a false proof.
        for budget in [distance.min(MAX_PLIES), (distance - 1).min(MAX_PLIES)] {
            match table.probe(id, budget, &Path::new()) {
                Known::Settled(Verdict::Mate(proof)) => assert!(distance <= proof.plies),
                Known::Settled(Verdict::Escape(escape)) => assert!(distance >= escape.plies),
                _ => {}
            }
        }
    }
}

#[test]
fn an_escape_by_a_drop_leaves_the_defender_that_piece() {
    let position: Position = "9/4b+B1k1/9/9/9/9/9/9/9 b G2Ll 1".parse().unwrap();
    let verdict = decide(&Table::new(1).unwrap(), root(&position, Convention::EveryDefence, 3), 1);
    let Verdict::Escape(disproof) = verdict else { panic!() };
    assert_eq!(disproof.hand.count(HandKind::Lance), 2);
}

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn short_mates_are_found_with_best_play_by_both_sides(position in problems(9, 3), threads in 1..=3_usize) {
        let every = Convention::EveryDefence;
        let distance = [1, 3, 5].into_iter().find(|&plies| oracle::mates(&position, plies, every));
        let nodes = Some(if distance.is_some() { 1_000_000 } else { 3_000 });
        let answer = ask(&position, &Limits { nodes, threads, ..Limits::default() }).0;
        match (distance, answer) {
            (Some(distance), Answer::Mate { line, shortest: true }) => {
                prop_assert_eq!(line.len() as Plies, distance);
                let mut position = position;
                for (mv, left) in line.into_iter().zip((0..distance).rev()) {
                    position = after(&position, mv);
                    let within = if left % 2 == 0 { oracle::is_mated } else { oracle::mates };
                    prop_assert!(within(&position, left, every));
                    prop_assert!(left < 2 || !within(&position, left - 2, every));
                }
            }
            (None, Answer::Mate { line, shortest }) => prop_assert!(!shortest || line.len() > 5),
            (None, Answer::NoMate | Answer::Unknown) => {}
            (Some(distance), answer) => prop_assert!(false, "{answer:?} for a mate in {distance}"),
        }
    }

    #[test]
    fn each_check_is_given_its_own_length(position in problems(9, 3), convention in conventions()) {
        let mut lengths = Vec::new();
        for (mv, next) in oracle::checks(&position) {
            let distance = short_distance(&next, convention);
            let nodes = Some(if distance.is_some() { 1_000_000 } else { 200 });
            let limits = Limits { nodes, convention, ..Limits::default() };
            let confined = ask(&position, &Limits { moves: vec![mv], ..limits.clone() });
            let defended = ask(&next, &Limits { attacker: Some(position.side_to_move()), ..limits });
            for ((answer, progress), first) in [(&confined, 1), (&defended, 0)] {
                let plies = progress.plies as Plies - first;
                match (distance, answer) {
                    (Some(distance), Answer::Mate { shortest: true, .. }) => {
                        prop_assert_eq!(plies, distance);
                    }
                    (None, Answer::Mate { .. }) => prop_assert!(plies > 4),
                    (None, _) => {}
                    _ => prop_assert!(false, "{answer:?} for {mv}"),
                }
            }
            prop_assert!(confined.1.line.first().is_none_or(|&first| first == mv));
            lengths.extend(distance.map(|distance| distance as usize + 1));
        }
        if convention == Convention::EveryDefence && !lengths.is_empty() {
            lengths.sort_unstable();
            let limits = Limits { nodes: Some(1_000_000), lines: lengths.len(), ..Limits::default() };
            let Progress { line, other_lines, .. } = ask(&position, &limits).1;
            let others = other_lines.into_iter().map(|other| other.line);
            let lines: Vec<_> = [line].into_iter().chain(others).collect();
            prop_assert_eq!(lines.iter().map(Vec::len).collect::<Vec<_>>(), lengths);
            let firsts: HashSet<_> = lines.iter().map(|line| line[0]).collect();
            prop_assert_eq!(firsts.len(), lines.len());
        }
    }

    #[test]
    fn a_verdict_holds_for_the_extreme_hand_that_it_names(
        position in problems(8, 3),
        convention in conventions(),
        budget in prop_oneof![Just(1), Just(3), Just(5)],
        threads in 1..=3_usize,
    ) {
        let table = Table::new(1).unwrap();
        let held = position.hand(position.side_to_move());
        match decide(&table, root(&position, convention, budget), threads) {
            Verdict::Mate(proof) => {
                prop_assert!(held.dominates(proof.hand) && proof.plies <= budget);
                prop_assert!(oracle::mates(&with_hand(&position, proof.hand), proof.plies, convention));
            }
            Verdict::Escape(disproof) => {
                prop_assert!(disproof.hand.dominates(held) && disproof.plies > budget);
                prop_assert!(!oracle::mates(&with_hand(&position, disproof.hand), budget, convention));
            }
        }
    }

    /// Small endings are full of perpetual checks, and small enough to know completely.
    #[test]
    fn nothing_false_is_stored_about_a_small_ending(position in problems(5, 1), threads in 1..=3_usize) {
        if let Some(graph) = oracle::distances(&position, 3_000) {
            audit_ending(graph, threads);
        }
    }
}
