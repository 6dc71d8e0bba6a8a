//! The names that files give to starting positions.

use shogi_core::{Color, Handicap, Position, Setup};

use super::preamble::hand_over_the_rest;
use crate::japanese::{kanji::take_number, numeral};

/// Whose names a file uses. They differ only in 三枚落ち.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Dialect {
    /// It lacks the lance on 1a.
    Usual,
    /// It lacks the lance on 9a.
    Lishogi,
}

impl Dialect {
    /// The start that `name` means. Spellings such as `飛落` and `2枚落ち` are understood.
    pub(crate) fn handicap(self, name: &str) -> Option<Setup> {
        let mut rest = name;
        let count = take_number(&mut rest).map_or(Some(0), |count| u8::try_from(count).ok())?;
        let stem = format!("{}{}", numeral(count), rest.trim_end_matches('ち'));
        // In lishogi's 角得, the pieces of 角落ち go to Black's hand.
        let Some(pieces) = stem.strip_suffix('得') else { return self.setup(&stem) };
        let mut setup = Self::Lishogi.setup(&format!("{pieces}落"))?;
        hand_over_the_rest(&mut setup, Color::Black);
        Some(setup)
    }

    fn setup(self, stem: &str) -> Option<Setup> {
        let listed = |handicap: Handicap| Some(handicap.position().setup());
        let whites_ranks = match stem.replace(' ', "").replace('＋', "+").as_str() {
            "" | "平手戦" => return listed(Handicap::Even),
            "左香落" => return listed(Handicap::Lance),
            "飛落" => return listed(Handicap::Rook),
            "飛車香落" => return listed(Handicap::RookLance),
            "飛車角落" => return listed(Handicap::TwoPiece),
            "右五枚落" => return listed(Handicap::FivePiece),
            "七枚落" => return listed(Handicap::RightSevenPiece),
            "三枚落" if self == Self::Lishogi => "1nsgkgsnl/9/ppppppppp",
            "両香落" => "1nsgkgsn1/1r5b1/ppppppppp",
            "九枚落" => "4kg3/9/ppppppppp",
            "裸玉" => "4k4/9/9",
            "トンボ" => "4k4/1r5b1/ppppppppp",
            "トンボ+香" => "l3k3l/1r5b1/ppppppppp",
            "トンボ+桂香" => "ln2k2nl/1r5b1/ppppppppp",
            "太閤将棋" => "lnsgkgsnl/1r5b1/p1ppppppp",
            _ => return listed(stem.parse().or_else(|_| format!("{stem}ち").parse()).ok()?),
        };
        let sfen = format!("{whites_ranks}/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w -");
        Some(sfen.parse::<Position>().expect("a handicap is a possible position").setup())
    }
}

/// Whether other programs can be trusted to know the name. The rest are written square by square.
pub(crate) fn is_widely_known(handicap: Handicap) -> bool {
    use Handicap::*;
    [Even, Lance, RightLance, Bishop, Rook, RookLance, TwoPiece, FourPiece, SixPiece, EightPiece]
        .contains(&handicap)
}
