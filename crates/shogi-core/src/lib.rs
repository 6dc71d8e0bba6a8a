//! The rules of shogi: positions, legal moves, and every way a game can end.
//!
//! A [`Position`] is always a possible one, since every way of making one checks it. A [`Game`]
//! adds the history that repetition needs.
//!
//! ```
//! use shogi_core::{Color, Ending, Game, Position, Rules};
//!
//! let position: Position = "4k4/9/4P4/9/9/9/9/9/4K4 b G 1".parse()?;
//! assert_eq!(position.legal_moves().len(), 85);
//!
//! let mut game = Game::new(position);
//! game.play("G*5b".parse()?)?;
//! assert_eq!(game.ending(Rules::default()), Some(Ending::Checkmate { winner: Color::Black }));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! An engine uses [`Position::make`] and [`Position::unmake`], and takes moves in sets through a
//! [`MoveSink`]. Nothing on those paths allocates.

#[macro_use]
mod indexed;

pub mod attacks;
mod bitboard;
mod color;
#[doc(hidden)]
pub mod cpu;
mod entering_king;
mod game;
mod hand;
mod handicap;
mod key;
mod mate_in_one;
mod movegen;
mod moves;
mod perft;
mod piece;
mod position;
mod sfen;
mod square;

pub use bitboard::Bitboard;
pub use color::Color;
pub use entering_king::{Declaration, EnteringKingRule, Impasse, UnknownRule};
pub use game::{Ending, Game, GameError, Rules};
pub use hand::{Hand, HandKind};
pub use handicap::{Handicap, UnknownHandicap};
pub use key::Key;
pub use movegen::{CheckSquares, MAX_MOVES, MoveClasses, MoveList, MoveSink};
pub use moves::{Move, Origin, ParseMoveError};
pub use perft::perft;
pub use piece::{Movement, Piece, PieceKind};
pub use position::{Change, IllegalMove, Position, Setup, SetupError, Undo};
#[doc(hidden)]
pub use position::{Control, Coverage};
pub use sfen::SfenError;
pub use square::{ParseSquareError, Square};
