//! Japanese notation, against the Japan Shogi Association's rules for it.

use shogi_core::{IllegalMove, PieceKind, Position};
use shogi_formats::japanese::{self, NotationError};

/// Checks both directions, and again with the board turned round for White.
fn check(sfen: &str, cases: &[(&str, &str)]) {
    let position: Position = sfen.parse().unwrap();
    for &(usi, text) in cases {
        let mv = usi.parse().unwrap();
        assert_eq!(japanese::describe(&position, mv, None), format!("▲{text}"));
        assert_eq!(japanese::parse(&position, text, None), Ok(mv));
        let for_white = japanese::describe(&position.rotated(), mv.rotated(), None);
        assert!(for_white.chars().skip(3).eq(text.chars().skip(2)), "{for_white} for {text}");
    }
}

#[test]
fn motion_comes_before_side() {
    check(
        "9/2G6/G8/9/4G4/5G3/9/9/9 b - 1",
        &[("9c8b", "８二金上"), ("7b8b", "８二金寄"), ("5e4e", "４五金寄")],
    );
    check("9/9/9/9/9/9/2S6/9/1S7 b - 1", &[("8i8h", "８八銀上"), ("7g8h", "８八銀引")]);
}

#[test]
fn like_motions_are_told_apart_by_side() {
    check(
        "9/9/3GGG3/9/9/9/9/9/9 b - 1",
        &[("6c5b", "５二金左"), ("5c5b", "５二金直"), ("4c5b", "５二金右")],
    );
    check("9/9/9/9/3N1N3/9/9/9/9 b - 1", &[("6e5c", "５三桂左不成"), ("4e5c+", "５三桂右成")]);
}

#[test]
fn side_and_motion_combine_when_neither_is_enough() {
    let tokins = [
        ("7i8h", "８八と右"),
        ("8i8h", "８八と直"),
        ("9i8h", "８八と左上"),
        ("9h8h", "８八と寄"),
        ("8g8h", "８八と引"),
    ];
    check("9/9/9/9/9/9/1+P7/+P8/+P+P+P6 b - 1", &tokins);
    let silvers = [
        ("2i2h", "２八銀直"),
        ("1g2h", "２八銀右"),
        ("3i2h", "２八銀左上"),
        ("3g2h", "２八銀左引"),
    ];
    check("9/9/9/9/9/9/6S1S/9/6SS1 b - 1", &silvers);
}

#[test]
fn dragons_and_horses_never_go_straight() {
    check("9/9/9/9/9/9/9/9/+R+R7 b - 1", &[("9i8h", "８八龍左"), ("8i8h", "８八龍右")]);
    check("+B+B7/9/9/9/9/9/9/9/9 b - 1", &[("9a8b", "８二馬左"), ("8a8b", "８二馬右")]);
}

#[test]
fn a_drop_is_marked_only_if_a_piece_could_move_there() {
    check(
        "9/9/9/9/4G4/9/9/9/9 b G 1",
        &[("G*5d", "５四金打"), ("5e5d", "５四金"), ("G*1a", "１一金")],
    );
}

#[test]
fn a_pinned_rival_need_not_be_named() {
    let position = "4r4/9/9/9/9/9/9/4G1G2/4K4 b - 1".parse().unwrap();
    assert_eq!(japanese::parse(&position, "４八金", None), Ok("3h4h".parse().unwrap()));
    assert_eq!(japanese::parse(&position, "４八金左", None), Err(IllegalMove::KingInCheck.into()));
}

#[test]
fn unclear_moves_are_refused() {
    let parse = |text| japanese::parse(&Position::start(), text, None);
    assert_eq!(parse("５八金"), Err(NotationError::Ambiguous(PieceKind::Gold)));
    assert_eq!(parse("同歩"), Err(NotationError::NoPreviousMove));
    assert_eq!(parse("７六歩です"), Err(NotationError::NotAMove));
}
