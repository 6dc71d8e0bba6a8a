//! Remarks on standard error.

use std::io::{self, Write};

use crate::{errors, language::t};

/// Unlike `eprintln!`, this does not panic if no one is listening.
pub(crate) fn note(line: &str) {
    writeln!(io::stderr(), "{line}").ok();
}

pub(crate) fn warn(text: &str) {
    note(&t!("warning", text = text));
}

/// Shows `error` and its causes on one line.
pub(crate) fn report(error: &anyhow::Error) {
    note(&t!("failure", text = errors::explain(error)));
}
