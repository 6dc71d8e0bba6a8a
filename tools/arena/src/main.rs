//! Plays matches and tournaments between USI shogi engines. `docs/arena.md` is the manual.
//!
//! [`settings`] turns flags and files into a [`plan::RunPlan`]. A [`tournament`] hands the games of
//! its [`schedule`] to a [`pool`] of workers, which [`play`] them, and keeps the [`results`].
//! [`tune`] does the same with one engine, whose options it changes from game to game.

mod console;
mod fingerprint;
mod input;
mod openings;
mod plan;
mod play;
mod pool;
mod results;
mod schedule;
mod seeded;
mod settings;
mod tournament;
mod tune;

use std::{
    io::{self, Write},
    process::ExitCode,
    sync::{Arc, atomic::AtomicBool},
};

use anyhow::{Context, Result, ensure};
use clap::Parser;
use signal_hook::consts::{SIGINT, SIGTERM};

use settings::{Cli, Work};

fn main() -> ExitCode {
    match try_main(Cli::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            console::say(&format!("arena: {error:#}"));
            ExitCode::FAILURE
        }
    }
}

fn try_main(cli: Cli) -> Result<()> {
    let wants_json = cli.wants_json();
    let work = cli.into_work()?;
    let stop = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, Arc::clone(&stop))?;
    }

    let (json, tables, is_finished) = match work {
        Work::Tournament(plan) => {
            let summary = tournament::run(plan, &stop)?;
            (summary.to_json(), summary.to_string(), summary.finished)
        }
        Work::Tuning(plan, flags) => {
            let summary = tune::run(plan, &flags, &stop)?;
            (summary.to_json(), summary.to_string(), summary.finished)
        }
    };
    let text = if wants_json { json } else { tables };
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {}
        written => written.context("cannot write the results")?,
    }
    ensure!(is_finished, "interrupted; the same command continues the run");
    Ok(())
}
