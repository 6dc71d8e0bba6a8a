//! Sliding attacks by magic multiplication.
//!
//! The pieces that can block a slider are masked out of the board, folded into 64 bits and
//! multiplied by a number that gathers them in the top bits. Those index a table of attack sets.
//!
//! Whole rook tables would take 7.9 MB and push the network out of the cache, so a rook is looked
//! up as a file and a rank. All files share one table, as do all ranks: 18 KB each. With the
//! bishops', the tables come to about 360 KB.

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
    const BLANK: Self = Self { mask: 0, multiplier: 0 };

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

/// Attacks by the slider's place on its line and by the blockers, repeated on all parallel lines.
type LineTable = [[Bitboard; 128]; 9];

impl Line {
    const BLANK: Self = Self { magic: Magic::BLANK, squares: Bitboard::EMPTY };

    const fn file(file: usize) -> Self {
        // A file's bits are adjacent already, so the multiplication is only a shift.
        let squares = FILE_1 << (9 * file);
        let multiplier = 1 << (56 - 9 * (file % 7));
        Self {
            magic: Magic { mask: squares & !OUTER_RANKS, multiplier },
            squares: Bitboard(squares),
        }
    }

    const fn rank(rank: usize) -> Self {
        // Folded, the bits are nine apart. Terms eight apart bring them side by side.
        let squares = RANK_A << rank;
        let multiplier = 0x0202_0202_0202_0200 >> rank;
        Self {
            magic: Magic { mask: squares & !OUTER_FILES, multiplier },
            squares: Bitboard(squares),
        }
    }

    #[inline(always)]
    const fn index(&self, occupied: u128) -> usize {
        (self.magic.gather(occupied) >> 57) as usize
    }

    /// The table for lines parallel to this one, which starts on 1a and has a square every `stride`
    /// bits. Multiplying by `across` repeats a pattern on every such line.
    const fn table(&self, stride: usize, steps: &[Step], across: u128) -> LineTable {
        table!([Bitboard::EMPTY; 128]; 9, |place| {
            let mut row = [Bitboard::EMPTY; 128];
            let mut blockers = 0;
            loop {
                row[self.index(blockers)] = Bitboard(slide(place * stride, steps, blockers) * across);
                blockers = self.magic.next_subset(blockers);
                if blockers == 0 {
                    break row;
                }
            }
        })
    }
}

/// What a rook needs to know about its square, in place of dividing by nine.
#[derive(Clone, Copy)]
struct RookSquare {
    file: &'static Line,
    rank: &'static Line,
    file_attacks: &'static [Bitboard; 128],
    rank_attacks: &'static [Bitboard; 128],
}

static FILES: [Line; 9] = table!(Line::BLANK; 9, |file| Line::file(file));
static RANKS: [Line; 9] = table!(Line::BLANK; 9, |rank| Line::rank(rank));
static FILE_ATTACKS: LineTable = Line::file(0).table(1, FILE_STEPS, RANK_A);
static RANK_ATTACKS: LineTable = Line::rank(0).table(9, RANK_STEPS, FILE_1);

static ROOK_SQUARES: [RookSquare; Square::COUNT] = {
    const fn at(square: usize) -> RookSquare {
        let (file, rank) = (square / 9, square % 9);
        RookSquare {
            file: &FILES[file],
            rank: &RANKS[rank],
            file_attacks: &FILE_ATTACKS[rank],
            rank_attacks: &RANK_ATTACKS[file],
        }
    }
    table!(at(0); Square::COUNT, |square| at(square))
};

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
        table[entry.index(blockers)] = Bitboard(slide(square, DIAGONAL_STEPS, blockers));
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
    BISHOP_ATTACKS[BISHOP_SQUARES[from].index(occupied.0)]
}

#[inline(always)]
pub(super) fn along_file(from: Square, occupied: Bitboard) -> Bitboard {
    let RookSquare { file, file_attacks, .. } = ROOK_SQUARES[from];
    file_attacks[file.index(occupied.0)] & file.squares
}

/// The squares a rook on `from` attacks, up to and including the first occupied one each way.
#[inline(always)]
pub fn rook(from: Square, occupied: Bitboard) -> Bitboard {
    let RookSquare { rank, rank_attacks, .. } = ROOK_SQUARES[from];
    rank_attacks[rank.index(occupied.0)] & rank.squares | along_file(from, occupied)
}
