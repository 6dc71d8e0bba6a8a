//! The openings that a player can be asked for.

use std::{fmt, str::FromStr};

/// The opening, and with it the castle, that a [`Player`](crate::Player) aims for.
///
/// ```
/// use shogi_search::OpeningStyle;
///
/// assert_eq!("fourth-file-rook".parse(), Ok(OpeningStyle::FourthFileRook));
/// assert_eq!("四間飛車".parse::<OpeningStyle>()?.name(), "FourthFileRook");
/// # Ok::<(), shogi_search::UnknownStyle>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum OpeningStyle {
    /// The player's own choice, which varies from game to game.
    #[default]
    Any,
    /// Any opening that leaves the rook on its wing (ibisha).
    StaticRook,
    /// Any opening that swings the rook to the left (furibisha).
    RangingRook,
    /// Static rook with the Yagura castle.
    Yagura,
    /// Static rook with the Gangi castle.
    Gangi,
    /// Static rook, with the right silver climbing in front of it (bogin).
    ClimbingSilver,
    /// Static rook with the Anaguma castle.
    StaticAnaguma,
    /// The rook on the central file, with the Mino castle.
    CentralRook,
    /// The rook on the fourth file from the left, with the Mino castle.
    FourthFileRook,
    /// The rook on the third file from the left, with the Mino castle.
    ThirdFileRook,
    /// The rook facing the opponent's, with the Mino castle.
    OpposingRook,
    /// Ranging rook with the Anaguma castle.
    RangingAnaguma,
}

impl OpeningStyle {
    /// Every style.
    pub const ALL: &[Self] = &[
        Self::Any,
        Self::StaticRook,
        Self::RangingRook,
        Self::Yagura,
        Self::Gangi,
        Self::ClimbingSilver,
        Self::StaticAnaguma,
        Self::CentralRook,
        Self::FourthFileRook,
        Self::ThirdFileRook,
        Self::OpposingRook,
        Self::RangingAnaguma,
    ];

    /// The name in the `OpeningStyle` option, such as `FourthFileRook`.
    pub fn name(self) -> &'static str {
        self.names().0
    }

    /// The name in Japanese, such as 四間飛車.
    pub fn japanese_name(self) -> &'static str {
        self.names().1
    }

    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Any => ("Any", "おまかせ"),
            Self::StaticRook => ("StaticRook", "居飛車"),
            Self::RangingRook => ("RangingRook", "振り飛車"),
            Self::Yagura => ("Yagura", "矢倉"),
            Self::Gangi => ("Gangi", "雁木"),
            Self::ClimbingSilver => ("ClimbingSilver", "棒銀"),
            Self::StaticAnaguma => ("StaticAnaguma", "居飛車穴熊"),
            Self::CentralRook => ("CentralRook", "中飛車"),
            Self::FourthFileRook => ("FourthFileRook", "四間飛車"),
            Self::ThirdFileRook => ("ThirdFileRook", "三間飛車"),
            Self::OpposingRook => ("OpposingRook", "向かい飛車"),
            Self::RangingAnaguma => ("RangingAnaguma", "振り飛車穴熊"),
        }
    }
}

impl fmt::Display for OpeningStyle {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

/// The text names no style.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "not an opening style; the names are {}",
    OpeningStyle::ALL.iter().map(|style| style.name()).collect::<Vec<_>>().join(", ")
)]
#[non_exhaustive]
pub struct UnknownStyle;

/// Reads the Japanese name, or the English one in any case and with or without hyphens.
impl FromStr for OpeningStyle {
    type Err = UnknownStyle;

    fn from_str(text: &str) -> Result<Self, UnknownStyle> {
        let joined = text.replace(['-', '_', ' '], "");
        let is_named = |style: &Self| {
            style.name().eq_ignore_ascii_case(&joined) || style.japanese_name() == text
        };
        Self::ALL.iter().copied().find(is_named).ok_or(UnknownStyle)
    }
}
