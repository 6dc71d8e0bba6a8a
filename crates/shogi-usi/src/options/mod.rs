//! Options: how they are declared and set. The `table` module lists them.

mod declaration;
pub(crate) mod file;
mod settings;
mod table;
#[cfg(feature = "tune")]
mod tuning;

pub(crate) use declaration::Complaint;
use declaration::Declaration;
pub(crate) use settings::{BookSettings, NetworkSettings, Settings};
use table::OPTIONS;
pub(crate) use table::{
    DEBUG_LOG_FILE, DEFAULT_BOOK, DEFAULT_BOOK_DIR, DEFAULT_EVAL_DIR, DEFAULT_HASH_MEGABYTES,
    MAX_THREADS,
};
#[cfg(feature = "tune")]
pub(crate) use tuning::spsa_input;

use crate::words::excerpt;

/// Other names for options, which some clients send without their being declared.
const ALIASES: [(&str, &str); 2] = [("USI_MultiPV", "MultiPV"), ("Hash", "USI_Hash")];

/// The `option` lines of the answer to `usi`.
pub(crate) fn declarations() -> impl Iterator<Item = String> {
    let lines = OPTIONS.iter().map(Declaration::to_string);
    #[cfg(feature = "tune")]
    let lines = lines.chain(tuning::declarations());
    lines
}

/// The name under which the option that a user calls `name` is declared.
pub(crate) fn declared_name(name: &str) -> Option<&'static str> {
    #[cfg(feature = "tune")]
    if let Some(tunable) = tuning::find(name) {
        return Some(tunable.name);
    }
    find(name).map(|option| option.name)
}

fn find(name: &str) -> Option<&'static Declaration> {
    let alias = ALIASES.iter().find(|(alias, _)| alias.eq_ignore_ascii_case(name));
    let name = alias.map_or(name, |(_, declared)| declared);
    OPTIONS.iter().find(|option| option.name.eq_ignore_ascii_case(name))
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
        if let Some(option) = find(name) {
            return option.set(self, value);
        }
        #[cfg(feature = "tune")]
        if let Some(result) = tuning::set(name, value) {
            return result;
        }
        Err(Complaint::Unknown(excerpt(name)))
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
