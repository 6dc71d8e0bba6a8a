//! What a position is worth.

use std::ops::{Add, Neg, Sub};

use shogi_eval::PAWN_VALUE;

use crate::{MAX_PLY, Ply};

/// A position's worth to the side to move: an evaluation, or a distance to mate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score(i32);

impl Score {
    const MATE: i32 = 32_000;
    const SLOWEST_MATE: i32 = Self::MATE - MAX_PLY as i32 - 1;
    const MAX_EVALUATION: i32 = 30_000;

    /// Beyond every score.
    pub(crate) const INFINITE: Self = Self(Self::MATE + 1);

    /// Better than any evaluation but no mate: the opponent checks perpetually, or has come back
    /// to the same board with a poorer hand.
    pub(crate) const SUPERIOR: Self = Self(Self::SLOWEST_MATE - 1);

    /// An evaluation, kept clear of the scores that mean a win or a loss.
    #[inline(always)]
    pub(crate) fn from_evaluation(value: i32) -> Self {
        Self(value.clamp(-Self::MAX_EVALUATION, Self::MAX_EVALUATION))
    }

    /// The score that is reported as `centipawns`.
    pub fn from_centipawns(centipawns: i32) -> Self {
        let scaled = centipawns.saturating_mul(PAWN_VALUE);
        Self::from_evaluation(scaled.saturating_add(50 * scaled.signum()) / 100)
    }

    /// The score in the network's units.
    #[inline(always)]
    pub const fn value(self) -> i32 {
        self.0
    }

    /// The score on the scale of GUIs, where a pawn is 100.
    pub const fn centipawns(self) -> i32 {
        self.0 * 100 / PAWN_VALUE
    }

    /// The number of plies to mate, negative for the side that is being mated.
    pub const fn mate_plies(self) -> Option<i32> {
        if self.0.abs() < Self::SLOWEST_MATE {
            return None;
        }
        Some((Self::MATE - self.0.abs()) * self.0.signum())
    }

    /// The side to move mates `ply` plies from the root.
    #[inline(always)]
    pub(crate) const fn mate_at(ply: Ply) -> Self {
        Self(Self::MATE - ply as i32)
    }

    #[inline(always)]
    pub(crate) fn is_win(self) -> bool {
        self.0 > Self::MAX_EVALUATION
    }

    #[inline(always)]
    pub(crate) fn is_loss(self) -> bool {
        (-self).is_win()
    }

    /// Whether this is a win or a loss, on which margins and averages make no sense.
    #[inline(always)]
    pub(crate) fn is_decisive(self) -> bool {
        self.0.abs() > Self::MAX_EVALUATION
    }

    /// The mean of this score, counted `weight` times, and `other`. A win or a loss is kept as it is.
    #[inline(always)]
    pub(crate) fn blended(self, weight: i32, other: Self) -> Self {
        if self.is_decisive() || other.is_decisive() {
            return self;
        }
        Self((self.0 * weight + other.0) / (weight + 1))
    }

    /// The form for the table, where a mate counts from its own position and not from the root.
    #[inline(always)]
    pub(crate) fn to_stored(self, ply: Ply) -> i16 {
        let shift = if self.0.abs() >= Self::SLOWEST_MATE { self.0.signum() } else { 0 };
        (self.0 + shift * i32::from(ply)).clamp(-Self::MATE, Self::MATE) as i16
    }

    /// Undoes [`Self::to_stored`]. A mate too far from the root to count becomes a plain win.
    #[inline(always)]
    pub(crate) fn from_stored(stored: i16, ply: Ply) -> Self {
        let stored = i32::from(stored);
        if stored.abs() < Self::SLOWEST_MATE {
            return Self(stored);
        }
        Self((stored.abs() - i32::from(ply)).max(Self::SUPERIOR.0) * stored.signum())
    }
}

impl Neg for Score {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

/// Adds a margin.
impl Add<i32> for Score {
    type Output = Self;

    #[inline(always)]
    fn add(self, margin: i32) -> Self {
        Self(self.0 + margin)
    }
}

/// Subtracts a margin.
impl Sub<i32> for Score {
    type Output = Self;

    #[inline(always)]
    fn sub(self, margin: i32) -> Self {
        Self(self.0 - margin)
    }
}

/// The gap between two scores, in the network's units.
impl Sub for Score {
    type Output = i32;

    #[inline(always)]
    fn sub(self, other: Self) -> i32 {
        self.0 - other.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stored_mate_keeps_its_distance_from_its_own_position() {
        let stored = Score::mate_at(9).to_stored(4);
        assert_eq!(Score::from_stored(stored, 10).mate_plies(), Some(15));
        assert_eq!(Score::from_stored(-stored, 1).mate_plies(), Some(-6));
        assert_eq!(Score::from_stored(stored, MAX_PLY), Score::SUPERIOR);
    }

    #[test]
    fn a_repetition_win_is_no_mate() {
        assert!(Score::SUPERIOR.is_win());
        assert_eq!(Score::SUPERIOR.mate_plies(), None);
        assert_eq!(Score::from_stored(Score::SUPERIOR.to_stored(7), 3), Score::SUPERIOR);
    }

    #[test]
    fn centipawns_convert_both_ways_and_never_reach_a_win() {
        assert_eq!(Score::from_centipawns(-200).value(), -180);
        assert_eq!(Score::from_centipawns(-200).centipawns(), -200);
        assert!(!Score::from_centipawns(i32::MAX).is_decisive());
    }
}
