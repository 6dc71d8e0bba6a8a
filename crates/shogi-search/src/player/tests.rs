//! The player as people meet it. Every test is seeded, and holds with any reasonable network.

use shogi_core::{
    Color, Ending, EnteringKingRule, Handicap, Move, Piece, PieceKind, Position, Rules, Square,
};

use super::*;
use crate::Decision;

use OpeningStyle::*;
use PieceKind::{Gold, King, Lance, Rook, Silver};
use Square::*;

type Placement = &'static [(PieceKind, Square)];

const MINO: Placement = &[(King, S2h), (Silver, S3h), (Gold, S4i)];

/// Each named style, with its rook's file and the mark by which it is known.
const MARKS: [(OpeningStyle, u8, Placement); 9] = [
    (Yagura, 2, &[(King, S8h), (Gold, S7h), (Gold, S6g), (Silver, S7g)]),
    (Gangi, 2, &[(Silver, S6g), (Gold, S7h), (King, S6i)]),
    (ClimbingSilver, 2, &[(Silver, S2f)]),
    (StaticAnaguma, 2, &[(King, S9i), (Lance, S9h), (Silver, S8h)]),
    (CentralRook, 5, MINO),
    (FourthFileRook, 6, MINO),
    (ThirdFileRook, 7, MINO),
    (OpposingRook, 8, MINO),
    (RangingAnaguma, 6, &[(King, S1i), (Lance, S1h), (Silver, S2h)]),
];

fn player(level: u8, style: OpeningStyle, seed: u64) -> Player {
    let mut player = Player::new(&Network::builtin(), seed);
    player.set_level(SkillLevel::new(level).unwrap());
    player.set_style(style);
    player
}

fn choose(player: &mut Player, game: &Game, options: &Options) -> Outcome {
    let limits = Limits { nodes: Some(8000), ..Limits::default() };
    player.choose(game, &limits, options, &Control::new(), |_| {})
}

fn next_move(player: &mut Player, game: &Game) -> Move {
    let outcome = choose(player, game, &Options::default());
    let Decision::Play { best, .. } = outcome.decision else { panic!("{outcome:?} in {game}") };
    assert!(matches!(&outcome.progress.lines[..], [line] if line.moves[0] == best), "{outcome:?}");
    best
}

/// Plays on until `is_done`, and says whether that came within `plies`.
fn play(
    players: &mut [Player; 2],
    game: &mut Game,
    plies: usize,
    is_done: impl Fn(&Position) -> bool,
) -> bool {
    for _ in 0..plies {
        if !game.position().has_legal_move() {
            break;
        }
        let mv = next_move(&mut players[game.position().side_to_move()], game);
        game.play(mv).unwrap();
        if is_done(game.position()) {
            return true;
        }
    }
    false
}

fn shows(position: &Position, color: Color, rook_file: u8, mark: Placement) -> bool {
    let has = |kind, square: Square| {
        position.piece_on(square.relative_to(color)) == Some(Piece::new(color, kind))
    };
    mark.iter().all(|&(kind, square)| has(kind, square))
        && Square::ALL.into_iter().any(|square| square.file() == rook_file && has(Rook, square))
}

#[test]
fn every_plan_reaches_its_mark_as_either_colour_when_left_alone() {
    for (style, rook_file, mark) in MARKS {
        for (color, lot) in [(Color::Black, 0), (Color::White, 2)] {
            let mut position = Position::start();
            if color == Color::White {
                position.pass();
            }
            let reached = (0..20).any(|_| {
                let game = Game::new(position.clone());
                position.play(repertoire::plan(style, &game, lot).steps(&game)[0].mv).unwrap();
                position.pass();
                shows(&position, color, rook_file, mark)
            });
            assert!(reached, "{style} ends in {position}");
        }
    }
}

#[test]
#[ignore = "plays 360 openings"]
fn every_style_shows_by_move_50_in_three_games_of_four() {
    for (style, rook_file, mark) in MARKS {
        let shown = (0..40).filter(|&round: &usize| {
            let color = Color::ALL[round % 2];
            let level = [1, 4, 7, 10, 13, 16, 19, 20][(round / 2 + round % 2 * 3) % 8];
            let rival = OpeningStyle::ALL[round / 2 % OpeningStyle::ALL.len()];
            let mut players = [player(level, style, round as u64), player(10, rival, round as u64)];
            players.rotate_left(color.index());
            play(&mut players, &mut Game::default(), 50, |position| {
                shows(position, color, rook_file, mark)
            })
        });
        let shown = shown.count();
        println!("{style}: {shown} of 40");
        assert!(shown >= 30, "{style}");
    }
}

#[test]
fn a_plan_gives_way_to_a_free_piece_and_every_level_takes_back() {
    for level in [1, 10, 20] {
        let mut player = player(level, FourthFileRook, 1);
        let free_bishop = "startpos moves 7g7f 3c3d 1g1f 2b5e 1f1e 8c8d".parse().unwrap();
        let exchange = "startpos moves 7g7f 3c3d 8h2b+".parse().unwrap();
        for _ in 0..5 {
            assert_eq!(next_move(&mut player, &free_bishop).to(), S5e);
            assert_eq!(next_move(&mut player, &exchange).to(), S2b);
        }
    }
}

#[test]
fn the_weakest_level_finishes_a_won_game() {
    let mut game = Game::new("4k4/9/9/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b RB2G2S 1".parse().unwrap());
    let mut players = [player(1, Any, 1), player(1, Any, 2)];
    play(&mut players, &mut game, 200, |_| false);
    assert_eq!(
        game.ending(Rules::default()).and_then(Ending::winner),
        Some(Color::Black),
        "{game}"
    );
}

#[test]
fn a_level_depends_on_the_seed_and_not_on_threads_or_table() {
    let game = |seed, threads| {
        let mut players = [player(8, Any, seed), player(2, Any, seed + 1)];
        players[0].searcher().set_threads(threads).unwrap();
        players[0].searcher().set_hash(threads).unwrap();
        let mut game = Game::default();
        play(&mut players, &mut game, 40, |_| false);
        game
    };
    assert_eq!(game(1, 1), game(1, 3));
    assert_ne!(game(1, 1), game(5, 1));
}

#[test]
fn analysis_and_counted_searches_at_full_strength_are_the_plain_search() {
    let (game, control) = (Game::default(), Control::new());
    let counted = Limits { depth: Some(5), ..Limits::default() };
    let confined = Limits { moves: vec!["1g1f".parse().unwrap()], ..counted.clone() };
    for (style, limits, multi_pv) in
        [(Any, &counted, 1), (Yagura, &counted, 3), (Yagura, &confined, 1)]
    {
        let options = Options { multi_pv, ..Options::default() };
        let plain =
            Searcher::new(&Network::builtin()).search(&game, limits, &options, &control, |_| {});
        let chosen = player(20, style, 1).choose(&game, limits, &options, &control, |_| {});
        assert_eq!(chosen.progress.lines, plain.progress.lines);
        assert_eq!(chosen.progress.nodes, plain.progress.nodes);
    }
}

#[test]
fn a_stopped_player_still_moves() {
    let control = Control::new();
    control.stop();
    for level in [1, 19, 20] {
        let limits = Limits { depth: Some(100), ..Limits::default() };
        let outcome = player(level, Yagura, 1).choose(
            &Game::default(),
            &limits,
            &Options::default(),
            &control,
            |_| {},
        );
        assert_eq!(outcome.progress.lines[0].depth, 1);
    }
}

#[test]
fn every_handicap_is_played_and_a_giver_without_a_rook_brings_out_its_generals() {
    let mut players = [player(3, Any, 1), player(6, Yagura, 2)];
    for handicap in Handicap::ALL {
        let mut game = Game::new(handicap.position());
        let is_developed = |position: &Position| {
            position.piece_on(S3b) == Some(Piece::new(Color::White, Gold))
                && position.piece_on(S7a).is_none()
        };
        let developed = play(&mut players, &mut game, 12, is_developed);
        assert!(
            developed
                || ![Handicap::Rook, Handicap::TwoPiece, Handicap::SixPiece].contains(&handicap),
            "{game}"
        );
    }
}

#[test]
fn a_giver_declares_only_under_a_rule_that_credits_the_handicap() {
    let game =
        "sfen 4K4/9/9/9/9/9/9/+p+p+p+p+p4/+p+p+p+p+pk3 w RB2G2S4N4L5P2g2s3p 1".parse().unwrap();
    let mut player = player(1, Any, 1);
    let mut options = Options::default();
    assert_ne!(choose(&mut player, &game, &options).decision, Decision::Declare);
    options.rules.entering_king = EnteringKingRule::Points27Handicap;
    assert_eq!(choose(&mut player, &game, &options).decision, Decision::Declare);
}
