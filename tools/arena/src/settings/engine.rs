//! The settings of one engine.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use toml::Value;

use super::command;
use crate::{
    fingerprint,
    plan::{EngineSpec, TimeControl},
};

/// The command that names the built-in random mover.
const RANDOM: &str = "random";

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct EngineSettings {
    command: Option<String>,
    /// Where a relative command starts from.
    #[serde(skip)]
    base: PathBuf,
    pub(super) args: Vec<String>,
    pub(super) dir: Option<PathBuf>,
    pub(super) name: Option<String>,
    options: BTreeMap<String, Value>,
    pub(super) time: Option<u32>,
    pub(super) increment: Option<u32>,
    pub(super) byoyomi: Option<u32>,
    pub(super) movetime: Option<u32>,
    pub(super) nodes: Option<u64>,
    pub(super) depth: Option<u32>,
    pub(super) ponder: Option<bool>,
}

impl EngineSettings {
    pub(super) fn for_command(command: String) -> Self {
        Self { command: Some(command), ..Self::default() }
    }

    pub(super) fn start_paths_from(&mut self, folder: &Path) {
        self.base = folder.to_owned();
        self.dir = self.dir.as_ref().map(|dir| folder.join(dir));
    }

    /// Engines match option names in any case, so another spelling is replaced too.
    pub(super) fn set_option(&mut self, name: String, value: Value) {
        self.options.retain(|known, _| !known.eq_ignore_ascii_case(&name));
        self.options.insert(name, value);
    }

    /// These settings, with whatever they leave open taken from `each`.
    pub(super) fn or(self, each: &Self) -> Self {
        let mut merged = Self {
            command: self.command.or(each.command.clone()),
            base: self.base,
            args: [each.args.clone(), self.args].concat(),
            dir: self.dir.or(each.dir.clone()),
            name: self.name.or(each.name.clone()),
            options: each.options.clone(),
            time: self.time.or(each.time),
            increment: self.increment.or(each.increment),
            byoyomi: self.byoyomi.or(each.byoyomi),
            movetime: self.movetime.or(each.movetime),
            nodes: self.nodes.or(each.nodes),
            depth: self.depth.or(each.depth),
            ponder: self.ponder.or(each.ponder),
        };
        self.options.into_iter().for_each(|(name, value)| merged.set_option(name, value));
        merged
    }

    pub(super) fn into_engine(self) -> Result<EngineSpec> {
        let name = self.name.clone().unwrap_or_default();
        ensure!(!name.contains(char::is_control), "the name {name:?} has a control character");
        let text = self.command.as_deref().context("there is no `command`")?;
        if text == RANDOM {
            let name = if name.is_empty() { RANDOM.to_owned() } else { name };
            let (options, network, limits) = Default::default();
            return Ok(EngineSpec { name, program: None, options, network, limits, ponder: false });
        }
        let limits = self.limits()?;
        let ponder = self.ponder.unwrap_or(false);
        let program = command::resolve(text, self.args, self.dir, &self.base)?;
        let options = self.options.into_iter().map(option_text).collect::<Result<_>>()?;
        let network = fingerprint::of_network(&program.dir, &options);
        Ok(EngineSpec { name, program: Some(program), options, network, limits, ponder })
    }

    fn limits(&self) -> Result<TimeControl> {
        let limits = TimeControl {
            time: self.time.unwrap_or(0),
            increment: self.increment.unwrap_or(0),
            byoyomi: self.byoyomi.unwrap_or(0),
            movetime: self.movetime.unwrap_or(0),
            nodes: self.nodes.unwrap_or(0),
            depth: self.depth.unwrap_or(0),
        };
        ensure!(
            limits != TimeControl::default(),
            "give a limit: --byoyomi, --time, --increment, --movetime, --nodes or --depth"
        );
        ensure!(
            limits.byoyomi == 0 || limits.increment == 0,
            "--byoyomi and --increment cannot be combined; a value of 0 turns one off"
        );
        ensure!(
            limits.movetime == 0 || !limits.has_clock(),
            "--movetime cannot be combined with a clock; a value of 0 turns a limit off"
        );
        Ok(limits)
    }
}

fn option_text((name, value): (String, Value)) -> Result<(String, String)> {
    ensure!(!name.is_empty(), "an option has no name");
    let text = match value {
        Value::String(text) => text,
        Value::Integer(number) => number.to_string(),
        Value::Float(number) => number.to_string(),
        Value::Boolean(flag) => flag.to_string(),
        _ => bail!("the option {name:?} must be a text, a number, true or false"),
    };
    Ok((name, text))
}
