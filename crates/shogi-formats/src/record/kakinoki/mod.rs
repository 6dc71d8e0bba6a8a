//! Yoshikazu Kakinoki's family of formats: KIF, KI2, and the BOD diagram that both may start with.

mod diagram;
mod ending;
mod heading;
mod line;
mod read;
mod titles;
mod write;

pub(crate) use line::{is_ordinary_header, is_telltale, sets_up_the_game};
pub(crate) use read::read;
pub(crate) use titles::{color_of_title, titles_for};
pub(crate) use write::{Ki2, Kif};
