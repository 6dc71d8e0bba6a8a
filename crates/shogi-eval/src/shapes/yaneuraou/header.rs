//! The start of an `nn.bin`.

use super::description::Description;
use crate::{error::Fault, files::Reader};

/// The first four bytes.
pub(crate) const VERSION: u32 = 0x7AF3_2F16;

/// What a file is if it starts like an `nn.bin` but has this version.
pub(crate) fn foreign_format(version: u32) -> Option<&'static str> {
    match version {
        0x7AF3_2F17 => Some("the format of BulletOu's nn16.bin, with 16-bit dense weights"),
        0x7AF3_2F20 | 0x7AF3_2F21 => {
            Some("tatara's and rshogi's own format (tatara's net_to_yo converts k3k3 networks)")
        }
        _ => None,
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Hashes {
    pub(super) file: u32,
    pub(super) transformer: u32,
}

pub(super) fn read(reader: &mut Reader<'_>) -> Result<(Hashes, Description), Fault> {
    reader.u32("the header")?;
    let file = reader.u32("the header")?;
    let length = reader.u32("the header")?;
    let description = Description::new(reader.bytes(length as usize, "the description")?);
    Ok((Hashes { file, transformer: reader.u32("the header")? }, description))
}
