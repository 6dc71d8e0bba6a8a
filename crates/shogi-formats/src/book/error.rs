//! What can be wrong with a book.

use std::io;

/// Indexing more than this would take longer than clients wait for an engine.
pub(super) const MAX_INDEXED_BYTES: u64 = 256 << 20;

/// Why a book cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum BookError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it is not a file")]
    NotAFile,
    #[error("it has no line that gives a valid position after `sfen`, so it is not a .db book")]
    NoPositions,
    #[error("the megabyte after byte {offset} has no `sfen` line, so it is not a .db book")]
    LongGap { offset: u64 },
    #[error(
        "a book of over {} MB must have standard SFENs in sorted order, which fails at byte {offset}",
        MAX_INDEXED_BYTES >> 20
    )]
    Unsorted { offset: u64 },
    #[error("it is a .ybb book of a version other than 1")]
    YbbVersion,
    #[error("it is a .ybb book with the flags {0:#x}, of which only 0x1 (depths) is known")]
    YbbFlags(u64),
    #[error(
        "it is a .ybb book that is cut short: it has {length} bytes, and needs {needed} or more"
    )]
    YbbCutShort { length: u64, needed: u64 },
    #[error("it is a .ybb book whose positions are out of order at byte {offset}")]
    YbbUnsorted { offset: u64 },
}
