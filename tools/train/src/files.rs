//! The networks that commands name, and the files that they write.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use shogi_eval::{
    Network,
    native::{SCORE_PER_LOGIT, Weights},
};

use crate::console;

/// Writes a file so that a kill never leaves half of it.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    shogi_formats::replace_file(path, bytes)
        .with_context(|| format!("cannot write {}", path.display()))
}

/// A slip in the arguments must not cost a file of games.
pub(crate) fn check_replaceable(out: &Path) -> Result<()> {
    if out.exists() {
        ensure!(!out.is_dir(), "--out names a folder, {}", out.display());
        Weights::load(out).context("--out may only replace a network")?;
    }
    Ok(())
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
    let network = Network::find((path != Path::new(BUILTIN)).then_some(path), None)?;
    network
        .warnings()
        .iter()
        .for_each(|warning| console::note(format!("{}: {warning}", path.display())));
    Ok(network)
}

/// The same, for games whose scores are stored. One of our own kind scores as it did in training,
/// whatever scale it was given for play.
pub(crate) fn load_teacher(path: &Path) -> Result<Network> {
    let Ok(mut weights) = load_weights(path) else { return load_network(path) };
    weights.score_per_logit = SCORE_PER_LOGIT as u32;
    Ok(Network::from_bytes(&weights.to_bytes(), None)?)
}

/// A network of Narigoma's own kind, to be trained further.
pub(crate) fn load_weights(path: &Path) -> Result<Weights> {
    if path == Path::new(BUILTIN) {
        return Ok(Weights::builtin());
    }
    Ok(Weights::load(path)?)
}
