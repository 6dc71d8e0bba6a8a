//! Reading networks, and writing files so that a kill never leaves half of one.

use std::{
    fs::{self, File},
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use shogi_eval::{Network, native::Weights};

/// Writes `bytes` beside `path`, then moves them into its place.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let partial = with_suffix(path, ".partial");
    let write = || {
        let mut file = File::create(&partial)?;
        file.write_all(bytes)?;
        file.sync_all()?;
        fs::rename(&partial, path)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

pub(crate) fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// What stands for the embedded network wherever a network's file can be named.
pub(crate) const BUILTIN: &str = "builtin";

/// A network of any kind that the engine can play with.
pub(crate) fn load_network(path: &Path) -> Result<Network> {
    if path == Path::new(BUILTIN) {
        return Ok(Network::builtin());
    }
    Ok(Network::load(path, None)?)
}

/// A network of Narigoma's own kind, to be trained further.
pub(crate) fn load_weights(path: &Path) -> Result<Weights> {
    if path == Path::new(BUILTIN) {
        return Ok(Weights::builtin());
    }
    Ok(Weights::load(path)?)
}
