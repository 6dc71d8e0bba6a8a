//! The engine as an opponent for people: levels, styles and the built-in book.

use crate::engine::Engine;

/// A clock that only a bounded search gets through in time.
const HOURS: &str = "btime 0 wtime 0 byoyomi 36000000";

#[test]
fn a_level_bounds_games_but_not_analysis() {
    let mut engine = Engine::ready();
    engine.set("SkillLevel", "1").set("Threads", "2");
    assert_eq!(engine.search("startpos", HOURS).assert_legal_in("startpos").field("depth"), "1");
    engine.send("go infinite").expect("info depth 4");
}

#[test]
fn a_lowered_level_is_announced_at_each_isready() {
    let mut engine = Engine::ready();
    engine.set("SkillLevel", "19");
    for _ in 0..2 {
        engine.sync().assert_says("SkillLevel is 19, so the engine plays below its strength");
    }
    assert!(!engine.set("SkillLevel", "20").sync().says("SkillLevel"));
}

#[test]
fn a_style_is_played_as_either_colour() {
    let mut engine = Engine::ready();
    engine.set("OpeningStyle", "FourthFileRook").set("SkillLevel", "3");
    for (moves, rook_move) in
        [("7g7f 3c3d 6g6f 7a6b", "2h6h"), ("7g7f 3c3d 2g2f 4c4d 3i4h", "8b4b")]
    {
        assert_eq!(engine.search(&format!("startpos moves {moves}"), HOURS).best(), rook_move);
    }
}

#[test]
fn the_built_in_book_plays_in_timed_games_unless_it_is_turned_off() {
    // A search reports its first iteration and its result; a book move, only the result. The
    // check of a book move may fail when time is short, so there are several tries.
    let uses_book = |engine: &mut Engine, limits: &str| {
        (0..10).any(|_| engine.search("startpos", limits).count("info depth") == 1)
    };
    assert!(uses_book(&mut Engine::ready(), "movetime 20"));
    assert!(!uses_book(&mut Engine::ready(), "depth 3"));
    for (option, value) in
        [("USI_OwnBook", "false"), ("BookFile", "no_book"), ("BookMoves", "0"), ("MultiPV", "2")]
    {
        assert!(!uses_book(Engine::ready().set(option, value), "movetime 2"), "{option}");
    }
}

#[test]
fn a_level_resigns_when_it_is_further_behind_than_resign_value() {
    let lost = "sfen 4k4/9/9/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1";
    for level in ["1", "10", "19"] {
        let mut engine = Engine::ready();
        engine.set("SkillLevel", level).set("ResignValue", "500");
        assert_eq!(engine.search(lost, HOURS).best(), "resign", "{level}");
    }
}
