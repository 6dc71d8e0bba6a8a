//! SFEN, the one-line notation for positions.

use std::{fmt, str::FromStr};

use crate::{Color, HandKind, Piece, PieceKind, Position, Setup, SetupError, Square};

/// Far above any game, and far enough below `u32::MAX` that counting on cannot overflow.
const MAX_MOVE_NUMBER: u32 = 1_000_000_000;

/// Why a text is not the SFEN of a possible position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum SfenError {
    #[error("the SFEN has no {0}")]
    Missing(&'static str),
    #[error("the board has {0} ranks, not 9")]
    RankCount(usize),
    #[error("rank {0} does not have 9 files")]
    FileCount(u8),
    #[error("{letter:?} on rank {rank} is not a piece")]
    UnknownPiece { letter: char, rank: u8 },
    #[error("`+` on rank {0} is not followed by a piece that can promote")]
    BadPromotion(u8),
    #[error("the side to move is neither b nor w")]
    SideToMove,
    #[error("{0:?} is not a piece that can be held in hand")]
    UnknownHandPiece(char),
    #[error("a count in the hand is zero or is not followed by a piece")]
    HandCount,
    #[error("the move number is not a whole number up to {MAX_MOVE_NUMBER}")]
    MoveNumber,
    #[error("there is more text after the move number")]
    TrailingText,
    #[error(transparent)]
    Impossible(#[from] SetupError),
}

/// Reads SFEN. The move number may be absent, and hand pieces may come in any order or repeat.
impl FromStr for Position {
    type Err = SfenError;

    fn from_str(sfen: &str) -> Result<Self, SfenError> {
        let mut fields = sfen.split_whitespace();
        let mut setup = Setup::empty();
        read_board(fields.next().ok_or(SfenError::Missing("board"))?, &mut setup)?;
        setup.side_to_move = match fields.next().ok_or(SfenError::Missing("side to move"))? {
            "b" => Color::Black,
            "w" => Color::White,
            _ => return Err(SfenError::SideToMove),
        };
        read_hands(fields.next().ok_or(SfenError::Missing("hands"))?, &mut setup)?;
        if let Some(number) = fields.next() {
            let number = number.parse::<u32>().ok().filter(|&number| number <= MAX_MOVE_NUMBER);
            // Some books and editors write 0 for "unknown".
            setup.move_number = number.ok_or(SfenError::MoveNumber)?.max(1);
        }
        if fields.next().is_some() {
            return Err(SfenError::TrailingText);
        }
        Ok(Self::try_from(setup)?)
    }
}

fn read_piece(letter: char) -> Option<Piece> {
    let kind = PieceKind::from_letter(u8::try_from(letter.to_ascii_uppercase()).ok()?)?;
    Some(Piece::new(if letter.is_ascii_uppercase() { Color::Black } else { Color::White }, kind))
}

fn read_board(text: &str, setup: &mut Setup) -> Result<(), SfenError> {
    let ranks = text.split('/').count();
    if ranks != 9 {
        return Err(SfenError::RankCount(ranks));
    }
    for (rank, row) in (1..).zip(text.split('/')) {
        let mut files_left: u8 = 9;
        let mut letters = row.chars();
        while let Some(letter) = letters.next() {
            let (piece, width) = match letter {
                '1'..='9' => (None, letter as u8 - b'0'),
                '+' => {
                    let promoted = letters.next().and_then(read_piece).and_then(Piece::promoted);
                    (Some(promoted.ok_or(SfenError::BadPromotion(rank))?), 1)
                }
                _ => (Some(read_piece(letter).ok_or(SfenError::UnknownPiece { letter, rank })?), 1),
            };
            let square = Square::new(files_left, rank).ok_or(SfenError::FileCount(rank))?;
            setup.board[square] = piece;
            files_left = files_left.checked_sub(width).ok_or(SfenError::FileCount(rank))?;
        }
        if files_left != 0 {
            return Err(SfenError::FileCount(rank));
        }
    }
    Ok(())
}

/// Counts saturate, so that an absurd one is refused as too many and never wraps to a sane one.
fn read_hands(text: &str, setup: &mut Setup) -> Result<(), SfenError> {
    if text == "-" {
        return Ok(());
    }
    let mut count: Option<u8> = None;
    for letter in text.chars() {
        if let Some(digit) = letter.to_digit(10) {
            count = Some(count.unwrap_or(0).saturating_mul(10).saturating_add(digit as u8));
            continue;
        }
        let piece = read_piece(letter).ok_or(SfenError::UnknownHandPiece(letter))?;
        let kind = piece.kind().in_hand().ok_or(SfenError::UnknownHandPiece(letter))?;
        let held = &mut setup.hands[piece.color()][kind];
        match count.take() {
            Some(0) => return Err(SfenError::HandCount),
            count => *held = held.saturating_add(count.unwrap_or(1)),
        }
    }
    if count.is_some() { Err(SfenError::HandCount) } else { Ok(()) }
}

/// Writes the canonical SFEN, which books compare as text.
impl fmt::Display for Position {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for rank in 1..=9 {
            let row: [_; 9] = std::array::from_fn(|column| {
                Square::new(9 - column as u8, rank).and_then(|square| self.piece_on(square))
            });
            for run in row.chunk_by(|left, right| left.is_none() && right.is_none()) {
                match run[0] {
                    Some(piece) => write!(formatter, "{piece}")?,
                    None => write!(formatter, "{}", run.len())?,
                }
            }
            formatter.write_str(if rank < 9 { "/" } else { " " })?;
        }
        formatter.write_str(["b ", "w "][self.side_to_move()])?;
        for color in Color::ALL {
            for kind in HandKind::BY_VALUE {
                let piece = Piece::new(color, kind.on_board());
                match self.hand(color).count(kind) {
                    0 => {}
                    1 => write!(formatter, "{piece}")?,
                    count => write!(formatter, "{count}{piece}")?,
                }
            }
        }
        if Color::ALL.iter().all(|&color| self.hand(color).is_empty()) {
            formatter.write_str("-")?;
        }
        write!(formatter, " {}", self.move_number())
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Position({self})")
    }
}
