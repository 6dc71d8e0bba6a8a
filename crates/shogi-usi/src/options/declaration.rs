//! The kinds of option: how each is declared, and how its value is read.

use std::{fmt, ops::RangeInclusive, path::PathBuf};

use super::settings::Settings;
use crate::{
    paths,
    words::{excerpt, number},
};

/// An option's name, its type and default, and where its value goes.
pub(super) struct Declaration {
    pub(super) name: &'static str,
    kind: OptionKind,
}

enum OptionKind {
    Check {
        default: bool,
        set: fn(&mut Settings, bool),
    },
    Spin {
        default: i32,
        range: RangeInclusive<i32>,
        set: fn(&mut Settings, i32),
    },
    /// `set` gets the index of the choice.
    Combo {
        default: &'static str,
        choices: fn() -> Vec<&'static str>,
        set: fn(&mut Settings, usize),
    },
    /// A GUI offers a picker for a file, but not for a folder.
    Path {
        default: &'static str,
        is_file: bool,
        set: fn(&mut Settings, Option<PathBuf>),
    },
}

/// What the user should know about a `setoption`.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Complaint {
    #[error("unknown option {0}")]
    Unknown(String),
    #[error("{name} is unchanged: {value} is not {expected}")]
    BadValue { name: &'static str, value: String, expected: String },
    #[error("{name} is set to {nearest}, the nearest value that it allows")]
    Clamped { name: &'static str, nearest: i32 },
}

type Setter<T> = fn(&mut Settings, T);

pub(super) const fn check(name: &'static str, default: bool, set: Setter<bool>) -> Declaration {
    Declaration { name, kind: OptionKind::Check { default, set } }
}

pub(super) const fn spin(
    name: &'static str,
    default: i32,
    range: RangeInclusive<i32>,
    set: Setter<i32>,
) -> Declaration {
    Declaration { name, kind: OptionKind::Spin { default, range, set } }
}

pub(super) const fn combo(
    name: &'static str,
    default: &'static str,
    choices: fn() -> Vec<&'static str>,
    set: Setter<usize>,
) -> Declaration {
    Declaration { name, kind: OptionKind::Combo { default, choices, set } }
}

pub(super) const fn file(
    name: &'static str,
    default: &'static str,
    set: Setter<Option<PathBuf>>,
) -> Declaration {
    Declaration { name, kind: OptionKind::Path { default, is_file: true, set } }
}

pub(super) const fn folder(
    name: &'static str,
    default: &'static str,
    set: Setter<Option<PathBuf>>,
) -> Declaration {
    Declaration { name, kind: OptionKind::Path { default, is_file: false, set } }
}

impl Declaration {
    pub(super) fn default(&self) -> String {
        match self.kind {
            OptionKind::Check { default, .. } => default.to_string(),
            OptionKind::Spin { default, .. } => default.to_string(),
            OptionKind::Combo { default, .. } | OptionKind::Path { default, .. } => {
                default.to_owned()
            }
        }
    }

    pub(super) fn set(&self, settings: &mut Settings, value: &str) -> Result<(), Complaint> {
        match &self.kind {
            OptionKind::Check { set, .. } => {
                set(settings, choose(self.name, value, &["true", "false"])? == 0);
            }
            OptionKind::Spin { range, set, .. } => {
                set_nearest(self.name, value, range, |number| set(settings, number))?;
            }
            OptionKind::Combo { choices, set, .. } => {
                set(settings, choose(self.name, value, &choices())?);
            }
            OptionKind::Path { set, .. } => set(settings, paths::parse(value)),
        }
        Ok(())
    }
}

fn choose(name: &'static str, value: &str, choices: &[&str]) -> Result<usize, Complaint> {
    choices.iter().position(|choice| choice.eq_ignore_ascii_case(value)).ok_or_else(|| {
        Complaint::BadValue { name, value: excerpt(value), expected: choices.join(" or ") }
    })
}

/// Passes the number in `range` that is nearest to `value` to `set`.
pub(super) fn set_nearest(
    name: &'static str,
    value: &str,
    range: &RangeInclusive<i32>,
    set: impl FnOnce(i32),
) -> Result<(), Complaint> {
    let Some(wanted) = number(value) else {
        return Err(Complaint::BadValue {
            name,
            value: excerpt(value),
            expected: "a number".into(),
        });
    };
    let nearest = wanted.clamp((*range.start()).into(), (*range.end()).into()) as i32;
    set(nearest);
    if i64::from(nearest) == wanted { Ok(()) } else { Err(Complaint::Clamped { name, nearest }) }
}

impl fmt::Display for Declaration {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (kind, details) = match &self.kind {
            OptionKind::Check { .. } => ("check", String::new()),
            OptionKind::Spin { range, .. } => {
                ("spin", format!(" min {} max {}", range.start(), range.end()))
            }
            OptionKind::Combo { choices, .. } => {
                ("combo", format!(" var {}", choices().join(" var ")))
            }
            OptionKind::Path { is_file: true, .. } => ("filename", String::new()),
            OptionKind::Path { is_file: false, .. } => ("string", String::new()),
        };
        let default = self.default();
        let default = if default.is_empty() { "<empty>" } else { &default };
        write!(formatter, "option name {} type {kind} default {default}{details}", self.name)
    }
}
