//! `arena tune`, on a mock whose best values are known.

use std::process::Stdio;

use serde_json::Value;

use crate::{harness::Arena, mock};

/// Each side has one turn after the opening, in which it may blunder.
const TUNE: &str = "tune MOCK --nodes 1 --option Mode=hill --opening-plies 2 --max-moves 4";

fn figures(arena: &Arena, key: &str) -> Vec<f64> {
    let summary = arena.summary();
    summary["parameters"].as_array().unwrap().iter().map(|one| one[key].as_f64().unwrap()).collect()
}

#[test]
fn the_best_values_are_found() {
    let arena = Arena::new();
    let (report, _) =
        arena.run(&format!("{TUNE} --tune hill_*,idle --games 1200 --step 15 --rate 0.04"));
    let values = figures(&arena, "value");
    for (index, (_, [default, min, max], best)) in mock::HILL.into_iter().enumerate() {
        let miss = |value: f64| (value - best as f64).abs() / (max - min) as f64;
        assert!(miss(default as f64) >= 0.3 && miss(values[index]) < 0.07, "{report}");
    }
    assert_eq!(arena.read("out/tuning.svg").matches("<polyline").count(), 3);
    assert_eq!(arena.files().len(), 6, "no game leaves a record");
}

#[test]
fn drift_tells_the_options_that_matter_long_before_they_have_moved() {
    let arena = Arena::new();
    let (report, _) = arena.run(&format!("{TUNE} --tune hill_*,idle --games 400 --step 20"));
    let [narrow, wide, idle] = figures(&arena, "drift")[..] else { panic!("{report}") };
    assert!(narrow < -2.0 && wide > 2.0 && idle.abs() < 2.0, "{report}");
}

/// Later releases must go on reading this, and must come to the same values.
#[test]
fn a_folder_of_version_1_opens() {
    let (arena, line) = (Arena::new(), format!("{TUNE} --tune hill_* --games 8 --rate 0.2"));
    arena.run(&line);
    // Only the mock's path and fingerprint are today's.
    let today: Value = serde_json::from_str(&arena.read("out/run.json")).unwrap();
    let program = format!(r#""program": {}"#, today["engines"][0]["program"]);
    let stored = include_str!("tuning-version-1/run.json");
    arena.write("out/run.json", &stored.replace(r#""program": null"#, &program));
    arena.write("out/games.jsonl", include_str!("tuning-version-1/games.jsonl"));
    assert_eq!(arena.run(&line).1, "continuing after 8 saved games\n");
    assert_eq!(
        arena.read("out/tuned-parameters.txt"),
        "hill_narrow, int, 15.307, 0, 20, 1, 0.2\nhill_wide, int, -430.715, -1000, 1000, 100, 0.2\n"
    );
}

#[test]
fn a_killed_run_resumes_and_ends_as_an_unbroken_one() {
    let line = format!("{TUNE} --tune hill_* --games 24 --rate 0.2");
    let arena = Arena::new();
    let mut command = arena.command(&line);
    // It stalls in the second game of a pair.
    let mut child = command.env(mock::VARIABLE, "12").stderr(Stdio::null()).spawn().unwrap();
    arena.wait_for(mock::STALLED);
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(arena.run(&line).1.starts_with("continuing after 11 saved games\n[12/24]"));

    let unbroken = Arena::new();
    unbroken.run(&line);
    assert_ne!(figures(&arena, "value"), figures(&arena, "start"));
    for name in ["out/summary.json", "out/tuned-options.txt", "out/tuning.svg"] {
        assert_eq!(arena.read(name), unbroken.read(name));
    }
    arena.refuses(&line.replace("24", "26"), "games was 24, now 26");
    arena.refuses(&line.replace("0.2", "0.1"), "parameters 1 rate was 0.2, now 0.1");
    arena.refuses("match random random", "another kind of run");
}

#[test]
fn games_played_at_once_give_the_same_values_when_read_back() {
    let (arena, line) =
        (Arena::new(), format!("{TUNE} --tune hill_* --games 40 --rate 0.5 --json"));
    let (printed, _) = arena.run(&format!("{line} -j 3"));
    assert_eq!((arena.run(&line).0, arena.games().len()), (printed, 40));
}

#[test]
fn the_result_can_be_played_with_and_tuned_further() {
    let first = Arena::new();
    first.run(&format!("{TUNE} --tune HILL_WIDE --option hill_wide=-400 --games 10 --rate 0.2"));
    assert_eq!(figures(&first, "start"), [-400.0]);
    let (value, rounded) = (figures(&first, "value")[0], figures(&first, "rounded")[0]);

    let arena = Arena::new();
    arena.write("options", &first.read("out/tuned-options.txt").replace('=', " = "));
    let flags =
        "--option-file 2:options --option hill_wide=1 --option 1:Log=one --option 2:Log=two";
    arena.run(&format!("match MOCK MOCK --games 1 --nodes 1 --max-moves 17 {flags}"));
    assert!(arena.read("one").contains("hill_wide value 1\n"));
    assert!(arena.read("two").contains(&format!("hill_wide value {rounded}\n")));

    let arena = Arena::new();
    arena.write("list", &first.read("out/tuned-parameters.txt"));
    arena.run(&format!("{TUNE} --parameters list --games 2"));
    assert!((figures(&arena, "start")[0] - value).abs() < 0.001);
}

#[test]
fn the_lines_that_are_not_picked_keep_their_values() {
    let (arena, held) = (Arena::new(), "hill_wide, int, 76.700, 0, 90, 5, 0.002\n");
    arena.write("list", &format!("{held}idle, int, 5, 0, 9, 1, 0.002"));
    let line = format!("{TUNE} --parameters list --tune idle --games 2 --option Log=log");
    assert!(arena.run(&line).1.starts_with("tuning idle\n"));
    assert_eq!(arena.count_lines("log", "setoption name hill_wide value 77"), 4);
    assert!(arena.read("out/tuned-options.txt").ends_with("\nhill_wide=77\n"));
    assert!(arena.read("out/tuned-parameters.txt").ends_with(held));
    arena.refuses(&format!("{line} --option hill_wide=1"), "choose another folder");
}

#[test]
fn an_option_that_the_engines_own_file_fixes_is_refused() {
    for line in [
        "idle=7",
        "IDLE 7",
        "setoption name idle value 7",
        "option name idle type spin default 7 min 0 max 9",
    ] {
        let arena = Arena::new();
        arena.write("engine/engine_options.txt", &format!("# idle=1\n{line}"));
        let tune = |name| format!("{TUNE} --dir engine --games 2 --tune {name}");
        arena.refuses(&tune("idle"), "engine_options.txt:2: this fixes idle");
        arena.run(&tune("hill_wide"));
    }
}

#[test]
fn a_new_run_overwrites_no_earlier_result() {
    let (arena, list) = (Arena::new(), "idle, int, 5, 0, 9, 1, 0.002");
    arena.write("out/tuned-parameters.txt", list);
    let line = format!("{TUNE} --parameters out/tuned-parameters.txt");
    arena.refuses(&line, "holds tuned-parameters.txt but no run.json");
    assert_eq!(arena.read("out/tuned-parameters.txt"), list);
}

#[test]
fn an_engine_that_faults_is_restarted_with_its_values_and_the_game_is_kept() {
    let arena = Arena::new();
    let flags = "--tune idle --games 2 --option Moves=R*5e --option Log=log";
    let (report, _) = arena.run(&format!("tune MOCK --nodes 1 {flags}"));
    assert!(report.contains("games lost by a fault: 2") && arena.csa(2).contains("R*5e"));
    assert_eq!(arena.count_lines("log", "setoption name idle"), 4);
}

#[test]
fn mistakes_are_named_with_their_place() {
    let arena = Arena::new();
    for (flags, expected) in [
        ("--tune Mode", r#"the engine has no spin option "Mode""#),
        ("--tune *", "`*` alone"),
        ("--tune idle --games 3", "--games must be even"),
        ("--tune idle --rate nan", "--rate must be"),
        ("--tune idle --step 0", "--step must be"),
        ("--tune idle --sprt 0,5", "--sprt"),
        ("--tune idle MOCK", "tuning needs one engine, not 2"),
        ("--tune idle --option idle=101", "idle: the start, 101, is not from 0 to 100"),
    ] {
        arena.refuses(&format!("{TUNE} {flags}"), expected);
    }
    for (list, expected) in [
        ("# none", "list holds no parameter"),
        ("\nidle, int, 5", "list:2: write it as NAME, int"),
        ("idle, float, 5, 0, 9, 1, 0.002", "list:1: a spin option is an `int`"),
        ("absent, int, 5, 0, 9, 1, 0.002", r#"list:1: the engine has no spin option "absent""#),
        ("idle, int, 5, 0, 900, 1, 0.002", "list:1: the engine takes idle only from 0 to 100"),
        ("idle, int, inf, 0, 9, 1, 0.002", r#"list:1: "inf" is not a number"#),
        ("idle, int, 5, 9, 0, 1, 0.002", "idle: there is nothing to tune from 9 to 0"),
        ("idle, int, 5, 0, 9, 10, 0.002", "idle: the step, 10, is over the whole range"),
        ("idle,int,5,0,9,1,1\nIDLE,int,5,0,9,1,1", "list:2: idle is there twice"),
    ] {
        arena.write("list", list);
        arena.refuses(&format!("{TUNE} --parameters list"), expected);
    }
    arena.refuses("match random random --option-file list", "list:1: write it as NAME=VALUE");
    assert!(!arena.path("out").exists());
}
