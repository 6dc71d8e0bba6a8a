//! What the readers of all formats share.

mod builder;
mod error;
mod handicap;
mod offence;
mod preamble;
mod text;
mod warning;

pub(super) use builder::{Builder, MAX_NESTING, WrittenMove};
pub use error::{Cause, Excerpt, Expected, ReadError};
pub(super) use handicap::{Dialect, is_widely_known};
pub(super) use preamble::{Preamble, hand_over_the_rest};
pub(super) use text::{lines, parse_seconds};
pub(super) use warning::Warnings;
pub use warning::{Concern, Warning};
