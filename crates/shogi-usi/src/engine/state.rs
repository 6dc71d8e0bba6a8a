//! What the engine keeps from one command to the next.

use std::{collections::BTreeSet, sync::Arc};

use shogi_core::{Game, GameError};

use super::{book::OpeningBook, network::LoadedNetwork, resources::Resources};
use crate::{options::Settings, output::Output};

pub(crate) struct Engine {
    pub(super) output: Arc<Output>,
    pub(super) settings: Settings,
    /// The options that `engine_options.txt` has set, and that the client therefore may not.
    pub(super) fixed_options: BTreeSet<&'static str>,
    /// A refused position replaces the one before it, which must never be searched in its place.
    pub(super) game: Result<Game, GameError>,
    pub(super) network: LoadedNetwork,
    pub(super) book: OpeningBook,
    pub(super) resources: Resources,
}

impl Engine {
    /// An engine that has loaded and allocated nothing.
    pub(crate) fn new(output: Arc<Output>) -> Self {
        Self {
            output,
            settings: Settings::new(),
            fixed_options: BTreeSet::new(),
            game: Ok(Game::default()),
            network: LoadedNetwork::default(),
            book: OpeningBook::default(),
            resources: Resources::default(),
        }
    }

    /// The game, or `None` after saying why there is none.
    pub(super) fn game(&self) -> Option<&Game> {
        self.game
            .as_ref()
            .map_err(|error| self.output.say(format_args!("bad position: {error}")))
            .ok()
    }
}
