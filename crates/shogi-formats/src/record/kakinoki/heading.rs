//! Working out the starting position from a handicap, a diagram, hands and whose turn it is.

use shogi_core::{Color, HandKind, Piece, Position, Setup, Square};

use super::{diagram, line::StartLine};
use crate::{
    ReadError,
    japanese::Notation,
    record::reader::{Cause, Dialect, Expected, hand_over_the_rest},
};

/// What the lines before the first move have said about the start.
#[derive(Default)]
pub(super) struct Heading<'a> {
    handicap: Option<(usize, &'a str)>,
    rows: Vec<[Option<Piece>; 9]>,
    hands: [Option<[u8; HandKind::COUNT]>; Color::COUNT],
    holds_the_rest: Option<Color>,
    turn: Option<Color>,
    moves_played: u64,
    /// Where the move before the diagram went, which the first may call `同`.
    pub(super) last_to: Option<Square>,
    /// The last row of the diagram, or else the last line that was added.
    line: usize,
}

impl<'a> Heading<'a> {
    pub(super) fn add(&mut self, line: usize, said: StartLine<'a>) -> Result<(), Cause> {
        if self.rows.is_empty() || matches!(said, StartLine::Row(_)) {
            self.line = line;
        }
        match said {
            StartLine::Handicap(name) => self.handicap = Some((line, name)),
            StartLine::Hand(color, text) if text.starts_with('残') => {
                self.holds_the_rest = Some(color);
            }
            StartLine::Hand(color, text) => {
                let hand = diagram::read_hand(text);
                self.hands[color] =
                    Some(hand.ok_or_else(|| Cause::malformed(text, Expected::KifHand))?);
            }
            StartLine::Row(_) if self.rows.len() == 9 => return Err(Cause::RowCount(10)),
            StartLine::Row(text) => {
                let row = diagram::read_row(text);
                self.rows.push(row.ok_or_else(|| Cause::malformed(text, Expected::Row))?);
            }
            StartLine::Turn(color) => self.turn = Some(color),
            StartLine::MovesPlayed { count, last_mover, last_to } => {
                self.last_to = last_to;
                self.moves_played = count;
                self.turn = self.turn.or(last_mover.map(|color| !color));
            }
        }
        Ok(())
    }

    /// Whether anything was said at all.
    pub(super) fn is_empty(&self) -> bool {
        self.line == 0
    }

    /// The number of the first move, given the one that is `written` before it, if any. After a
    /// diagram from the middle of a game, some programs count on and some start again.
    pub(super) fn first_number(&self, written: Option<u64>) -> u64 {
        written.filter(|_| !self.rows.is_empty()).unwrap_or(self.moves_played + 1)
    }

    /// Whether nothing here accounts for the moves before `first_number`.
    pub(super) fn leaves_a_gap(&self, first_number: u64) -> bool {
        first_number > 1 && first_number != self.moves_played + 1
    }

    /// The start. If a diagram does not say whose turn it is, the `first` move may.
    pub(super) fn position(
        &self,
        dialect: Dialect,
        first: Option<&Notation>,
    ) -> Result<Position, ReadError> {
        let (line, name) = self.handicap.unwrap_or((self.line, ""));
        let handicap = dialect.handicap(name);
        let mut setup = match (self.rows.len(), handicap) {
            (0, Some(setup)) => setup,
            (0, None) => return Err(Cause::UnknownHandicap(name.into()).at(line)),
            (9, handicap) => {
                let mut setup = self.diagram();
                let mover = first.and_then(|first| first.mover(&setup.board));
                let usual = handicap.map_or(Color::Black, |handicap| handicap.side_to_move);
                setup.side_to_move = mover.unwrap_or(usual);
                setup
            }
            (rows, _) => return Err(Cause::RowCount(rows).at(self.line)),
        };
        setup.side_to_move = self.turn.unwrap_or(setup.side_to_move);
        setup.hands = Color::ALL.map(|color| self.hands[color].unwrap_or(setup.hands[color]));
        if let Some(color) = self.holds_the_rest {
            hand_over_the_rest(&mut setup, color);
        }
        Position::try_from(setup).map_err(|error| Cause::from(error).at(self.line))
    }

    fn diagram(&self) -> Setup {
        let on = |square: Square| {
            self.rows[usize::from(square.rank() - 1)][usize::from(9 - square.file())]
        };
        Setup { board: Square::ALL.map(on), ..Setup::empty() }
    }
}
