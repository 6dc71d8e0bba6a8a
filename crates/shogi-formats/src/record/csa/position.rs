//! Reading the `P` statements that set up the starting position.

use shogi_core::{Color, Piece, PieceKind, Position, Setup, Square};

use super::words::{piece_kind, place, split_sign};
use crate::record::reader::{Cause, Expected, hand_over_the_rest};

/// The pieces placed so far.
#[derive(Default)]
pub(super) struct PlacedPieces {
    /// `None` until the first statement.
    setup: Option<Setup>,
    has_row: [bool; 9],
}

impl PlacedPieces {
    /// Takes in a statement that starts with `P`.
    pub(super) fn add(&mut self, statement: &str) -> Result<(), Cause> {
        let body: String = statement.chars().skip(1).filter(|c| !c.is_whitespace()).collect();
        let setup = self.setup.get_or_insert_with(Setup::empty);
        let (outcome, expected) = if let Some(removed) = body.strip_prefix('I') {
            *setup = Position::start().setup();
            (remove_pieces(setup, removed), Expected::CsaHandicap)
        } else if let Some((color, pieces)) = split_sign(&body) {
            (add_pieces(setup, color, pieces), Expected::CsaPieces)
        } else {
            let rank = read_row(setup, &body);
            (rank.map(|rank| self.has_row[usize::from(rank - 1)] = true), Expected::Row)
        };
        outcome.ok_or_else(|| Cause::malformed(statement, expected))
    }

    /// The position. With no statement at all it is the usual start.
    pub(super) fn position(&self, side_to_move: Color) -> Result<Position, Cause> {
        let rows = self.has_row.iter().filter(|&&has_row| has_row).count();
        if rows % 9 != 0 {
            return Err(Cause::RowCount(rows));
        }
        let setup = self.setup.clone().unwrap_or_else(|| Position::start().setup());
        Ok(Position::try_from(Setup { side_to_move, ..setup })?)
    }
}

/// The squares and piece codes of `82HI22KA`.
fn pairs(text: &str) -> impl Iterator<Item = Option<(Option<Square>, &str)>> {
    (0..text.len())
        .step_by(4)
        .map(|at| Some((place(text.get(at..at + 2)?)?, text.get(at + 2..at + 4)?)))
}

fn remove_pieces(setup: &mut Setup, text: &str) -> Option<()> {
    pairs(text).try_for_each(|pair| {
        let (square, code) = pair?;
        (setup.board[square?].take()?.kind() == piece_kind(code)?).then_some(())
    })
}

fn add_pieces(setup: &mut Setup, color: Color, text: &str) -> Option<()> {
    for pair in pairs(text) {
        match pair? {
            (None, "AL") => hand_over_the_rest(setup, color),
            (None, code) => {
                let kind = piece_kind(code).filter(|kind| !kind.is_promoted());
                let count = &mut setup.hands[color][kind.and_then(PieceKind::in_hand)?];
                *count = count.checked_add(1)?;
            }
            (Some(square), code) => {
                setup.board[square] = Some(Piece::new(color, piece_kind(code)?));
            }
        }
    }
    Some(())
}

/// Reads a rank and its squares, and returns the rank. Editors and web pages mangle the spaces
/// around `*`, so `text` has none.
fn read_row(setup: &mut Setup, text: &str) -> Option<u8> {
    let (rank, mut rest) = text.split_at_checked(1)?;
    let rank = rank.parse().ok()?;
    for file in (1..=9).rev() {
        let square = Square::new(file, rank)?;
        (setup.board[square], rest) = match split_sign(rest) {
            Some((color, piece)) => {
                let (code, rest) = piece.split_at_checked(2)?;
                (Some(Piece::new(color, piece_kind(code)?)), rest)
            }
            None => (None, rest.strip_prefix('*')?),
        };
    }
    // Some writers end a row with a full stop, to protect its last space.
    matches!(rest, "" | ".").then_some(rank)
}
