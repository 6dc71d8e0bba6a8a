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

#[derive(Default)]
pub(super) struct LoadedNetwork(Option<Loaded>);

struct Loaded {
    settings: NetworkSettings,
    source: Source,
    /// A new `Arc` for each load, which is how the searcher's owner tells that it has changed.
    network: Arc<Network>,
    /// Why the built-in network stands in for `source`.
    failure: Option<String>,
    warnings: Vec<String>,
}

/// Everything that decides what a load gives.
#[derive(PartialEq)]
struct Source {
    place: Option<PathBuf>,
    stamps: Vec<Stamp>,
    fv_scale: Option<NonZeroU8>,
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
        let source = Source::of(settings);
        let unchanged = self.0.take().filter(|loaded| loaded.source == source);
        let loaded = self.0.insert(match unchanged {
            Some(loaded) => Loaded { settings: settings.clone(), ..loaded },
            None => Loaded::new(settings, source),
        });
        if let Some(failure) = &loaded.failure {
            output.say(format_args!("cannot load the network: {failure}"));
        }
        output.say(format_args!("network: {}; CPU path: {}", loaded.network, CpuLevel::active()));
        for source in loaded.network.sources() {
            output.say(source);
        }
        for warning in &loaded.warnings {
            output.say(format_args!("warning: {warning}"));
        }
        loaded.network.clone()
    }
}

impl Loaded {
    fn new(settings: &NetworkSettings, source: Source) -> Self {
        let (network, failure) = match Network::find(source.place.as_deref(), source.fv_scale) {
            Ok(network) => (network, None),
            Err(error) => (Network::builtin_with_scale(source.fv_scale), Some(error.to_string())),
        };
        let warnings = network.warnings();
        Self { settings: settings.clone(), source, network: Arc::new(network), failure, warnings }
    }
}

impl Source {
    fn of(settings: &NetworkSettings) -> Self {
        let builtin = Self { place: None, stamps: Vec::new(), fv_scale: settings.fv_scale };
        let Some(named) = settings.file.as_ref().or(settings.folder.as_ref()) else {
            return builtin;
        };
        let place = paths::find(named);
        let files = match Network::files(&place) {
            // Only a folder that the user chose is worth a complaint when it holds no network.
            Ok(files) if named == Path::new(DEFAULT_EVAL_DIR) && !files[0].exists() => {
                return builtin;
            }
            Ok(files) => files,
            Err(_) => paths::entries(&place),
        };
        Self { place: Some(place), stamps: files.into_iter().map(Stamp::of).collect(), ..builtin }
    }
}
