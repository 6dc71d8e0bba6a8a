//! In a tuning build, each constant of the search is a spin option.

use shogi_search::{Tunable, set_tunable, tunables};

use super::{Complaint, Declaration, Kind, spin};

pub(super) fn declarations() -> impl Iterator<Item = String> {
    tunables().iter().map(|&Tunable { name, default, min, max, .. }| {
        let kind = Kind::Spin { default, range: min..=max, set: |_, _| {} };
        Declaration { name, kind }.to_string()
    })
}

/// `None` if no constant has this name.
pub(super) fn set(name: &str, value: &str) -> Option<Result<(), Complaint>> {
    let tunable = tunables().iter().find(|tunable| tunable.name.eq_ignore_ascii_case(name))?;
    Some(spin(tunable.name, value, &(tunable.min..=tunable.max), |value| {
        set_tunable(tunable.name, value);
    }))
}
