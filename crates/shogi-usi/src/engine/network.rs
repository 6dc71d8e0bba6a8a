//! The network that the options name, loaded once.

use std::{
    num::NonZeroU8,
    path::{Path, PathBuf},
    sync::Arc,
};

use shogi_core::cpu::CpuLevel;
use shogi_eval::Network;

use crate::{
    options::{DEFAULT_EVAL_DIR, NetworkSettings},
    output::Output,
    paths::{self, Stamp},
};

const WEIGHTS: &str = "nn.bin";
const OPTIONS: &str = "eval_options.txt";
const PROGRESS: &str = "progress.bin";

#[derive(Default)]
pub(super) struct LoadedNetwork(Option<Loaded>);

struct Loaded {
    settings: NetworkSettings,
    source: Source,
    /// A new `Arc` for each load, which is how the searcher's owner tells that it has changed.
    network: Arc<Network>,
    /// Why the built-in network stands in for `source`.
    failure: Option<String>,
}

/// Everything that decides what a load gives.
#[derive(PartialEq)]
struct Source {
    files: Files,
    fv_scale: Option<NonZeroU8>,
}

/// The networks that the options lead to.
#[derive(PartialEq)]
enum Files {
    None,
    One { weights: PathBuf, stamps: Box<[Stamp; 3]> },
    Several(String),
}

impl LoadedNetwork {
    /// The network for `settings`. It touches no file unless they have changed.
    pub(super) fn get(&mut self, settings: &NetworkSettings, output: &Output) -> Arc<Network> {
        match &self.0 {
            Some(loaded) if loaded.settings == *settings => loaded.network.clone(),
            _ => self.refresh(settings, output),
        }
    }

    /// Loads the network again if its files have changed, and says which it is.
    pub(super) fn refresh(&mut self, settings: &NetworkSettings, output: &Output) -> Arc<Network> {
        let source = Source { files: Files::find(settings), fv_scale: settings.fv_scale };
        let unchanged = self.0.take().filter(|loaded| loaded.source == source);
        let loaded = self.0.insert(match unchanged {
            Some(loaded) => Loaded { settings: settings.clone(), ..loaded },
            None => Loaded::new(settings, source),
        });
        if let Some(failure) = &loaded.failure {
            output.say(format_args!("cannot load the network: {failure}"));
        }
        output.say(format_args!("network: {}; CPU path: {}", loaded.network, CpuLevel::active()));
        loaded.network.clone()
    }
}

impl Loaded {
    fn new(settings: &NetworkSettings, source: Source) -> Self {
        let builtin = || match settings.fv_scale {
            None => Network::builtin(),
            scale => Network::builtin_with_scale(scale),
        };
        let (network, failure) = match &source.files {
            Files::None => (builtin(), None),
            Files::Several(names) => {
                (builtin(), Some(format!("choose one of {names} with EvalFile")))
            }
            Files::One { weights, .. } => match Network::load(weights, source.fv_scale) {
                Ok(network) => (network, None),
                Err(error) => (builtin(), Some(error.to_string())),
            },
        };
        Self { settings: settings.clone(), source, network: Arc::new(network), failure }
    }
}

impl Files {
    fn find(settings: &NetworkSettings) -> Self {
        let Some(named) = settings.file.as_ref().or(settings.folder.as_ref()) else {
            return Self::None;
        };
        let path = paths::find(named);
        let mut weights = if path.is_dir() { path.join(WEIGHTS) } else { path.clone() };
        if !weights.exists() {
            match &other_networks(&path)[..] {
                // Only a folder that the user chose is worth a complaint when it holds no network.
                [] if named == Path::new(DEFAULT_EVAL_DIR) => return Self::None,
                [] => {}
                [only] => weights.clone_from(only),
                several => return Self::Several(paths::list(several)),
            }
        }
        let stamps =
            [weights.with_file_name(OPTIONS), weights.with_file_name(PROGRESS), weights.clone()];
        Self::One { weights, stamps: Box::new(stamps.map(Stamp::of)) }
    }
}

/// Networks in `folder` that have another name, or that were unpacked into a folder of their own.
fn other_networks(folder: &Path) -> Vec<PathBuf> {
    let network = |path: PathBuf| {
        let has_its_name = paths::has_extension(&path, "nnue")
            || paths::has_extension(&path, "bin") && !path.ends_with(PROGRESS);
        let inside = [path.join(WEIGHTS), path.join(DEFAULT_EVAL_DIR).join(WEIGHTS)];
        inside.into_iter().chain(has_its_name.then_some(path)).find(|path| path.is_file())
    };
    paths::entries(folder).into_iter().filter_map(network).collect()
}
