//! Messages on standard error. One that cannot be written is no reason to stop playing.

use std::io::{self, Write};

/// Prints one line. Names of files and options may hold anything, and must not steer the terminal.
pub(crate) fn say(text: &str) {
    writeln!(io::stderr(), "{}", text.replace(char::is_control, "\u{fffd}")).ok();
}

pub(crate) fn warn(text: &str) {
    say(&format!("arena: warning: {text}"));
}
