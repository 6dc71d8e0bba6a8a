//! The state of a tuning run as it is published: as JSON, and as a table for people.

use std::fmt::{self, Display, Formatter};

use serde::Serialize;

use super::spsa::{Spsa, TunedValue};
use crate::results::{versioned, write_table};

#[derive(Serialize)]
pub(crate) struct TuningSummary {
    pub(crate) finished: bool,
    pairs: u64,
    planned_pairs: u64,
    /// The games that a side lost by misbehaving.
    faults: u64,
    parameters: Vec<ValueSummary>,
}

#[derive(Serialize)]
struct ValueSummary {
    name: String,
    start: f64,
    value: f64,
    rounded: i64,
    drift: f64,
}

impl TuningSummary {
    pub(super) fn new(spsa: &Spsa, faults: u64) -> Self {
        let summarise = |tuned: &TunedValue| ValueSummary {
            name: tuned.parameter.name.clone(),
            start: tuned.parameter.start,
            value: tuned.value,
            rounded: tuned.rounded(),
            drift: tuned.drift(),
        };
        let Spsa { pairs, planned_pairs, .. } = *spsa;
        let parameters = spsa.values.iter().map(summarise).collect();
        Self { finished: pairs == planned_pairs, pairs, planned_pairs, faults, parameters }
    }

    pub(crate) fn to_json(&self) -> String {
        versioned::to_json("tuning-summary", self)
    }

    /// The value with the clearest drift, in one line.
    pub(super) fn headline(&self) -> String {
        let values = self.parameters.iter();
        let clearest = values.max_by(|a, b| a.drift.abs().total_cmp(&b.drift.abs()));
        clearest.map_or_else(String::new, |ValueSummary { name, start, value, drift, .. }| {
            format!("{name} {start} -> {value:.2}, drift {drift:+.1}")
        })
    }
}

impl Display for TuningSummary {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let Self { pairs, planned_pairs, faults, .. } = self;
        writeln!(out, "Pairs: {pairs} of {planned_pairs}; games lost by a fault: {faults}\n")?;
        let mut rows = vec![["Start", "Value", "Drift", "Option"].map(str::to_owned).to_vec()];
        for ValueSummary { name, start, value, drift, .. } in &self.parameters {
            let (value, drift) = (format!("{value:.2}"), format!("{drift:+.1}"));
            rows.push(vec![start.to_string(), value, drift, name.clone()]);
        }
        write_table(out, &rows)
    }
}
