//! The sizes that layers may have.

/// The widest accumulator, and what every width in a file is a multiple of.
pub(super) const MAX_WIDTH: usize = 8192;
pub(super) const WIDTH_STEP: usize = 32;

/// The sizes that the first and the second dense layer may have.
pub(super) const FIRST_SIZES: [usize; 3] = [8, 16, 32];
pub(super) const SECOND_SIZES: [usize; 3] = [32, 64, 96];
