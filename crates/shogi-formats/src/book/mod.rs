//! Opening books in YaneuraOu's formats: `.db`, which is text, and the binary `.ybb`.
//!
//! ```
//! use std::io::Cursor;
//!
//! use shogi_core::Position;
//! use shogi_formats::book::{Access, Book, Matching};
//!
//! let text = "sfen lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1
//! 7g7f none 40 30 80
//! 2g2f 8c8d 45 30 120";
//! let mut book = Book::read(Cursor::new(text), Access::OnTheFly)?;
//! let entry = book.probe(&Position::start(), Matching::default())?;
//! assert_eq!(entry.moves[0].mv.to_string(), "2g2f");
//! # Ok::<(), shogi_formats::book::BookError>(())
//! ```
//!
//! Books run to gigabytes, so they are never held in memory. A position is found by bisecting a
//! sorted file, or else through an index of where each one starts.

mod backend;
mod db;
mod entry;
mod error;
mod filters;
mod open;
#[cfg(test)]
mod tests;
mod ybb;

pub use backend::Matching;
pub use db::Access;
pub use entry::{BookMove, Entry, Skipped};
pub use error::BookError;
pub use filters::{Filters, Rejection};
pub use open::Book;
