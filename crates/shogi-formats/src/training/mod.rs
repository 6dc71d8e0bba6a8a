//! Positions with scores, from which networks learn.
//!
//! Narigoma stores whole [`ScoredGame`]s, at about four bytes a position. Public data sets hold
//! single [`ScoredPosition`]s of 40 bytes, known as PackedSfenValue.
//!
//! ```
//! use shogi_core::Position;
//! use shogi_formats::training::{GameReader, GameWriter, ScoredGame, ScoredMove};
//!
//! let moves = vec![ScoredMove { mv: "7g7f".parse()?, score: Some(30) }];
//! let game = ScoredGame { start: Position::start(), moves, winner: None };
//!
//! let mut file = Vec::new();
//! GameWriter::new(&mut file)?.write(&game)?;
//! assert_eq!(GameReader::new(file.as_slice()).next().transpose()?, Some(game));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod games;
mod input;
mod packed;
#[cfg(test)]
mod tests;

pub use games::{GameReader, GameWriter, ScoredGame, ScoredMove};
pub use input::TrainingError;
pub use packed::{PackedReader, ScoredPosition};
