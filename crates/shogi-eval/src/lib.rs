//! Evaluation of shogi positions by efficiently updatable neural networks (NNUE).
//!
//! A [`Network`] holds weights: the built-in ones, others of the same kind, or those of a
//! YaneuraOu `nn.bin` of any common shape. An [`Evaluator`] follows a line of play and scores the
//! position at its end. Scores are the same on every CPU.
//!
//! ```
//! use shogi_core::Position;
//! use shogi_eval::{Evaluator, Network};
//!
//! let mut position = Position::start();
//! let mut evaluator = Evaluator::new(&Network::builtin());
//! evaluator.reset(&position);
//! let before = evaluator.evaluate(&position);
//!
//! let undo = position.play("7g7f".parse()?)?;
//! evaluator.push(undo.change());
//! println!("after 7g7f, White's score is {}", evaluator.evaluate(&position));
//!
//! position.unmake(&undo);
//! evaluator.pop();
//! assert_eq!(evaluator.evaluate(&position), before);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Every network has two parts. Its *transformer* has a row of weights for each feature, such as
//! "an own gold on 5h", and each player's *accumulator* is the sum of the rows that this player
//! sees. A move changes two or four of them. The *head* turns the two accumulators into a score.

mod error;
mod evaluator;
mod files;
mod memory;
mod model;
mod network;
mod notes;
mod shapes;
mod simd;
mod transformer;
mod trial;

pub use error::{Fault, NetworkError};
pub use evaluator::Evaluator;
pub use network::Network;
#[doc(hidden)]
pub use shapes::native;
pub use trial::Trial;

/// A pawn's worth in the units of [`Evaluator::evaluate`].
pub const PAWN_VALUE: i32 = 90;

/// No evaluation is further from zero than this.
pub const MAX_EVALUATION: i32 = 31_753;
