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

#[derive(Default)]
pub(super) struct LoadedNetwork(Option<Loaded>);

struct Loaded {
    settings: NetworkSettings,
    source: Option<Source>,
    /// A new `Arc` for each load, which is how the searcher's owner tells that it has changed.
    network: Arc<Network>,
    /// Why the built-in network stands in for `source`.
    failure: Option<String>,
}

/// Everything that decides what a load gives.
#[derive(PartialEq)]
struct Source {
    path: PathBuf,
    fv_scale: Option<NonZeroU8>,
    files: [Stamp; 3],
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
        let source = Source::find(settings);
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
    fn new(settings: &NetworkSettings, source: Option<Source>) -> Self {
        let result = source.as_ref().map(|source| Network::load(&source.path, source.fv_scale));
        let (network, failure) = match result {
            Some(Ok(network)) => (network, None),
            Some(Err(error)) => (Network::builtin(), Some(error.to_string())),
            None => (Network::builtin(), None),
        };
        Self { settings: settings.clone(), source, network: Arc::new(network), failure }
    }
}

impl Source {
    /// `None` means the built-in network.
    fn find(settings: &NetworkSettings) -> Option<Self> {
        let named = settings.file.as_ref().or(settings.folder.as_ref())?;
        let path = paths::find(named);
        let weights = if path.is_dir() { path.join(WEIGHTS) } else { path.clone() };
        // Only a folder that the user chose is worth a complaint when it holds no network.
        if named == Path::new(DEFAULT_EVAL_DIR) && !weights.exists() {
            return None;
        }
        let companion = |name| Stamp::of(weights.with_file_name(name));
        let files = [companion("eval_options.txt"), companion("progress.bin"), Stamp::of(weights)];
        Some(Self { path, fv_scale: settings.fv_scale, files })
    }
}
