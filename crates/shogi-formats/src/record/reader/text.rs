//! Lines and numbers as text formats have them.

use std::time::Duration;

/// The lines that are not blank, trimmed and with their numbers. Any kind of line break will do.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let is_padding = |c: char| c.is_whitespace() || c.is_control() || c == '\u{feff}';
    let all = text.split('\n').flat_map(|line| line.trim_end_matches('\r').split('\r'));
    (1..).zip(all.map(move |line| line.trim_matches(is_padding))).filter(|line| !line.1.is_empty())
}

/// A number of seconds such as `12` or `6.123`, to the millisecond.
pub(crate) fn parse_seconds(text: &str) -> Option<Duration> {
    let (whole, fraction) = text.trim().split_once('.').unwrap_or((text.trim(), ""));
    let millis: u32 = format!("{fraction:0<3.3}").parse().ok()?;
    Some(Duration::new(whole.parse().ok()?, millis * 1_000_000))
}
