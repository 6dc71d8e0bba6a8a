//! The Computer Shogi Association's record format, up to version 3.

mod position;
mod read;
mod write;

use shogi_core::{Color, PieceKind, Square};

pub(crate) use read::{is_telltale, read};
pub(crate) use write::Csa;

const PIECE_CODES: [&str; PieceKind::COUNT] =
    ["FU", "KY", "KE", "GI", "KA", "HI", "KI", "OU", "TO", "NY", "NK", "NG", "UM", "RY"];
const SIGNS: [char; Color::COUNT] = ['+', '-'];

fn piece_kind(code: &str) -> Option<PieceKind> {
    PieceKind::ALL.into_iter().find(|&kind| PIECE_CODES[kind] == code)
}

/// Splits `+` or `-` from the front of `text`.
fn split_sign(text: &str) -> Option<(Color, &str)> {
    Color::ALL.into_iter().find_map(|color| Some((color, text.strip_prefix(SIGNS[color])?)))
}

/// Two digits, as a square or as `None` for `00`, the hand.
fn place(digits: &str) -> Option<Option<Square>> {
    match digits.as_bytes() {
        b"00" => Some(None),
        &[file, rank] => Square::new(file.wrapping_sub(b'0'), rank.wrapping_sub(b'0')).map(Some),
        _ => None,
    }
}

/// Whether `text`, found between two commas of a name or a header, is a statement of its own.
fn begins_statement(text: &str) -> bool {
    let is_turn_or_move = |rest: &str| rest.chars().next().is_none_or(|c| c.is_ascii_digit());
    split_sign(text).is_some_and(|(_, rest)| is_turn_or_move(rest))
        || ["N+", "N-", "PI", "P1", "P+", "P-", "%", "$"]
            .iter()
            .any(|start| text.starts_with(start))
}
