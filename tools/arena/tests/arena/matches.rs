//! Whole matches and tournaments.

use serde_json::json;

use crate::harness::Arena;

#[test]
fn a_match_needs_only_games_a_time_and_a_folder() {
    let arena = Arena::new();
    let (report, progress) = arena.run("match MOCK MOCK --games 3 --byoyomi 60000");
    let names: Vec<String> = arena.files().into_keys().collect();
    let records = (1..=3).flat_map(|n| ["csa", "kif"].map(|end| format!("game-0000{n}.{end}")));
    let results = ["games.jsonl", "run.json", "summary.json"].map(str::to_owned);
    assert_eq!(names, records.chain(results).collect::<Vec<_>>());
    assert!(report.starts_with("Mock #1 vs Mock #2: +"), "{report}");
    assert!(progress.lines().last().unwrap().starts_with("[3/3] game 3, "), "{progress}");

    let opening = |game| arena.moves(game)[..16].to_vec();
    assert!(opening(1) == opening(2) && opening(1) != opening(3));
    assert!(arena.csa(1).contains("N+Mock #1") && arena.csa(2).contains("N+Mock #2"));
}

#[test]
fn the_summary_has_each_engines_score_and_effort() {
    let arena = Arena::new();
    let (printed, _) =
        arena.run("match random MOCK --games 5 -j 3 --nodes 1 --option Moves=resign --json");
    assert_eq!(printed, arena.read("out/summary.json"));
    let summary = arena.summary();
    assert_eq!(
        (&summary["format"], &summary["version"]),
        (&json!("narigoma-arena-summary"), &json!(1))
    );
    assert_eq!((&summary["black_wins"], &summary["white_wins"]), (&json!(3), &json!(2)));
    assert_eq!(summary["pairings"][0]["pentanomial"], json!([0, 0, 0, 0, 2]));
    assert_eq!(summary["engines"][1]["pentanomial"], json!([2, 0, 0, 0, 0]));
    assert_eq!(summary["engines"][1]["losses"], 5);

    let arena = Arena::new();
    arena.run("match MOCK random --games 2 --nodes 1 --max-moves 20");
    let mock = &arena.summary()["engines"][0];
    let figures =
        ["moves", "mean_depth", "mean_nodes", "nodes_per_second"].map(|key| mock[key].as_f64());
    assert_eq!(figures, [4.0, 3.0, 1000.0, 50_000.0].map(Some));
}

#[test]
fn records_give_blacks_score_in_each_form_that_guis_draw() {
    let arena = Arena::new();
    let flags = "--opening-plies 1 --max-moves 2 --option Score=35 --option Moves=1a1b";
    arena.run(&format!("match random MOCK --games 1 --nodes 1 {flags}"));
    assert!(arena.csa(1).contains("\n'** -35\n"), "{}", arena.csa(1));
    let kif = &arena.files()["game-00001.kif"];
    let kif = shogi_text::decode(kif);
    let comments: Vec<&str> = kif.lines().filter(|line| line.starts_with("**")).collect();
    let ["**評価値=-35", analysis] = comments[..] else { panic!("{kif}") };
    assert!(analysis.starts_with("**対局 時間 "), "{kif}");
    assert!(analysis.ends_with(" 深さ 3 ノード数 1000 評価値 -35 読み筋 △１二香(11)"), "{kif}");
}

#[test]
fn each_engine_hears_its_own_limits_and_the_rules() {
    let arena = Arena::new();
    let limits = "--nodes 2:7 --nodes 5 --time 1:60000 --byoyomi 1:9 --depth 2:3";
    let logs = "--option 1:Log=one --option 2:Log=two --option 2:Moves=resign";
    arena.run(&format!("match MOCK MOCK --games 1 --opening-plies 0 {limits} {logs}"));
    let first =
        "usinewgame\nposition startpos\ngo btime 60000 wtime 0 byoyomi 9 nodes 5\ngameover win\n";
    assert!(arena.read("one").ends_with(first), "{}", arena.read("one"));
    assert!(arena.read("two").ends_with("go nodes 7 depth 3\ngameover lose\n"));
    assert!(arena.read("one").contains("setoption name MaxMovesToDraw value 512\n"));
    assert!(!arena.read("one").contains("EnteringKingRule"), "it does not declare that");
}

#[test]
fn an_engine_ponders_only_when_allowed() {
    let arena = Arena::new();
    let flags = "--games 2 --nodes 1 --max-moves 22 --option 1:Log=one --option 2:Log=two";
    arena.run(&format!("match MOCK MOCK --ponder=1:true {flags}"));
    assert_eq!(arena.count_lines("one", "ponderhit"), 4, "every guess is right");
    assert_eq!(arena.count_lines("one", "stop"), 1, "one game ends while it ponders");
    assert_eq!(arena.count_lines("two", "go ponder"), 0);

    let against_random = |flag| {
        let arena = Arena::new();
        arena.run(&format!("match MOCK random {flag} {flags}"));
        ([arena.moves(1), arena.moves(2)], arena.count_lines("one", "stop"))
    };
    let ((pondered, misses), (plain, _)) = (against_random("--ponder"), against_random(""));
    assert!(misses > 1 && pondered == plain, "the answer to a wrong guess must be thrown away");
}

#[test]
fn a_round_robin_ends_with_a_cross_table() {
    let arena = Arena::new();
    let engines = "MOCK MOCK MOCK --name 1:quitter --name 2:steady --name 3:level";
    let flags = "--games 2 --nodes 1 --max-moves 20 -j 2 --option 1:Moves=resign";
    let (report, _) = arena.run(&format!("tournament {engines} {flags}"));
    let table = "\
#  Points  Games             Elo [95%]   vs 1   vs 2   vs 3  Engine
1     3.0      4  +190.8 [-67.9, +inf]      -  0-0-2  2-0-0  steady
2     3.0      4  +190.8 [-67.9, +inf]  0-0-2      -  2-0-0  level
3     0.0      4                  -inf  0-2-0  0-2-0      -  quitter
";
    assert!(report.starts_with(table), "{report}");
}

#[test]
fn in_a_gauntlet_only_the_first_engine_meets_the_others() {
    let arena = Arena::new();
    arena.run("tournament random random random --gauntlet --games 2 --max-moves 20 --name 1:hero");
    let games = arena.games();
    assert_eq!(games.len(), 4);
    assert!(games.iter().all(|game| game["black"] == "hero" || game["white"] == "hero"));
}

#[test]
fn an_sprt_stops_when_it_has_decided_and_stays_stopped() {
    for (engines, accepted) in [("random MOCK", "H1"), ("MOCK random", "H0")] {
        let arena = Arena::new();
        let line = format!("match {engines} --nodes 1 --option Moves=resign --sprt -100,100 -j 2");
        arena.run(&line);
        // Each pair adds ln(0.640 / 0.360) = 0.576, and the bound is ln(19) = 2.944.
        let sprt = &arena.summary()["sprt"];
        assert_eq!((&sprt["accepted"], &sprt["pairs"]), (&json!(accepted), &json!(6)));
        let games = arena.games();
        arena.run(&line);
        assert_eq!(arena.games(), games);
    }
}

#[test]
fn with_fixed_colours_the_first_engine_always_gives_the_handicap() {
    let arena = Arena::new();
    let flags = "--handicap two-piece --fixed-colors --games 2 --max-moves 20";
    arena.run(&format!("match random random --name 1:giver {flags}"));
    for game in 1..=2 {
        let csa = arena.csa(game);
        assert!(csa.contains("N-giver") && arena.moves(game)[0].starts_with('-'), "{csa}");
        assert!(csa.contains(&format!("P2{}\n", " * ".repeat(9))), "{csa}");
    }
    assert!(arena.read("out/run.json").contains("CSARule27H"));
}

#[test]
fn listed_openings_are_each_used_once_in_an_order_set_by_the_seed() {
    let first_moves = |seed: u32| {
        let arena = Arena::new();
        let lines = (1..=9).map(|file| format!("startpos moves {file}g{file}f\r\n"));
        arena.write("list", &format!("\u{feff}# pawns\n\n{}", lines.collect::<String>()));
        arena.run(&format!(
            "match random random --openings list --games 9 --fixed-colors --max-moves 2 --seed {seed}"
        ));
        (1..=9).map(|game| arena.moves(game).remove(0)).collect::<Vec<_>>()
    };
    let mut order = first_moves(1);
    assert!(order == first_moves(1) && order != first_moves(2));
    order.sort();
    order.dedup();
    assert_eq!(order.len(), 9);
}
