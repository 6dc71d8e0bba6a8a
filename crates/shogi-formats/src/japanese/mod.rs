//! Japanese move notation, as in books and newspapers.
//!
//! ```
//! use shogi_core::Position;
//! use shogi_formats::japanese;
//!
//! let position = Position::start();
//! assert_eq!(japanese::describe(&position, "4i5h".parse()?, None), "▲５八金右");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod describe;
pub(crate) mod kanji;
mod qualifier;

pub(crate) use describe::describe_with_origin;
pub use describe::{describe, describe_line};
pub use kanji::{numeral, piece_symbol};
