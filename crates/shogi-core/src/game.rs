//! A game: a starting position and the moves played from it.

use std::{fmt, str::FromStr};

use crate::{Color, EnteringKingRule, IllegalMove, Move, Position, SfenError};

/// The rules that players agree on before a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rules {
    /// What an entering king may do.
    pub entering_king: EnteringKingRule,
    /// The game is drawn once the move with this number has been played.
    pub move_limit: Option<u32>,
    /// Whether it is drawn even if that move mates, as on floodgate and other shogi-server hosts.
    pub mate_at_limit_draws: bool,
}

impl Rules {
    /// These two rules, and any others as they are by default.
    pub fn new(entering_king: EnteringKingRule, move_limit: Option<u32>) -> Self {
        Self { entering_king, move_limit, ..Self::default() }
    }

    /// Whether leaving the opponent no legal move wins, when done by the move with this number.
    #[inline(always)]
    pub fn mate_wins(self, move_number: u32) -> bool {
        !self.mate_at_limit_draws || self.move_limit.is_none_or(|limit| move_number < limit)
    }
}

/// An ending that needs no claim. For those that do, see [`Position::declaration`] and
/// [`Position::impasse`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Ending {
    /// The side to move is in check and has no legal move.
    Checkmate { winner: Color },
    /// The side to move is not in check but has no legal move, which also loses.
    NoLegalMove { winner: Color },
    /// The same position has come up for the fourth time (sennichite).
    Repetition,
    /// Such a repetition, in which the loser checked with every move.
    PerpetualCheck { winner: Color },
    /// A king has reached the other king's starting square under the try rule.
    Try { winner: Color },
    /// The agreed number of moves has been played.
    MoveLimit,
}

impl Ending {
    /// Who won, unless the game is drawn.
    pub fn winner(self) -> Option<Color> {
        match self {
            Self::Checkmate { winner }
            | Self::NoLegalMove { winner }
            | Self::PerpetualCheck { winner }
            | Self::Try { winner } => Some(winner),
            Self::Repetition | Self::MoveLimit => None,
        }
    }
}

/// A game with its whole history.
///
/// As text it is what follows `position` in USI:
///
/// ```
/// use shogi_core::{Ending, Game, Rules};
///
/// let shuffle = " 5i5h 5a5b 5h5i 5b5a";
/// let game: Game = format!("startpos moves{}", shuffle.repeat(3)).parse()?;
/// assert_eq!(game.ending(Rules::default()), Some(Ending::Repetition));
/// # Ok::<(), shogi_core::GameError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    /// The start, then the position after each move; never empty.
    positions: Vec<Position>,
    moves: Vec<Move>,
}

impl Game {
    /// The most moves that are read from text. Real games are under a thousand.
    pub const MAX_PARSED_MOVES: usize = 100_000;

    /// A game that starts from `start`.
    pub fn new(start: Position) -> Self {
        Self { positions: vec![start], moves: Vec::new() }
    }

    /// The starting position.
    pub fn start(&self) -> &Position {
        &self.positions[0]
    }

    /// The current position.
    pub fn position(&self) -> &Position {
        &self.positions[self.moves.len()]
    }

    /// The start, then the position after each move.
    pub fn positions(&self) -> &[Position] {
        &self.positions
    }

    /// The positions that can be repeated: those since the last pass, or else all. Passes would
    /// make a draw of any position.
    pub fn since_last_pass(&self) -> &[Position] {
        let last_pass = self.moves.iter().rposition(|mv| mv.is_pass());
        &self.positions[last_pass.map_or(0, |index| index + 1)..]
    }

    /// The moves played. In a game that was edited or studied, some may be [`Move::PASS`].
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Plays `mv`, which may be [`Move::PASS`]. Records may run on past a repetition or a limit, so
    /// an ending does not stop it.
    ///
    /// # Errors
    /// The rule that `mv` breaks. The game is then unchanged.
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        self.positions.push(self.position().after(mv)?);
        self.moves.push(mv);
        Ok(())
    }

    /// Takes back the last move and returns it.
    pub fn take_back(&mut self) -> Option<Move> {
        let last = self.moves.pop()?;
        self.positions.pop();
        Some(last)
    }

    /// How the game has ended in the current position, if it has.
    pub fn ending(&self, rules: Rules) -> Option<Ending> {
        let position = self.position();
        let winner = !position.side_to_move();
        if !position.has_legal_move() && rules.mate_wins(position.move_number().wrapping_sub(1)) {
            return Some(if position.in_check() {
                Ending::Checkmate { winner }
            } else {
                Ending::NoLegalMove { winner }
            });
        }
        if rules.entering_king == EnteringKingRule::Try && position.lost_by_try() {
            return Some(Ending::Try { winner });
        }
        let over_limit = rules.move_limit.is_some_and(|limit| position.move_number() > limit);
        self.repetition().or(over_limit.then_some(Ending::MoveLimit))
    }

    /// The draw or perpetual check, if the current position has come up for the fourth time.
    pub fn repetition(&self) -> Option<Ending> {
        let (current, positions) = (self.position(), self.since_last_pass());
        let earlier = (0..positions.len() - 1).rev();
        let first = earlier.filter(|&index| positions[index].repeats(current)).nth(2)?;
        let span = &positions[first + 1..];
        let always_in_check = |color: &Color| {
            span.iter().filter(|position| position.side_to_move() == *color).all(Position::in_check)
        };
        let mut checked = Color::ALL.into_iter().filter(always_in_check);
        Some(match (checked.next(), checked.next()) {
            (Some(winner), None) => Ending::PerpetualCheck { winner },
            _ => Ending::Repetition,
        })
    }
}

impl Default for Game {
    fn default() -> Self {
        Self::new(Position::start())
    }
}

/// Why a text is not a game. Moves are numbered from 1 within the text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum GameError {
    #[error("a position starts with `startpos` or `sfen`")]
    NoStart,
    #[error("only `moves` may follow `startpos`")]
    NoMovesWord,
    #[error(transparent)]
    Sfen(#[from] SfenError),
    #[error("move {number}, {text:?}, is not a move such as 7g7f, 8h2b+ or P*5e")]
    NotAMove { number: usize, text: String },
    #[error("move {number}, {mv}, is illegal: {reason}")]
    Illegal { number: usize, mv: Move, reason: IllegalMove },
    #[error("there are more than {} moves", Game::MAX_PARSED_MOVES)]
    TooLong,
}

/// Reads `startpos` or `sfen ...`, then any `moves ...`. The word `position` may come first. A pass
/// is `pass`, `0000` or `null`.
impl FromStr for Game {
    type Err = GameError;

    fn from_str(text: &str) -> Result<Self, GameError> {
        let mut words = text.split_whitespace().peekable();
        words.next_if_eq(&"position");
        let start = match words.next() {
            Some("startpos") if words.next().is_some_and(|word| word != "moves") => {
                return Err(GameError::NoMovesWord);
            }
            Some("startpos") => Position::start(),
            Some("sfen") => {
                // One field more than an SFEN has is enough to refuse it.
                let fields = words.by_ref().take_while(|&word| word != "moves").take(5);
                fields.collect::<Vec<_>>().join(" ").parse()?
            }
            _ => return Err(GameError::NoStart),
        };
        let mut game = Self::new(start);
        for (number, word) in (1..).zip(words) {
            if number > Self::MAX_PARSED_MOVES {
                return Err(GameError::TooLong);
            }
            let not_a_move =
                |_| GameError::NotAMove { number, text: word.chars().take(20).collect() };
            let mv = match word {
                "pass" | "0000" | "null" => Move::PASS,
                _ => word.parse().map_err(not_a_move)?,
            };
            game.play(mv).map_err(|reason| GameError::Illegal { number, mv, reason })?;
        }
        Ok(game)
    }
}

/// Writes what follows `position` in USI.
impl fmt::Display for Game {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self.start() == Position::start() {
            formatter.write_str("startpos")?;
        } else {
            write!(formatter, "sfen {}", self.start())?;
        }
        if !self.moves.is_empty() {
            formatter.write_str(" moves")?;
        }
        self.moves.iter().try_for_each(|mv| write!(formatter, " {mv}"))
    }
}
