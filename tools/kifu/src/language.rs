//! What `kifu` says, in English or Japanese.
//!
//! The messages are [Fluent](https://projectfluent.org) files in `messages/`, one for each language
//! and part of the program. Two kinds are written in English elsewhere, and so stand only in the
//! other languages' files: `help-*`, from the doc comments of the arguments, and `error-*`, from the
//! errors of the libraries.

use std::{ffi::OsString, sync::OnceLock};

use clap::ValueEnum;
use fluent_bundle::{FluentArgs, FluentResource, concurrent::FluentBundle};

/// The message with this name: `t!("wrote", file = name)`. A value is text or a number.
macro_rules! t {
    ($id:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::language::message(
            &$id,
            &fluent_bundle::FluentArgs::from_iter::<[(&str, fluent_bundle::FluentValue<'_>); _]>(
                [$((stringify!($name), $value.into())),*],
            ),
        )
    };
}
pub(crate) use t;

macro_rules! message_files {
    ($folder:literal: $($part:literal),*) => {
        &[$(include_str!(concat!("../messages/", $folder, "/", $part, ".ftl"))),*]
    };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Language {
    #[value(name = "en")]
    English,
    #[value(name = "ja")]
    Japanese,
}

static CHOSEN: OnceLock<Language> = OnceLock::new();

impl Language {
    /// Takes the language from `--lang`, or else from the system. The arguments cannot be parsed
    /// first, as their help and their errors are in that language.
    pub(crate) fn choose(arguments: &[OsString]) {
        let words: Vec<_> = arguments.iter().map(|word| word.to_string_lossy()).collect();
        let flagged = words.iter().enumerate().find_map(|(place, word)| match word.as_ref() {
            "--lang" => words.get(place + 1).map(AsRef::as_ref),
            word => word.strip_prefix("--lang="),
        });
        let asked = flagged.and_then(|code| Self::from_str(code, true).ok());
        CHOSEN.get_or_init(|| asked.unwrap_or_else(Self::of_system));
    }

    fn of_system() -> Self {
        let locale = sys_locale::get_locale().unwrap_or_default();
        let code = locale.split('-').next().unwrap_or_default();
        Self::from_str(code, true).unwrap_or(Self::English)
    }

    pub(crate) fn current() -> Self {
        *CHOSEN.get_or_init(|| Self::English)
    }

    /// Its tag, as in HTML's `lang`.
    pub(crate) fn code(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Japanese => "ja",
        }
    }

    fn files(self) -> &'static [&'static str] {
        match self {
            Self::English => message_files!("en": "common", "analyse", "convert", "mate", "play"),
            Self::Japanese => {
                message_files!("ja": "common", "analyse", "convert", "mate", "play", "errors")
            }
        }
    }

    fn bundle(self) -> &'static FluentBundle<FluentResource> {
        static BUNDLES: [OnceLock<FluentBundle<FluentResource>>; 2] =
            [const { OnceLock::new() }; _];
        BUNDLES[self as usize].get_or_init(|| {
            let mut bundle =
                FluentBundle::new_concurrent(vec![self.code().parse().expect("a language tag")]);
            // Consoles show the marks that isolate right-to-left text as boxes.
            bundle.set_use_isolating(false);
            for &file in self.files() {
                let messages = FluentResource::try_new(file.to_owned()).expect("sound messages");
                bundle.add_resource(messages).expect("each message has a name of its own");
            }
            bundle
        })
    }

    /// The message `id`, if this language has it.
    pub(crate) fn find(self, id: &str, values: &FluentArgs<'_>) -> Option<String> {
        let (bundle, mut faults) = (self.bundle(), Vec::new());
        let pattern = bundle.get_message(id)?.value()?;
        let text = bundle.format_pattern(pattern, Some(values), &mut faults).into_owned();
        debug_assert!(faults.is_empty(), "{id}: {faults:?}");
        Some(text)
    }
}

/// What [`t!`] calls. A missing message shows as its name.
pub(crate) fn message(id: &str, values: &FluentArgs<'_>) -> String {
    let text = Language::current().find(id, values);
    debug_assert!(text.is_some(), "there is no message {id}");
    text.unwrap_or_else(|| id.to_owned())
}

#[cfg(test)]
mod tests {
    use std::{
        collections::{BTreeMap, BTreeSet},
        fs,
        path::Path,
    };

    use super::*;

    fn is_name(letter: char) -> bool {
        letter.is_ascii_alphanumeric() || "-_".contains(letter)
    }

    /// Each message's name, with the names of the values that it takes.
    fn messages(language: Language) -> BTreeMap<&'static str, BTreeSet<&'static str>> {
        let (mut messages, mut current) = (BTreeMap::<_, BTreeSet<_>>::new(), "");
        let lines = language.files().iter().flat_map(|file| file.lines());
        for line in lines.filter(|line| !line.is_empty() && !line.starts_with('#')) {
            if line.starts_with(is_name) {
                current = line.split(' ').next().unwrap();
                assert!(language.bundle().has_message(current), "{line}");
            }
            let values =
                line.split('$').skip(1).flat_map(|rest| rest.split(|c| !is_name(c)).next());
            messages.entry(current).or_default().extend(values);
        }
        messages
    }

    fn sources(folder: &Path) -> String {
        let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
        paths
            .map(
                |path| {
                    if path.is_dir() { sources(&path) } else { fs::read_to_string(path).unwrap() }
                },
            )
            .collect()
    }

    #[test]
    fn every_message_is_in_both_languages_with_the_same_values() {
        let (english, mut japanese) = (messages(Language::English), messages(Language::Japanese));
        japanese.retain(|id, _| !id.starts_with("help-") && !id.starts_with("error-"));
        for id in english.keys().chain(japanese.keys()) {
            assert_eq!(english.get(id), japanese.get(id), "{id}");
        }
    }

    #[test]
    fn every_message_that_the_code_names_exists() {
        let code = sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
        let calls = code.match_indices("t!(").filter(|&(at, _)| !code[..at].ends_with(is_name));
        let quoted = calls.filter_map(|(at, _)| code[at + 3..].trim_start().strip_prefix('"'));
        let named: Vec<_> = quoted.flat_map(|rest| rest.split('"').next()).collect();
        assert!(named.contains(&"wrote"));
        let japanese = messages(Language::Japanese);
        for id in named.into_iter().filter(|id| id.chars().all(is_name)) {
            assert!(japanese.contains_key(id), "{id}");
        }
    }
}
