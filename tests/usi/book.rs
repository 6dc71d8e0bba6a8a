//! The opening book in play.

use std::{collections::BTreeSet, fs};

use tempfile::TempDir;

use crate::engine::Engine;

const BOOK: &str = "#YANEURAOU-DB2016 1.00
sfen lnsgkgsnl/1r5b1/ppppppppp/9/9/8P/PPPPPPPP1/1B5R1/LNSGKGSNL w - 2
9a9b 9i9h -20 8 1
sfen lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1
7g7e none 99 9 99
1g1f none 50 9 5
9i9h none 10 9 0
";

fn engine_with_book() -> (Engine, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("user_book1.db"), BOOK).unwrap();
    let mut engine = Engine::ready();
    engine.set("BookDir", folder.path().to_str().unwrap()).set("BookFile", "user_book1.db");
    engine.sync().assert_says("2 positions");
    (engine, folder)
}

#[test]
fn a_book_move_comes_with_its_line_and_illegal_ones_are_reported() {
    let (mut engine, _folder) = engine_with_book();
    let reply = engine.set("USI_Ponder", "true").search("startpos", "byoyomi 600000");
    assert_eq!(reply.assert_says("illegal book move 7g7e").last(), "bestmove 1g1f ponder 9a9b");
    assert_eq!(
        reply.report(),
        "info depth 9 multipv 1 score cp 50 nodes 0 time 0 pv 1g1f 9a9b 9i9h"
    );
}

#[test]
fn a_book_move_is_held_back_while_pondering() {
    let (mut engine, _folder) = engine_with_book();
    engine.think("startpos", "ponder byoyomi 600000");
    assert_eq!(engine.send("ponderhit").expect("bestmove").best(), "1g1f");
}

#[test]
fn the_book_is_left_when_the_options_or_the_command_say_so() {
    let (mut engine, _folder) = engine_with_book();
    for (name, off, on) in [
        ("USI_OwnBook", "false", "true"),
        ("BookFile", "no_book", "user_book1.db"),
        ("BookMoves", "1", "2"),
        ("BookIgnoreRate", "100", "0"),
        ("BookDepthLimit", "9", "8"),
        ("BookDepthWhiteLimit", "9", "-1"),
        ("BookEvalWhiteLimit", "-19", "-20"),
    ] {
        let mut is_book_move = |value| {
            engine.set(name, value).search("startpos moves 1g1f", "depth 1").field("nodes") == "0"
        };
        assert!(!is_book_move(off) && is_book_move(on), "{name}");
    }
    assert_eq!(engine.search("startpos", "depth 1 searchmoves 2g2f").best(), "2g2f");
    assert_ne!(engine.search("startpos moves 5i5h 5a5b 5h5i 5b5a", "depth 1").field("nodes"), "0");
    engine.send("position startpos\ngo infinite").expect("info depth 2 ");
}

#[test]
fn the_choice_varies_among_the_moves_that_pass() {
    let (mut engine, _folder) = engine_with_book();
    let mut choices = |name, value| {
        engine.set(name, value);
        let moves: BTreeSet<_> =
            (0..64).map(|_| engine.search("startpos", "").best().to_owned()).collect();
        Vec::from_iter(moves).join(" ")
    };
    assert_eq!(choices("BookEvalDiff", "39"), "1g1f");
    assert_eq!(choices("BookEvalDiff", "40"), "1g1f 9i9h");
    assert_eq!(choices("BookEvalWhiteDiff", "0"), "1g1f 9i9h");
    assert_eq!(choices("BookEvalBlackDiff", "0"), "1g1f");
    assert_eq!(choices("BookEvalBlackDiff", "-1"), "1g1f 9i9h");
    assert_eq!(choices("ConsiderBookMoveCount", "true"), "1g1f");
}

#[test]
fn a_book_that_cannot_help_is_explained() {
    let (mut engine, folder) = engine_with_book();
    engine
        .set("BookDepthLimit", "16")
        .sync()
        .assert_says("whole book; depths are below BookDepthLimit");
    fs::write(folder.path().join("user_book1.db"), "not a book").unwrap();
    engine.sync().assert_says("not a .db book");
    engine.set("BookFile", "absent.db").sync().assert_says("cannot use the book");
    engine.search("startpos", "depth 1").assert_legal_in("startpos");
}

#[test]
fn a_colours_own_limit_of_depth_replaces_the_shared_one() {
    let (mut engine, _folder) = engine_with_book();
    engine.set("BookDepthLimit", "16").set("BookDepthBlackLimit", "0");
    assert!(!engine.sync().says("whole book"));
    assert_eq!(engine.search("startpos", "depth 1").assert_says("book move").field("nodes"), "0");
    engine.search("startpos moves 1g1f", "depth 1").assert_says("below BookDepthLimit");
    engine.set("BookDepthBlackLimit", "10").sync().assert_says("whole book");
    engine.search("startpos", "depth 1").assert_says("below BookDepthBlackLimit");
}

#[test]
fn numbered_books_come_first_up_to_a_gap() {
    let (mut engine, folder) = engine_with_book();
    let write = |number, position: &str, mv| {
        let position = position.parse::<shogi_core::Game>().unwrap().position().clone();
        let path = folder.path().join(format!("user_book1-{number}.db"));
        fs::write(path, format!("sfen {position}\n{mv}")).unwrap();
    };
    write("000", "startpos moves 7g7f", "1a1b");
    write("001", "startpos", "5i5h");
    write("003", "startpos moves 1g1f", "5a5b");
    engine.sync();
    for (moves, best) in [("7g7f", "1a1b"), ("", "5i5h"), ("1g1f", "9a9b")] {
        assert_eq!(engine.search(&format!("startpos moves {moves}"), "depth 1").best(), best);
    }
}

/// A `.ybb` book with 2g2f and 7g7f in the starting position, both scored 63, and no depths.
fn binary_book() -> Vec<u8> {
    let packed_start =
        [0x58a451220ceb67227e9653221caf4478_u128, 0x24c22b119e53221ceb6f223e9651220c];
    let [positions, flags, offset] = [1_u64, 0, 0].map(u64::to_le_bytes);
    let ply_count_and_moves = [1_u16, 2, 0x078e, 63, 0x1e3b, 63].map(u16::to_le_bytes).concat();
    let key = packed_start.map(u128::to_be_bytes).concat();
    [&b"YANE-BINBOOK-V1\0"[..], &positions, &flags, &key, &offset, &ply_count_and_moves].concat()
}

#[test]
fn a_binary_book_stands_in_for_a_missing_text_one() {
    let (mut engine, folder) = engine_with_book();
    fs::write(folder.path().join("user_book1.ybb"), binary_book()).unwrap();
    assert!(!engine.sync().says(".ybb"));
    assert_eq!(engine.search("startpos", "depth 1").best(), "1g1f");

    fs::remove_file(folder.path().join("user_book1.db")).unwrap();
    engine.sync().assert_says("user_book1.ybb");
    // It has no counts, so the options that go by them leave the choice even.
    engine.set("NarrowBook", "true").set("ConsiderBookMoveCount", "true");
    let moves: BTreeSet<_> =
        (0..64).map(|_| engine.search("startpos", "depth 1").best().to_owned()).collect();
    assert_eq!(Vec::from_iter(moves), ["2g2f", "7g7f"]);
}
