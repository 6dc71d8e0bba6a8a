//! Noticing that an engine's network has been replaced, which makes it another engine.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use crate::input;

const WEIGHTS: &str = "nn.bin";

/// The files beside the weights that also change the scores.
const COMPANIONS: [&str; 2] = ["eval_options.txt", "progress.bin"];

/// A short text that changes with the network of an engine that runs in `folder`, if it has one
/// where Narigoma, YaneuraOu and their kin look.
pub(crate) fn fingerprint(folder: &Path, options: &BTreeMap<String, String>) -> Option<String> {
    let option = |wanted: &str| {
        let found = options.iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted));
        found.map(|(_, value)| value.as_str()).filter(|value| !value.is_empty())
    };
    let place = folder.join(option("EvalFile").or(option("EvalDir")).unwrap_or("eval"));
    let mut fingerprints = Vec::new();
    for weights in candidates(&place).into_iter().filter(|path| path.is_file()) {
        let companions = COMPANIONS.map(|name| weights.with_file_name(name));
        let files = [weights].into_iter().chain(companions);
        fingerprints.extend(files.filter_map(|path| input::fingerprint_file(&path)));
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
