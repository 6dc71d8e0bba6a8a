//! `kifu analyse` of many records.

use std::fs;

use serde_json::{Value, json};

use crate::{Desk, Run};

const ANALYSE: &str = "analyse . --nodes 2000 --hash 1";

const BISHOP: &str = "開始日時：2025/1/9(木) 10:00\n先手：taro 二段\n後手：jiro\n\
    ▲７六歩△３四歩▲３三角不成△同桂▲６八飛△６二銀\nまで6手で後手の勝ち";
const MATE: &str = "N+taro 三段\nN-saburo\n$START_TIME:2025/01/05\n\
    P-11OU\nP+23KI59OU00KI\n+\n+5958OU\n-1121OU\n+5857OU\n%TORYO\n";

impl Run {
    pub(crate) fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|_| panic!("{}", self.stderr))
    }
}

#[test]
fn a_players_games_add_up_under_any_rank() {
    let desk = Desk::with(&[("a.ki2u", BISHOP), ("b.csa", MATE)]);
    let all = desk.run(&format!("{ANALYSE} --json")).json();
    let (games, taro) = (&all["games"], &all["players"][0]);
    assert_eq!([&games[0]["file"], &games[1]["file"]], ["b.csa", "a.ki2u"], "by date");
    assert_eq!(games[1]["opening"], "fourth_file_rook");
    assert_eq!(games[1]["findings"][0]["played"], "8h3c");
    let mate = &games[0]["findings"][0];
    let mut solutions = [&mate["better"][0], &mate["also_good"][0]].map(Value::to_string);
    solutions.sort();
    assert_eq!(solutions, [r#""G*1b""#, r#""G*2b""#]);

    assert_eq!(
        json!([taro["name"], taro["games"], taro["wins"], taro["losses"]]),
        json!(["taro", 2, 1, 1])
    );
    assert_eq!(taro["marks"]["opening"]["blunders"], 1);
    assert!(taro["marks"]["all"]["missed_mates"].as_u64() >= Some(1));
    desk.run(ANALYSE).assert_prints("Fourth-file rook: 1 game, 0 won, 1 lost");
    desk.run(&format!("{ANALYSE} --player JI"))
        .assert_prints("Fourth-file rook (opponent's): 1 game, 1 won");
    desk.run(&format!("{ANALYSE} --player ro")).assert_fails_with("jiro, saburo, taro");
    let japanese = desk.run(&format!("{ANALYSE} --json --lang ja")).json();
    assert_eq!(japanese, all);
}

#[test]
fn a_broken_record_a_copy_and_other_files_do_not_stop_the_rest() {
    let desk = Desk::with(&[
        ("a.kif", "1 ７六象(77)"),
        ("b.csa", MATE),
        ("c.txt", MATE),
        ("d.txt", "hello"),
        ("e.png", "x"),
    ]);
    let run = desk.run(&format!("{ANALYSE} --json"));
    assert_eq!(run.json()["games"].as_array().map(Vec::len), Some(1));
    assert_eq!(run.json()["unreadable"], json!(["a.kif"]));
    assert!(run.stderr.contains("c.txt: it is the same game as b.csa"), "{}", run.stderr);
    assert!(!run.succeeded && run.stderr.ends_with("1 of 2 records could not be read\n"));
    let index = String::from_utf8(desk.bytes("narigoma-review/index.html")).unwrap();
    assert!(index.contains("a.kif: line 1"));
    Desk::with(&[("e.png", "x")]).run(ANALYSE).assert_fails_with("holds no games");
}

#[test]
fn only_what_is_new_changed_or_damaged_is_searched_again() {
    let desk = Desk::with(&[("a.ki2u", BISHOP), ("b.csa", MATE)]);
    let searched = |flags: &str| {
        let run = desk.run(&format!("analyse . --hash 1 --json {flags}"));
        (run.stderr.matches("analysing").count(), run.json())
    };
    let (count, first) = searched("--nodes 500");
    assert_eq!(count, 2);
    assert_eq!(searched("--nodes 500"), (0, first.clone()));
    assert_eq!(searched("--nodes 600").0, 2);

    for entry in fs::read_dir(desk.0.path().join("narigoma-review/.analyses")).unwrap() {
        let path = entry.unwrap().path();
        let text = fs::read_to_string(&path).unwrap();
        fs::write(&path, text.replace("\"line\":[\"", "\"line\":[\"1a9i\",\"")).unwrap();
    }
    assert_eq!(searched("--nodes 500 --threads 1"), (2, first));
    fs::write(desk.0.path().join("a.ki2u"), "▲２六歩").unwrap();
    assert_eq!(searched("--nodes 500").0, 1);
}

#[test]
fn sides_with_no_name_are_two_players_and_a_mate_problem_is_no_game() {
    let problem = "P-11OU\nP+23KI00KI\n+\n+0012KI\n";
    let desk = Desk::with(&[("a.ki2u", "▲７六歩"), ("b.ki2u", "▲２六歩"), ("c.csa", problem)]);
    let run = desk.run(ANALYSE);
    run.assert_prints("Black (no name): 2 games");
    assert!(run.stderr.contains("c.csa: it is a mate problem"), "{}", run.stderr);
    desk.run("analyse a.ki2u b.ki2u --player x").assert_fails_with("none of these does");
    desk.run("analyse a.ki2u --player x").assert_fails_with("several records");
}

#[test]
fn the_index_replaces_nothing_but_an_index() {
    let desk = Desk::with(&[("b.csa", MATE), ("index.html", "<html>My club</html>")]);
    desk.run(&format!("{ANALYSE} --html .")).assert_fails_with("not one of kifu's pages");
    desk.run(&format!("{ANALYSE} --html b.csa")).assert_fails_with("need a folder");
    desk.run(&format!("{ANALYSE} --kif out.kif")).assert_fails_with("one record at a time");
}

#[test]
#[cfg(target_os = "linux")]
fn what_is_dropped_on_the_program_is_reviewed_and_opened() {
    let desk = Desk::with(&[("b.csa", MATE), ("c.ki2u", "▲７六歩")]);
    desk.add_script("browser", "echo \"$1\" > opened.part; mv opened.part .opened");
    for (dropped, page) in [
        (&["b.csa"][..], "b.csa.html"),
        (&["b.csa", "c.ki2u"], "narigoma-review/index.html"),
        (&["--lang", "ja", "."], "narigoma-review/index.html"),
    ] {
        let mut kifu = std::process::Command::new(env!("CARGO_BIN_EXE_kifu"));
        kifu.args(dropped).args(["--nodes", "100", "--hash", "1"]).current_dir(&desk.0);
        assert!(kifu.env("BROWSER", "./browser").output().unwrap().status.success());
        // The browser is left to run by itself.
        let note = desk.0.path().join(".opened");
        let read = |_| {
            std::thread::sleep(std::time::Duration::from_millis(10));
            fs::read_to_string(&note).ok()
        };
        let opened = (0..3000).find_map(read).unwrap();
        assert!(opened.trim().ends_with(page) && fs::exists(opened.trim()).unwrap(), "{opened}");
        fs::remove_file(note).unwrap();
    }
}
