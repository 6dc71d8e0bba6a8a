//! Tuning an engine's spin options by games against itself. `docs/tuning.md` is the manual.

mod parameters;
mod plot;
mod run;
mod spsa;
mod summary;

pub(crate) use parameters::ParameterFlags;
pub(crate) use run::run;
