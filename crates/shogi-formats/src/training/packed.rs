//! PackedSfenValue: the 40-byte records of the YaneuraOu family, with no header.
//!
//! A record is a position in 256 bits, then its score, best move and move number in 16 bits each,
//! the result for the side to move, and a byte of padding.

use std::io::BufRead;

use shogi_core::{Color, Move, Position};

use super::input::{TrainingError, read_more};
use crate::packed_sfen::{POSITION_BYTES, pack, unpack};

const RECORD_BYTES: usize = 40;

/// A position with what a search and the rest of its game made of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScoredPosition {
    /// The position.
    pub position: Position,
    /// The score for the side to move, with a pawn at 90 and mate near 32,000.
    pub score: i16,
    /// The best move, if the record has one and it is legal.
    pub best: Option<Move>,
    /// Who won the game, unless it was drawn.
    pub winner: Option<Color>,
}

impl ScoredPosition {
    /// The record, unless a king is missing or there are more pieces than a set has: neither fits
    /// in 256 bits. Move numbers above 65,535 are written as that.
    pub fn to_bytes(&self) -> Option<[u8; RECORD_BYTES]> {
        let number = u16::try_from(self.position.move_number()).unwrap_or(u16::MAX);
        let us = self.position.side_to_move();
        let result = self.winner.map_or(0, |winner| if winner == us { 1 } else { -1_i8 });
        let mut record = [0; RECORD_BYTES];
        record[..32].copy_from_slice(&pack(&self.position)?);
        record[32..34].copy_from_slice(&self.score.to_le_bytes());
        record[34..36].copy_from_slice(&self.best.map_or(0, Move::to_bits).to_le_bytes());
        record[36..38].copy_from_slice(&number.to_le_bytes());
        record[38] = result.cast_unsigned();
        Some(record)
    }

    fn from_bytes(record: &[u8]) -> Result<Self, String> {
        let word = |at: usize| u16::from_le_bytes([record[at], record[at + 1]]);
        let mut setup = unpack(&record[..POSITION_BYTES])?;
        setup.move_number = word(36).max(1).into();
        let position = Position::try_from(setup).map_err(|error| error.to_string())?;
        let winner = match record[38].cast_signed() {
            1 => Some(position.side_to_move()),
            0 => None,
            -1 => Some(!position.side_to_move()),
            other => return Err(format!("its result is {other}, not 1, 0 or -1")),
        };
        let best = Move::from_bits(word(34)).filter(|&mv| position.is_legal(mv));
        Ok(Self { position, score: word(32).cast_signed(), best, winner })
    }
}

/// Reads PackedSfenValue records up to the end of the input or the first error.
#[derive(Debug)]
pub struct PackedReader<R> {
    input: R,
    offset: u64,
    failed: bool,
    record: Vec<u8>,
}

impl<R: BufRead> PackedReader<R> {
    /// A reader from the start of a file.
    pub fn new(input: R) -> Self {
        Self { input, offset: 0, failed: false, record: Vec::new() }
    }

    fn read_position(&mut self) -> Result<Option<ScoredPosition>, TrainingError> {
        if self.input.fill_buf()?.is_empty() {
            return Ok(None);
        }
        let offset = self.offset;
        self.record.clear();
        read_more(&mut self.input, &mut self.record, RECORD_BYTES, offset)?;
        self.offset += RECORD_BYTES as u64;
        let position = ScoredPosition::from_bytes(&self.record);
        position.map(Some).map_err(|reason| TrainingError::Damaged { offset, reason })
    }
}

impl<R: BufRead> Iterator for PackedReader<R> {
    type Item = Result<ScoredPosition, TrainingError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.failed {
            return None;
        }
        let position = self.read_position();
        self.failed = position.is_err();
        position.transpose()
    }
}
