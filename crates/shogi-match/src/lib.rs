//! What any match between engines needs, with no processes or files: [`opening`]s to start from,
//! an [`Adjudicator`] to end decided games, and a [`MatchScore`] and an [`Sprt`] to say who is
//! stronger.
//!
//! ```
//! use shogi_core::Position;
//! use shogi_match::{Dice, MatchScore, Points, opening};
//!
//! let game = opening::level(Position::start(), 16, &mut Dice::new(1, 0));
//! assert_eq!(game.moves().len(), 16);
//!
//! // Each opening is played twice, with the colours swapped.
//! let mut score = MatchScore::default();
//! score.add_pair([Points::Win, Points::Win]);
//! score.add_pair([Points::Win, Points::Loss]);
//! assert_eq!(score.to_string(), "+3 -1 =0 (75.0%), Elo +190.8 [-67.9, +inf]");
//! ```

mod adjudicator;
mod dice;
mod elo;
pub mod opening;
mod score;
mod sprt;

pub use adjudicator::{Adjudication, Adjudicator, Ruling};
pub use dice::Dice;
pub use elo::{Estimate, Pentanomial, Points};
pub use score::MatchScore;
pub use sprt::{Hypothesis, ParseSprtError, Sprt};
