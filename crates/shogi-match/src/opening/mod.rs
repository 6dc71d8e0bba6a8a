//! Where games start. Left alone, an engine plays one game over and over.
//!
//! [`level`] openings measure strength, and [`varied`] ones teach a network.

mod entering_kings;
mod level;
mod plans;
mod safety;
mod varied;

pub use level::level;
pub use safety::safe_move;
pub use varied::{VariedOpening, varied};
