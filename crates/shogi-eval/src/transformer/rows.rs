//! The transformer's weights: a row for each feature.
//!
//! Updating an accumulator takes as long as its rows take to arrive from memory. Nearly all weights
//! of a trained network fit in a byte, so rows are stored at half their size where that works, with
//! a list of the few exceptions.

use bytemuck::{cast_slice, cast_slice_mut};

use crate::{
    error::Fault,
    memory::{Block, TILE_LANES, Table, Tile, reserve},
    simd::Simd,
};

/// Rows stay narrow while no more than one weight in this many is an outlier.
const WEIGHTS_PER_OUTLIER: usize = 256;

/// What a weight has beyond its byte.
#[derive(Clone, Copy)]
struct Outlier {
    lane: u16,
    excess: i16,
}

/// The outliers of every row.
struct Outliers {
    /// A bit for each row that has any. Unlike `ends`, this is small enough to stay in cache.
    rows: Vec<u64>,
    /// Where each row's outliers end in `list`, after a zero for where the first row's start.
    ends: Vec<u32>,
    list: Vec<Outlier>,
}

impl Outliers {
    #[inline(always)]
    fn any_in(&self, row: usize) -> bool {
        self.rows[row / 64] >> (row % 64) & 1 != 0
    }

    /// Adds the outliers of `row`, times `sign`.
    #[inline(never)]
    fn add(&self, accumulator: &mut [Tile], row: usize, sign: i16) {
        let lanes: &mut [i16] = cast_slice_mut(accumulator);
        for outlier in &self.list[self.ends[row] as usize..self.ends[row + 1] as usize] {
            let lane = &mut lanes[usize::from(outlier.lane)];
            *lane = lane.wrapping_add(outlier.excess.wrapping_mul(sign));
        }
    }
}

/// A row of 16-bit weights for each feature.
pub(crate) struct Rows {
    table: Table,
    /// Present if the table holds bytes.
    outliers: Option<Outliers>,
    tiles: u16,
    count: usize,
    filled: usize,
}

/// The blocks in a tile of bytes, and in a tile of 16-bit weights.
const NARROW: usize = 2;
const WIDE: usize = 4;

impl Rows {
    /// Room for `count` rows of `width` weights, each to be given to [`Self::push`].
    pub(crate) fn new(count: usize, width: usize) -> Result<Self, Fault> {
        let tiles = width.div_ceil(TILE_LANES);
        let mut outliers = Outliers {
            rows: vec![0; count.div_ceil(64)],
            ends: reserve(count + 1)?,
            list: reserve(count * width / WEIGHTS_PER_OUTLIER + width)?,
        };
        outliers.ends.push(0);
        let table = Table::zeroed(count * tiles * NARROW)?;
        Ok(Self { table, outliers: Some(outliers), tiles: tiles as u16, count, filled: 0 })
    }

    #[inline(always)]
    pub(crate) fn tiles(&self) -> usize {
        self.tiles.into()
    }

    /// Sends for the start of `row`. The CPU follows a longer row by itself.
    #[inline(always)]
    pub(crate) fn prefetch(&self, row: usize) {
        const BLOCKS: usize = 4;
        let length = self.tiles() * if self.outliers.is_some() { NARROW } else { WIDE };
        for block in 0..BLOCKS {
            shogi_memory::prefetch(self.table.as_ptr().wrapping_add(row * length + block));
        }
    }

    /// Sets the next row.
    pub(crate) fn push(&mut self, weights: &[i16]) -> Result<(), Fault> {
        let (row, start) = (self.filled, self.filled * self.tiles() * TILE_LANES);
        self.filled += 1;
        let Some(outliers) = &mut self.outliers else {
            cast_slice_mut(&mut self.table)[start..][..weights.len()].copy_from_slice(weights);
            return Ok(());
        };
        let excess = |weight: i16| weight.wrapping_sub((weight as i8).into());
        let bytes: &mut [i8] = &mut cast_slice_mut(&mut self.table)[start..];
        let mut any_excess = 0;
        for (byte, &weight) in bytes.iter_mut().zip(weights) {
            *byte = weight as i8;
            any_excess |= excess(weight);
        }
        if any_excess != 0 {
            outliers.rows[row / 64] |= 1 << (row % 64);
            let all =
                (0..).zip(weights).map(|(lane, &weight)| Outlier { lane, excess: excess(weight) });
            outliers.list.extend(all.filter(|outlier| outlier.excess != 0));
        }
        outliers.ends.push(outliers.list.len() as u32);
        if outliers.list.len() > self.count * weights.len() / WEIGHTS_PER_OUTLIER {
            self.widen()?;
        }
        Ok(())
    }

    /// Changes to 16 bits for every weight.
    fn widen(&mut self) -> Result<(), Fault> {
        let mut table = Table::zeroed(self.count * self.tiles() * WIDE)?;
        let rows = cast_slice_mut(&mut table).chunks_exact_mut(self.tiles());
        for (row, weights) in rows.take(self.filled).enumerate() {
            self.add::<_, 1>(shogi_core::cpu::Portable, weights, row);
        }
        (self.table, self.outliers) = (table, None);
        Ok(())
    }

    /// Sets `child` to `parent` with some rows replaced by others, in one pass.
    #[inline(always)]
    pub(crate) fn replace<S: Simd, const N: usize>(
        &self,
        simd: S,
        parent: &[Tile],
        child: &mut [Tile],
        removed: [usize; N],
        added: [usize; N],
    ) {
        let Some(outliers) = &self.outliers else {
            return self.replace_stored::<S, N, WIDE>(simd, parent, child, removed, added);
        };
        self.replace_stored::<S, N, NARROW>(simd, parent, child, removed, added);
        for (rows, sign) in [(removed, -1), (added, 1)] {
            for row in rows {
                if outliers.any_in(row) {
                    outliers.add(child, row, sign);
                }
            }
        }
    }

    /// Adds `row` times `SIGN`, which is 1 or -1.
    #[inline(always)]
    pub(crate) fn add<S: Simd, const SIGN: i16>(&self, simd: S, sums: &mut [Tile], row: usize) {
        let Some(outliers) = &self.outliers else {
            return self.add_stored::<S, SIGN, WIDE>(simd, sums, row);
        };
        self.add_stored::<S, SIGN, NARROW>(simd, sums, row);
        if outliers.any_in(row) {
            outliers.add(sums, row, SIGN);
        }
    }

    #[inline(always)]
    fn replace_stored<S: Simd, const N: usize, const BLOCKS: usize>(
        &self,
        simd: S,
        parent: &[Tile],
        child: &mut [Tile],
        removed: [usize; N],
        added: [usize; N],
    ) {
        // With every slice cut to one length, the loop needs no bounds checks.
        let (parent, child) = (&parent[..self.tiles()], &mut child[..self.tiles()]);
        let mut rows: [[&[[Block; BLOCKS]]; 2]; N] = [[&[]; 2]; N];
        for pair in 0..N {
            rows[pair] = [self.row(removed[pair]), self.row(added[pair])];
        }
        for tile in 0..self.tiles() {
            for index in 0..WIDE * S::PARTS {
                let mut sum = simd.load(&parent[tile], index);
                for [removed, added] in rows {
                    sum = simd.subtract_i16(sum, weights(simd, &removed[tile], index));
                    sum = simd.add_i16(sum, weights(simd, &added[tile], index));
                }
                simd.store(&mut child[tile], index, sum);
            }
        }
    }

    #[inline(always)]
    fn add_stored<S: Simd, const SIGN: i16, const BLOCKS: usize>(
        &self,
        simd: S,
        sums: &mut [Tile],
        row: usize,
    ) {
        for (sums, tile) in sums.iter_mut().zip(self.row::<BLOCKS>(row)) {
            for index in 0..WIDE * S::PARTS {
                let (sum, weights) = (simd.load(sums, index), weights(simd, tile, index));
                let sum = match SIGN {
                    1 => simd.add_i16(sum, weights),
                    _ => simd.subtract_i16(sum, weights),
                };
                simd.store(sums, index, sum);
            }
        }
    }

    #[inline(always)]
    fn row<const BLOCKS: usize>(&self, row: usize) -> &[[Block; BLOCKS]] {
        // Such narrow factors cannot overflow, which saves a check.
        let start = row as u32 as usize * self.tiles();
        &self.table.as_chunks().0[start..start + self.tiles()]
    }
}

/// Register number `index` of a stored tile, as 16-bit weights.
#[inline(always)]
fn weights<S: Simd, const BLOCKS: usize>(
    simd: S,
    tile: &[Block; BLOCKS],
    index: usize,
) -> S::Register {
    match BLOCKS {
        NARROW => simd.widen(cast_slice(tile)[index]),
        _ => simd.load(tile, index),
    }
}
