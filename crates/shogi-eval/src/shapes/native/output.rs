//! The head of a native network: the threats, squared clipped activations, and their weighted sum.

use bytemuck::{cast_slice, cast_slice_mut};
use shogi_core::Position;

use super::{
    file::{ACTIVATION_ONE, OUTPUT_ONE, OUTPUT_ROWS, Stored},
    threats::{Threat, ThreatRow, Threats},
};
use crate::{
    error::Fault,
    memory::{Block, Table, Tile},
    simd::Simd,
    transformer::accumulators::Transformed,
};

/// The terms of 256 neurons cannot overflow 32 bits together.
const BLOCKS_PER_SUM: usize = 256 / Block::LANES;

/// Threats are added to this many blocks of each view at a time, a band, which any CPU's registers
/// can hold.
const BAND: usize = 2;
const BAND_LANES: usize = BAND * Block::LANES;

/// The sum that stands for an output of one.
const ONE: i64 = (ACTIVATION_ONE as i64).pow(2) * OUTPUT_ONE as i64;

pub(crate) struct Output {
    /// For the mover's accumulator, and for the opponent's.
    weights: [Vec<Block>; OUTPUT_ROWS],
    /// By band and threat, a [`ThreatRow`].
    threats: Table,
    bands: usize,
    pub(crate) score_per_logit: u32,
}

impl Output {
    pub(super) fn new(stored: &Stored) -> Result<Self, Fault> {
        let (ours, theirs) = stored.outputs.split_at(stored.width);
        let aligned = |row: &[i16]| {
            let mut blocks = vec![Block::ZERO; row.len() / Block::LANES];
            cast_slice_mut(&mut blocks).copy_from_slice(row);
            blocks
        };
        let bands = stored.threat_width / BAND_LANES;
        let mut threats = Table::zeroed(stored.threats.len() / size_of::<Block>())?;
        let by_band = (0..bands)
            .flat_map(|band| stored.threats.chunks_exact(BAND_LANES).skip(band).step_by(bands));
        for (target, source) in
            cast_slice_mut(&mut threats).chunks_exact_mut(BAND_LANES).zip(by_band)
        {
            target.copy_from_slice(source);
        }
        let score_per_logit = stored.score_per_logit;
        Ok(Self { weights: [aligned(ours), aligned(theirs)], threats, bands, score_per_logit })
    }

    /// The score of `position` for the side to move.
    #[inline(always)]
    pub(crate) fn output<S: Simd>(
        &self,
        simd: S,
        transformed: Transformed<'_>,
        position: &Position,
    ) -> i32 {
        let mut total = 0;
        if self.bands > 0 {
            let threats = Threats::fetching(position, self.rows(0));
            for band in 0..self.bands {
                total += i64::from(self.threatened_band(simd, band, transformed, &threats));
            }
        }
        let first = BAND * self.bands;
        for (values, weights) in transformed.accumulators.iter().zip(&self.weights) {
            for (values, weights) in
                values[first..].chunks(BLOCKS_PER_SUM).zip(weights[first..].chunks(BLOCKS_PER_SUM))
            {
                let mut sums = simd.zero();
                for (&values, &weights) in cast_slice(values).iter().zip(cast_slice(weights)) {
                    sums = simd.add_i32(sums, simd.weigh_squares(values, weights));
                }
                total += i64::from(simd.total(sums));
            }
        }
        (total * i64::from(self.score_per_logit) / ONE) as i32
    }

    #[inline(always)]
    fn rows(&self, band: usize) -> &[ThreatRow] {
        &self.threats.as_chunks().0[band * Threat::COUNT..][..Threat::COUNT]
    }

    /// The terms of one band of both views, with `threats` added.
    #[inline(always)]
    fn threatened_band<S: Simd>(
        &self,
        simd: S,
        band: usize,
        transformed: Transformed<'_>,
        threats: &Threats,
    ) -> i32 {
        let of_band = |[ours, theirs]: [&[Block]; 2]| -> Tile {
            let first = BAND * band;
            [ours[first], ours[first + 1], theirs[first], theirs[first + 1]]
        };
        let rows = self.rows(band);
        let mut values = of_band(transformed.accumulators);
        for &threat in threats.as_slice() {
            let row: &[S::Half] = cast_slice(&rows[usize::from(threat)]);
            for (index, &bytes) in row.iter().enumerate() {
                let sum = simd.add_i16(simd.load(&values, index), simd.widen(bytes));
                simd.store(&mut values, index, sum);
            }
        }
        let weights = of_band([&self.weights[0], &self.weights[1]]);
        let mut sums = simd.zero();
        for index in 0..2 * BAND * S::PARTS {
            let terms = simd.weigh_squares(simd.load(&values, index), simd.load(&weights, index));
            sums = simd.add_i32(sums, terms);
        }
        simd.total(sums)
    }
}
