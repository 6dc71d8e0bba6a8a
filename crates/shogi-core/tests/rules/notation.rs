//! SFEN, moves and games as text.

use proptest::prelude::*;
use shogi_core::{Color, Game, HandKind, Handicap, Move, Position};

use crate::{position, seeded};

#[test]
fn hands_may_have_two_digit_counts_and_repeated_letters_in_any_order() {
    let problem = position("7k1/9/7P1/9/9/9/9/9/9 b G2r2b3g4s4n4l17p 1");
    assert_eq!(problem.hand(Color::White).count(HandKind::Pawn), 17);
    let board = "ln1g4l/1ks1g2+R1/1pppp1n1p/p5p2/9/P1P2r3/1PNPP1P1P/2K2S3/L1SG2GNL b";
    assert_eq!(position(&format!("{board} PSPpbpb 19")).to_string(), format!("{board} S2P2b2p 19"));
}

#[test]
fn the_move_number_may_be_absent() {
    assert_eq!(position("7nl/9/5S1kp/6R1s/9/7p1/9/9/9 b Gr2b3g2s3n3l16p").move_number(), 1);
}

#[test]
fn a_bad_sfen_is_refused_with_its_cause() {
    for (sfen, cause) in [
        ("", "the SFEN has no board"),
        ("4k4/9/9/9/9/9/9/9/4K4", "the SFEN has no side to move"),
        ("4k4/9/9/9/9/9/9/4K4 b - 1", "the board has 8 ranks, not 9"),
        ("4k4/9/9/9/5G4/9/9/9/4K4 b - 1", "rank 5 does not have 9 files"),
        ("4k4/9/8/9/9/9/9/9/4K4 b - 1", "rank 3 does not have 9 files"),
        ("4k4/9/9/9/4歩4/9/9/9/4K4 b - 1", "'歩' on rank 5 is not a piece"),
        (
            "4k4/9/9/9/4+G4/9/9/9/4K4 b - 1",
            "`+` on rank 5 is not followed by a piece that can promote",
        ),
        ("4k4/9/9/9/9/9/9/9/4K4 b K 1", "'K' is not a piece that can be held in hand"),
        (
            "4k4/9/9/9/9/9/9/9/4K4 b P2 1",
            "a count in the hand is zero or is not followed by a piece",
        ),
        ("4k4/9/9/9/9/9/9/9/4K4 b - 1 x", "there is more text after the move number"),
        ("4k4/9/9/9/9/9/9/9/4K4 b 257G 1", "there are more golds than the limit of 7"),
        ("4k4/1r7/9/9/9/9/9/7+R1/4K4 b 6R 1", "there are more rooks than the limit of 7"),
        ("4k4/9/9/9/9/9/9/9/4K4 b 19P18p 1", "there are more pawns than the limit of 36"),
        ("4k4/9/9/9/9/9/9/9/2K3K2 b - 1", "Black has more than one king"),
        ("4k4/9/9/9/2p6/9/2p6/9/4K4 b - 1", "White has two pawns on file 7"),
        ("4k4/N8/9/9/9/9/9/9/4K4 b - 1", "the knight on 9b could never move"),
        ("4k4/9/9/9/4R4/9/9/9/4K4 b - 1", "White is in check but is not to move"),
        ("9/9/9/4k4/4K4/9/9/9/9 w - 1", "Black is in check but is not to move"),
    ] {
        assert_eq!(sfen.parse::<Position>().unwrap_err().to_string(), cause);
    }
}

#[test]
fn a_bad_game_is_refused_with_its_place() {
    let error = |text: &str| text.parse::<Game>().unwrap_err().to_string();
    assert_eq!(
        error("startpos moves 7g7f 3c3e"),
        "move 2, 3c3e, is illegal: the piece cannot reach that square"
    );
    assert!(error("startpos moves 7g7f banana").starts_with("move 2, \"banana\", is not a move"));
    assert_eq!(error("startpos 7g7f"), "only `moves` may follow `startpos`");
    let endless =
        format!("startpos moves{}", " 5i5h 5a5b 5h5i 5b5a".repeat(Game::MAX_PARSED_MOVES));
    assert_eq!(error(&endless), "there are more than 100000 moves");
}

#[test]
fn a_pass_hands_over_the_turn() {
    let sfen = "lnsgkgsnl/1r5b1/p1ppppppp/1p7/7P1/2P6/PP1PPPP1P/1B5R1/LNSGKGSNL w - 5";
    let text = |pass| format!("startpos moves 7g7f 8c8d 2g2f {pass} 2f2e");
    for pass in ["pass", "0000", "null"] {
        let mut game: Game = text(pass).parse().unwrap();
        assert_eq!(*game.position(), position(sfen));
        assert_eq!(game.to_string(), text("pass"));
        game.take_back();
        assert_eq!(game.take_back(), Some(Move::PASS));
        assert_eq!(game, "startpos moves 7g7f 8c8d 2g2f".parse().unwrap());
    }
    let in_check = "sfen 4k4/9/9/9/4R4/9/9/9/4K4 w - 1 moves pass".parse::<Game>().unwrap_err();
    assert_eq!(in_check.to_string(), "move 1, pass, is illegal: it leaves the king in check");
    assert!(!position("4k4/9/9/9/4B4/9/9/9/4K4 b - 1").is_legal(Move::PASS));
    assert_eq!(Move::from_bits(Move::PASS.to_bits()), None);
}

#[test]
fn there_may_be_more_pieces_than_a_set_has() {
    let start = "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1R5R1/LNSGKGSNL b - 1";
    let game: Game = format!("sfen {start} moves 8h5h 3c3d").parse().unwrap();
    let end = "lnsgkgsnl/1r5b1/pppppp1pp/6p2/9/9/PPPPPPPPP/4R2R1/LNSGKGSNL b - 3";
    assert_eq!(game.position().to_string(), end);
    assert!(game.position().has_extra_pieces() && !Position::start().has_extra_pieces());
    let most = "4k4/9/9/9/9/9/9/9/4K4 b 7R7B7G7S7N7L36P 1";
    assert_eq!(position(most).to_string(), most);
}

#[test]
fn games_and_every_move_round_trip() {
    for text in
        ["startpos", "startpos moves 7g7f 3c3d 8h2b+", "sfen 8k/9/9/9/9/9/9/9/9 b G 7 moves G*5e"]
    {
        assert_eq!(text.parse::<Game>().unwrap().to_string(), text);
    }
    let moves: Vec<_> = (0..=u16::MAX).filter_map(Move::from_bits).collect();
    assert_eq!(moves.len(), 81 * 80 * 2 + 81 * 7);
    assert!(moves.iter().all(|&mv| mv.to_string().parse() == Ok(mv)));
}

#[test]
fn every_handicap_is_known_by_its_names_and_its_position() {
    for handicap in Handicap::ALL {
        assert_eq!(handicap.name().parse(), Ok(handicap));
        assert_eq!(handicap.japanese_name().parse(), Ok(handicap));
        assert_eq!(Handicap::of(&handicap.position()), Some(handicap));
    }
    let pieces = Handicap::ALL.map(|handicap| 40 - handicap.position().occupied().len());
    assert_eq!(pieces, [0, 1, 1, 1, 1, 2, 2, 3, 4, 5, 5, 6, 7, 7, 8, 10, 19]);
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn a_damaged_game_is_refused_or_reads_as_one_that_round_trips(
        place in any::<prop::sample::Index>(),
        removed in 0_usize..4,
        inserted in "[0-9a-ikKlLnNpPrRsSgGwB+*/ \\-玉]{0,3}",
    ) {
        let mut text = "sfen l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w GR5pnsg 1 moves P*2c 2d2c+".to_owned();
        let start = place.index(text.len());
        text.replace_range(start..text.len().min(start + removed), &inserted);
        match text.parse::<Game>() {
            Ok(game) => prop_assert_eq!(game.to_string().parse(), Ok(game)),
            Err(error) => prop_assert!(!error.to_string().is_empty()),
        }
    }
}
