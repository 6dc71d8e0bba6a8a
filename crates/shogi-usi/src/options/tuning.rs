//! In a tuning build, each constant of the search is a spin option.

use shogi_search::{Tunable, set_tunable, tunables};

use super::declaration::{Complaint, set_nearest, spin};

/// The learning rate at the end of a run that OpenBench's users commonly give.
const FINAL_RATE: f64 = 0.002;

pub(super) fn declarations() -> impl Iterator<Item = String> {
    tunables().iter().map(|&Tunable { name, default, min, max, .. }| {
        spin(name, default, min..=max, |_, _| {}).to_string()
    })
}

pub(super) fn find(name: &str) -> Option<&'static Tunable> {
    tunables().iter().find(|tunable| tunable.name.eq_ignore_ascii_case(name))
}

/// `None` if no constant has this name.
pub(super) fn set(name: &str, value: &str) -> Option<Result<(), Complaint>> {
    let tunable = find(name)?;
    Some(set_nearest(tunable.name, value, &(tunable.min..=tunable.max), |value| {
        set_tunable(tunable.name, value);
    }))
}

/// The constants as OpenBench's SPSA takes them: name, type, value, range, final step and rate.
pub(crate) fn spsa_input() -> String {
    let lines = tunables().iter().map(|&Tunable { name, default, min, max, .. }| {
        // A step of under a half would often leave both sides of a game with the same integer.
        let step = (f64::from(max - min) / 20.0).max(0.5);
        format!("{name}, int, {default}, {min}, {max}, {step}, {FINAL_RATE}")
    });
    lines.collect::<Vec<_>>().join("\n")
}
