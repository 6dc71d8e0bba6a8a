//! The names of openings (戦型), from where the rooks go and what is exchanged. Squares are Black's.

use serde::Serialize;
use shogi_core::{
    Color, Game, HandKind, Origin,
    PieceKind::{Gold, King, Pawn, Rook, Silver},
    Position,
    Square::{self, *},
};

use super::{
    castle::{self, Pattern, shows},
    evaluation,
};
use crate::language::t;

/// An opening has shown itself by this ply...
const LAST_PLY: usize = 50;
/// ...and one that is named after an exchange, by this one.
const LAST_EXCHANGE: usize = 32;
/// A rook that swings by this ply is a ranging rook, wherever the king goes.
const EARLY_SWING: usize = 12;
/// A game that ends before this ply, with the rooks at home, could have become anything.
const LEAST_PLIES: usize = 10;
/// Many a game passes through a Gangi's left half. It is named after one only with the second gold.
const WHOLE_GANGI: Pattern =
    &[(King, &[S6i, S7i]), (Silver, &[S6g]), (Gold, &[S7h]), (Gold, &[S5h, S4h, S4g])];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Opening {
    Yagura,
    Gangi,
    BishopExchange,
    DoubleWing,
    SidePawn,
    ClimbingSilver,
    StaticAnaguma,
    /// A side's opening with the rook on its wing, and none of these marks.
    StaticRook,
    /// A game of two static rooks that has no name here.
    Other,
    CentralRook,
    FourthFileRook,
    ThirdFileRook,
    OpposingRook,
    RangingAnaguma,
    DoubleRangingRook,
    Handicap,
}

impl Opening {
    /// What the game as a whole is called, if it has an opening.
    pub(super) fn of_game(game: &Game) -> Option<Self> {
        if evaluation::receiver(game.start()).is_some() {
            return Some(Self::Handicap);
        }
        match Color::ALL.map(|color| ranging_rook(game, color)) {
            _ if !game.start().repeats(&Position::start()) => None,
            [Some(_), Some(_)] => Some(Self::DoubleRangingRook),
            [Some(opening), None] | [None, Some(opening)] => Some(opening),
            [None, None] => (game.moves().len() >= LEAST_PLIES).then(|| double_static_rook(game)),
        }
    }

    /// What `color` played, in the words of the engine's styles.
    pub(super) fn of_side(game: &Game, color: Color) -> Option<Self> {
        let has_rook = shows(game.start(), color, &[(Rook, &[S2h])]);
        Self::of_game(game).filter(|_| has_rook)?;
        let first = |pattern| first_ply(game, 70, |position| shows(position, color, pattern));
        if let Some(opening) = ranging_rook(game, color) {
            return Some(first(castle::RANGING_ANAGUMA).map_or(opening, |_| Self::RangingAnaguma));
        }
        if first(castle::STATIC_ANAGUMA).is_some() {
            return Some(Self::StaticAnaguma);
        }
        let marks: [(Self, Pattern); 3] = [
            (Self::ClimbingSilver, &[(Silver, &[S2f]), (Rook, &[S2h])]),
            (Self::Yagura, castle::YAGURA),
            (Self::Gangi, castle::GANGI),
        ];
        let shown = marks.into_iter().filter_map(|(opening, mark)| Some((first(mark)?, opening)));
        Some(shown.min().map_or(Self::StaticRook, |(_, opening)| opening))
    }

    /// Whether this name for a game is that of one side's rook, which the other side plays against.
    pub(super) fn is_ranging_rook(self) -> bool {
        (Self::CentralRook..=Self::RangingAnaguma).contains(&self)
    }

    pub(super) fn name(self) -> String {
        match self {
            Self::Yagura => t!("opening-yagura"),
            Self::Gangi => t!("opening-gangi"),
            Self::BishopExchange => t!("opening-bishop-exchange"),
            Self::DoubleWing => t!("opening-double-wing"),
            Self::SidePawn => t!("opening-side-pawn"),
            Self::ClimbingSilver => t!("opening-climbing-silver"),
            Self::StaticAnaguma => t!("opening-static-anaguma"),
            Self::StaticRook => t!("opening-static-rook"),
            Self::Other => t!("opening-other"),
            Self::CentralRook => t!("opening-central-rook"),
            Self::FourthFileRook => t!("opening-fourth-file-rook"),
            Self::ThirdFileRook => t!("opening-third-file-rook"),
            Self::OpposingRook => t!("opening-opposing-rook"),
            Self::RangingAnaguma => t!("opening-ranging-anaguma"),
            Self::DoubleRangingRook => t!("opening-double-ranging-rook"),
            Self::Handicap => t!("opening-handicap"),
        }
    }
}

fn first_ply(game: &Game, last: usize, holds: impl Fn(&Position) -> bool) -> Option<usize> {
    game.positions().iter().take(last + 1).position(holds)
}

/// The moves of `color`'s rook up to ply `last`: the ply, from where, to where, and whether it took.
fn rook_moves(
    game: &Game,
    color: Color,
    last: usize,
) -> impl Iterator<Item = (usize, Square, Square, bool)> {
    let plies = game.moves().iter().zip(game.positions()).take(last).enumerate();
    plies.filter(|(_, (mv, _))| !mv.is_pass()).filter_map(move |(ply, (mv, position))| {
        let Origin::Board(from) = mv.origin() else { return None };
        let is_rook = position.side_to_move() == color && position.moved_piece(*mv).kind() == Rook;
        let takes = position.piece_on(mv.to()).is_some();
        is_rook.then(|| (ply, from.relative_to(color), mv.to().relative_to(color), takes))
    })
}

/// The file to which `color` swung the rook along its own rank, before castling on the left.
fn ranging_rook(game: &Game, color: Color) -> Option<Opening> {
    let is_swing = |&(_, from, to, takes): &(usize, Square, Square, bool)| {
        from.rank() == 8 && to.rank() == 8 && to.file() >= 5 && !takes
    };
    let (ply, _, mut to, _) = rook_moves(game, color, LAST_EXCHANGE).find(is_swing)?;
    let king_file = game.positions()[ply].king(color)?.relative_to(color).file();
    if ply > EARLY_SWING && king_file > 5 {
        return None;
    }
    // A rook that moves on at once has only paused there.
    let next = rook_moves(game, color, ply + 5).find(|&(later, ..)| later > ply);
    if let Some((_, _, further, _)) = next.filter(|&(_, _, further, _)| further.rank() == 8) {
        to = further;
    }
    match to.file() {
        5 => Some(Opening::CentralRook),
        6 => Some(Opening::FourthFileRook),
        7 => Some(Opening::ThirdFileRook),
        8 | 9 => Some(Opening::OpposingRook),
        _ => None,
    }
}

/// Where both rooks stay, the game is named after whatever comes first.
fn double_static_rook(game: &Game) -> Opening {
    let capture = |square| {
        let moves = Color::ALL.into_iter().flat_map(|color| rook_moves(game, color, LAST_EXCHANGE));
        moves.filter(|&(_, _, to, takes)| takes && to == square).map(|(ply, ..)| ply).min()
    };
    if capture(S2d).is_some() && capture(S3d).is_some() {
        return Opening::SidePawn;
    }
    let by_either = |pattern| {
        first_ply(game, LAST_PLY, |position| {
            Color::ALL.iter().any(|&color| shows(position, color, pattern))
        })
    };
    let hold_bishops = |position: &Position| {
        Color::ALL.into_iter().all(|color| position.hand(color).has(HandKind::Bishop))
    };
    let both_push = |position: &Position| {
        let pawns = Color::ALL.iter().all(|&color| !shows(position, color, &[(Pawn, &[S2g, S2f])]));
        pawns && Color::ALL.iter().all(|&color| !shows(position, color, &[(Pawn, &[S6f])]))
    };
    let both_begin_yagura = |position: &Position| {
        Color::ALL.iter().all(|&color| shows(position, color, &[(Silver, &[S7g]), (Gold, &[S7h])]))
    };
    let signs = [
        (first_ply(game, LAST_EXCHANGE, hold_bishops), Opening::BishopExchange),
        (capture(S2d).filter(|&ply| both_push(&game.positions()[ply])), Opening::DoubleWing),
        (by_either(castle::YAGURA), Opening::Yagura),
        (first_ply(game, LAST_PLY, both_begin_yagura), Opening::Yagura),
        (by_either(WHOLE_GANGI), Opening::Gangi),
    ];
    let shown = signs.into_iter().filter_map(|(ply, opening)| Some((ply?, opening)));
    shown.min().map_or(Opening::Other, |(_, opening)| opening)
}

#[cfg(test)]
mod tests {
    use shogi_eval::Network;
    use shogi_search::{Control, Decision, Limits, OpeningStyle, Options, Player, SkillLevel};

    use super::{Opening::*, *};

    #[test]
    fn the_main_lines_have_their_usual_names() {
        for (opening, moves) in [
            (
                Some(SidePawn),
                "7g7f 3c3d 2g2f 8c8d 2f2e 8d8e 6i7h 4a3b 2e2d 2c2d 2h2d 8e8f 8g8f 8b8f 2d3d",
            ),
            (Some(DoubleWing), "2g2f 8c8d 2f2e 8d8e 6i7h 4a3b 2e2d 2c2d 2h2d P*2c 2d2f"),
            (Some(BishopExchange), "2g2f 8c8d 2f2e 8d8e 7g7f 4a3b 8h7g 3c3d 7i6h 2b7g+ 6h7g 3a2b"),
            (Some(Yagura), "7g7f 8c8d 7i6h 3c3d 6h7g 7a6b 2g2f 3a4b 6i7h 4a3b 5g5f 4b3c"),
            (Some(Gangi), "7g7f 8c8d 6g6f 3c3d 7i6h 7a6b 6h6g 4a3b 6i7h 5a4a 5i6i 6a5b 4i5h"),
            (Some(Other), "7g7f 8c8d 6g6f 3c3d 7i6h 7a6b 6h6g 4a3b 6i7h 5a4a 5i6i 6a5b"),
            (Some(CentralRook), "7g7f 3c3d 2g2f 5c5d 2f2e 8b5b"),
            (Some(OpposingRook), "7g7f 8c8d 8h7g 3c3d 2h6h 7a6b 6h8h"),
            (Some(DoubleRangingRook), "7g7f 3c3d 2h7h 8b3b"),
            (None, "7g7f 3c3d"),
        ] {
            let game = format!("startpos moves {moves}").parse().unwrap();
            assert_eq!(Opening::of_game(&game), opening, "{moves}");
        }
    }

    /// In how many of `games` each of the engine's named styles is called by its own name.
    fn styles_named(games: usize) -> Vec<(Opening, usize)> {
        let mut players = [1, 2].map(|seed| Player::new(&Network::builtin(), seed));
        let mut rounds = 0..;
        let mut is_named = |opening: Opening, round: usize| {
            let color = Color::ALL[round % 2];
            players[color].set_style(format!("{opening:?}").parse().unwrap());
            players[!color].set_style(OpeningStyle::Any);
            for player in &mut players {
                player.set_level(SkillLevel::new([2, 6, 10][round % 3]).unwrap());
                player.clear();
            }
            let (mut game, limits, options) =
                (Game::default(), Limits::default(), Options::default());
            while game.moves().len() < LAST_PLY {
                let player = &mut players[game.position().side_to_move()];
                let outcome = player.choose(&game, &limits, &options, &Control::new(), |_| {});
                let Decision::Play { best, .. } = outcome.decision else { break };
                game.play(best).unwrap();
            }
            Opening::of_side(&game, color) == Some(opening)
        };
        let styles = [
            Yagura,
            Gangi,
            ClimbingSilver,
            StaticAnaguma,
            CentralRook,
            FourthFileRook,
            ThirdFileRook,
            OpposingRook,
            RangingAnaguma,
        ];
        let count = |style| {
            (style, rounds.by_ref().take(games).filter(|&round| is_named(style, round)).count())
        };
        styles.map(count).to_vec()
    }

    #[test]
    fn most_of_the_engines_styles_are_recognised() {
        let named = styles_named(1);
        assert!(named.iter().map(|(_, count)| count).sum::<usize>() >= 7, "{named:?}");
    }

    #[test]
    #[ignore = "plays 180 openings"]
    fn every_style_is_recognised_in_nine_games_of_ten() {
        let named = styles_named(20);
        println!("of 20: {named:?}");
        assert!(named.iter().all(|&(_, count)| count >= 18));
    }
}
