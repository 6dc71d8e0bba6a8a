//! Threat inputs: what each side attacks, and what that does to the other's king and pieces.
//!
//! A network could learn these facts from where the pieces stand, but only from billions of
//! positions. A move changes them all over the board, so they are not updated but found afresh for
//! each score: `attack_map` says which squares each side covers, `survey` reads the facts off the
//! two maps, and `threat` numbers them.

mod attack_map;
mod survey;
mod threat;
mod zones;

pub use survey::Threats;
pub use threat::{Aspect, Digit, Threat};
