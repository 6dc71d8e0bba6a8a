//! The Computer Shogi Association's record format, up to version 3.

mod date;
mod position;
mod read;
mod words;
mod write;

pub(crate) use read::{is_telltale, read};
pub(crate) use words::{PASS, PIECE_CODES, ending_word, piece_kind, termination};
pub(crate) use write::Csa;
