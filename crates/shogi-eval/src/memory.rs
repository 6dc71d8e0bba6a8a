//! Memory laid out for vector instructions.

#![allow(unsafe_code)]

use std::ops::{Deref, DerefMut};

use bytemuck::{Pod, Zeroable};
use shogi_memory::ask_for_huge_pages;

use crate::error::Fault;

/// One cache line, and the widest vector of any CPU. What its bytes mean is up to its user.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(crate) struct Block([u8; 64]);

// SAFETY: a `Block` is 64 plain bytes. Its size equals its alignment, so it has no padding.
unsafe impl Zeroable for Block {}
// SAFETY: as above.
unsafe impl Pod for Block {}

impl Block {
    pub(crate) const ZERO: Self = Self([0; 64]);

    /// The 16-bit values in a block.
    pub(crate) const LANES: usize = 32;
}

/// The blocks that one turn of an accumulator loop works on.
pub(crate) type Tile = [Block; 4];

/// The 16-bit values in a [`Tile`]. Accumulators are padded with zeros to a multiple of this.
pub(crate) const TILE_LANES: usize = 4 * Block::LANES;

const HUGE_PAGE: usize = 2 << 20;

/// From this size on, a table has more small pages than the first-level TLB has entries.
const LARGE_TABLE: usize = 256 << 10;

/// An empty vector with room for `capacity` items.
pub(crate) fn reserve<T>(capacity: usize) -> Result<Vec<T>, Fault> {
    let mut items = Vec::new();
    match items.try_reserve_exact(capacity) {
        Ok(()) => Ok(items),
        Err(_) => Err(Fault::OutOfMemory { bytes: capacity.saturating_mul(size_of::<T>()) }),
    }
}

/// `length` zeros. Unlike `vec!`, this does not abort when memory runs out.
pub(crate) fn zeros<T: Zeroable + Clone>(length: usize) -> Result<Vec<T>, Fault> {
    let mut items = reserve(length)?;
    items.resize(length, T::zeroed());
    Ok(items)
}

/// Blocks of weights. A large table starts on a huge page, since its rows are read in no order.
pub(crate) struct Table {
    blocks: Vec<Block>,
    start: usize,
}

impl Table {
    pub(crate) fn zeroed(length: usize) -> Result<Self, Fault> {
        const PAGE: usize = HUGE_PAGE / size_of::<Block>();
        let large = cfg!(target_os = "linux") && length >= LARGE_TABLE / size_of::<Block>();
        let whole_pages = length.next_multiple_of(PAGE);
        let mut blocks: Vec<Block> = reserve(if large { whole_pages + PAGE } else { length })?;
        let mut start = 0;
        if large {
            start = blocks.as_ptr().addr().wrapping_neg() % HUGE_PAGE / size_of::<Block>();
            ask_for_huge_pages(&mut blocks.spare_capacity_mut()[start..][..whole_pages]);
        }
        blocks.resize(start + length, Block::ZERO);
        Ok(Self { blocks, start })
    }
}

impl Deref for Table {
    type Target = [Block];

    #[inline(always)]
    fn deref(&self) -> &[Block] {
        &self.blocks[self.start..]
    }
}

impl DerefMut for Table {
    fn deref_mut(&mut self) -> &mut [Block] {
        &mut self.blocks[self.start..]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tables_of_every_size_are_zeroed() {
        for length in [0, 1, LARGE_TABLE / 64, HUGE_PAGE / 64 + 1] {
            let table = Table::zeroed(length).unwrap();
            assert_eq!(bytemuck::cast_slice::<_, u8>(&table), vec![0; 64 * length]);
        }
    }

    #[test]
    fn too_large_a_table_is_an_error() {
        assert!(matches!(Table::zeroed(usize::MAX / 100), Err(Fault::OutOfMemory { .. })));
    }
}
