//! What the readers share for the part of a file before its first move.

use shogi_core::{Color, HandKind, Position, Setup};

use super::builder::Builder;
use crate::Record;

/// The names, headers and comments that come before the starting position is known.
#[derive(Default)]
pub(crate) struct Preamble<'a> {
    pub(crate) players: [Option<&'a str>; Color::COUNT],
    pub(crate) headers: Vec<(&'a str, &'a str)>,
    pub(crate) comments: Vec<&'a str>,
}

impl<'a> Preamble<'a> {
    /// Parts the names if both are on one player's line. `split` cuts a text where it finds the
    /// title of a color. With a line for each player, names are left as they are.
    pub(crate) fn part_names(&mut self, split: fn(&str, Color) -> Option<(&str, &str)>) {
        let is_gap = |c: char| c.is_whitespace() || "/／|｜、,，;；▲△☗☖".contains(c);
        for color in Color::ALL {
            if let (Some(both), None) = (self.players[color], self.players[!color])
                && let Some((first, second)) = split(both, !color)
            {
                let first = first.trim_end_matches(is_gap);
                let versus = |word: &&str| ["vs", "vs.", "VS", "対", "-"].contains(word);
                let last_word = first.rsplit_once(char::is_whitespace).filter(|(_, w)| versus(w));
                self.players[color] = Some(last_word.map_or(first, |(name, _)| name));
                self.players[!color] = Some(second);
            }
        }
    }

    /// Starts a record whose first move has the number `first_number`.
    pub(crate) fn begin(&self, start: Position, first_number: u64) -> Builder {
        let mut record = Record::new(start);
        for color in Color::ALL {
            record.set_player(color, self.players[color].unwrap_or_default());
        }
        self.headers.iter().for_each(|(name, value)| record.add_header(name, value));
        let mut builder = Builder::new(record, first_number);
        self.comments.iter().for_each(|comment| builder.comment(comment));
        builder
    }
}

/// Gives `color` every piece that is nowhere else, as mate problems do for the defender.
pub(crate) fn hand_over_the_rest(setup: &mut Setup, color: Color) {
    for kind in HandKind::ALL {
        let used = u8::try_from(setup.count(kind)).unwrap_or(u8::MAX);
        setup.hands[color][kind] += kind.in_set().saturating_sub(used);
    }
}
