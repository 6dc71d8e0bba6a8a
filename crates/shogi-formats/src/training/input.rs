//! What the readers of training records share.

use std::io;

/// Why a file of training records cannot be read further. Offsets count bytes from its start.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum TrainingError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("not a file of self-play games")]
    NotGames,
    #[error("the games at byte {offset} are in format {version}, which needs a later release")]
    Version { offset: u64, version: u16 },
    /// The file ends inside a record, as it may when its writer is killed.
    #[error("the record at byte {offset} is cut short")]
    Truncated { offset: u64 },
    #[error("the record at byte {offset} is damaged: {reason}")]
    Damaged { offset: u64, reason: String },
}

/// Appends the next `length` bytes of the record that starts at `offset`.
pub(super) fn read_more(
    input: &mut impl io::Read,
    record: &mut Vec<u8>,
    length: usize,
    offset: u64,
) -> Result<(), TrainingError> {
    let start = record.len();
    record.resize(start + length, 0);
    input.read_exact(&mut record[start..]).map_err(|error| match error.kind() {
        io::ErrorKind::UnexpectedEof => TrainingError::Truncated { offset },
        _ => error.into(),
    })
}
