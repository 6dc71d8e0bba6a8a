//! The settings of the search that `analyse` and `play` share.

use std::path::PathBuf;

use anyhow::Result;
use clap::value_parser;
use shogi_eval::Network;
use shogi_search::{Player, Searcher};

#[derive(clap::Args)]
#[group(id = "engine")]
#[command(next_help_heading = "Engine")]
pub(crate) struct Arguments {
    /// The number of threads.
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=1024))]
    threads: u16,
    /// The size of the hash table.
    #[arg(long, value_name = "MB", default_value_t = 64, value_parser = value_parser!(u32).range(1..))]
    hash: u32,
    /// A folder with nn.bin, or the file itself, in place of the built-in network.
    #[arg(long, value_name = "DIR")]
    eval_dir: Option<PathBuf>,
}

impl Arguments {
    pub(crate) fn searcher(&self) -> Result<Searcher> {
        let mut searcher = Searcher::new(&self.network()?);
        self.equip(&mut searcher)?;
        Ok(searcher)
    }

    pub(crate) fn player(&self, seed: u64) -> Result<Player> {
        let mut player = Player::new(&self.network()?, seed);
        self.equip(player.searcher())?;
        Ok(player)
    }

    fn network(&self) -> Result<Network> {
        Ok(Network::find(self.eval_dir.as_deref(), None)?)
    }

    fn equip(&self, searcher: &mut Searcher) -> Result<()> {
        searcher.set_threads(self.threads.into())?;
        Ok(searcher.set_hash(self.hash as usize)?)
    }
}
