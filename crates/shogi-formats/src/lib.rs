//! Shogi's file formats.
//!
//! A [`Record`] is a game as people keep it, with names, comments, times and variations.
//!
//! ```
//! use std::time::Duration;
//!
//! use shogi_core::{Color, Position};
//! use shogi_formats::{Format, Header, Record, Termination};
//!
//! let mut record = Record::new(Position::start());
//! record.set_player(Color::Black, "Narigoma");
//! record.set_header(Header::Event, "A short game");
//! let first = record.play("7g7f".parse()?)?;
//! first.set_time(Duration::from_secs(3));
//! first.add_comment("Opens the bishop's diagonal.");
//! record.finish(Termination::Resignation);
//!
//! assert!(record.to_text(Format::Csa).ends_with("%TORYO\n"));
//! let for_a_kif_file: Vec<u8> = record.to_bytes(Format::Kif);
//! assert_eq!(Record::read(&for_a_kif_file)?.record, record);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod book;
mod builder;
mod csa;
mod error;
mod file;
mod format;
mod header;
pub mod japanese;
mod kakinoki;
mod packed_sfen;
mod preamble;
mod read;
mod record;
mod termination;
pub mod training;
mod usi;

pub use error::{ReadError, Warning};
pub use file::replace_file;
pub use format::Format;
pub use header::Header;
pub use read::{MAX_RECORD_BYTES, Reading};
pub use record::{Event, Node, NodeId, Record};
pub use shogi_text as text;
pub use termination::Termination;
