//! The board in kanji.

use std::fmt;

use console::{Style, style};
use shogi_core::{Color, Game, HandKind, Square};
use shogi_formats::{
    Record,
    japanese::{numeral, piece_symbol},
};

/// The current position as `viewer` sees it. Colour only adds to what the characters say.
pub(super) struct Board<'a> {
    pub(super) game: &'a Game,
    pub(super) viewer: Color,
    /// Where the players' names are.
    pub(super) heading: &'a Record,
}

impl Board<'_> {
    /// Files from left to right, or ranks from the bottom up.
    fn lines(&self) -> [u8; 9] {
        [[9, 8, 7, 6, 5, 4, 3, 2, 1], [1, 2, 3, 4, 5, 6, 7, 8, 9]][self.viewer]
    }

    fn write_hand(&self, out: &mut fmt::Formatter<'_>, color: Color) -> fmt::Result {
        let hand = self.game.position().hand(color);
        let name = self.heading.player(color).unwrap_or_default();
        write!(
            out,
            "{} {name}  持駒:{}",
            ['▲', '△'][color],
            if hand.is_empty() { " なし" } else { "" }
        )?;
        for kind in HandKind::BY_VALUE.into_iter().filter(|&kind| hand.has(kind)) {
            let count =
                if hand.count(kind) > 1 { hand.count(kind).to_string() } else { String::new() };
            write!(out, " {}{count}", piece_symbol(kind.on_board()))?;
        }
        writeln!(out)
    }

    fn write_square(&self, out: &mut fmt::Formatter<'_>, square: Square) -> fmt::Result {
        let Some(piece) = self.game.position().piece_on(square) else {
            return write!(out, " {}", style('・').dim());
        };
        let is_own = piece.color() == self.viewer;
        let mut look = if is_own { Style::new().bold() } else { Style::new().red() };
        if self.game.moves().last().is_some_and(|last| !last.is_pass() && last.to() == square) {
            look = look.reverse();
        }
        let text = format!("{}{}", if is_own { ' ' } else { 'v' }, piece_symbol(piece.kind()));
        write!(out, "{}", look.apply_to(text))
    }
}

impl fmt::Display for Board<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        const BORDER: &str = "+---------------------------+";
        self.write_hand(out, !self.viewer)?;
        writeln!(out, "{}\n{BORDER}", self.lines().map(|file| format!("  {file}")).concat())?;
        for rank in self.lines().into_iter().rev() {
            out.write_str("|")?;
            for square in self.lines().into_iter().filter_map(|file| Square::new(file, rank)) {
                self.write_square(out, square)?;
            }
            writeln!(out, "|{} {rank} {}", numeral(rank), char::from(b'a' + rank - 1))?;
        }
        writeln!(out, "{BORDER}")?;
        self.write_hand(out, self.viewer)
    }
}
