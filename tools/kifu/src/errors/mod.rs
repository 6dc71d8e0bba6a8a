//! The errors of the libraries, which display as English, in the user's language. A kind that has
//! no translation stays as it is.

mod records;
mod rules;
mod system;

use std::error::Error;

use shogi_formats::Warning;

use crate::language::Language;

/// `error` and its causes, on one line.
pub(crate) fn explain(error: &anyhow::Error) -> String {
    error.chain().map(cause).collect::<Vec<_>>().join(": ")
}

/// One error without its causes.
pub(crate) fn cause(error: &(dyn Error + 'static)) -> String {
    needs_translation().then(|| translate(error)).flatten().unwrap_or_else(|| error.to_string())
}

pub(crate) fn warning(warning: &Warning) -> String {
    if needs_translation() { records::warning(warning) } else { warning.to_string() }
}

fn needs_translation() -> bool {
    Language::current() != Language::English
}

fn translate(error: &(dyn Error + 'static)) -> Option<String> {
    (error.downcast_ref().map(records::failure))
        .or_else(|| error.downcast_ref().map(rules::notation))
        .or_else(|| error.downcast_ref().map(rules::illegal_move))
        .or_else(|| system::input_output(error.downcast_ref()?))
        .or_else(|| system::resource(error.downcast_ref()?))
        .or_else(|| system::network(error.downcast_ref()?))
        .or_else(|| system::engine(error.downcast_ref()?))
        .or_else(|| system::argument(error))
}
