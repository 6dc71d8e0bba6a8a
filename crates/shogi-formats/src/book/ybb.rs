//! The binary format, `YANE-BINBOOK-V1`. Numbers are little-endian.
//!
//! | Part | Bytes | Fields |
//! |---|---|---|
//! | header | 32 | [`MAGIC`], the number of positions (8), flags (8) |
//! | each position, by rising key | 44 | key (32), offset of its moves from the first move (8), move number (2), number of moves (2) |
//! | each move | 4 or 6 | the move, its score and, with [`HAS_DEPTHS`], its depth |

use std::{
    fmt,
    io::{self, Read, Seek, SeekFrom},
};

use shogi_core::{Color, Move, Position};

use super::{
    backend::{Backend, Matching, Seekable},
    entry::{BookMove, Entry, Skipped},
    error::BookError,
};
use crate::packed_sfen::{POSITION_BYTES, pack, unpack};

const MAGIC: &[u8; 16] = b"YANE-BINBOOK-V1\0";
const MAGIC_BEFORE_VERSION: &[u8] = b"YANE-BINBOOK-";
const HEADER_BYTES: u64 = 32;
const SLOT_BYTES: u64 = 44;
const HAS_DEPTHS: u64 = 1;

/// How many positions are checked on opening: few enough to be quick on a cold disk.
const SAMPLED: u64 = 128;

/// How many move numbers of one position are looked at. Writers keep one.
const MAX_REPEATS: u64 = 256;

/// The codes for no move, a pass, resigning and declaring.
const SPECIAL_MOVES: [u16; 4] = [0, 129, 258, 387];

pub(super) struct Ybb {
    source: Box<dyn Seekable>,
    length: u64,
    positions: u64,
    move_bytes: usize,
}

/// A position's part of the index.
struct Slot {
    key: [u8; POSITION_BYTES],
    moves_offset: u64,
    move_number: Option<u32>,
    moves: usize,
}

impl Ybb {
    /// Whether `source` starts as a binary book of any version does.
    pub(super) fn recognises(source: &mut (impl Read + Seek)) -> io::Result<bool> {
        let mut start = Vec::new();
        source.rewind()?;
        source.take(MAGIC_BEFORE_VERSION.len() as u64).read_to_end(&mut start)?;
        Ok(start == MAGIC_BEFORE_VERSION)
    }

    pub(super) fn open(mut source: Box<dyn Seekable>) -> Result<Self, BookError> {
        let length = source.seek(SeekFrom::End(0))?;
        let mut book = Self { source, length, positions: 0, move_bytes: 4 };
        let header = book.read(0, HEADER_BYTES as usize)?;
        if !header.starts_with(MAGIC) {
            return Err(BookError::YbbVersion);
        }
        book.positions = number(&header[16..24]);
        book.move_bytes = match number(&header[24..]) {
            0 => 4,
            HAS_DEPTHS => 6,
            flags => return Err(BookError::YbbFlags(flags)),
        };
        book.check_length(slot_offset(book.positions))?;

        let mut previous = [0; POSITION_BYTES];
        for offset in book.sample() {
            let slot = book.slot(offset)?;
            if slot.key < previous {
                return Err(BookError::YbbUnsorted { offset });
            }
            previous = slot.key;
            let size = (slot.moves * book.move_bytes) as u64;
            book.check_length(slot.moves_offset.saturating_add(size))?;
        }
        Ok(book)
    }

    fn check_length(&self, needed: u64) -> Result<(), BookError> {
        let length = self.length;
        if length < needed { Err(BookError::YbbCutShort { length, needed }) } else { Ok(()) }
    }

    fn read(&mut self, offset: u64, size: usize) -> Result<Vec<u8>, BookError> {
        self.check_length(offset.saturating_add(size as u64))?;
        let mut bytes = vec![0; size];
        self.source.seek(SeekFrom::Start(offset))?;
        self.source.read_exact(&mut bytes)?;
        Ok(bytes)
    }

    fn slot(&mut self, offset: u64) -> Result<Slot, BookError> {
        let bytes = self.read(offset, SLOT_BYTES as usize)?;
        Ok(Slot {
            key: std::array::from_fn(|index| bytes[index]),
            moves_offset: slot_offset(self.positions).saturating_add(number(&bytes[32..40])),
            move_number: Some(number(&bytes[40..42]) as u32).filter(|&number| number > 0),
            moves: number(&bytes[42..]) as usize,
        })
    }

    fn entry(&mut self, position: &Position, slot: &Slot) -> Result<Entry, BookError> {
        let bytes = self.read(slot.moves_offset, slot.moves * self.move_bytes)?;
        let mut entry = Entry::default();
        bytes.chunks(self.move_bytes).for_each(|fields| entry.add(book_move(position, fields)));
        Ok(entry.ranked())
    }
}

impl Backend for Ybb {
    fn find(
        &mut self,
        position: &Position,
        matching: Matching,
    ) -> Result<Option<Entry>, BookError> {
        let Some(key) = pack(position) else { return Ok(None) };
        // Positions before `low` are below the key, and those from `high` on are not.
        let (mut low, mut high) = (0, self.positions);
        while low < high {
            let middle = low.midpoint(high);
            if self.slot(slot_offset(middle))?.key < key {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        let mut slots = Vec::new();
        for index in low..self.positions.min(low + MAX_REPEATS) {
            match self.slot(slot_offset(index))? {
                slot if slot.key == key => slots.push(slot),
                _ => break,
            }
        }
        let number = matching.choose(position, slots.iter().map(|slot| slot.move_number));
        let chosen = slots.iter().find(|slot| Some(slot.move_number) == number);
        chosen.map(|slot| self.entry(position, slot)).transpose()
    }

    /// It includes the last position, whose moves are the first to go when a file is cut short.
    fn sample(&self) -> Vec<u64> {
        let step = self.positions.div_ceil(SAMPLED).max(1) as usize;
        let spread = (0..self.positions.saturating_sub(1)).step_by(step);
        spread.chain(self.positions.checked_sub(1)).map(slot_offset).collect()
    }

    fn entry_at(&mut self, offset: u64) -> Result<Option<(Color, Entry)>, BookError> {
        let slot = self.slot(offset)?;
        let Ok(Ok(position)) = unpack(&slot.key).map(Position::try_from) else { return Ok(None) };
        Ok(Some((position.side_to_move(), self.entry(&position, &slot)?)))
    }
}

impl fmt::Display for Ybb {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plural = if self.positions == 1 { "" } else { "s" };
        write!(formatter, "{} position{plural}, searched on disk", self.positions)
    }
}

fn slot_offset(index: u64) -> u64 {
    index.saturating_mul(SLOT_BYTES).saturating_add(HEADER_BYTES)
}

/// A number of up to eight bytes. That of no bytes is 0.
fn number(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |high, &byte| high << 8 | u64::from(byte))
}

fn book_move(position: &Position, fields: &[u8]) -> Result<Option<BookMove>, Skipped> {
    let bits = number(&fields[..2]) as u16;
    if SPECIAL_MOVES.contains(&bits) {
        return Ok(None);
    }
    let mv = Move::from_bits(bits).ok_or(Skipped::NotAMove(bits))?;
    position.check_move(mv).map_err(|reason| Skipped::Illegal { mv, reason })?;
    let (score, depth) = (number(&fields[2..4]) as i16, number(&fields[4..]) as u32);
    Ok(Some(BookMove { mv, reply: None, score: score.into(), depth, count: 0 }))
}
