//! What the user sees: results on standard output and progress on standard error.
//!
//! A closed stream is ignored, as hours of training should not end with the terminal that began it.

use std::{
    fmt::Display,
    io::{self, Write},
};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

pub(crate) fn result(line: impl Display) {
    let _ = writeln!(io::stdout(), "{line}");
}

/// Notes name files, and a name must not be able to steer the terminal.
pub(crate) fn note(line: impl Display) {
    let _ = writeln!(io::stderr(), "{}", line.to_string().replace(char::is_control, "\u{fffd}"));
}

/// A bar that counts up to `total` of `unit`, drawn only on a terminal.
pub(crate) fn progress(total: u64, unit: &'static str) -> ProgressBar {
    let template = "{wide_bar} {human_pos}/{human_len} {prefix}, {eta} left";
    let style = ProgressStyle::with_template(template).expect("the template is well formed");
    ProgressBar::new(total)
        .with_style(style)
        .with_prefix(unit)
        .with_finish(ProgressFinish::AndClear)
}
