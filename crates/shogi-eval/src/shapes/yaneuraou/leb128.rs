//! Blocks of 16-bit values in signed LEB128: seven bits a byte, and a top bit if more follow.

use crate::{error::Fault, files::Reader};

const MAGIC: &[u8] = b"COMPRESSED_LEB128";
const MORE: u8 = 0x80;

/// Whether a block starts here, or the file ends where one might.
pub(super) fn is_next(reader: &Reader<'_>) -> bool {
    reader.rest().starts_with(MAGIC) || MAGIC.starts_with(reader.rest())
}

/// The values of a block that have not been read yet.
#[derive(Clone)]
pub(super) struct Compressed<'a> {
    bytes: &'a [u8],
    /// Where the block ends in its file.
    end: usize,
}

impl<'a> Compressed<'a> {
    /// Takes the block that [`is_next`].
    pub(super) fn take(reader: &mut Reader<'a>) -> Result<Self, Fault> {
        const PART: &str = "the transformer";
        reader.bytes(MAGIC.len(), PART)?;
        let length = reader.u32(PART)?;
        let block = Self { bytes: reader.bytes(length as usize, PART)?, end: reader.offset() };
        if block.bytes.last().is_some_and(|byte| byte & MORE != 0) {
            let cause = "a compressed block ends inside a value";
            return Err(Fault::Damaged { offset: block.end - 1, cause });
        }
        Ok(block)
    }

    pub(super) fn count(&self) -> usize {
        // Sums of bytes are vectorised far better than one sum of words.
        let ends =
            |bytes: &[u8]| bytes.iter().fold(0, |sum: u8, byte| sum.wrapping_add(!byte >> 7));
        self.bytes.chunks(128).map(|bytes| usize::from(ends(bytes))).sum()
    }

    /// Fills `values`.
    pub(super) fn decode(&mut self, mut values: &mut [i16]) -> Result<(), Fault> {
        const RUN: usize = 16;
        while !values.is_empty() {
            // Nearly all values take one byte, so most runs of bytes are as many values.
            if let Some((bytes, rest)) = self.bytes.split_first_chunk::<RUN>()
                && let Some(run) = values.first_chunk_mut::<RUN>()
                && bytes.iter().fold(0, |any, byte| any | byte) & MORE == 0
            {
                for (value, &byte) in run.iter_mut().zip(bytes) {
                    *value = i16::from(byte) << 9 >> 9;
                }
                (self.bytes, values) = (rest, &mut values[RUN..]);
            } else {
                let (run, rest) = values.split_at_mut(RUN.min(values.len()));
                for value in run {
                    *value = self.next_value()?;
                }
                values = rest;
            }
        }
        Ok(())
    }

    fn next_value(&mut self) -> Result<i16, Fault> {
        let mut bits = 0;
        for (index, &byte) in self.bytes.iter().take(3).enumerate() {
            bits |= i32::from(byte & !MORE) << (7 * index);
            if byte & MORE == 0 {
                let unused = 32 - 7 * (index + 1);
                let Ok(value) = i16::try_from(bits << unused >> unused) else { break };
                self.bytes = &self.bytes[index + 1..];
                return Ok(value);
            }
        }
        let cause = "a compressed value does not fit in 16 bits";
        Err(Fault::Damaged { offset: self.end - self.bytes.len(), cause })
    }
}
