//! The table and the threads: when they are made and cleared, and what happens without them.

use crate::engine::Engine;

/// A clock that is running, and that never ends a search.
const CLOCK: &str = "btime 0 wtime 0 byoyomi 36000000";

const MATE_IN_ONE: &str = "sfen 7k1/9/7P1/9/9/9/9/9/9 b G2r2b3g4s4n4l17p 1";

/// The nodes, score and move of a search after each of `steps`, which tell what the engine
/// remembered. Nodes alone would not: two short searches can take the same number by chance.
fn searches_after(steps: &[&str], limits: &str) -> Vec<String> {
    let mut engine = Engine::ready();
    let search = |step| {
        let reply = engine.send(step).search("startpos", limits);
        ["nodes", "cp", "pv"].map(|name| reply.field(name)).join(" ")
    };
    steps.iter().map(search).collect()
}

#[test]
fn isready_clears_between_games_and_never_between_moves() {
    let limits = format!("{CLOCK} depth 7");
    let undisturbed = searches_after(&["", "", ""], &limits);
    assert_ne!(undisturbed[0], undisturbed[1]);
    assert_eq!(searches_after(&["usinewgame", "isready", "isready"], &limits), undisturbed);

    let new_games = ["", "gameover win\nisready\nusinewgame", "usinewgame\nisready"];
    assert_eq!(searches_after(&new_games, &limits), [undisturbed[0].as_str(); 3]);
}

#[test]
fn a_new_game_with_no_isready_is_cleared_for_only_if_no_clock_runs() {
    let untimed = searches_after(&["", "usinewgame"], "depth 7");
    assert_eq!(untimed[0], untimed[1]);

    // The positions are forgotten, but the histories are not written to.
    let limits = format!("{CLOCK} depth 7");
    let timed = searches_after(&["", "usinewgame"], &limits);
    assert_ne!(timed[1], timed[0]);
    assert_ne!(timed[1], searches_after(&["", ""], &limits)[1]);
}

#[test]
fn after_go_mate_the_table_is_made_again_only_when_no_clock_runs() {
    let mut engine = Engine::ready();
    engine.set("USI_Hash", "128").sync();
    let timed = format!("{CLOCK} depth 2");
    for leisure in ["isready", "go depth 1"] {
        engine.send(format!("position {MATE_IN_ONE}\ngo mate 36000000")).expect("checkmate");
        let reply = engine.search("startpos", &timed);
        reply.assert_says("the table is 16 MB until isready").assert_legal_in("startpos");
        #[cfg(target_os = "linux")]
        let lent = engine.resident_megabytes();

        engine.send(leisure).expect(if leisure == "isready" { "readyok" } else { "bestmove" });
        #[cfg(target_os = "linux")]
        assert!((90..130).contains(&(engine.resident_megabytes() - lent)), "{leisure}");
        assert!(!engine.search("startpos", &timed).says("until isready"));
    }
}

// Other systems may promise such memory, and then fail to provide it.
#[cfg(target_os = "linux")]
#[test]
fn a_table_that_cannot_be_had_is_replaced_once() {
    let mut engine = Engine::ready();
    engine.set("USI_Hash", "33554432").sync().assert_says("using 256 MB");
    assert!(!engine.search("startpos", "depth 1").assert_legal_in("startpos").says("USI_Hash"));
}

#[cfg(target_os = "linux")]
#[test]
fn under_any_limit_on_memory_the_engine_plays_or_names_the_cause() {
    use std::process::Command;

    let script =
        r#"ulimit -v $1; printf 'isready\ngo mate 1\ngo depth 3\n' | RUST_BACKTRACE=0 "$0" 2>&1"#;
    let plays_within = |megabytes: &u32| {
        let limit = (megabytes << 10).to_string();
        let output =
            Command::new("sh").args(["-c", script, crate::engine::PROGRAM, &limit]).output();
        let (status, text) = output.map(|output| (output.status, output.stdout)).unwrap();
        let text = String::from_utf8_lossy(&text);
        // A limit can fall between a thread's stack and its signal stack, where the standard
        // library panics by itself.
        let is_unavoidable = text.contains("failed to allocate an alternative stack");
        assert!(matches!(status.code(), Some(0 | 1)) || is_unavoidable, "{megabytes} MB: {text}");
        assert!(text.contains("memory"), "{megabytes} MB: {text}");
        text.contains("bestmove") && !text.contains("bestmove resign")
    };
    // With less than this, the system may be unable even to load the program.
    let program = std::fs::metadata(crate::engine::PROGRAM).unwrap().len() >> 20;
    let least = u32::try_from(program).unwrap() + 12;
    let enough = (least..256).step_by(3).find(plays_within);
    assert!(enough > Some(least), "{enough:?}");
}

#[test]
fn sixty_four_threads_agree_on_a_mate_and_play_legal_moves() {
    let mut engine = Engine::ready();
    assert!(!engine.set("Threads", "64").set("USI_Hash", "16").sync().says("using"));
    let mate_in_three = "sfen 3sks3/9/4S4/9/9/8B/9/9/K8 b S2rb4g4n4l18p 1";
    let reply = engine.search(mate_in_three, CLOCK);
    assert_eq!((reply.best(), reply.field("mate")), ("1f5b+", "3"));
    engine.search("startpos", "nodes 50000").assert_legal_in("startpos");
    engine.search("startpos", "infinite\nstop").assert_legal_in("startpos");
}
