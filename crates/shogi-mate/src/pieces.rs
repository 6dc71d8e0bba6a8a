//! Proof and disproof pieces: the least hand that a mate needs, and the most that an escape allows.
//!
//! A verdict on a child is carried up to its parent by [`Proof::before`] or [`Disproof::before`].
//! When *every* move has to be answered, another hand could allow moves that were never tried, and
//! [`Proof::closed`] or [`Disproof::closed`] rules those hands out.
//!
//! The bans on two pawns and on mate by a pawn drop do not disturb this. The first depends on the
//! board alone. So does the second, since nothing can be dropped between a pawn and the king.

use shogi_core::{Bitboard, CheckSquares, Hand, HandKind, Movement, Origin, Position};

use crate::{
    node::{Node, Step},
    value::{Disproof, NEVER, Proof, Verdict},
};

/// Every piece of the set.
pub(crate) const FULL_HAND: Hand = {
    let (mut hand, mut index) = (Hand::EMPTY, 0);
    while index < HandKind::COUNT {
        hand = hand.holding(HandKind::ALL[index], u8::MAX);
        index += 1;
    }
    hand
};

impl Proof {
    /// What a proof of the node after `step` shows about that step from `node`.
    #[inline(always)]
    pub(crate) fn before(self, node: &Node, step: Step) -> Self {
        Self { hand: hand_before(self.hand, node, step), plies: self.plies + step.plies() }
    }

    /// The proof of `node`, given one that covers each of the defender's moves.
    #[inline(always)]
    pub(crate) fn closed(mut self, node: &Node) -> Self {
        let gap = node.gap();
        if !gap.is_empty() {
            let theirs = node.position.hand(!node.attacker());
            for kind in HandKind::ALL {
                // Whatever the attacker did not hold, the defender would, and could interpose.
                if !theirs.has(kind) && may_drop(&node.position, kind, gap) {
                    self.hand = self.hand.holding(kind, node.id.hand.count(kind));
                }
            }
        }
        self
    }

    /// The verdict on the defender's `node`, of which this is a proof but for [`Node::must_spare`].
    #[inline(always)]
    pub(crate) fn sparing(mut self, node: &Node) -> Verdict {
        // After two plies, only futile interpositions may be left.
        if node.must_spare && (self.plies == 0 || self.plies == 2 && !node.gap().is_empty()) {
            let held = HandKind::ALL.into_iter().find(|&kind| node.id.hand.has(kind));
            let Some(kind) = held else {
                return Verdict::Escape(Disproof { hand: Hand::EMPTY, plies: NEVER, cycle: None });
            };
            if self.hand == Hand::EMPTY {
                self.hand = self.hand.holding(kind, 1);
            }
        }
        Verdict::Mate(self)
    }
}

impl Disproof {
    /// What a disproof of the node after `step` shows about that step from `node`.
    #[inline(always)]
    pub(crate) fn before(self, node: &Node, step: Step) -> Self {
        let mut hand = hand_before(self.hand, node, step);
        if let (false, Origin::Hand(kind)) = (node.attacking, step.mv.origin()) {
            // The defender must be left the piece that it drops.
            let in_hands =
                node.id.hand.count(kind) + node.position.hand(!node.attacker()).count(kind);
            hand = hand.holding(kind, hand.count(kind).min(in_hands - 1));
        }
        let plies = if self.plies == NEVER { NEVER } else { self.plies + step.plies() };
        Self { hand, plies, cycle: self.cycle }
    }

    /// The disproof of `node`, given one that covers each of the attacker's checks.
    #[inline(always)]
    pub(crate) fn closed(mut self, node: &Node) -> Self {
        let (checks, empty) = (CheckSquares::new(&node.position), !node.position.occupied());
        for kind in HandKind::ALL {
            if !node.id.hand.has(kind)
                && may_drop(&node.position, kind, checks.direct(kind.on_board()) & empty)
            {
                self.hand = self.hand.holding(kind, 0);
            }
        }
        self
    }
}

/// The attacker's hand before `step`, if it is `hand` afterwards.
#[inline(always)]
fn hand_before(hand: Hand, node: &Node, step: Step) -> Hand {
    if !node.attacking || step.free {
        return hand;
    }
    match (step.mv.origin(), node.captured(step.mv)) {
        (Origin::Hand(kind), _) => hand.holding(kind, hand.count(kind) + 1),
        (_, Some(kind)) => hand.holding(kind, hand.count(kind).saturating_sub(1)),
        _ => hand,
    }
}

/// Whether the side to move, if it held `kind`, might drop it on one of the empty `squares`. A
/// wrong yes only makes a verdict cover fewer hands.
#[inline(always)]
fn may_drop(position: &Position, kind: HandKind, mut squares: Bitboard) -> bool {
    if kind != HandKind::Pawn {
        return !squares.is_empty();
    }
    let pawns = position.moving_as(Movement::Pawn) & position.occupied_by(position.side_to_move());
    squares.any(|square| !pawns.intersects(Bitboard::file_of(square)))
}
