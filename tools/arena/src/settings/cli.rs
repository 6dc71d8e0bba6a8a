//! The command line.

use std::{mem, path::PathBuf};

use anyhow::{Result, ensure};

use super::{engine::EngineSettings, engine_flags::EngineFlags, general::RunSettings};
use crate::{plan::RunPlan, tune::ParameterFlags};

const EXAMPLES: &str = "\
Examples:
  arena match ./new ./old --games 200 --byoyomi 100 --out new-old
  arena match ./new ./old --time 8000 --increment 80 --sprt 0,5 -j 4 --out test
  arena match ./usi ./usi --movetime 50 --option 1:Threads=2 --name 1:two --out threads
  arena tournament ./a ./b 'wine c.exe' random --nodes 20000 --games 50 --out league";

const TUNING_EXAMPLES: &str = "\
Examples, with a tuning build of Narigoma (cargo build --release --features tune):
  arena tune ./usi-tune --tune 'razor_*,tempo' --nodes 20000 --games 20000 -j 4 --out tuned
  arena match ./usi-tune ./usi-tune --option-file 1:tuned/tuned-options.txt --nodes 20000 --out check";

/// Plays matches and tournaments between USI shogi engines, and tunes their options.
#[derive(clap::Parser)]
#[command(name = "arena", version, propagate_version = true, after_help = EXAMPLES)]
pub(crate) enum Cli {
    /// Play two engines against each other
    #[command(after_help = EXAMPLES)]
    Match(Arguments),
    /// Play a round robin, or a gauntlet
    #[command(after_help = EXAMPLES)]
    Tournament(Arguments),
    /// Tune an engine's spin options by games against itself (SPSA)
    #[command(after_help = TUNING_EXAMPLES, mut_args = for_tuning)]
    Tune {
        #[command(flatten)]
        arguments: Arguments,
        #[command(flatten)]
        flags: ParameterFlags,
    },
}

/// What the command line asks for.
pub(crate) enum Work {
    Tournament(RunPlan),
    Tuning(RunPlan, ParameterFlags),
}

/// The help of a flag that tuning shares with matches.
fn for_tuning(flag: clap::Arg) -> clap::Arg {
    match flag.get_id().as_str() {
        "sprt" | "gauntlet" | "fixed_colors" | "name" => flag.hide(true),
        "engines" => flag.help("A program, or a quoted command such as 'wine usi.exe'"),
        "games" => flag.help("An even number of games [default: 20000]"),
        "out" => flag.help("The folder for the results. A run that it already holds is continued"),
        "seed" => flag.help("Decides the openings, their order, and the pushes [default: 1]"),
        "option" => flag.help("A USI option. For one that is tuned, it is where to start"),
        _ => flag,
    }
}

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A program, a quoted command such as 'wine usi.exe', or `random` for the built-in mover
    #[arg(value_name = "ENGINE")]
    engines: Vec<String>,
    /// A TOML file of settings and engines. Flags override it
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Print the JSON summary in place of the tables
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    settings: RunSettings,
    #[command(flatten)]
    engine_flags: EngineFlags,
}

impl Cli {
    pub(crate) fn wants_json(&self) -> bool {
        let (Self::Match(arguments) | Self::Tournament(arguments) | Self::Tune { arguments, .. }) =
            self;
        arguments.json
    }

    pub(crate) fn into_work(self) -> Result<Work> {
        let is_match = matches!(self, Self::Match(_));
        match self {
            Self::Match(arguments) | Self::Tournament(arguments) => {
                let (settings, engines) = arguments.merge()?;
                let count = engines.len();
                ensure!(!is_match || count == 2, "a match needs two engines, not {count}");
                settings.into_plan(engines).map(Work::Tournament)
            }
            Self::Tune { arguments, flags } => {
                let (settings, mut engines) = arguments.merge()?;
                ensure!(engines.len() == 1, "tuning needs one engine, not {}", engines.len());
                Ok(Work::Tuning(settings.into_tuning_plan(engines.remove(0))?, flags))
            }
        }
    }
}

impl Arguments {
    /// The flags over the file.
    fn merge(self) -> Result<(RunSettings, Vec<EngineSettings>)> {
        let file = self.config.as_deref().map(RunSettings::load).transpose()?;
        let mut settings = self.settings.or(file.unwrap_or_default());
        let named = self.engines.into_iter().map(EngineSettings::for_command);
        let listed = named.chain(mem::take(&mut settings.engine));
        let mut engines: Vec<_> = listed.map(|engine| engine.or(&settings.each)).collect();
        self.engine_flags.apply(&mut engines)?;
        Ok((settings, engines))
    }
}
