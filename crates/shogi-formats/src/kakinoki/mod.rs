//! Yoshikazu Kakinoki's family of formats: KIF, KI2, and the BOD diagram that both may start with.

mod diagram;
mod ending;
mod write;

use shogi_core::Color;

pub(crate) use write::{Ki2, Kif};

/// What the players are called, in an even game and in a handicap game.
type Titles = [&'static str; Color::COUNT];
const EVEN_TITLES: Titles = ["先手", "後手"];
const HANDICAP_TITLES: Titles = ["下手", "上手"];
