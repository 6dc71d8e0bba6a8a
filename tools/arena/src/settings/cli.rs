//! The command line.

use std::{fmt::Display, mem, path::PathBuf, str::FromStr};

use anyhow::{Result, anyhow, ensure};

use super::{engine::EngineSettings, general::Settings};
use crate::{input, plan::Plan, tune::ParameterFlags};

const MAX_FILE_MEGABYTES: u64 = 4;

const EXAMPLES: &str = "\
Examples:
  arena match ./new ./old --games 200 --byoyomi 100 --out new-old
  arena match ./new ./old --time 8000 --increment 80 --sprt 0,5 -j 4 --out test
  arena match ./usi ./usi --movetime 50 --option 1:Threads=2 --name 1:two --out threads
  arena tournament ./a ./b 'wine c.exe' random --nodes 20000 --games 50 --out league";

const TUNING_EXAMPLES: &str = "\
Examples:
  arena tune ./usi --tune 'razor_*,tempo' --nodes 20000 --games 20000 -j 4 --out tuned
  arena match ./usi ./usi --option-file 1:tuned/tuned-options.txt --nodes 20000 --out check";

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
    Tournament(Plan),
    Tuning(Plan, ParameterFlags),
}

/// The help of a flag that tuning shares with matches.
fn for_tuning(flag: clap::Arg) -> clap::Arg {
    match flag.get_id().as_str() {
        "sprt" | "gauntlet" | "fixed_colors" | "name" => flag.hide(true),
        "engines" => flag.help("A program, or a quoted command such as 'wine usi.exe'"),
        "games" => flag.help("An even number of games [default: 20000]"),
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
    settings: Settings,
    #[command(flatten)]
    engine_flags: EngineFlags,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Engines (for all of them; with N: in front, for the Nth alone)")]
struct EngineFlags {
    /// Main time for the game; alone, it is sudden death
    #[arg(long, value_name = "[N:]MS")]
    time: Vec<Scoped<u32>>,
    /// Time added with every move
    #[arg(long, value_name = "[N:]MS")]
    increment: Vec<Scoped<u32>>,
    /// Time for each move once the main time is spent
    #[arg(long, value_name = "[N:]MS")]
    byoyomi: Vec<Scoped<u32>>,
    /// A fixed time for each move
    #[arg(long, value_name = "[N:]MS")]
    movetime: Vec<Scoped<u32>>,
    /// Nodes for each move
    #[arg(long, value_name = "[N:]NODES")]
    nodes: Vec<Scoped<u64>>,
    /// Depth for each move
    #[arg(long, value_name = "[N:]PLIES")]
    depth: Vec<Scoped<u32>>,
    /// A USI option
    #[arg(long, value_name = "[N:]NAME=VALUE")]
    option: Vec<Scoped<Assignment>>,
    /// A file of USI options, with NAME=VALUE on each line
    #[arg(long, value_name = "[N:]FILE")]
    option_file: Vec<Scoped<PathBuf>>,
    /// Think on the opponent's time
    #[arg(long, value_name = "[N:]true|false", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "true")]
    ponder: Vec<Scoped<bool>>,
    /// The name in records and tables [default: the engine's own]
    #[arg(long, value_name = "[N:]NAME")]
    name: Vec<Scoped<String>>,
    /// An argument for the program
    #[arg(long, value_name = "[N:]TEXT", allow_hyphen_values = true)]
    arg: Vec<Scoped<String>>,
    /// The working folder [default: the program's own; this one if it has arguments]
    #[arg(long, value_name = "[N:]DIR")]
    dir: Vec<Scoped<PathBuf>>,
}

/// A value for one engine, numbered from 1, or for all.
#[derive(Clone)]
struct Scoped<T> {
    engine: Option<usize>,
    value: T,
}

impl<T: FromStr<Err: Display>> FromStr for Scoped<T> {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let numbered = text.split_once(':').and_then(|(n, rest)| Some((n.parse().ok()?, rest)));
        let (engine, value) = numbered.map_or((None, text), |(n, rest)| (Some(n), rest));
        Ok(Self { engine, value: value.parse().map_err(|error: T::Err| error.to_string())? })
    }
}

#[derive(Clone)]
struct Assignment(String, String);

impl FromStr for Assignment {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (name, value) = text.split_once('=').ok_or("write it as NAME=VALUE")?;
        Ok(Self(name.trim().to_owned(), value.to_owned()))
    }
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
    fn merge(self) -> Result<(Settings, Vec<EngineSettings>)> {
        let file = self.config.as_deref().map(Settings::load).transpose()?;
        let mut settings = self.settings.or(file.unwrap_or_default());
        let named = self.engines.into_iter().map(EngineSettings::for_command);
        let listed = named.chain(mem::take(&mut settings.engine));
        let mut engines: Vec<_> = listed.map(|engine| engine.or(&settings.each)).collect();
        self.engine_flags.apply(&mut engines)?;
        Ok((settings, engines))
    }
}

impl EngineFlags {
    fn apply(self, engines: &mut [EngineSettings]) -> Result<()> {
        apply("time", self.time, engines, |engine, ms| engine.time = Some(ms))?;
        apply("increment", self.increment, engines, |engine, ms| engine.increment = Some(ms))?;
        apply("byoyomi", self.byoyomi, engines, |engine, ms| engine.byoyomi = Some(ms))?;
        apply("movetime", self.movetime, engines, |engine, ms| engine.movetime = Some(ms))?;
        apply("nodes", self.nodes, engines, |engine, nodes| engine.nodes = Some(nodes))?;
        apply("depth", self.depth, engines, |engine, depth| engine.depth = Some(depth))?;
        apply("ponder", self.ponder, engines, |engine, on| engine.ponder = Some(on))?;
        apply("name", self.name, engines, |engine, name| engine.name = Some(name))?;
        apply("dir", self.dir, engines, |engine, dir| engine.dir = Some(dir))?;
        apply("arg", self.arg, engines, |engine, arg| engine.args.push(arg))?;
        let mut options = Vec::new();
        for file in &self.option_file {
            options.extend(read_options(file)?);
        }
        options.extend(self.option);
        apply("option", options, engines, |engine, Assignment(name, value)| {
            engine.set_option(name, value.into());
        })
    }
}

fn read_options(file: &Scoped<PathBuf>) -> Result<Vec<Scoped<Assignment>>> {
    let Scoped { engine, value: path } = file;
    let read = |(number, line): (usize, &str)| {
        let value =
            line.parse().map_err(|error| anyhow!("{}:{number}: {error}", path.display()))?;
        Ok(Scoped { engine: *engine, value })
    };
    input::entries(&input::read_text(path, MAX_FILE_MEGABYTES)?).map(read).collect()
}

/// Values for one engine go last, so that they win wherever they stand on the command line.
fn apply<T: Clone>(
    flag: &str,
    mut values: Vec<Scoped<T>>,
    engines: &mut [EngineSettings],
    set: impl Fn(&mut EngineSettings, T),
) -> Result<()> {
    values.sort_by_key(|scoped| scoped.engine.is_some());
    let count = engines.len();
    for Scoped { engine, value } in values {
        let chosen = match engine {
            None => 0..count,
            Some(n) => {
                ensure!((1..=count).contains(&n), "--{flag} {n}: the engines are 1 to {count}");
                n - 1..n
            }
        };
        engines[chosen].iter_mut().for_each(|engine| set(engine, value.clone()));
    }
    Ok(())
}
