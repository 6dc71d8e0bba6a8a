//! Sliding attacks by magic multiplication.
//!
//! The pieces that can block a slider are masked out of the board, folded into 64 bits and
//! multiplied by a number that gathers them in the top bits. Those index a table of attack sets.
//!
//! Whole rook tables would take 7.9 MB and push the network out of the cache, so a rook is looked
//! up as a file and a rank. All files share one table of 18 KB, which gives the ranks that are
//! reached, and all ranks share another. The bishops' table takes 324 KB.

use super::{
    geometry::{DIAGONAL_STEPS, FILE_STEPS, RANK_STEPS, Step, slide},
    magic_numbers::BISHOP_MAGICS,
};
use crate::{Bitboard, Square};

/// Gathers the pieces on `mask` into the top bits of a word.
#[derive(Clone, Copy)]
struct Magic {
    mask: u128,
    multiplier: u64,
}

impl Magic {
    #[inline(always)]
    const fn gather(&self, occupied: u128) -> u64 {
        // Folding at bit 63, a file boundary, lays no square of any mask on another.
        let blockers = occupied & self.mask;
        (blockers as u64 | (blockers >> 63) as u64).wrapping_mul(self.multiplier)
    }

    /// The subset of the mask that follows `subset`; after the last comes the empty one.
    const fn next_subset(&self, subset: u128) -> u128 {
        subset.wrapping_sub(self.mask) & self.mask
    }
}

const RANK_A: u128 = slide(0, RANK_STEPS, 0) | 1;
const FILE_1: u128 = slide(0, FILE_STEPS, 0) | 1;
const OUTER_RANKS: u128 = RANK_A | RANK_A << 8;
const OUTER_FILES: u128 = FILE_1 | FILE_1 << 72;

/// A file or a rank. Only its seven inner squares can block anything.
#[derive(Clone, Copy)]
struct Line {
    magic: Magic,
    squares: Bitboard,
}

impl Line {
    const fn file(file: usize) -> Self {
        // A file's bits are adjacent already, so the multiplication is only a shift.
        Self::new(FILE_1 << (9 * file), OUTER_RANKS, 1 << (56 - 9 * (file % 7)))
    }

    const fn rank(rank: usize) -> Self {
        // Folded, the bits are nine apart. Terms eight apart bring them side by side.
        Self::new(RANK_A << rank, OUTER_FILES, 0x0202_0202_0202_0200 >> rank)
    }

    const fn new(squares: u128, ends: u128, multiplier: u64) -> Self {
        let magic = Magic { mask: squares & !ends, multiplier };
        Self { magic, squares: Bitboard::from_bits(squares) }
    }

    #[inline(always)]
    const fn index(&self, occupied: u128) -> usize {
        (self.magic.gather(occupied) >> 57) as usize
    }

    /// For each set of blockers, the lines across this one that a slider on `from` reaches.
    /// `across` is the first of those.
    const fn reaches(&self, from: usize, steps: &[Step], across: u128) -> Reaches {
        let (mut reaches, mut blockers) = ([Bitboard::EMPTY; 128], 0);
        loop {
            reaches[self.index(blockers)] =
                Bitboard::from_bits(slide(from, steps, blockers) * across);
            blockers = self.magic.next_subset(blockers);
            if blockers == 0 {
                return reaches;
            }
        }
    }
}

type Reaches = [Bitboard; 128];

static FILES: [Line; 9] = table!(Line::file(0); 9, |file| Line::file(file));
static RANKS: [Line; 9] = table!(Line::rank(0); 9, |rank| Line::rank(rank));

/// By the slider's rank.
static RANKS_REACHED: [Reaches; 9] =
    table!([Bitboard::EMPTY; 128]; 9, |rank| Line::file(0).reaches(rank, FILE_STEPS, RANK_A));

/// By the slider's file.
static FILES_REACHED: [Reaches; 9] =
    table!([Bitboard::EMPTY; 128]; 9, |file| Line::rank(0).reaches(9 * file, RANK_STEPS, FILE_1));

#[derive(Clone, Copy)]
struct BishopSquare {
    mask: u128,
    multiplier: u64,
    shift: u32,
    /// Where this square's part of the table starts.
    offset: u32,
}

impl BishopSquare {
    #[inline(always)]
    const fn magic(&self) -> Magic {
        Magic { mask: self.mask, multiplier: self.multiplier }
    }

    #[inline(always)]
    const fn index(&self, occupied: u128) -> usize {
        self.offset as usize + (self.magic().gather(occupied) >> self.shift) as usize
    }
}

static BISHOP_SQUARES: [BishopSquare; Square::COUNT] = {
    let mut end = 0;
    table!(BishopSquare { mask: 0, multiplier: 0, shift: 0, offset: 0 }; Square::COUNT, |square| {
        let (multiplier, bits) = BISHOP_MAGICS[square];
        let mask = slide(square, DIAGONAL_STEPS, 0) & !(OUTER_RANKS | OUTER_FILES);
        end += 1 << bits;
        BishopSquare { mask, multiplier, shift: 64 - bits, offset: end - (1 << bits) }
    })
};

const BISHOP_ENTRIES: usize = BISHOP_SQUARES[80].offset as usize + (1 << BISHOP_MAGICS[80].1);

#[allow(long_running_const_eval)]
static BISHOP_ATTACKS: [Bitboard; BISHOP_ENTRIES] = {
    let mut table = [Bitboard::EMPTY; BISHOP_ENTRIES];
    let (mut square, mut blockers) = (0, 0);
    while square < Square::COUNT {
        let entry = &BISHOP_SQUARES[square];
        table[entry.index(blockers)] = Bitboard::from_bits(slide(square, DIAGONAL_STEPS, blockers));
        blockers = entry.magic().next_subset(blockers);
        if blockers == 0 {
            square += 1;
        }
    }
    table
};

/// The squares a bishop on `from` attacks, up to and including the first occupied one each way.
#[inline(always)]
pub fn bishop(from: Square, occupied: Bitboard) -> Bitboard {
    BISHOP_ATTACKS[BISHOP_SQUARES[from].index(occupied.bits())]
}

#[inline(always)]
pub(super) fn along_file(from: Square, occupied: Bitboard) -> Bitboard {
    let file = &FILES[from.index() / 9];
    RANKS_REACHED[from.index() % 9][file.index(occupied.bits())] & file.squares
}

#[inline(always)]
fn along_rank(from: Square, occupied: Bitboard) -> Bitboard {
    let rank = &RANKS[from.index() % 9];
    FILES_REACHED[from.index() / 9][rank.index(occupied.bits())] & rank.squares
}

/// The squares a rook on `from` attacks, up to and including the first occupied one each way.
#[inline(always)]
pub fn rook(from: Square, occupied: Bitboard) -> Bitboard {
    along_rank(from, occupied) | along_file(from, occupied)
}
