//! Reading the files that users name.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Read},
    path::Path,
};

use anyhow::{Context, Result, ensure};

/// The text of `path`.
pub(crate) fn read_text(path: &Path, max_megabytes: u64) -> Result<String> {
    let limit = max_megabytes << 20;
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {}", path.display()))?;
    ensure!(bytes.len() as u64 <= limit, "{} is over {max_megabytes} MB", path.display());
    Ok(shogi_text::decode(&bytes).into_owned())
}

/// The [`fingerprint`] of what is at `path`, if that is a file that can be read.
pub(crate) fn fingerprint_file(path: &Path) -> Option<String> {
    path.is_file().then(|| File::open(path).and_then(fingerprint).ok())?
}

/// A short text that changes when the content does. Runs store it, so it is FNV-1a for ever.
pub(crate) fn fingerprint(content: impl Read) -> io::Result<String> {
    let mut reader = BufReader::new(content);
    let mut hash: u64 = 0xcbf2_9ce4_8422_2325;
    loop {
        let bytes = reader.fill_buf()?;
        if bytes.is_empty() {
            return Ok(format!("{hash:016x}"));
        }
        for &byte in bytes {
            hash = (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        }
        let length = bytes.len();
        reader.consume(length);
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_fingerprint_is_fnv_1a() {
        assert_eq!(super::fingerprint(&b"foobar"[..]).unwrap(), "85944171f73967e8");
    }
}
