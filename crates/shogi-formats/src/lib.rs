//! Shogi's file formats: game records, opening [books](book) and [training] data.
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
mod file;
mod packed_sfen;
mod record;
pub mod training;

pub use file::replace_file;
pub use record::{
    Analysis, Cause, Concern, Event, Excerpt, Expected, Format, Header, MAX_RECORD_BYTES, Node,
    NodeId, ReadError, Reading, Record, Termination, Warning, japanese,
};
pub use shogi_text as text;
