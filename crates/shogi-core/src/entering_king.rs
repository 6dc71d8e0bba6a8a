//! How a game ends once kings enter the far camp: declarations, the impasse count (jishogi) and
//! the try rule.

use std::{fmt, str::FromStr};

use crate::{Bitboard, Color, HandKind, Movement, Position, Square};

/// The rule in force for an entering king (nyugyoku).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EnteringKingRule {
    /// Nothing can be declared.
    None,
    /// A declaration wins with 31 points and draws with 24 to 30.
    Points24,
    /// The same, with White credited with the pieces missing from the set.
    Points24Handicap,
    /// A declaration wins with 28 points for Black and 27 for White.
    #[default]
    Points27,
    /// The same, with White credited with the pieces missing from the set.
    Points27Handicap,
    /// A king wins by safely reaching the other king's starting square.
    Try,
}

impl EnteringKingRule {
    /// Every rule.
    pub const ALL: [Self; 6] = [
        Self::None,
        Self::Points24,
        Self::Points24Handicap,
        Self::Points27,
        Self::Points27Handicap,
        Self::Try,
    ];

    /// The name that USI engines give the rule in their `EnteringKingRule` option.
    pub fn name(self) -> &'static str {
        match self {
            Self::None => "NoEnteringKing",
            Self::Points24 => "CSARule24",
            Self::Points24Handicap => "CSARule24H",
            Self::Points27 => "CSARule27",
            Self::Points27Handicap => "CSARule27H",
            Self::Try => "TryRule",
        }
    }
}

impl fmt::Display for EnteringKingRule {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

/// The text names no entering-king rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("not a rule; the names are {}", EnteringKingRule::ALL.map(EnteringKingRule::name).join(", "))]
#[non_exhaustive]
pub struct UnknownRule;

impl FromStr for EnteringKingRule {
    type Err = UnknownRule;

    fn from_str(text: &str) -> Result<Self, UnknownRule> {
        Self::ALL.into_iter().find(|rule| rule.name().eq_ignore_ascii_case(text)).ok_or(UnknownRule)
    }
}

/// What the side to move would get by declaring.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Declaration {
    /// The game.
    Win,
    /// A draw, which only the 24-point rule offers.
    Draw,
    /// Nothing: a false declaration loses.
    False,
}

/// The points of both sides in an impasse (jishogi).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Impasse {
    /// Each side's points, with any handicap credit.
    pub points: [u32; Color::COUNT],
}

impl Impasse {
    /// The side that has 24 points when the other does not; otherwise the game is drawn.
    pub fn winner(self) -> Option<Color> {
        Color::ALL.into_iter().find(|&color| self.points[color] >= 24 && self.points[!color] < 24)
    }
}

const POINTS_IN_SET: u32 = 54;
const PIECES_TO_DECLARE: u32 = 10;

impl Position {
    /// The result if the side to move declared now under `rule`.
    ///
    /// ```
    /// use shogi_core::{Declaration, EnteringKingRule, Position};
    ///
    /// let sfen = "K+P7/L+N+P3P2/8+P/B8/9/4s1g2/p+ns3g1+n/2l5+p/1+r2r1+b1k w 2GSNL9Psl3p 1";
    /// let position: Position = sfen.parse()?;
    /// assert_eq!(position.declaration(EnteringKingRule::Points27), Declaration::Win);
    /// assert_eq!(position.declaration(EnteringKingRule::Points24), Declaration::Draw);
    /// # Ok::<(), shogi_core::SfenError>(())
    /// ```
    #[inline(always)]
    pub fn declaration(&self, rule: EnteringKingRule) -> Declaration {
        // The search asks at most nodes, and this first test nearly always settles it.
        if self.has_entered(self.side_to_move()) {
            self.count_declaration(rule)
        } else {
            Declaration::False
        }
    }

    fn count_declaration(&self, rule: EnteringKingRule) -> Declaration {
        use EnteringKingRule::*;
        let us = self.side_to_move();
        let zone = Bitboard::promotion_zone(us);
        if self.in_check() || (self.occupied_by(us) & zone).len() <= PIECES_TO_DECLARE {
            return Declaration::False;
        }
        let credited = matches!(rule, Points24Handicap | Points27Handicap);
        match (rule, self.points(us, zone) + self.handicap_credit(us, credited), us) {
            (Points24 | Points24Handicap, 31.., _)
            | (Points27 | Points27Handicap, 28.., Color::Black)
            | (Points27 | Points27Handicap, 27.., Color::White) => Declaration::Win,
            (Points24 | Points24Handicap, 24.., _) => Declaration::Draw,
            _ => Declaration::False,
        }
    }

    /// The count of all pieces by which players may agree to end a game, once both kings have
    /// entered. With `handicap`, White is credited with the pieces missing from the set.
    pub fn impasse(&self, handicap: bool) -> Option<Impasse> {
        let points = Color::ALL
            .map(|color| self.points(color, Bitboard::ALL) + self.handicap_credit(color, handicap));
        Color::ALL.iter().all(|&color| self.has_entered(color)).then_some(Impasse { points })
    }

    /// Whether the side to move has lost under the try rule: the opponent's king stands on the
    /// square where its own starts.
    pub fn lost_by_try(&self) -> bool {
        let them = !self.side_to_move();
        self.king(them) == Some(Square::S5a.relative_to(them))
    }

    #[inline(always)]
    fn has_entered(&self, color: Color) -> bool {
        self.king(color).is_some_and(|king| Bitboard::promotion_zone(color).contains(king))
    }

    /// The points of `color`'s hand and of its pieces on `squares`: 5 for a rook or bishop, none
    /// for the king, and 1 for the others.
    fn points(&self, color: Color, squares: Bitboard) -> u32 {
        let king = self.king(color).map_or(Bitboard::EMPTY, Bitboard::of);
        let pieces = self.occupied_by(color) & (squares - king);
        let majors = pieces & (self.moving_as(Movement::Bishop) | self.moving_as(Movement::Rook));
        let held = HandKind::ALL.map(|kind| {
            let worth = if matches!(kind, HandKind::Bishop | HandKind::Rook) { 5 } else { 1 };
            worth * u32::from(self.hand(color).count(kind))
        });
        pieces.len() + 4 * majors.len() + held.iter().sum::<u32>()
    }

    fn handicap_credit(&self, color: Color, credited: bool) -> u32 {
        if !credited || color == Color::Black {
            return 0;
        }
        let in_play = Color::ALL.map(|side| self.points(side, Bitboard::ALL));
        POINTS_IN_SET.saturating_sub(in_play.iter().sum())
    }
}
