//! PackedSfen: a position in 256 bits, as YaneuraOu's training records and binary books have it.

use shogi_core::{Color, HandKind, Piece, PieceKind, Position, Setup, Square};

pub(crate) const POSITION_BYTES: usize = 32;
const SQUARE_BITS: u32 = 7;

/// The prefix code of each [`HandKind`] as (bits, length), with the first bit lowest.
const CODES: [(u32, u32); HandKind::COUNT] =
    [(0, 1), (0b001, 3), (0b101, 3), (0b011, 3), (0b01111, 5), (0b11111, 5), (0b0111, 4)];

/// A gold that is out of play is written as a promoted silver in White's hand.
const ABSENT_GOLD: Piece = Piece::WhitePromotedSilver;

/// Every piece of the set is written once, and every square without a king has a bit that says
/// whether it is occupied. So a position with both kings takes exactly 256 bits, and one that lacks
/// a king or has extra pieces does not fit.
pub(crate) fn pack(position: &Position) -> Option<[u8; POSITION_BYTES]> {
    if position.has_extra_pieces() {
        return None;
    }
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

pub(crate) fn unpack(bytes: &[u8]) -> Result<Setup, &'static str> {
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
    let is_extra = |kind: HandKind| setup.count(kind) > kind.in_set().into();
    if HandKind::ALL.into_iter().any(is_extra) {
        return Err("it has more pieces than a set");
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
