//! The findings on a composition, against brute force.

use std::{collections::BTreeMap, sync::atomic::AtomicBool};

use proptest::{prelude::Strategy, strategy::ValueTree, test_runner::TestRunner};
use shogi_core::{Move, Origin, Position};

use super::{
    config,
    oracle::{self, after},
    problems::miniatures,
    solve,
};
use crate::{Answer, Convention, FindingKind, Limits, Solver, value::Plies};

/// Whether two moves of one piece end on one line, seen from where it starts or from the king.
fn are_in_line(position: &Position, one: Move, other: Move) -> bool {
    let base = match one.origin() {
        Origin::Board(from) => from,
        Origin::Hand(_) => position.king(!position.side_to_move()).unwrap(),
    };
    let [(a, b), (c, d)] = [one, other].map(|mv| {
        let offset = |to: u8, from: u8| i32::from(to) - i32::from(from);
        (offset(mv.to().file(), base.file()), offset(mv.to().rank(), base.rank()))
    });
    a * d == b * c && a * c + b * d > 0
}

/// How much longer than the solution a mate may be for brute force to see it.
const HORIZON: usize = 6;

/// Whether the side to move is mated within `plies`, by no way through a position that `is_fenced`.
fn is_mated(position: &Position, plies: usize, is_fenced: &dyn Fn(&Position) -> bool) -> bool {
    position.legal_moves().into_iter().map(|mv| after(position, mv)).all(|next| {
        plies >= 2
            && !is_fenced(&next)
            && oracle::checks(&next).any(|(_, checked)| is_mated(&checked, plies - 2, is_fenced))
    })
}

/// What each other check along `solution` amounts to, if it mates within the horizon.
fn by_brute_force(
    start: &Position,
    solution: &[Move],
    convention: Convention,
) -> BTreeMap<(usize, Move), FindingKind> {
    let mut turns = vec![start.clone()];
    for pair in solution.chunks_exact(2) {
        turns.push(after(&after(&turns[turns.len() - 1], pair[0]), pair[1]));
    }
    let us = start.side_to_move();
    let rejoins = |position: &Position| {
        let mut same_board =
            turns.iter().filter(|turn| turn.key().board() == position.key().board());
        same_board.any(|turn| turn.hand(us).dominates(position.hand(us)))
    };
    let mut findings = BTreeMap::new();
    for (ply, turn) in (0..).step_by(2).zip(&turns) {
        let (intended, left) = (solution[ply], solution.len() - ply - 1);
        let is_own = |&plies: &Plies| oracle::is_mated(&after(turn, intended), plies, convention);
        let own = (0..).step_by(2).find(is_own).unwrap();
        for (mv, next) in oracle::checks(turn).filter(|&(mv, _)| mv != intended) {
            let is_as_quick = oracle::is_mated(&next, own, convention);
            let is_choice = is_as_quick && mv.origin() == intended.origin();
            let kind = match () {
                () if !is_as_quick && !is_mated(&next, left + HORIZON, &|_| false) => continue,
                () if left == 0 && ply > 0 => FindingKind::LastMove,
                () if is_choice && mv.to() == intended.to() => FindingKind::Promotion,
                () if is_choice && are_in_line(turn, mv, intended) => FindingKind::Distance,
                () if is_as_quick || is_mated(&next, left + HORIZON, &rejoins) => FindingKind::Cook,
                () => FindingKind::Detour,
            };
            findings.insert((ply, mv), kind);
        }
    }
    findings
}

#[test]
fn every_other_mating_check_is_found_and_told_for_what_it_is() {
    audit(Convention::EveryDefence);
}

#[test]
fn so_it_is_under_the_composers_convention() {
    audit(Convention::Composers);
}

fn audit(convention: Convention) {
    let mut runner = TestRunner::new(config(2_000));
    let (mut sound, mut kinds) = (0, Vec::new());
    for _ in 0..runner.config().cases {
        let position = miniatures().new_tree(&mut runner).unwrap().current();
        let line = match solve(&position, convention, 1_000) {
            Answer::Mate { line, shortest: true } if line.len() <= 5 => line,
            _ => continue,
        };
        let mut expected = by_brute_force(&position, &line, convention);
        let limits = Limits { convention, ..Limits::default() };
        let (mut solver, stop) = (Solver::new(1).unwrap(), AtomicBool::new(false));
        let findings = solver.check(&position, &line, &limits, &stop, |_| {}).unwrap();
        sound += usize::from(findings.iter().all(|finding| finding.kind != FindingKind::Cook));
        for finding in findings {
            let context = format!("{position} {line:?}: {finding:?}");
            let moves = line[..finding.ply].iter().chain(&finding.line);
            let end = moves.fold(position.clone(), |position, &mv| after(&position, mv));
            assert!(
                finding.line[0] == finding.mv && oracle::is_mated(&end, 0, convention),
                "{context}"
            );
            // Brute force counts futile interpositions, which a line may leave out.
            let moves = line[..finding.ply].iter().chain([&finding.mv]);
            let next = moves.fold(position.clone(), |position, &mv| after(&position, mv));
            let sight = (line.len() + HORIZON - finding.ply - 1) as Plies;
            let is_out_of_sight = finding.line.len() as Plies > sight + 1
                || !oracle::is_mated(&next, sight, Convention::EveryDefence)
                    && oracle::is_mated(&next, sight, convention);
            match expected.remove(&(finding.ply, finding.mv)) {
                Some(kind) if kind == finding.kind => kinds.push(kind),
                None | Some(FindingKind::Detour) if is_out_of_sight => {}
                other => panic!("{context}, not {other:?}"),
            }
        }
        assert!(expected.is_empty(), "{position} {line:?}: missed {expected:?}");
    }
    use FindingKind::*;
    let counts = [Cook, LastMove, Promotion, Distance, Detour]
        .map(|wanted| kinds.iter().filter(|&&kind| kind == wanted).count());
    assert!(sound >= 10 && !counts.contains(&0), "too few cases: {sound} sound, {counts:?}");
}
