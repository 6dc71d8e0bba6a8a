//! A place in a file's bytes. No length in a file is used before it has been checked.

use crate::error::Fault;

/// Reads little-endian values in order. Each read names the `part` of the file that it belongs to,
/// for the error if the file ends first.
#[derive(Clone)]
pub(crate) struct Reader<'a> {
    bytes: &'a [u8],
    offset: usize,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, offset: 0 }
    }

    pub(crate) fn offset(&self) -> usize {
        self.offset
    }

    pub(crate) fn rest(&self) -> &'a [u8] {
        &self.bytes[self.offset..]
    }

    pub(crate) fn bytes(&mut self, count: usize, part: &str) -> Result<&'a [u8], Fault> {
        let bytes = self.rest().get(..count).ok_or_else(|| self.truncated(part))?;
        self.offset += count;
        Ok(bytes)
    }

    /// `count` values of `SIZE` bytes each.
    pub(crate) fn values<const SIZE: usize>(
        &mut self,
        count: usize,
        part: &str,
    ) -> Result<&'a [[u8; SIZE]], Fault> {
        Ok(self.bytes(count.saturating_mul(SIZE), part)?.as_chunks().0)
    }

    pub(crate) fn u32(&mut self, part: &str) -> Result<u32, Fault> {
        Ok(u32::from_le_bytes(self.values(1, part)?[0]))
    }

    /// Fills `values`.
    pub(crate) fn i16s(&mut self, values: &mut [i16], part: &str) -> Result<(), Fault> {
        let bytes = self.values(values.len(), part)?;
        for (value, &bytes) in values.iter_mut().zip(bytes) {
            *value = i16::from_le_bytes(bytes);
        }
        Ok(())
    }

    pub(crate) fn truncated(&self, part: &str) -> Fault {
        Fault::Truncated { length: self.bytes.len(), part: part.to_owned() }
    }
}
