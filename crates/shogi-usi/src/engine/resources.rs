//! The searcher's threads and table: made when first needed, and kept in step with the options.

use std::sync::Arc;

use shogi_eval::Network;
use shogi_search::{Player, ResourceError, Searcher};

use super::room;
use crate::{
    options::{DEFAULT_HASH_MEGABYTES, Settings},
    output::Output,
};

/// The clock may start right after `usinewgame`. A table up to this size is cleared in a few tens
/// of milliseconds; a larger one waits for `isready`.
const QUICK_CLEAR_MEGABYTES: usize = 256;

/// About what each search thread takes.
const THREAD_MEGABYTES: usize = 16;

#[derive(Default)]
pub(super) struct Resources {
    searcher: Option<SizedSearcher>,
    /// Whether a game has begun or ended since the last `isready`. Some clients also send
    /// `isready` between moves, and that must not cost them the table.
    game_changed: bool,
}

/// The sizes are those asked for, so that a size that failed is not tried again at every move.
struct SizedSearcher {
    player: Player,
    network: Arc<Network>,
    threads: usize,
    megabytes: usize,
    /// Whether it has searched since it was last cleared.
    used: bool,
}

impl Resources {
    pub(super) fn get_ready(
        &mut self,
        network: Arc<Network>,
        settings: &Settings,
        output: &Output,
    ) {
        let game_changed = std::mem::take(&mut self.game_changed);
        let searcher = self.sized(network, settings, output);
        if game_changed {
            searcher.clear();
        }
    }

    pub(super) fn begin_game(&mut self) {
        self.game_changed = true;
        if let Some(searcher) = &mut self.searcher
            && searcher.megabytes <= QUICK_CLEAR_MEGABYTES
        {
            searcher.clear();
        }
    }

    pub(super) fn end_game(&mut self) {
        self.game_changed = true;
    }

    /// Frees the table's memory until the searcher is next needed.
    pub(super) fn release_table(&mut self, output: &Output) {
        if let Some(searcher) = &mut self.searcher {
            searcher.set_hash(1, output);
        }
    }

    /// The player, for a search. After `isready` this has nothing left to do.
    pub(super) fn player(
        &mut self,
        network: Arc<Network>,
        settings: &Settings,
        output: &Output,
    ) -> &mut Player {
        let sized = self.sized(network, settings, output);
        sized.used = true;
        &mut sized.player
    }

    fn sized(
        &mut self,
        network: Arc<Network>,
        settings: &Settings,
        output: &Output,
    ) -> &mut SizedSearcher {
        let sized = self.searcher.get_or_insert_with(|| SizedSearcher::new(network.clone()));
        sized.set_network(network);
        sized.set_threads(settings.threads, output);
        sized.set_hash(settings.hash_megabytes, output);
        sized.player.set_level(settings.level);
        sized.player.set_style(settings.style);
        sized
    }
}

impl SizedSearcher {
    fn new(network: Arc<Network>) -> Self {
        let player = Player::new(&network, super::fresh_seed());
        Self { player, network, threads: 1, megabytes: 1, used: false }
    }

    fn clear(&mut self) {
        if std::mem::take(&mut self.used) {
            self.player.clear();
        }
    }

    fn set_network(&mut self, network: Arc<Network>) {
        if !Arc::ptr_eq(&self.network, &network) {
            self.player.set_network(&network);
            self.network = network;
        }
    }

    fn set_threads(&mut self, threads: usize, output: &Output) {
        if std::mem::replace(&mut self.threads, threads) != threads
            && let Err(error) = self.resize(Searcher::set_threads, threads, THREAD_MEGABYTES)
        {
            output.say(format_args!("Threads {threads}: {error}; using one thread"));
        }
    }

    fn set_hash(&mut self, megabytes: usize, output: &Output) {
        if std::mem::replace(&mut self.megabytes, megabytes) != megabytes
            && let Err(error) = self.resize(Searcher::set_hash, megabytes, 1)
        {
            let granted = smaller_sizes(megabytes)
                .find(|&size| self.resize(Searcher::set_hash, size, 1).is_ok());
            let granted = granted.unwrap_or(1);
            output.say(format_args!("USI_Hash {megabytes}: {error}; using {granted} MB"));
        }
    }

    /// Uses `set` to take `count` units of `megabytes` each. If that fails, one is left.
    fn resize(
        &mut self,
        set: fn(&mut Searcher, usize) -> Result<(), ResourceError>,
        count: usize,
        megabytes: usize,
    ) -> Result<(), String> {
        let mut set = |count| set(self.player.searcher(), count).map_err(|error| error.to_string());
        // What is held now is given back first, so that it counts as free.
        set(1)?;
        room::check(count * megabytes)?;
        set(count)
    }
}

/// The sizes to fall back on. The largest that fits would leave no memory for anything else.
pub(super) fn smaller_sizes(megabytes: usize) -> impl Iterator<Item = usize> {
    [DEFAULT_HASH_MEGABYTES, 16].into_iter().filter(move |&size| size < megabytes)
}
