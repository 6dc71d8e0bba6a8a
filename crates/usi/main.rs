//! The engine's program: arguments in, exit code out.

mod check_network;

use std::{
    io::{self, Write},
    num::NonZeroU8,
    path::PathBuf,
    process::ExitCode,
};

use anyhow::{Result, anyhow};
use clap::{Parser, Subcommand};
use shogi_core::{Game, Position, cpu::CpuLevel};
use shogi_eval::Network;
use shogi_usi::{bench, perft};

/// Narigoma, a shogi engine. With no command it speaks USI on standard input and output.
#[derive(Parser)]
#[command(name = "Narigoma", bin_name = "usi", version)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Count the legal move sequences of a given length.
    Perft {
        /// The length of the sequences.
        depth: u8,
        /// The position: an SFEN, or what follows `position` in USI.
        #[arg(long, default_value = "startpos")]
        sfen: String,
        /// The number of threads.
        #[arg(long, default_value_t = 1)]
        threads: usize,
        /// Also print the count below each move.
        #[arg(long)]
        divide: bool,
    },
    /// Search fixed positions, and print the node count and the speed.
    Bench {
        /// The depth of each search.
        #[arg(long, default_value_t = bench::DEFAULT_DEPTH)]
        depth: u32,
        /// The number of threads. Only one gives a repeatable count.
        #[arg(long, default_value_t = bench::Config::default().threads)]
        threads: usize,
        /// The size of the hash table.
        #[arg(long, value_name = "MB", default_value_t = bench::Config::default().hash_megabytes)]
        hash: usize,
        /// A folder with nn.bin, or the file itself, in place of the built-in network.
        #[arg(long, value_name = "DIR")]
        eval_dir: Option<PathBuf>,
    },
    /// Say how a network is read, try it on plain positions, and measure its speed.
    CheckNetwork {
        /// A folder with nn.bin, or the file itself.
        path: PathBuf,
        /// As the engine's FV_SCALE option: 0 finds the scale.
        #[arg(long, default_value_t = 0, value_parser = clap::value_parser!(u8).range(..=128))]
        fv_scale: u8,
    },
}

fn main() -> ExitCode {
    let Err(error) = run(Arguments::parse().command) else {
        return ExitCode::SUCCESS;
    };
    // Whoever closed the output has gone, and needs no explanation.
    if error.downcast_ref().map(io::Error::kind) != Some(io::ErrorKind::BrokenPipe) {
        note(&format!("error: {error}"));
    }
    ExitCode::FAILURE
}

fn run(command: Option<Command>) -> Result<()> {
    let result = match command {
        None => {
            // The engine falls back on this network, so it is loaded while a failure can be told.
            Network::find(None, None)?;
            return Ok(shogi_usi::run(io::stdin(), io::stdout())?);
        }
        Some(Command::Perft { depth, sfen, threads, divide }) => {
            let counts = perft::count(&read_position(&sfen)?, depth, threads)?;
            if divide { format!("{counts:#}") } else { counts.to_string() }
        }
        Some(Command::Bench { depth, threads, hash, eval_dir }) => {
            let network = Network::find(eval_dir.as_deref(), None)?;
            for warning in network.warnings() {
                note(&format!("warning: {warning}"));
            }
            let mut config = bench::Config::default();
            config.limit = bench::Limit::Depth(depth);
            config.threads = threads;
            config.hash_megabytes = hash;
            let total = bench::run(&network, &config, note)?;
            note(&format!("network: {network}; CPU path: {}", CpuLevel::active()));
            total.to_string()
        }
        Some(Command::CheckNetwork { path, fv_scale }) => {
            check_network::report(&path, NonZeroU8::new(fv_scale))?
        }
    };
    Ok(writeln!(io::stdout(), "{result}")?)
}

fn read_position(text: &str) -> Result<Position> {
    let is_bare = !matches!(text.split_whitespace().next(), Some("position" | "startpos" | "sfen"));
    let game = if is_bare { format!("sfen {text}").parse::<Game>() } else { text.parse() };
    Ok(game.map_err(|error| anyhow!("--sfen: {error}"))?.position().clone())
}

/// Unlike `eprintln!`, this does not panic if no one is listening.
fn note(line: &str) {
    writeln!(io::stderr(), "{line}").ok();
}
