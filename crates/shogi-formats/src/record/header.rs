//! The facts at the top of a record.

/// A header that both KIF and CSA know. Records also keep any other header that a file has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Header {
    /// The tournament or match.
    Event,
    /// Where the game was played.
    Site,
    /// When it began, as `2024/05/05 15:05:40`.
    StartTime,
    /// When it ended, in the same form.
    EndTime,
    /// The time allowed. CSA writes seconds as `900+0+5`: main time, byoyomi and increment.
    TimeControl,
    /// The name of the opening.
    Opening,
    /// The number of moves after which the game is drawn.
    MoveLimit,
    /// Anything else worth saying.
    Note,
    /// Black's time, where the players' differ, in the form of [`Self::TimeControl`].
    BlackTimeControl,
    /// White's time likewise.
    WhiteTimeControl,
    /// The points that decide an impasse: 24 or 27.
    ImpasseRule,
}

impl Header {
    pub(crate) const ALL: [Self; 11] = [
        Self::Event,
        Self::Site,
        Self::StartTime,
        Self::EndTime,
        Self::TimeControl,
        Self::Opening,
        Self::MoveLimit,
        Self::Note,
        Self::BlackTimeControl,
        Self::WhiteTimeControl,
        Self::ImpasseRule,
    ];

    /// The name in KIF, under which a record stores it.
    pub(crate) fn kif_name(self) -> &'static str {
        self.names().0
    }

    pub(crate) fn csa_name(self) -> &'static str {
        self.names().1
    }

    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Event => ("棋戦", "EVENT"),
            Self::Site => ("場所", "SITE"),
            Self::StartTime => ("開始日時", "START_TIME"),
            Self::EndTime => ("終了日時", "END_TIME"),
            Self::TimeControl => ("持ち時間", "TIME"),
            Self::Opening => ("戦型", "OPENING"),
            Self::MoveLimit => ("最大手数", "MAX_MOVES"),
            Self::Note => ("備考", "NOTE"),
            Self::BlackTimeControl => ("先手持ち時間", "TIME+"),
            Self::WhiteTimeControl => ("後手持ち時間", "TIME-"),
            Self::ImpasseRule => ("持将棋", "JISHOGI"),
        }
    }
}
