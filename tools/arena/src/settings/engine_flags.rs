//! The flags that may be for one engine alone.

use std::{fmt::Display, path::PathBuf, str::FromStr};

use anyhow::{Result, anyhow, ensure};

use super::engine::EngineSettings;
use crate::input;

const MAX_FILE_MEGABYTES: u64 = 4;

#[derive(clap::Args)]
#[command(next_help_heading = "Engines (for all of them; with N: in front, for the Nth alone)")]
pub(super) struct EngineFlags {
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
    option: Vec<Scoped<OptionValue>>,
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
struct OptionValue(String, String);

impl FromStr for OptionValue {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (name, value) = text.split_once('=').ok_or("write it as NAME=VALUE")?;
        Ok(Self(name.trim().to_owned(), value.to_owned()))
    }
}

impl EngineFlags {
    pub(super) fn apply(self, engines: &mut [EngineSettings]) -> Result<()> {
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
        apply("option", options, engines, |engine, OptionValue(name, value)| {
            engine.set_option(name, value.into());
        })
    }
}

fn read_options(file: &Scoped<PathBuf>) -> Result<Vec<Scoped<OptionValue>>> {
    let Scoped { engine, value: path } = file;
    let read = |(number, line): (usize, &str)| {
        let OptionValue(name, value) =
            line.parse().map_err(|error| anyhow!("{}:{number}: {error}", path.display()))?;
        Ok(Scoped { engine: *engine, value: OptionValue(name, value.trim().to_owned()) })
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
