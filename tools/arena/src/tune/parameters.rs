//! Which options are tuned, from where, and in what steps.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use serde::Serialize;
use shogi_client::Spin;

use crate::input;

const DEFAULT_STEP_PERCENT: f64 = 5.0;
const DEFAULT_RATE: f64 = 0.002;
/// With less, both sides would often be sent the same whole number.
const MIN_STEP: f64 = 0.5;
const MAX_FILE_MEGABYTES: u64 = 4;

#[derive(clap::Args)]
#[command(next_help_heading = "Tuning")]
pub(crate) struct ParameterFlags {
    /// The spin options to tune. `razor_*` is every one that starts so
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    #[arg(required_unless_present = "parameters")]
    tune: Vec<String>,
    /// OpenBench's SPSA input: `NAME, int, START, MIN, MAX, STEP, RATE` on each line. All are tuned,
    /// unless --tune picks some
    #[arg(long, value_name = "FILE")]
    parameters: Option<PathBuf>,
    /// How far each side's value is from the current one, as a share of its range [default: 5]
    #[arg(long, value_name = "PERCENT")]
    step: Option<f64>,
    /// The share of a step by which a won game moves a value [default: 0.002]
    #[arg(long, value_name = "SHARE")]
    rate: Option<f64>,
}

/// One option that is tuned.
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
    /// The parameters of an engine that declares `spins`. A value among its `options` is a start.
    pub(super) fn resolve(
        &self,
        spins: &[Spin],
        options: &BTreeMap<String, String>,
    ) -> Result<Vec<Parameter>> {
        let is_share = |figure: Option<f64>, most| figure.is_none_or(|it| 0.0 < it && it <= most);
        ensure!(is_share(self.step, 50.0), "--step must be above 0 and at most 50");
        ensure!(is_share(self.rate, 1.0), "--rate must be above 0 and at most 1");

        let mut parameters = self.chosen(spins)?;
        for parameter in &mut parameters {
            let name = parameter.name.clone();
            let start = options.iter().find(|(option, _)| option.eq_ignore_ascii_case(&name));
            self.adjust(parameter, start.map(|(_, value)| value.as_str())).context(name)?;
        }
        Ok(parameters)
    }

    fn chosen(&self, spins: &[Spin]) -> Result<Vec<Parameter>> {
        let (mut parameters, source) = match &self.parameters {
            Some(path) => (read(path, spins)?, path.display().to_string()),
            None => (spins.iter().map(Parameter::from).collect(), "the engine".to_owned()),
        };
        for pattern in &self.tune {
            ensure!(pattern.trim() != "*", "--tune: `*` alone would take threads and memory too");
            let is_found = parameters.iter().any(|parameter| matches(pattern, &parameter.name));
            ensure!(is_found, "--tune: {source} has no spin option {pattern:?}");
        }
        if !self.tune.is_empty() {
            parameters.retain(|one| self.tune.iter().any(|pattern| matches(pattern, &one.name)));
        }
        ensure!(!parameters.is_empty(), "{source} holds no parameter");
        Ok(parameters)
    }

    fn adjust(&self, parameter: &mut Parameter, start: Option<&str>) -> Result<()> {
        if let Some(start) = start {
            parameter.start = number(start)?;
        }
        let step = self.step.map_or(parameter.step, |percent| parameter.percent_of_range(percent));
        parameter.step = step.max(MIN_STEP);
        parameter.rate = self.rate.unwrap_or(parameter.rate);
        let &mut Parameter { start, min, max, .. } = parameter;
        ensure!(min < max, "there is nothing to tune from {min} to {max}");
        ensure!(parameter.clamp(start) == start, "the start, {start}, is not from {min} to {max}");
        Ok(())
    }
}

/// In any case, as engines match names. A `*` at the end stands for any text.
fn matches(pattern: &str, name: &str) -> bool {
    let (pattern, name) = (pattern.trim().to_ascii_lowercase(), name.to_ascii_lowercase());
    pattern.strip_suffix('*').map_or(name == pattern, |start| name.starts_with(start))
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
        let fields: Vec<&str> = line.split(',').map(str::trim).collect();
        let [name, kind, start, min, max, step, rate] = fields[..] else {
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
        ensure!(
            0.0 < step && step <= most as f64 - least as f64,
            "STEP must be above 0 and within the range"
        );
        ensure!(0.0 < rate && rate <= 1.0, "RATE must be above 0 and at most 1");
        Ok(Self { name, start, min, max, step, rate })
    }

    /// Its line of a file, if it were to start from `start`.
    pub(super) fn line(&self, start: f64) -> String {
        let Self { name, min, max, step, rate, .. } = self;
        format!("{name}, int, {start:.3}, {min}, {max}, {step}, {rate}\n")
    }

    pub(super) fn clamp(&self, value: f64) -> f64 {
        value.clamp(self.min as f64, self.max as f64)
    }

    fn percent_of_range(&self, percent: f64) -> f64 {
        (self.max as f64 - self.min as f64) * percent / 100.0
    }
}
