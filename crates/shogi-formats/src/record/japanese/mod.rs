//! Japanese move notation, as in books and newspapers.
//!
//! ```
//! use shogi_core::Position;
//! use shogi_formats::japanese;
//!
//! let position = Position::start();
//! assert_eq!(japanese::describe(&position, "4i5h".parse()?, None), "▲５八金右");
//! assert_eq!(japanese::parse(&position, "58金左", None)?, "6i5h".parse()?);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod describe;
pub(crate) mod kanji;
mod parse;
mod qualifier;

pub(crate) use describe::describe_with_origin;
pub use describe::{describe, describe_line};
pub use kanji::{numeral, piece_symbol};
pub(crate) use parse::Notation;
pub use parse::{NotationError, parse};
