//! The start of an `nn.bin`.

use crate::{error::Fault, files::Reader};

/// The first four bytes.
pub(crate) const VERSION: u32 = 0x7AF3_2F16;

/// The hashes at the start of an `nn.bin`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Hashes {
    pub(super) file: u32,
    pub(super) transformer: u32,
}

pub(super) fn read(reader: &mut Reader<'_>) -> Result<Hashes, Fault> {
    reader.u32("the header")?;
    let file = reader.u32("the header")?;
    // The description is skipped, since a popular trainer writes the same one for every shape.
    let length = reader.u32("the header")?;
    reader.bytes(length as usize, "the description")?;
    Ok(Hashes { file, transformer: reader.u32("the header")? })
}
