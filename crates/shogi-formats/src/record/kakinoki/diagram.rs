//! The BOD diagram of a position.

use std::fmt;

use shogi_core::{Color, HandKind, Piece, Position, Square};

use super::titles::EVEN_TITLES;
use crate::japanese::{
    kanji::{take_count, take_piece},
    numeral, piece_symbol,
};

const BORDER: &str = "+---------------------------+";

pub(super) fn write(out: &mut fmt::Formatter<'_>, position: &Position) -> fmt::Result {
    write_hand(out, position, Color::White)?;
    writeln!(out, "  ９ ８ ７ ６ ５ ４ ３ ２ １\n{BORDER}")?;
    for rank in 1..=9 {
        out.write_str("|")?;
        for square in (1..=9).rev().filter_map(|file| Square::new(file, rank)) {
            match position.piece_on(square) {
                Some(piece) => {
                    write!(out, "{}{}", [' ', 'v'][piece.color()], piece_symbol(piece.kind()))?;
                }
                None => out.write_str(" ・")?,
            }
        }
        writeln!(out, "|{}", numeral(rank))?;
    }
    writeln!(out, "{BORDER}")?;
    write_hand(out, position, Color::Black)?;
    if position.side_to_move() == Color::White {
        writeln!(out, "後手番")?;
    }
    Ok(())
}

fn write_hand(out: &mut fmt::Formatter<'_>, position: &Position, color: Color) -> fmt::Result {
    let hand = position.hand(color);
    write!(out, "{}の持駒：{}", EVEN_TITLES[color], if hand.is_empty() { "なし" } else { "" })?;
    for kind in HandKind::BY_VALUE {
        match hand.count(kind) {
            0 => {}
            1 => write!(out, "{}　", piece_symbol(kind.on_board()))?,
            count => write!(out, "{}{}　", piece_symbol(kind.on_board()), numeral(count))?,
        }
    }
    writeln!(out)
}

/// The nine squares of a row such as `|v香v桂 ・ ...|一`, from file 9 down.
pub(super) fn read_row(row: &str) -> Option<[Option<Piece>; 9]> {
    let mut rest = row.split(['|', '｜']).nth(1)?;
    let mut squares = [None; 9];
    for square in &mut squares {
        rest = rest.trim_start();
        if let Some(after) = rest.strip_prefix(['・', '･', '·']) {
            rest = after;
            continue;
        }
        let color = if rest.starts_with(['v', 'V', 'ｖ']) { Color::White } else { Color::Black };
        rest = rest.strip_prefix(['v', 'V', 'ｖ', '^']).unwrap_or(rest);
        *square = Some(Piece::new(color, take_piece(&mut rest)?));
    }
    rest.trim().is_empty().then_some(squares)
}

/// The counts in a hand such as `飛　金三　歩十七`.
pub(super) fn read_hand(text: &str) -> Option<[u8; HandKind::COUNT]> {
    let mut counts = [0_u8; HandKind::COUNT];
    let mut rest = if ["なし", "無し", "ナシ"].contains(&text) { "" } else { text };
    while !rest.is_empty() {
        let kind = take_piece(&mut rest).filter(|kind| !kind.is_promoted())?.in_hand()?;
        let count = u8::try_from(take_count(&mut rest).unwrap_or(1)).ok()?;
        counts[kind] = counts[kind].checked_add(count)?;
        rest = rest.trim_start_matches(|c: char| c.is_whitespace() || "、，,".contains(c));
    }
    Some(counts)
}
