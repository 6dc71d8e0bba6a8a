//! What the players are called.

use shogi_core::{Color, Handicap};

/// A title for each player.
pub(crate) type Titles = [&'static str; Color::COUNT];

pub(super) const EVEN_TITLES: Titles = ["先手", "後手"];
const HANDICAP_TITLES: Titles = ["下手", "上手"];

/// Mate problems speak of the attacker and the king's side.
const KNOWN: [Titles; 5] =
    [EVEN_TITLES, HANDICAP_TITLES, ["攻方", "玉方"], ["攻め方", "受方"], ["詰方", "受け方"]];

/// The titles in a file that starts from a `handicap`, or else from a diagram.
pub(crate) fn titles_for(handicap: Option<Handicap>) -> Titles {
    if matches!(handicap, None | Some(Handicap::Even)) { EVEN_TITLES } else { HANDICAP_TITLES }
}

/// The player with this title.
pub(crate) fn color_of_title(title: &str) -> Option<Color> {
    Color::ALL.into_iter().find(|&color| KNOWN.iter().any(|titles| titles[color] == title))
}

/// What stands before and after a title of `color`'s with its colon, such as `後手：`.
pub(super) fn split_at_title(text: &str, color: Color) -> Option<(&str, &str)> {
    text.match_indices(['：', ':']).find_map(|(at, colon)| {
        let before =
            KNOWN.iter().find_map(|titles| text[..at].trim_end().strip_suffix(titles[color]));
        Some((before?, &text[at + colon.len()..]))
    })
}
