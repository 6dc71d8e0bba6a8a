//! The accumulators along a line of play.
//!
//! A move is only noted when it is made. Its rows are added when a score is wanted, which for many
//! positions of a search is never.

use bytemuck::cast_slice_mut;
use shogi_core::{Change, Color, PieceKind, Position, Square};

use super::{
    features::{FeatureSet, HOME, Replacement},
    piece_square::Transfer,
    placement::Placement,
    progress::Progress,
    rows::Rows,
};
use crate::{
    memory::{Block, TILE_LANES, Tile},
    simd::Simd,
};

/// The longest line that is followed move by move.
const MAX_PLIES: usize = 256;

/// The ply that all later ones share. Its accumulators are worked out afresh for every score.
const OVERFLOW: usize = MAX_PLIES + 1;

/// Each king's square as its owner sees it.
type Kings = [Square; Color::COUNT];

/// The part of a network that is updated move by move.
pub(crate) struct Transformer {
    features: FeatureSet,
    bias: Vec<Tile>,
    rows: Rows,
    progress: Option<Progress>,
}

impl Transformer {
    /// `bias` is as wide as the rows.
    pub(crate) fn new(features: FeatureSet, bias: &[i16], rows: Rows) -> Self {
        let mut tiles = vec![[Block::ZERO; 4]; bias.len().div_ceil(TILE_LANES)];
        cast_slice_mut(&mut tiles)[..bias.len()].copy_from_slice(bias);
        Self { features, bias: tiles, rows, progress: None }
    }

    pub(crate) fn with_progress(self, progress: Option<Progress>) -> Self {
        Self { progress, ..self }
    }

    /// Sends for the rows of a piece where it lands, so that they come while the search waits for
    /// its table. Sending for the other rows too gains nothing.
    #[inline(always)]
    pub(crate) fn prefetch(&self, change: Change, kings: Kings) {
        let moved = Transfer::of_mover(change);
        for viewer in Color::ALL {
            self.rows.prefetch(self.features.view(viewer, kings[viewer]).replacement(moved).added);
        }
    }

    /// The blocks in one accumulator.
    pub(crate) fn blocks(&self) -> usize {
        self.bias.as_flattened().len()
    }
}

/// What a head makes a score from. Each pair has the side to move first.
#[derive(Clone, Copy)]
pub(crate) struct Transformed<'a> {
    /// 16-bit values, padded with zeros to whole tiles.
    pub(crate) accumulators: [&'a [Block]; 2],
    /// Each king's square as its owner sees it.
    pub(crate) kings: [Square; 2],
    /// The progress sum, or zero for a network without one.
    pub(crate) progress: i32,
}

#[derive(Clone, Copy)]
struct Ply {
    /// The move that led here, until it has been applied. Till then, `progress` is out of date.
    pending: Option<Change>,
    kings: Kings,
    progress: [i32; Color::COUNT],
}

/// The moves from a root position on.
pub(crate) struct Line {
    plies: [Ply; OVERFLOW + 1],
    length: usize,
}

impl Line {
    pub(crate) fn new() -> Self {
        let ply = Ply { pending: None, kings: [HOME; 2], progress: [0; 2] };
        Self { plies: [ply; OVERFLOW + 1], length: 0 }
    }

    /// Notes a move, and returns where the kings then stand.
    #[inline(always)]
    pub(crate) fn push(&mut self, change: Change) -> Kings {
        let mut kings = self.plies[self.end()].kings;
        if change.lifted.kind() == PieceKind::King {
            let mover = change.lifted.color();
            kings[mover] = change.mv.to().relative_to(mover);
        }
        self.length += 1;
        let ply = &mut self.plies[self.end()];
        (ply.pending, ply.kings) = (Some(change), kings);
        kings
    }

    #[inline(always)]
    pub(crate) fn pop(&mut self) {
        self.length = self.length.saturating_sub(1);
    }

    #[inline(always)]
    fn end(&self) -> usize {
        self.length.min(OVERFLOW)
    }

    /// Works out the progress sums at `ply` from those before `change`.
    #[inline(never)]
    fn advance_progress(
        &mut self,
        progress: &Progress,
        ply: usize,
        change: Change,
        position: &Position,
    ) {
        let before = self.plies[ply - 1];
        for viewer in Color::ALL {
            let king = self.plies[ply].kings[viewer];
            self.plies[ply].progress[viewer] = if king == before.kings[viewer] {
                before.progress[viewer].wrapping_add(progress.gain(viewer, king, change))
            } else {
                progress.share(viewer, king, &self.placement(ply, position))
            };
        }
    }

    /// The placement at `ply`, after which all moves are pending. The line ends at `position`.
    #[inline(always)]
    fn placement(&self, ply: usize, position: &Position) -> Placement {
        let mut placement = Placement::of(position);
        for change in self.plies[ply + 1..self.end() + 1].iter().rev().flat_map(|ply| ply.pending) {
            placement.undo(change);
        }
        placement
    }
}

/// Both players' accumulators for each ply of a [`Line`].
pub(crate) struct Accumulators {
    /// By ply and viewer.
    stack: Vec<Tile>,
    /// By frame and viewer, the accumulator that was last refreshed there and the placement that
    /// it stands for. A king that comes back to a square finds most pieces where they were.
    cached: Vec<Tile>,
    cached_placements: Vec<Placement>,
}

impl Accumulators {
    pub(crate) fn new(transformer: &Transformer) -> Self {
        let cache_entries = Color::COUNT * transformer.features.frame_count();
        Self {
            stack: transformer.bias.repeat(Color::COUNT * (OVERFLOW + 1)),
            cached: transformer.bias.repeat(cache_entries),
            cached_placements: vec![Placement::NOTHING; cache_entries],
        }
    }

    /// Makes `position` the root of `line`.
    pub(crate) fn reset<S: Simd>(
        &mut self,
        simd: S,
        transformer: &Transformer,
        line: &mut Line,
        position: &Position,
    ) {
        line.length = 0;
        self.refresh_end(simd, transformer, line, position);
    }

    /// Applies the pending moves of `line`, which ends at `position`.
    #[inline(always)]
    pub(crate) fn catch_up<S: Simd>(
        &mut self,
        simd: S,
        transformer: &Transformer,
        line: &mut Line,
        position: &Position,
    ) -> Transformed<'_> {
        let end = line.end();
        if end == OVERFLOW {
            self.refresh_end(simd, transformer, line, position);
        }
        let mut ply = end;
        while line.plies[ply].pending.is_some() {
            ply -= 1;
        }
        while ply < end {
            ply += 1;
            self.advance(simd, transformer, line, ply, position);
        }

        let (us, tiles) = (position.side_to_move(), transformer.rows.tiles());
        let Ply { kings, progress, .. } = line.plies[end];
        let of = |viewer| self.stack[slot(end, viewer) * tiles..][..tiles].as_flattened();
        Transformed {
            accumulators: [of(us), of(!us)],
            kings: [kings[us], kings[!us]],
            progress: progress[0].wrapping_add(progress[1]),
        }
    }

    /// Works out `ply` from the one before.
    #[inline(always)]
    fn advance<S: Simd>(
        &mut self,
        simd: S,
        transformer: &Transformer,
        line: &mut Line,
        ply: usize,
        position: &Position,
    ) {
        let Some(change) = line.plies[ply].pending else { return };
        let Transformer { features, rows, progress, .. } = transformer;
        let (before, kings) = (line.plies[ply - 1].kings, line.plies[ply].kings);
        let mover = change.lifted.color();
        // Viewers are counted, since a loop over their list would keep it in memory.
        let mut viewers = 0..Color::COUNT;
        if features.frame_number(kings[mover]) != features.frame_number(before[mover]) {
            self.refresh(simd, transformer, line, ply, mover, kings[mover], position);
            viewers = (!mover).index()..(!mover).index() + 1;
        }

        let (moved, captured) = (Transfer::of_mover(change), Transfer::of_victim(change));
        for viewer in viewers {
            let viewer = Color::ALL[viewer];
            let king = kings[viewer];
            let (start, tiles) = (slot(ply - 1, viewer) * rows.tiles(), rows.tiles());
            let (parent, child) = self.stack[start..start + 3 * tiles].split_at_mut(2 * tiles);
            let view = features.view(viewer, king);
            let moved = view.replacement(moved);
            match (captured.map(|captured| view.replacement(captured)), view.moved_nearby(change)) {
                (None, None) => replace(simd, rows, parent, child, [moved]),
                (Some(other), None) | (None, Some([other, _])) => {
                    replace(simd, rows, parent, child, [moved, other]);
                }
                (Some(captured), Some([first, second])) => {
                    replace(simd, rows, parent, child, [moved, captured, first, second]);
                }
            }
        }

        line.plies[ply].pending = None;
        if let Some(progress) = progress {
            line.advance_progress(progress, ply, change, position);
        }
    }

    /// Works out the end of `line` from `position` alone.
    #[cold]
    fn refresh_end<S: Simd>(
        &mut self,
        simd: S,
        transformer: &Transformer,
        line: &mut Line,
        position: &Position,
    ) {
        let end = line.end();
        line.plies[end].pending = None;
        for viewer in Color::ALL {
            let king = position.king(viewer).map_or(HOME, |king| king.relative_to(viewer));
            line.plies[end].kings[viewer] = king;
            self.refresh(simd, transformer, line, end, viewer, king, position);
            if let Some(progress) = &transformer.progress {
                let share = progress.share(viewer, king, &Placement::of(position));
                line.plies[end].progress[viewer] = share;
            }
        }
    }

    /// Works out `viewer`'s accumulator at `ply` from the cached one of the same frame.
    #[inline(never)]
    #[allow(clippy::too_many_arguments)]
    fn refresh<S: Simd>(
        &mut self,
        simd: S,
        transformer: &Transformer,
        line: &Line,
        ply: usize,
        viewer: Color,
        king: Square,
        position: &Position,
    ) {
        simd.enter(
            #[inline(always)]
            || {
                let Transformer { features, bias, rows, .. } = transformer;
                let entry = slot(features.frame_number(king), viewer);
                let placement = line.placement(ply, position);
                let cached_placement = &mut self.cached_placements[entry];
                let changes = features.view(viewer, king).changes(cached_placement, &placement);
                *cached_placement = placement;

                let cached = &mut self.cached[entry * bias.len()..][..bias.len()];
                for &row in &changes.removed {
                    rows.add::<S, -1>(simd, cached, row as usize);
                }
                for &row in &changes.added {
                    rows.add::<S, 1>(simd, cached, row as usize);
                }
                self.stack[slot(ply, viewer) * bias.len()..][..bias.len()].copy_from_slice(cached);
            },
        );
    }
}

#[inline(always)]
fn replace<S: Simd, const N: usize>(
    simd: S,
    rows: &Rows,
    parent: &[Tile],
    child: &mut [Tile],
    pairs: [Replacement; N],
) {
    rows.replace(simd, parent, child, pairs.map(|pair| pair.removed), pairs.map(|pair| pair.added));
}

/// The place of an accumulator in a list that has one for each viewer at every `index`.
#[inline(always)]
fn slot(index: usize, viewer: Color) -> usize {
    Color::COUNT * index + viewer.index()
}
