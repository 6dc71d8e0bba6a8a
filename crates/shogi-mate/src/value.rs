//! What can be known about a position.
//!
//! Every verdict is a statement about the *distance* of a position: the plies to mate with best
//! play, which is infinite if there is no mate. A [`Proof`] bounds it from above and a [`Disproof`]
//! from below. More pieces in the attacker's hand, and so fewer in the defender's, never increase
//! the distance, so one verdict covers many hands.

use shogi_core::Hand;

/// A distance to mate. It is odd with the attacker to move, and -1 after a futile interposition.
pub(crate) type Plies = i16;

/// The distance when there is no mate.
pub(crate) const NEVER: Plies = Plies::MAX;

/// The longest mate that is looked for. The longest problem yet composed has 1,525 plies.
pub(crate) const MAX_PLIES: Plies = 3999;

/// The distance is at most `plies` if the attacker holds at least `hand`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Proof {
    pub(crate) hand: Hand,
    pub(crate) plies: Plies,
}

/// The distance is at least `plies` if the attacker holds at most `hand`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Disproof {
    pub(crate) hand: Hand,
    pub(crate) plies: Plies,
    /// If set, the disproof holds only below these ancestors.
    pub(crate) cycle: Option<Cycle>,
}

/// The depths of the first and last ancestors that a defence relies on returning to.
///
/// A shortest mate never returns to a position, so a return refutes the attack, but only as an
/// attack on that ancestor: reached another way, the same position may well be mate. This is the
/// graph-history interaction problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cycle {
    pub(crate) first: u16,
    pub(crate) last: u16,
}

impl Cycle {
    /// What two defences rely on between them.
    #[inline(always)]
    pub(crate) fn join(one: Option<Self>, other: Option<Self>) -> Option<Self> {
        match (one, other) {
            (Some(one), Some(other)) => {
                Some(Self { first: one.first.min(other.first), last: one.last.max(other.last) })
            }
            _ => one.or(other),
        }
    }

    /// What is left once the ancestor at `depth` is itself refuted.
    #[inline(always)]
    pub(crate) fn above(self, depth: u16) -> Option<Self> {
        (self.first < depth).then(|| Self { first: self.first, last: self.last.min(depth - 1) })
    }
}

/// Whether there is a mate within the plies that were asked about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Mate(Proof),
    Escape(Disproof),
}

/// Estimates of the work that a proof and a disproof still need. They steer the search, and no
/// verdict depends on them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Numbers {
    pub(crate) proof: u32,
    pub(crate) disproof: u32,
}

/// [`Numbers`] as one side sees them, so that the same code serves both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PhiDelta {
    /// What it would cost to show that this side wins.
    pub(crate) phi: u32,
    /// What it would cost to show that it loses.
    pub(crate) delta: u32,
}

impl Numbers {
    pub(crate) const LEAST: Self = Self { proof: 1, disproof: 1 };

    #[inline(always)]
    pub(crate) fn at_least(self, floor: Self) -> Self {
        Self { proof: self.proof.max(floor.proof), disproof: self.disproof.max(floor.disproof) }
    }

    #[inline(always)]
    pub(crate) fn seen_by(self, attacker: bool) -> PhiDelta {
        let Self { proof, disproof } = self;
        if attacker {
            PhiDelta { phi: proof, delta: disproof }
        } else {
            PhiDelta { phi: disproof, delta: proof }
        }
    }
}

impl PhiDelta {
    /// A threshold that is never reached, since the numbers saturate just below it.
    pub(crate) const UNLIMITED: Self = Self { phi: u32::MAX, delta: u32::MAX };
    pub(crate) const MAX: u32 = u32::MAX - 1;

    #[inline(always)]
    pub(crate) fn numbers(self, attacker: bool) -> Numbers {
        let Self { phi, delta } = self;
        if attacker {
            Numbers { proof: phi, disproof: delta }
        } else {
            Numbers { proof: delta, disproof: phi }
        }
    }
}
