//! Options: how they are declared and set. The `table` module lists them.

mod settings;
mod table;
#[cfg(feature = "tune")]
mod tuning;

use std::{fmt, ops::RangeInclusive, path::PathBuf};

pub(crate) use settings::{BookSettings, NetworkSettings, Settings};
use table::OPTIONS;
pub(crate) use table::{
    DEBUG_LOG_FILE, DEFAULT_BOOK, DEFAULT_BOOK_DIR, DEFAULT_EVAL_DIR, DEFAULT_HASH_MEGABYTES,
};

use crate::{
    paths,
    words::{excerpt, number},
};

/// Other names for options, which some clients send without their being declared.
const ALIASES: [(&str, &str); 2] = [("USI_MultiPV", "MultiPV"), ("Hash", "USI_Hash")];

/// An option's name, its type and default, and where its value goes.
struct Declaration {
    name: &'static str,
    kind: Kind,
}

enum Kind {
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

/// The `option` lines of the answer to `usi`.
pub(crate) fn declarations() -> impl Iterator<Item = String> {
    let lines = OPTIONS.iter().map(Declaration::to_string);
    #[cfg(feature = "tune")]
    let lines = lines.chain(tuning::declarations());
    lines
}

impl Settings {
    /// Every option at its declared default.
    pub(crate) fn new() -> Self {
        let mut settings = Self::default();
        for option in OPTIONS {
            option.set(&mut settings, &option.default()).expect("an option allows its default");
        }
        settings
    }

    pub(crate) fn set(&mut self, name: &str, value: &str) -> Result<(), Complaint> {
        let alias = ALIASES.iter().find(|(alias, _)| alias.eq_ignore_ascii_case(name));
        let name = alias.map_or(name, |(_, declared)| declared);
        if let Some(option) = OPTIONS.iter().find(|option| option.name.eq_ignore_ascii_case(name)) {
            return option.set(self, value);
        }
        #[cfg(feature = "tune")]
        if let Some(result) = tuning::set(name, value) {
            return result;
        }
        Err(Complaint::Unknown(excerpt(name)))
    }
}

impl Declaration {
    fn default(&self) -> String {
        match self.kind {
            Kind::Check { default, .. } => default.to_string(),
            Kind::Spin { default, .. } => default.to_string(),
            Kind::Combo { default, .. } | Kind::Path { default, .. } => default.to_owned(),
        }
    }

    fn set(&self, settings: &mut Settings, value: &str) -> Result<(), Complaint> {
        match &self.kind {
            Kind::Check { set, .. } => {
                set(settings, choose(self.name, value, &["true", "false"])? == 0);
            }
            Kind::Spin { range, set, .. } => {
                spin(self.name, value, range, |number| set(settings, number))?;
            }
            Kind::Combo { choices, set, .. } => {
                set(settings, choose(self.name, value, &choices())?);
            }
            Kind::Path { set, .. } => set(settings, paths::parse(value)),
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
fn spin(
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
            Kind::Check { .. } => ("check", String::new()),
            Kind::Spin { range, .. } => {
                ("spin", format!(" min {} max {}", range.start(), range.end()))
            }
            Kind::Combo { choices, .. } => ("combo", format!(" var {}", choices().join(" var "))),
            Kind::Path { is_file: true, .. } => ("filename", String::new()),
            Kind::Path { is_file: false, .. } => ("string", String::new()),
        };
        let default = self.default();
        let default = if default.is_empty() { "<empty>" } else { &default };
        write!(formatter, "option name {} type {kind} default {default}{details}", self.name)
    }
}

#[cfg(test)]
mod tests {
    use shogi_core::EnteringKingRule;

    use super::*;

    #[test]
    fn names_and_choices_match_in_any_case() {
        let mut settings = Settings::new();
        settings.set("enteringkingrule", "csarule24").unwrap();
        settings.set("usi_multipv", "3").unwrap();
        settings.set("USI_PONDER", "True").unwrap();
        settings.set("hash", "8").unwrap();
        assert_eq!(settings.hash_megabytes, 8);
        assert_eq!(settings.search.rules.entering_king, EnteringKingRule::Points24);
        assert_eq!(settings.search.multi_pv, 3);
        assert!(settings.ponder);
    }

    #[test]
    fn a_number_is_clamped_and_anything_else_changes_nothing() {
        let mut settings = Settings::new();
        let clamped = Complaint::Clamped { name: "MultiPV", nearest: 600 };
        assert_eq!(settings.set("MultiPV", &"9".repeat(30)), Err(clamped));
        assert!(matches!(settings.set("MultiPV", "many"), Err(Complaint::BadValue { .. })));
        assert_eq!(settings.search.multi_pv, 600);
    }
}
