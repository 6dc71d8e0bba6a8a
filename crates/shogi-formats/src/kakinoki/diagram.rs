//! The BOD diagram of a position.

use std::fmt;

use shogi_core::{Color, HandKind, Position, Square};

use super::EVEN_TITLES;
use crate::japanese::{numeral, piece_symbol};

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
