//! Reading whole files, within limits.

use std::{
    fs::{self, File},
    io::{self, Read},
    path::Path,
};

use crate::{
    error::{Fault, NetworkError},
    memory::reserve,
};

const MAX_NETWORK_BYTES: u64 = 4 << 30;
const MAX_COMPANION_BYTES: u64 = 16 << 20;

/// `check` is given the first four bytes, so that a large file of another kind is refused unread.
pub(crate) fn read_network<T>(
    path: &Path,
    check: fn(&[u8]) -> Result<T, Fault>,
) -> Result<Vec<u8>, Fault> {
    let mut start = Vec::new();
    open(path, MAX_NETWORK_BYTES)?.take(4).read_to_end(&mut start).map_err(Fault::Unreadable)?;
    check(&start)?;
    read(path, MAX_NETWORK_BYTES)
}

pub(crate) fn read_companion(path: &Path) -> Result<Option<Vec<u8>>, NetworkError> {
    match read(path, MAX_COMPANION_BYTES) {
        Ok(bytes) => Ok(Some(bytes)),
        Err(Fault::Unreadable(error)) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(fault) => Err(NetworkError::new(Some(path), fault)),
    }
}

fn read(path: &Path, limit: u64) -> Result<Vec<u8>, Fault> {
    let mut file = open(path, limit)?;
    let mut bytes = reserve(usize::try_from(file.limit()).unwrap_or(usize::MAX))?;
    file.read_to_end(&mut bytes).map_err(Fault::Unreadable)?;
    Ok(bytes)
}

/// Opens a file, to be read no further than its present length.
fn open(path: &Path, limit: u64) -> Result<io::Take<File>, Fault> {
    let metadata = fs::metadata(path).map_err(Fault::Unreadable)?;
    // Opening a pipe can block, and a device can be endless.
    if !metadata.is_file() {
        return Err(Fault::Unreadable(io::Error::other("not a regular file")));
    }
    if metadata.len() > limit {
        return Err(Fault::TooLarge { limit });
    }
    Ok(File::open(path).map_err(Fault::Unreadable)?.take(metadata.len()))
}
