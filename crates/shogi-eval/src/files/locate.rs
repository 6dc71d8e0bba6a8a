//! Which file is meant when a user names a file or a folder.

use std::path::{Path, PathBuf};

use super::folder::{NETWORK_FILE, PROGRESS_FILE};
use crate::error::{Fault, NetworkError};

/// More than anyone keeps networks, and few enough to look at in no time.
const MAX_ENTRIES: usize = 1000;

/// The network's file. If a folder holds none, this is the `nn.bin` that it lacks.
pub(crate) fn locate(place: &Path) -> Result<PathBuf, NetworkError> {
    let usual = if place.is_dir() { place.join(NETWORK_FILE) } else { place.to_owned() };
    if usual.exists() {
        return Ok(usual);
    }
    let entries = place.read_dir().into_iter().flatten().take(MAX_ENTRIES).flatten();
    let mut networks: Vec<_> = entries.filter_map(|entry| network_at(entry.path())).collect();
    if networks.len() > 1 {
        networks.sort();
        return Err(NetworkError::new(Some(place), Fault::SeveralNetworks(networks)));
    }
    Ok(networks.pop().unwrap_or(usual))
}

/// A network that has another name, or that was unpacked into a folder of its own.
fn network_at(path: PathBuf) -> Option<PathBuf> {
    let ends_in = |wanted| path.extension().is_some_and(|found| found.eq_ignore_ascii_case(wanted));
    let has_its_name = ends_in("nnue") || ends_in("bin") && !path.ends_with(PROGRESS_FILE);
    let inside = [path.join(NETWORK_FILE), path.join("eval").join(NETWORK_FILE)];
    inside.into_iter().chain(has_its_name.then_some(path)).find(|path| path.is_file())
}
