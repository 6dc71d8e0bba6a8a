//! The graph that is searched: positions, each with the plies left to mate in.

use shogi_core::{Bitboard, Color, Hand, HandKind, Move, Origin, Position, Square, attacks};

use crate::{
    Convention,
    value::{MAX_PLIES, Plies},
};

/// What tells nodes apart. No piece leaves play, so the defender's hand follows from the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Id {
    /// The hash of the board, the side to move and the [`Node::salt`].
    pub(crate) board: u64,
    /// The attacker's hand.
    pub(crate) hand: Hand,
}

impl Id {
    /// The bits of `board` that tell apart nodes with the same position.
    const MARKS: u64 = 0xff;

    #[inline(always)]
    pub(crate) fn unmarked_board(self) -> u64 {
        self.board & !Self::MARKS
    }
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

    /// What the step adds to the length of a mate. A free one takes back the interposition's ply.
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
    /// The square of the piece just put in a checker's way, if that may be taken free.
    pub(crate) interposition: Option<Square>,
    pub(crate) convention: Convention,
    /// Whether only a mate that leaves the attacker a piece in hand counts. As composers tolerate
    /// other last moves, a mate in one is never passed up to save a piece.
    pub(crate) must_spare: bool,
    /// The hash of what all nodes below one root share: who attacks, and the pieces in play. It
    /// lets one table serve any number of roots.
    salt: u64,
}

impl Node {
    /// The node that asks for a mate of any length.
    pub(crate) fn root(position: &Position, attacker: Color, convention: Convention) -> Self {
        let mut counts = HandKind::ALL.map(|kind| {
            position.hand(Color::Black).count(kind) + position.hand(Color::White).count(kind)
        });
        for kind in position.pieces().filter_map(|(_, piece)| piece.kind().in_hand()) {
            counts[kind] += 1;
        }
        let packed = counts.iter().fold(attacker as u64, |all, &count| all << 8 | u64::from(count));
        let salt = packed.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let attacking = position.side_to_move() == attacker;
        Self {
            position: position.clone(),
            id: Id { board: position.key().board() ^ salt, hand: position.hand(attacker) },
            budget: Self::longest_budget(attacking),
            attacking,
            interposition: None,
            convention,
            must_spare: false,
            salt,
        }
    }

    pub(crate) fn longest_budget(attacking: bool) -> Plies {
        MAX_PLIES - Plies::from(!attacking)
    }

    /// The root of a search that leaves the `barred` steps out. It is another node than the same
    /// position met again further down, where they are allowed.
    pub(crate) fn without(&self, barred: &[Step]) -> Self {
        let mut node = self.clone();
        if !barred.is_empty() {
            node.id.board ^= Id::MARKS;
        }
        node
    }

    /// The root of a search behind the fence.
    pub(crate) fn fenced(&self) -> Self {
        let id = Id { board: !self.id.board, ..self.id };
        Self { id, salt: !self.salt, ..self.clone() }
    }

    /// The root of a search for a mate that leaves a piece in hand.
    pub(crate) fn sparing(&self) -> Self {
        const SALT: u64 = 0x5555_5555_5555_5500;
        Self {
            id: Id { board: self.position.key().board() ^ self.salt ^ SALT, ..self.id },
            budget: Self::longest_budget(self.attacking),
            interposition: None,
            convention: Convention::EveryDefence,
            must_spare: true,
            salt: self.salt ^ SALT,
            ..self.clone()
        }
    }

    /// The same position with another budget.
    pub(crate) fn within(&self, budget: Plies) -> Self {
        Self { budget, ..self.clone() }
    }

    /// The hash of the whole position.
    #[inline(always)]
    pub(crate) fn key(&self) -> u64 {
        self.id.board ^ self.position.key().hands()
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

    /// The least distance that the node can have.
    pub(crate) fn floor(&self) -> Plies {
        if self.interposition.is_some() { -1 } else { self.attacking.into() }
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
        let board = self.position.key_after(mv).board() ^ self.salt;
        let mut id = Id { board, hand: self.id.hand };
        if self.may_be_futile(mv) {
            // The free capture makes this another node than the same position reached otherwise.
            id.board ^= mv.to().index() as u64 + 1;
        } else if self.attacking && !free {
            if let Origin::Hand(kind) = mv.origin() {
                id.hand = id.hand.holding(kind, id.hand.count(kind) - 1);
            } else if let Some(kind) = self.captured(mv) {
                id.hand = id.hand.holding(kind, id.hand.count(kind) + 1);
            }
        }
        id
    }

    #[inline(always)]
    pub(crate) fn after(&self, step: Step) -> Self {
        let mut child = self.clone();
        child.take(step);
        child
    }

    /// Becomes the node after `step`.
    #[inline(always)]
    pub(crate) fn take(&mut self, step: Step) {
        let given_back = if step.free { self.captured(step.mv) } else { None };
        self.id = self.id_after(step);
        self.budget -= step.plies();
        self.interposition = self.may_be_futile(step.mv).then_some(step.mv.to());
        self.attacking = !self.attacking;
        self.position.make(step.mv);
        if let Some(kind) = given_back {
            self.give_back(kind);
        }
    }

    /// Whether `mv` is an interposition that the convention lets the attacker take free.
    #[inline(always)]
    pub(crate) fn may_be_futile(&self, mv: Move) -> bool {
        self.convention == Convention::Composers && !self.attacking && self.gap().contains(mv.to())
    }

    fn give_back(&mut self, kind: HandKind) {
        let mut setup = self.position.setup();
        setup.hands[self.attacker()][kind] -= 1;
        setup.hands[!self.attacker()][kind] += 1;
        self.position = setup.try_into().expect("any piece may be in either hand");
    }
}
