//! Two slow ways to the distance to mate, which share nothing with the solver but the rules.

use std::collections::{HashMap, VecDeque};

use shogi_core::{Move, Position};

use crate::{
    Convention,
    value::{NEVER, Plies},
};

pub(super) fn after(position: &Position, mv: Move) -> Position {
    let mut position = position.clone();
    position.make(mv);
    position
}

pub(super) fn checks(position: &Position) -> impl Iterator<Item = (Move, Position)> {
    let moves = position.legal_moves().into_iter().filter(|&mv| position.gives_check(mv));
    moves.map(|mv| (mv, after(position, mv)))
}

/// Whether the side to move mates within `plies`, by trying everything.
pub(super) fn mates(position: &Position, plies: Plies, convention: Convention) -> bool {
    plies >= 1 && checks(position).any(|(_, next)| is_mated(&next, plies - 1, convention))
}

/// Whether the side to move is mated within `plies`.
pub(super) fn is_mated(position: &Position, plies: Plies, convention: Convention) -> bool {
    position.legal_moves().into_iter().all(|mv| {
        mates(&after(position, mv), plies - 1, convention)
            || convention == Convention::Composers && is_futile(position, mv, plies)
    })
}

fn is_futile(position: &Position, defence: Move, plies: Plies) -> bool {
    let kind = position.moved_piece(defence).kind().in_hand();
    let (Some(kind), None) = (kind, position.piece_on(defence.to())) else { return false };
    checks(&after(position, defence)).filter(|(mv, _)| mv.to() == defence.to()).any(|(_, next)| {
        let mut setup = next.setup();
        setup.hands[!next.side_to_move()][kind] -= 1;
        setup.hands[next.side_to_move()][kind] += 1;
        is_mated(&setup.try_into().unwrap(), plies, Convention::Composers)
    })
}

/// Every position that checks and evasions lead to from `root`, which comes first, with its exact
/// distance; or nothing if there are more than `limit`. It works backwards from the checkmates, so
/// cycles need no care.
pub(super) fn distances(root: &Position, limit: usize) -> Option<Vec<(Position, Plies)>> {
    let mut nodes = vec![(root.clone(), NEVER)];
    let mut indices = HashMap::from([(root.key(), 0)]);
    let mut parents = vec![Vec::new()];
    // How many more children must be found to be mate before the node is.
    let mut missing = Vec::new();
    while let Some((position, _)) = nodes.get(missing.len()).cloned() {
        let attacking = position.side_to_move() == root.side_to_move();
        let mut moves = position.legal_moves();
        moves.retain(|&mut mv| !attacking || position.gives_check(mv));
        for &mv in &moves {
            let index = *indices.entry(position.key_after(mv)).or_insert_with(|| {
                nodes.push((after(&position, mv), NEVER));
                parents.push(Vec::new());
                nodes.len() - 1
            });
            parents[index].push(missing.len());
        }
        missing.push(if attacking { 1 } else { moves.len() as i32 });
        if nodes.len() > limit {
            return None;
        }
    }
    let mut mated: VecDeque<(usize, Plies)> =
        (0..nodes.len()).filter(|&index| missing[index] == 0).map(|index| (index, 0)).collect();
    while let Some((index, plies)) = mated.pop_front() {
        nodes[index].1 = plies;
        for &parent in &parents[index] {
            missing[parent] -= 1;
            if missing[parent] == 0 {
                mated.push_back((parent, plies + 1));
            }
        }
    }
    Some(nodes)
}
