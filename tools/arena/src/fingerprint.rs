//! Short texts that change when a file does, by which a replaced engine or network is noticed.
//!
//! Stored runs hold them, so neither the hash nor the choice of files may ever change. That is why
//! this does not follow the engine's own way of finding a network, which may.

use std::{
    collections::BTreeMap,
    fs::{self, File},
    io::{self, BufRead, BufReader, Read},
    path::{Path, PathBuf},
};

const WEIGHTS: &str = "nn.bin";

/// The files beside the weights that also change the scores.
const COMPANIONS: [&str; 2] = ["eval_options.txt", "progress.bin"];

/// Of what is at `path`, if that is a file that can be read.
pub(crate) fn of_file(path: &Path) -> Option<String> {
    path.is_file().then(|| File::open(path).and_then(of).ok())?
}

/// The FNV-1a hash of `content`.
pub(crate) fn of(content: impl Read) -> io::Result<String> {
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

/// Of the network of an engine that runs in `folder`, if it has one
/// where Narigoma, YaneuraOu and their kin look.
pub(crate) fn of_network(folder: &Path, options: &BTreeMap<String, String>) -> Option<String> {
    let option = |wanted: &str| {
        let found = options.iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted));
        found.map(|(_, value)| value.as_str()).filter(|value| !value.is_empty())
    };
    let place = folder.join(option("EvalFile").or(option("EvalDir")).unwrap_or("eval"));
    let mut fingerprints = Vec::new();
    for weights in candidates(&place).into_iter().filter(|path| path.is_file()) {
        let companions = COMPANIONS.map(|name| weights.with_file_name(name));
        let files = [weights].into_iter().chain(companions);
        fingerprints.extend(files.filter_map(|path| of_file(&path)));
    }
    (!fingerprints.is_empty()).then(|| fingerprints.join(" "))
}

/// Where the weights may be, given the file or folder that an option names.
fn candidates(place: &Path) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(place) else { return vec![place.to_owned()] };
    if place.join(WEIGHTS).exists() {
        return vec![place.join(WEIGHTS)];
    }
    // Narigoma also takes a network with another name, or one unpacked into a folder of its own.
    let mut paths = Vec::new();
    for path in entries.flatten().map(|entry| entry.path()) {
        paths.extend([path.join(WEIGHTS), path.join("eval").join(WEIGHTS)]);
        let extension = path.extension().unwrap_or_default();
        if extension.eq_ignore_ascii_case("nnue") || extension.eq_ignore_ascii_case("bin") {
            paths.push(path);
        }
    }
    paths.sort();
    paths
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_fingerprint_is_fnv_1a() {
        assert_eq!(super::of(&b"foobar"[..]).unwrap(), "85944171f73967e8");
    }
}
