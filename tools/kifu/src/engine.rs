//! The settings of the search that `analyse` and `play` share.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::value_parser;
use shogi_eval::Network;
use shogi_search::{Player, Searcher};

use crate::{language::t, terminal};

#[derive(clap::Args, Clone)]
#[group(id = "engine")]
#[command(next_help_heading = "Engine")]
pub(crate) struct Arguments {
    /// The number of threads [default: 1, or for a folder all cores].
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// The size of the hash table.
    #[arg(long, value_name = "MB", default_value_t = 64, value_parser = value_parser!(u32).range(1..))]
    pub(crate) hash: u32,
    /// A folder with nn.bin, or the file itself, in place of the built-in network.
    #[arg(long, value_name = "DIR")]
    eval_dir: Option<PathBuf>,
}

impl Arguments {
    pub(crate) fn threads(&self) -> Option<usize> {
        self.threads.map(usize::from)
    }

    pub(crate) fn network(&self) -> Result<Network> {
        let network = Network::find(self.eval_dir.as_deref(), None)?;
        if self.eval_dir.is_some() {
            network
                .warnings()
                .iter()
                .for_each(|warning| terminal::warn(&t!("network-doubt", detail = warning)));
        }
        Ok(network)
    }

    pub(crate) fn searcher(&self, network: &Network, threads: usize) -> Result<Searcher> {
        let mut searcher = Searcher::new(network);
        self.equip(&mut searcher, threads)?;
        Ok(searcher)
    }

    pub(crate) fn player(&self, seed: u64) -> Result<Player> {
        let mut player = Player::new(&self.network()?, seed);
        self.equip(player.searcher(), self.threads().unwrap_or(1))?;
        Ok(player)
    }

    fn equip(&self, searcher: &mut Searcher, threads: usize) -> Result<()> {
        searcher.set_threads(threads).context("--threads")?;
        searcher.set_hash(self.hash as usize).context("--hash")
    }
}
