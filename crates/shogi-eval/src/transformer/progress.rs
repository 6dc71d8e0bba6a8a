//! How far a game has gone: a sum of one weight for each feature, by which some networks choose
//! among several heads.

use shogi_core::{Change, Color, Square};

use super::{features::FeatureSet, piece_square::Transfer, placement::Placement};

/// The weights of the progress sum. Each player's view gives a share of it.
pub(crate) struct Progress {
    pub(crate) features: FeatureSet,
    pub(crate) weights: Vec<i32>,
}

impl Progress {
    /// The share of `viewer`, who sees the own king on `king`.
    #[inline(always)]
    pub(crate) fn share(&self, viewer: Color, king: Square, placement: &Placement) -> i32 {
        let rows = self.features.view(viewer, king).changes(&Placement::NOTHING, placement).added;
        rows.iter().fold(0, |sum, &row| sum.wrapping_add(self.weights[row as usize]))
    }

    /// What a move adds to that share, unless the move is by the viewer's king.
    #[inline(always)]
    pub(crate) fn gain(&self, viewer: Color, king: Square, change: Change) -> i32 {
        let view = self.features.view(viewer, king);
        let moved = view.replacement(Transfer::of_mover(change));
        let mut gain = self.weights[moved.added].wrapping_sub(self.weights[moved.removed]);
        if let Some(captured) = Transfer::of_victim(change).map(|victim| view.replacement(victim)) {
            gain = gain.wrapping_add(self.weights[captured.added]);
            gain = gain.wrapping_sub(self.weights[captured.removed]);
        }
        gain
    }
}
