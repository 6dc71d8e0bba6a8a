//! Which options are tuned, from where, and in what steps.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::Serialize;
use shogi_client::Spin;

use crate::{input, plan::EngineSpec};

const DEFAULT_STEP_PERCENT: f64 = 5.0;
const DEFAULT_RATE: f64 = 0.002;
/// With less, both sides would often be sent the same whole number.
const MIN_STEP: f64 = 0.5;
const MAX_FILE_MEGABYTES: u64 = 4;
/// A step in one of these may be more than the machine has, so no `*` stands for them.
const RESOURCES: [&str; 3] = ["threads", "usi_hash", "hash"];
/// Narigoma and YaneuraOu ignore a `setoption` for what this file sets.
const OVERRIDING_FILE: &str = "engine_options.txt";

#[derive(clap::Args)]
#[command(next_help_heading = "Tuning")]
pub(crate) struct ParameterFlags {
    /// The spin options to tune. `razor_*` is every one that starts so
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    #[arg(required_unless_present = "parameters")]
    tune: Vec<String>,
    /// OpenBench's SPSA input: `NAME, int, START, MIN, MAX, STEP, RATE` on each line. All are tuned,
    /// unless --tune picks some; the others then keep their START
    #[arg(long, value_name = "FILE")]
    parameters: Option<PathBuf>,
    /// How far each side's value is from the current one, as a share of its range [default: 5]
    #[arg(long, value_name = "PERCENT")]
    step: Option<f64>,
    /// The share of a step by which a won game moves a value [default: 0.002]
    #[arg(long, value_name = "SHARE")]
    rate: Option<f64>,
}

/// The options that a run sets.
pub(super) struct Selection {
    pub(super) tuned: Vec<Parameter>,
    /// The lines of a parameters file that `--tune` leaves out. They stay at their start.
    pub(super) held: Vec<Parameter>,
}

/// One option, and how to tune it.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Parameter {
    pub(super) name: String,
    pub(super) start: f64,
    pub(super) min: i64,
    pub(super) max: i64,
    /// How far each side's value is from the current one, at the end of the run.
    pub(super) step: f64,
    /// The share of a step by which a won game moves the value, at the end of the run.
    pub(super) rate: f64,
}

impl ParameterFlags {
    /// The parameters of `engine`, which declares `spins`. A value among its options is a start.
    pub(super) fn resolve(&self, engine: &EngineSpec, spins: &[Spin]) -> Result<Selection> {
        let is_share = |figure: Option<f64>, most| figure.is_none_or(|it| 0.0 < it && it <= most);
        ensure!(is_share(self.step, 50.0), "--step must be above 0 and at most 50");
        ensure!(is_share(self.rate, 1.0), "--rate must be above 0 and at most 1");

        let mut selection = self.select(spins)?;
        for parameter in selection.tuned.iter_mut().chain(&mut selection.held) {
            let name = parameter.name.clone();
            let start =
                engine.options.iter().find(|(option, _)| option.eq_ignore_ascii_case(&name));
            self.adjust(parameter, start.map(|(_, value)| value.as_str())).context(name)?;
        }
        if let Some(program) = &engine.program {
            refuse_overridden(&program.dir.join(OVERRIDING_FILE), &selection.tuned)?;
        }
        Ok(selection)
    }

    fn select(&self, spins: &[Spin]) -> Result<Selection> {
        let (parameters, source) = match &self.parameters {
            Some(path) => (read(path, spins)?, path.display().to_string()),
            None => {
                let takes_all = self.tune.iter().any(|pattern| pattern.trim() == "*");
                ensure!(!takes_all, "--tune: `*` alone would take the engine's settings too");
                (spins.iter().map(Parameter::from).collect(), "the engine".to_owned())
            }
        };
        for pattern in &self.tune {
            let is_found = parameters.iter().any(|parameter| matches(pattern, &parameter.name));
            ensure!(is_found, "--tune: {source} has no spin option {pattern:?}");
        }
        let is_picked = |parameter: &Parameter| {
            self.tune.is_empty() || self.tune.iter().any(|one| matches(one, &parameter.name))
        };
        let (tuned, others): (Vec<_>, _) = parameters.into_iter().partition(is_picked);
        ensure!(!tuned.is_empty(), "{source} holds no parameter");
        Ok(Selection { tuned, held: if self.parameters.is_some() { others } else { Vec::new() } })
    }

    fn adjust(&self, parameter: &mut Parameter, start: Option<&str>) -> Result<()> {
        if let Some(start) = start {
            parameter.start = number(start)?;
        }
        let step = self.step.map_or(parameter.step, |percent| parameter.percent_of_range(percent));
        parameter.step = step.max(MIN_STEP);
        parameter.rate = self.rate.unwrap_or(parameter.rate);
        let &mut Parameter { start, min, max, step, .. } = parameter;
        ensure!(min < max, "there is nothing to tune from {min} to {max}");
        ensure!(step <= max as f64 - min as f64, "the step, {step}, is over the whole range");
        ensure!(parameter.clamp(start) == start, "the start, {start}, is not from {min} to {max}");
        Ok(())
    }
}

/// In any case, as engines match names. A `*` at the end stands for any text.
fn matches(pattern: &str, name: &str) -> bool {
    let (pattern, name) = (pattern.trim().to_ascii_lowercase(), name.to_ascii_lowercase());
    match pattern.strip_suffix('*') {
        Some(start) => name.starts_with(start) && !RESOURCES.contains(&&*name),
        None => name == pattern,
    }
}

/// Both sides would play with the file's value, and the result would be nothing but luck.
fn refuse_overridden(path: &Path, parameters: &[Parameter]) -> Result<()> {
    /// What may come before the name, in a line that was copied from USI.
    const FILLERS: [&str; 4] = ["option", "setoption", "name", ""];
    if !path.is_file() {
        return Ok(());
    }
    for (number, line) in input::entries(&input::read_text(path, MAX_FILE_MEGABYTES)?) {
        let set = line.split(['=', ' ', '\t']).find(|word| !FILLERS.contains(word));
        let is_set = |name: &str| set.is_some_and(|set| set.eq_ignore_ascii_case(name));
        if let Some(Parameter { name, .. }) = parameters.iter().find(|one| is_set(&one.name)) {
            bail!("{}:{number}: this fixes {name}, so it cannot be tuned", path.display());
        }
    }
    Ok(())
}

fn read(path: &Path, spins: &[Spin]) -> Result<Vec<Parameter>> {
    let mut parameters: Vec<Parameter> = Vec::new();
    for (number, line) in input::entries(&input::read_text(path, MAX_FILE_MEGABYTES)?) {
        let place = || format!("{}:{number}", path.display());
        let parameter = Parameter::parse(line, spins).with_context(place)?;
        let is_new = parameters.iter().all(|known| known.name != parameter.name);
        ensure!(is_new, "{}: {} is there twice", place(), parameter.name);
        parameters.push(parameter);
    }
    Ok(parameters)
}

fn number(text: &str) -> Result<f64> {
    let number = text.trim().parse().ok().filter(|number: &f64| number.is_finite());
    number.with_context(|| format!("{text:?} is not a number"))
}

impl From<&Spin> for Parameter {
    fn from(spin: &Spin) -> Self {
        let Spin { default, min, max, .. } = *spin;
        let (name, start) = (spin.name.clone(), default as f64);
        let parameter = Self { name, start, min, max, step: 0.0, rate: DEFAULT_RATE };
        Self { step: parameter.percent_of_range(DEFAULT_STEP_PERCENT), ..parameter }
    }
}

impl Parameter {
    fn parse(line: &str, spins: &[Spin]) -> Result<Self> {
        // From the right, as a name may hold a comma.
        let fields: Vec<&str> = line.rsplitn(7, ',').map(str::trim).collect();
        let [rate, step, max, min, start, kind, name] = fields[..] else {
            bail!("write it as NAME, int, START, MIN, MAX, STEP, RATE");
        };
        ensure!(kind == "int", "a spin option is an `int`, not {kind:?}");
        let spin = spins.iter().find(|spin| spin.name.eq_ignore_ascii_case(name));
        let spin = spin.with_context(|| format!("the engine has no spin option {name:?}"))?;
        // Lists for OpenBench often have whole numbers written as `20.0`.
        let (min, max) = (number(min)?.ceil() as i64, number(max)?.floor() as i64);
        let Spin { min: least, max: most, .. } = *spin;
        ensure!(least <= min && max <= most, "the engine takes {name} only from {least} to {most}");
        let (name, start, step, rate) =
            (spin.name.clone(), number(start)?, number(step)?, number(rate)?);
        ensure!(0.0 < step, "STEP must be above 0");
        ensure!(0.0 < rate && rate <= 1.0, "RATE must be above 0 and at most 1");
        Ok(Self { name, start, min, max, step, rate })
    }

    /// Its line of a file, if it were to start from `start`.
    pub(super) fn line(&self, start: f64) -> String {
        let Self { name, min, max, step, rate, .. } = self;
        format!("{name}, int, {start:.3}, {min}, {max}, {step}, {rate}\n")
    }

    /// The value that an engine can be given for `value`.
    pub(super) fn round(&self, value: f64) -> i64 {
        (value.round() as i64).clamp(self.min, self.max)
    }

    pub(super) fn clamp(&self, value: f64) -> f64 {
        value.clamp(self.min as f64, self.max as f64)
    }

    fn percent_of_range(&self, percent: f64) -> f64 {
        (self.max as f64 - self.min as f64) * percent / 100.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn threads_and_memory_are_tuned_only_by_name() {
        assert!(matches("T*", "tempo") && matches("threads", "Threads"));
        assert!(!matches("t*", "Threads") && !matches("u*", "USI_Hash"));
    }
}
