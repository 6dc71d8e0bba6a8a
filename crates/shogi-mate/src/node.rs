//! The graph that is searched: positions, each with the plies left to mate in.

use shogi_core::{
    Bitboard, Color, Hand, HandKind, Key, Move, Origin, Piece, Position, Square, attacks,
};

use crate::{Convention, value::Plies};

/// What tells nodes apart. No piece leaves play, so the defender's hand follows from the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Id {
    /// The hash of the board and the side to move.
    pub(crate) board: u64,
    /// The attacker's hand.
    pub(crate) hand: Hand,
}

/// An edge of the graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Step {
    pub(crate) mv: Move,
    /// Whether this takes an interposed piece and gives it back, and neither ply counts. Under the
    /// composers' convention the attacker may do so, and thereby shows the drop to be futile.
    pub(crate) free: bool,
}

impl Step {
    #[inline(always)]
    pub(crate) fn plain(mv: Move) -> Self {
        Self { mv, free: false }
    }

    /// What the step adds to the length of a mate. A free one takes back the drop's ply.
    #[inline(always)]
    pub(crate) fn plies(self) -> Plies {
        if self.free { -1 } else { 1 }
    }
}

/// A position and the question asked of it: is there a mate within `budget` plies?
#[derive(Clone)]
pub(crate) struct Node {
    pub(crate) position: Position,
    pub(crate) id: Id,
    pub(crate) budget: Plies,
    /// Whether the attacker is to move.
    pub(crate) attacking: bool,
    /// The squares of the checker and of the piece just dropped in its way, if it may be taken free.
    pub(crate) interposition: Option<(Square, Square)>,
    convention: Convention,
}

impl Node {
    pub(crate) fn root(position: &Position, convention: Convention, budget: Plies) -> Self {
        let id = Id { board: position.key().board(), hand: position.hand(position.side_to_move()) };
        let position = position.clone();
        Self { position, id, budget, attacking: true, interposition: None, convention }
    }

    /// The same position with another budget.
    pub(crate) fn within(&self, budget: Plies) -> Self {
        Self { budget, ..self.clone() }
    }

    #[inline(always)]
    pub(crate) fn attacker(&self) -> Color {
        let mover = self.position.side_to_move();
        if self.attacking { mover } else { !mover }
    }

    /// The kind that `mv` puts into the mover's hand.
    #[inline(always)]
    pub(crate) fn captured(&self, mv: Move) -> Option<HandKind> {
        self.position.piece_on(mv.to())?.kind().in_hand()
    }

    /// The empty squares between the defender's king and a lone checker.
    #[inline(always)]
    pub(crate) fn gap(&self) -> Bitboard {
        let checkers = self.position.checkers();
        match (self.position.king(!self.attacker()), checkers.first()) {
            (Some(king), Some(checker)) if !checkers.has_several() => {
                attacks::between(king, checker)
            }
            _ => Bitboard::EMPTY,
        }
    }

    /// The least distance that the node after `step` can have.
    #[inline(always)]
    pub(crate) fn floor_after(&self, step: Step) -> Plies {
        match self.attacking {
            true => 0,
            false if self.may_be_futile(step.mv) => -1,
            false => 1,
        }
    }

    #[inline(always)]
    pub(crate) fn id_after(&self, step: Step) -> Id {
        let Step { mv, free } = step;
        let mut id = Id { board: self.position.key_after(mv).board(), hand: self.id.hand };
        if self.may_be_futile(mv) {
            // The free capture makes this another node than the same position reached otherwise.
            id.board ^= Key::of_piece(Piece::BlackKing, mv.to()).rotate_left(1);
        } else if self.attacking && !free {
            if let Origin::Hand(kind) = mv.origin() {
                id.hand = id.hand.with_count(kind, id.hand.count(kind) - 1);
            } else if let Some(kind) = self.captured(mv) {
                id.hand = id.hand.with_count(kind, id.hand.count(kind) + 1);
            }
        }
        id
    }

    #[inline(always)]
    pub(crate) fn after(&self, step: Step) -> Self {
        let checker = self.position.checkers().first().filter(|_| self.may_be_futile(step.mv));
        let mut child = Self {
            position: self.position.clone(),
            id: self.id_after(step),
            budget: self.budget - step.plies(),
            attacking: !self.attacking,
            interposition: checker.map(|checker| (checker, step.mv.to())),
            convention: self.convention,
        };
        child.position.make(step.mv);
        if step.free
            && let Some(kind) = self.captured(step.mv)
        {
            child.give_back(kind);
        }
        child
    }

    #[inline(always)]
    fn may_be_futile(&self, mv: Move) -> bool {
        self.convention == Convention::Composers && !self.attacking && mv.is_drop()
    }

    fn give_back(&mut self, kind: HandKind) {
        let mut setup = self.position.setup();
        setup.hands[self.attacker()][kind] -= 1;
        setup.hands[!self.attacker()][kind] += 1;
        self.position = setup.try_into().expect("any piece may be in either hand");
    }
}
