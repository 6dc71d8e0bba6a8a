//! Plays Narigoma against itself and trains its network on the games. See `docs/training.md`.

mod arguments;
mod bootstrap;
mod calibrate;
mod console;
mod contestant;
mod cycle;
mod data;
mod duel;
mod files;
mod fit;
mod generate;
mod measure;
mod model;
mod schedule;
mod self_play;

use std::{path::PathBuf, process::ExitCode};

use anyhow::{Context, Result};
use clap::{Parser, value_parser};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use generate::Generation;

/// Plays Narigoma against itself and trains its network on the games.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// How many threads to use [default: one for each core].
    #[arg(long, global = true, value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Play games against itself and store them.
    Generate {
        /// A new file for the games. It stays readable if the run is killed.
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
        /// Stop after about this many positions, such as 500k or 20M.
        #[arg(long, default_value = "1M", value_parser = arguments::count)]
        positions: u64,
        /// The network that plays.
        #[arg(long, value_name = "FILE", default_value = files::BUILTIN)]
        net: PathBuf,
        #[command(flatten)]
        search: arguments::Search,
        /// On one thread, the same seed gives the same games [default: a random one].
        #[arg(long)]
        seed: Option<u64>,
    },
    /// Train a network on stored games or positions.
    Fit(fit::Fit),
    /// Generate, fit and test in rounds, for a given time.
    Loop(cycle::Cycle),
    /// Compare a network's scores with the results of its games, and fit their scale.
    Calibrate(calibrate::Calibrate),
    /// Play one network against another with the same nodes to spend.
    Match {
        /// The network whose result is given: a file, or `builtin`.
        net: PathBuf,
        /// Its opponent.
        opponent: PathBuf,
        /// How many openings to play, each from both sides.
        #[arg(long, default_value_t = 50, value_parser = value_parser!(u32).range(1..=100_000))]
        pairs: u32,
        /// Deepen each search until it has used this many nodes.
        #[arg(long, default_value = "5k", value_parser = arguments::count)]
        nodes: u64,
        /// Chooses the openings.
        #[arg(long, default_value_t = 1)]
        seed: u64,
    },
}

fn main() -> ExitCode {
    match run(Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            console::note(format!("train: {error:#}"));
            ExitCode::FAILURE
        }
    }
}

fn run(Arguments { command, threads }: Arguments) -> Result<()> {
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(threads.map_or(0, usize::from))
        .stack_size(shogi_search::STACK_SIZE)
        .build()
        .context("cannot start the threads")?;
    pool.install(|| match command {
        Command::Generate { out, positions, net, search, seed } => {
            let network = &files::load_teacher(&net)?;
            let seed = seed.unwrap_or_else(|| Xoshiro256PlusPlus::from_os_rng().random());
            let size = search.size();
            let positions =
                Generation { network, size, positions, deadline: None, seed }.run(&out)?;
            console::result(format!("{positions} positions"));
            Ok(())
        }
        Command::Fit(fit) => fit.run(),
        Command::Calibrate(calibrate) => calibrate.run(),
        Command::Loop(cycle) => cycle.run(),
        Command::Match { net, opponent, pairs, nodes, seed } => {
            let networks = [&files::load_network(&net)?, &files::load_network(&opponent)?];
            console::result(duel::describe(&duel::play(networks, pairs, nodes, seed)));
            Ok(())
        }
    })
}
