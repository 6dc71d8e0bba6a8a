//! Yoshikazu Kakinoki's family of formats: KIF, KI2, and the BOD diagram that both may start with.

mod diagram;
mod ending;
mod heading;
mod line;
mod read;
mod write;

use shogi_core::Color;

pub(crate) use line::is_ordinary_header;
pub(crate) use read::read;
pub(crate) use write::{Ki2, Kif};

/// What the players are called, in an even game and in a handicap game.
type Titles = [&'static str; Color::COUNT];
const EVEN_TITLES: Titles = ["先手", "後手"];
const HANDICAP_TITLES: Titles = ["下手", "上手"];

/// The player with this title. Mate problems speak of the attacker and the king's side.
fn color_of_title(title: &str) -> Option<Color> {
    let known =
        [EVEN_TITLES, HANDICAP_TITLES, ["攻方", "玉方"], ["攻め方", "受方"], ["詰方", "受け方"]];
    Color::ALL.into_iter().find(|&color| known.iter().any(|titles| titles[color] == title))
}
