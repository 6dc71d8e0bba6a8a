//! The starting positions.

use std::{fmt, str::FromStr};

use crate::Position;

indexed_enum! {
    /// A way to start a game. In a handicap game (komaochi) White gives up pieces and moves first.
    ///
    /// ```
    /// use shogi_core::{Color, Handicap};
    ///
    /// let handicap: Handicap = "two-piece".parse()?;
    /// assert_eq!(handicap.japanese_name(), "二枚落ち");
    /// assert_eq!(handicap.position().side_to_move(), Color::White);
    /// # Ok::<(), shogi_core::UnknownHandicap>(())
    /// ```
    #[allow(missing_docs)]
    #[non_exhaustive]
    Handicap {
        Even, Lance, RightLance, Bishop, Rook, RookLance, TwoPiece, ThreePiece, FourPiece,
        FivePiece, LeftFivePiece, SixPiece, LeftSevenPiece, RightSevenPiece, EightPiece, TenPiece,
        ThreePawns,
    }
}

/// The name, the Japanese name, and White's three ranks.
const DESCRIPTIONS: [(&str, &str, &str); Handicap::COUNT] = [
    ("even", "平手", "lnsgkgsnl/1r5b1/ppppppppp"),
    ("lance", "香落ち", "lnsgkgsn1/1r5b1/ppppppppp"),
    ("right-lance", "右香落ち", "1nsgkgsnl/1r5b1/ppppppppp"),
    ("bishop", "角落ち", "lnsgkgsnl/1r7/ppppppppp"),
    ("rook", "飛車落ち", "lnsgkgsnl/7b1/ppppppppp"),
    ("rook-lance", "飛香落ち", "lnsgkgsn1/7b1/ppppppppp"),
    ("two-piece", "二枚落ち", "lnsgkgsnl/9/ppppppppp"),
    ("three-piece", "三枚落ち", "lnsgkgsn1/9/ppppppppp"),
    ("four-piece", "四枚落ち", "1nsgkgsn1/9/ppppppppp"),
    ("five-piece", "五枚落ち", "2sgkgsn1/9/ppppppppp"),
    ("left-five-piece", "左五枚落ち", "1nsgkgs2/9/ppppppppp"),
    ("six-piece", "六枚落ち", "2sgkgs2/9/ppppppppp"),
    ("left-seven-piece", "左七枚落ち", "2sgkg3/9/ppppppppp"),
    ("right-seven-piece", "右七枚落ち", "3gkgs2/9/ppppppppp"),
    ("eight-piece", "八枚落ち", "3gkg3/9/ppppppppp"),
    ("ten-piece", "十枚落ち", "4k4/9/ppppppppp"),
    ("three-pawns", "歩三兵", "4k4/9/9"),
];

impl Handicap {
    /// The English name, such as `rook-lance`.
    pub fn name(self) -> &'static str {
        DESCRIPTIONS[self].0
    }

    /// The name that record files use.
    pub fn japanese_name(self) -> &'static str {
        DESCRIPTIONS[self].1
    }

    /// The starting position.
    pub fn position(self) -> Position {
        let turn_and_hands = match self {
            Self::Even => "b -",
            Self::ThreePawns => "w 3p",
            _ => "w -",
        };
        let sfen =
            format!("{}/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL {turn_and_hands}", DESCRIPTIONS[self].2);
        sfen.parse().expect("every handicap is a possible position")
    }

    /// The handicap that starts from `position`, whatever its move number.
    pub fn of(position: &Position) -> Option<Self> {
        Self::ALL.into_iter().find(|handicap| handicap.position().repeats(position))
    }
}

impl Position {
    /// The position at the start of an even game.
    pub fn start() -> Self {
        Handicap::Even.position()
    }
}

impl Default for Position {
    fn default() -> Self {
        Self::start()
    }
}

impl fmt::Display for Handicap {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

/// The text names no handicap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("not a handicap; the names are {}", Handicap::ALL.map(Handicap::name).join(", "))]
#[non_exhaustive]
pub struct UnknownHandicap;

/// Reads the English or the Japanese name.
impl FromStr for Handicap {
    type Err = UnknownHandicap;

    fn from_str(text: &str) -> Result<Self, UnknownHandicap> {
        let is_named =
            |known: &Self| known.name().eq_ignore_ascii_case(text) || known.japanese_name() == text;
        Self::ALL.into_iter().find(is_named).ok_or(UnknownHandicap)
    }
}
