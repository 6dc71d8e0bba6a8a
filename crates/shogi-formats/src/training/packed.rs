//! PackedSfenValue: the 40-byte records of the YaneuraOu family, with no header.
//!
//! A record is a position in 256 bits, then its score, best move and move number in 16 bits each,
//! the result for the side to move, and a byte of padding.

use std::io::BufRead;

use shogi_core::{Color, HandKind, Move, Piece, PieceKind, Position, Setup, Square};

use super::{TrainingError, read_more};

const POSITION_BYTES: usize = 32;
const RECORD_BYTES: usize = 40;
const SQUARE_BITS: u32 = 7;

/// The prefix code of each [`HandKind`] as (bits, length), with the first bit lowest.
const CODES: [(u32, u32); HandKind::COUNT] =
    [(0, 1), (0b001, 3), (0b101, 3), (0b011, 3), (0b01111, 5), (0b11111, 5), (0b0111, 4)];

/// A gold that is out of play is written as a promoted silver in White's hand.
const ABSENT_GOLD: Piece = Piece::WhitePromotedSilver;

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
    /// The record, unless a king is missing: its empty square would be the 257th bit. Move numbers
    /// above 65,535 are written as that.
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

/// Every piece of the set is written once, and every square without a king has a bit that says
/// whether it is occupied. So a position with both kings takes exactly 256 bits.
fn pack(position: &Position) -> Option<[u8; POSITION_BYTES]> {
    let setup = position.setup();
    let mut bits = BitWriter::default();
    bits.write(setup.side_to_move as u32, 1);
    for color in Color::ALL {
        bits.write(position.king(color)? as u32, SQUARE_BITS);
    }
    for piece in setup.board {
        match piece {
            None => bits.write(0, 1),
            Some(piece) if piece.kind() == PieceKind::King => {}
            Some(piece) => {
                bits.write(1, 1);
                bits.write_piece(piece);
            }
        }
    }
    let order = HandKind::BY_VALUE.into_iter().rev();
    for color in Color::ALL {
        for kind in order.clone() {
            for _ in 0..setup.hands[color][kind] {
                bits.write_piece(Piece::new(color, kind.on_board()));
            }
        }
    }
    for kind in order {
        let absent = Piece::new(Color::Black, kind.on_board()).promoted().unwrap_or(ABSENT_GOLD);
        for _ in setup.count(kind)..kind.in_set().into() {
            bits.write_piece(absent);
        }
    }
    Some(bits.bytes)
}

fn unpack(bytes: &[u8]) -> Result<Setup, &'static str> {
    let mut bits = BitReader { bytes, next: 0 };
    let mut setup = Setup::empty();
    setup.side_to_move = Color::ALL[bits.read(1)? as usize];
    for color in Color::ALL {
        let index = bits.read(SQUARE_BITS)? as usize;
        if index != Square::COUNT {
            let square = Square::from_index(index).ok_or("a king is off the board")?;
            if setup.board[square].replace(Piece::new(color, PieceKind::King)).is_some() {
                return Err("both kings are on one square");
            }
        }
    }
    for square in &mut setup.board {
        if square.is_none() && bits.read(1)? == 1 {
            *square = Some(bits.read_piece()?);
        }
    }
    while bits.next < 8 * POSITION_BYTES {
        let piece = bits.read_piece()?;
        if let Some(kind) = piece.kind().in_hand()
            && !piece.kind().is_promoted()
        {
            setup.hands[piece.color()][kind] += 1;
        }
    }
    Ok(setup)
}

#[derive(Default)]
struct BitWriter {
    bytes: [u8; POSITION_BYTES],
    next: usize,
}

impl BitWriter {
    fn write(&mut self, value: u32, length: u32) {
        for bit in 0..length {
            self.bytes[self.next / 8] |= ((value >> bit & 1) as u8) << (self.next % 8);
            self.next += 1;
        }
    }

    fn write_piece(&mut self, piece: Piece) {
        let kind = piece.kind().in_hand().expect("kings are written apart");
        self.write(CODES[kind].0, CODES[kind].1);
        if kind != HandKind::Gold {
            self.write(piece.kind().is_promoted().into(), 1);
        }
        self.write(piece.color() as u32, 1);
    }
}

struct BitReader<'a> {
    bytes: &'a [u8],
    next: usize,
}

impl BitReader<'_> {
    fn read(&mut self, length: u32) -> Result<u32, &'static str> {
        let mut value = 0;
        for bit in 0..length {
            let byte = self.bytes.get(self.next / 8).ok_or("its position overruns 256 bits")?;
            value |= u32::from(byte >> (self.next % 8) & 1) << bit;
            self.next += 1;
        }
        Ok(value)
    }

    fn read_piece(&mut self) -> Result<Piece, &'static str> {
        // Every string of five bits starts with a code, so this ends.
        let (mut code, mut length) = (0, 0);
        let kind = loop {
            code |= self.read(1)? << length;
            length += 1;
            if let Some(kind) = HandKind::ALL.into_iter().find(|&k| CODES[k] == (code, length)) {
                break kind.on_board();
            }
        };
        let kind = match kind.promoted() {
            Some(promoted) if self.read(1)? == 1 => promoted,
            _ => kind,
        };
        Ok(Piece::new(Color::ALL[self.read(1)? as usize], kind))
    }
}
