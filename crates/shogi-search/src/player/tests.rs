//! The player as people meet it. Every test is seeded, and holds with any reasonable network.

use std::{collections::HashMap, time::Duration};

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

/// In how many of `games`, at all levels and against all styles, each style shows by move 50.
fn styles_shown(games: usize) -> [usize; MARKS.len()] {
    let mut players = [player(1, Any, 1), player(10, Any, 2)];
    let mut rounds = 0..;
    MARKS.map(|(style, rook_file, mark)| {
        let shown = rounds.by_ref().take(games).filter(|&round: &usize| {
            let color = Color::ALL[round % 2];
            let level = [1, 4, 7, 10, 13, 16, 19, 20][(round / 2 + round % 2 * 3) % 8];
            players[color].set_level(SkillLevel::new(level).unwrap());
            players[color].set_style(style);
            players[!color].set_level(SkillLevel::new(10).unwrap());
            players[!color].set_style(OpeningStyle::ALL[round / 2 % OpeningStyle::ALL.len()]);
            players.iter_mut().for_each(Player::clear);
            play(&mut players, &mut Game::default(), 50, |position| {
                shows(position, color, rook_file, mark)
            })
        });
        shown.count()
    })
}

#[test]
fn styles_show_by_move_50_in_three_games_of_four() {
    let shown = styles_shown(2);
    assert!(shown.iter().sum::<usize>() >= 14, "{shown:?}");
}

#[test]
#[ignore = "plays 360 openings"]
fn every_style_shows_by_move_50_in_three_games_of_four() {
    let shown: Vec<_> = MARKS.iter().map(|mark| mark.0).zip(styles_shown(40)).collect();
    println!("of 40: {shown:?}");
    assert!(shown.iter().all(|&(_, count)| count >= 30));
}

/// The moves of `tries` fresh games from `sfen`.
fn moves_in(sfen: &str, level: u8, style: OpeningStyle, tries: usize) -> Vec<String> {
    let (mut player, game) = (player(level, style, 1), Game::new(sfen.parse().unwrap()));
    let mv = |_| {
        player.clear();
        next_move(&mut player, &game).to_string()
    };
    (0..tries).map(mv).collect()
}

#[test]
fn a_plan_does_not_give_a_piece_away_in_a_fight() {
    let sfen = "ln1g3n1/1ks1gsr2/1pppp2+P1/p4Ppb1/9/P1P1G2p1/1P1PP1P2/1B1K1R3/LNSG2SNL w LP2p 38";
    let moves = moves_in(sfen, 10, Any, 10);
    assert!(!moves.contains(&"4b4c".to_owned()), "{moves:?}");
}

#[test]
fn castling_waits_when_pawns_meet() {
    let sfen = "lnsgk2nl/2r2sgb1/p2p1p1pp/1p2p1p2/2p6/2PP3P1/PPB1PPP1P/LK5R1/1NSG1GSNL b - 17";
    let moves = moves_in(sfen, 5, StaticAnaguma, 20);
    assert!(moves.iter().filter(|&mv| mv == "8h9i").count() <= 2, "{moves:?}");
}

#[test]
fn every_level_takes_its_minimum_time_unless_it_is_stopped() {
    let minimum_time = Duration::from_millis(60);
    let limits =
        Limits { move_time: Some(Duration::from_secs(3600)), depth: Some(2), ..Limits::default() };
    for level in [1, 19, 20] {
        let mut player = player(level, Yagura, 1);
        let mut think = |minimum_time, control: Control| {
            let options = Options { minimum_time, ..Options::default() };
            player.choose(&Game::default(), &limits, &options, &control, |_| {});
            control.created().elapsed()
        };
        assert!(think(minimum_time, Control::new()) >= minimum_time, "{level}");
        let stopped = Control::pondering();
        stopped.stop();
        think(Duration::from_secs(3600), stopped);
    }
}

/// For each of `levels`, what each of its moves loses, in standard centipawns, in the first `count`
/// positions of the scale. The judge searches every move for `nodes`.
fn losses(levels: &[u8], count: usize, tries: usize, nodes: u64) -> Vec<Vec<i32>> {
    let network = Network::builtin();
    let (scale, mut judge) = (Scale::of(&network), Searcher::new(&network));
    let mut players: Vec<_> =
        levels.iter().map(|&level| player(level, Any, level.into())).collect();
    let mut losses = vec![Vec::new(); levels.len()];
    let (options, control) = (Options::default(), Control::new());
    for game in scale::positions().take(count).map(Game::new) {
        let mut scores = HashMap::new();
        let mut score = |moves: Vec<Move>| {
            *scores.entry(moves.clone()).or_insert_with(|| {
                let limits = Limits { nodes: Some(nodes), moves, ..Limits::default() };
                let outcome = judge.search(&game, &limits, &options, &control, |_| {});
                scale.standard(outcome.progress.lines[0].score)
            })
        };
        let best = score(vec![]);
        for (player, losses) in players.iter_mut().zip(&mut losses) {
            for _ in 0..tries {
                player.clear();
                let outcome = player.choose(&game, &Limits::default(), &options, &control, |_| {});
                let mv = outcome.progress.lines[0].moves[0];
                losses.push((best - score(vec![mv])).clamp(0, 1000));
            }
        }
    }
    losses
}

#[test]
fn a_higher_level_loses_less_a_move() {
    let totals: Vec<i32> =
        losses(&[1, 13], 24, 1, 5000).iter().map(|all| all.iter().sum()).collect();
    assert!(totals[0] > totals[1], "{totals:?}");
}

#[test]
#[ignore = "judges 2,016 moves"]
fn large_mistakes_grow_rarer_as_the_level_rises() {
    let levels = [1, 4, 7, 10, 13, 16, 19];
    let mut shares = Vec::new();
    for (level, losses) in levels.iter().zip(losses(&levels, 96, 3, 50_000)) {
        let mean = losses.iter().sum::<i32>() / losses.len() as i32;
        let share = 100 * losses.iter().filter(|&&loss| loss >= 250).count() / losses.len();
        println!("level {level}: loses {mean} a move, and 250 or more in {share}%");
        shares.push(share);
    }
    // Neighbours are within the noise of so few moves.
    assert!(shares.windows(3).all(|three| three[0] > three[2]), "{shares:?}");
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
