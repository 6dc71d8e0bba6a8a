//! What users may set, by flag or in a TOML file, and how it becomes a plan.

mod cli;
mod command;
mod engine;
mod engine_flags;
mod general;

pub(crate) use cli::{Cli, Work};
