//! `kifu analyse`.

use std::fs;

use shogi_formats::Format;

use crate::Desk;

#[test]
fn a_lost_bishop_is_a_blunder_with_a_better_line() {
    let desk = Desk::with(&[("game", "▲７六歩△３四歩▲３三角不成△同桂▲２六歩")]);
    let run = desk.run("analyse game --nodes 3000 --hash 1 --kif out.kif");
    run.assert_prints("3. ▲３三角不成  blunder");
    run.assert_prints("Better: ▲");
    let annotated = desk.record("out.kif");
    assert_eq!(annotated.game(), desk.record("game").game());
    let text = annotated.to_text(Format::Kif);
    assert!(text.contains("*大悪手 (blunder)") && text.contains("変化：3手"), "{text}");
    assert_eq!(text.matches("*#評価値=").count(), 6);
    assert_eq!(text.matches("**解析 0 候補1 評価値 ").count(), 6);
    assert!(text.contains("**Engines 0 Narigoma"), "{text}");
}

#[test]
fn a_mate_is_missed_only_if_it_is_let_go() {
    let start = "sfen 8k/9/7G1/9/9/9/9/9/4K4 b G 1 moves";
    for (moves, is_missed) in [("5i5h", true), ("resign", true), ("G*2b", false), ("G*1b", false)] {
        let run = Desk::with(&[])
            .run_with_input("analyse - --nodes 2000 --hash 1", &format!("{start} {moves}"));
        assert!(run.succeeded);
        assert_eq!(run.stdout.contains("Mate in 1: ▲"), is_missed, "{moves}: {}", run.stdout);
    }
}

#[test]
fn the_records_text_stays_text_in_the_page() {
    let markup = "</title></script><img src=\"x\" onerror='alert(1)'>";
    let desk =
        Desk::with(&[("game", &format!("先手：{markup}\n棋戦：{markup}\n▲７六歩\n*{markup}"))]);
    assert!(desk.run("analyse game --nodes 100 --hash 1 --html out.html").succeeded);
    let page = String::from_utf8(desk.bytes("out.html")).unwrap();
    assert!(page.contains("&#60;img src=&#34;x&#34;") && !page.contains("<img"));
    assert!(!page.contains("http:") && !page.contains("https:"));
}

#[test]
fn the_input_is_not_overwritten_under_any_name() {
    let desk = Desk::with(&[("game.kif", "▲７六歩")]);
    fs::hard_link(desk.0.path().join("game.kif"), desk.0.path().join("link.kif")).unwrap();
    for output in ["--kif game.kif", "--html ./game.kif", "--kif link.kif"] {
        desk.run(&format!("analyse game.kif {output}")).assert_fails_with("never overwritten");
    }
    assert_eq!(desk.bytes("game.kif"), "▲７六歩".as_bytes());
}

#[test]
fn a_check_that_is_not_proved_to_mate_is_not_called_a_win() {
    let game = "sfen lns+R4l/1p1p5/p1pkppB1p/6p2/1R7/6P1P/P1PPnPS2/2+b1G1g2/L3K1sNL b 2GS3Pnp 51 \
        moves 6a6b 6c6b";
    let desk = Desk::with(&[("game", game)]);
    assert!(desk.run("analyse game --nodes 2000 --hash 1 --html out.html").succeeded);
    let page = String::from_utf8(desk.bytes("out.html")).unwrap();
    assert!(page.contains("Black mates in") && !page.contains("Black wins"));
}

#[test]
fn another_record_is_not_replaced_by_a_page() {
    let desk = Desk::with(&[("one.kif", "▲７六歩"), ("two.kif", "▲２六歩")]);
    desk.run("analyse --html one.kif two.kif").assert_fails_with("is not a page");
    assert_eq!(desk.bytes("one.kif"), "▲７六歩".as_bytes());
    desk.run("analyse two.kif --html out --kif ./out").assert_fails_with("name the same file");
    for _ in 0..2 {
        assert!(desk.run("analyse two.kif --nodes 100 --hash 1 --html out").succeeded);
    }
}

#[test]
fn a_lost_piece_is_marked_however_large_the_handicap() {
    for handicap in ["二枚落ち", "六枚落ち"] {
        let game = format!("手合割：{handicap}\n△６二銀▲７六歩△３二金▲３三角成△同金▲２六歩");
        let review =
            Desk::with(&[("game", &game)]).run("analyse game --nodes 3000 --hash 1 --json").json();
        assert!((35.0..65.0).contains(&review["positions"][0]["black_chance"].as_f64().unwrap()));
        let findings = review["findings"].as_array().unwrap();
        let lost = findings.iter().find(|finding| finding["played"] == "8h3c+");
        assert!(
            lost.is_some_and(|finding| finding["fault"] == "blunder"),
            "{handicap}: {findings:?}"
        );
    }
}

#[test]
fn the_summary_has_the_players_own_words_in_japanese() {
    let desk = Desk::with(&[("game", "▲７六歩△３四歩▲３三角不成△同桂\nまで4手で後手の勝ち")]);
    let run = desk.run("analyse game --nodes 3000 --hash 1 --lang ja");
    run.assert_prints("▲ 先手 対 △ 後手: 4手で後手の勝ち（投了）");
    run.assert_prints("3. ▲３三角不成  大悪手 勝率");
    assert!(!run.stdout.contains(|c: char| c.is_ascii_alphabetic()), "{}", run.stdout);
}

#[test]
fn a_pass_is_shown_and_not_judged() {
    let desk = Desk::with(&[("game", "startpos moves 7g7f 3c3d 8h2b+ pass 2b3a")]);
    let review =
        desk.run("analyse game --nodes 1000 --hash 1 --json --html out --kif out.kif").json();
    assert!(review["findings"].as_array().unwrap().iter().all(|finding| finding["number"] != 4));
    assert!(String::from_utf8(desk.bytes("out")).unwrap().contains("4. △パス"));
}

#[test]
fn an_annotated_record_replaces_an_earlier_one_but_not_another_game() {
    let desk = Desk::with(&[("a.kifu", "▲７六歩"), ("b.kifu", "▲２六歩")]);
    let annotate = |files| desk.run(&format!("analyse --nodes 100 --hash 1 --kif {files}"));
    annotate("a.kifu b.kifu").assert_fails_with("a.kifu holds another game");
    assert_eq!(desk.bytes("a.kifu"), "▲７六歩".as_bytes());
    assert!(annotate("out.kif a.kifu").succeeded && annotate("out.kif b.kifu").succeeded);
    assert_eq!(desk.record("out.kif").game().to_string(), desk.record("b.kifu").game().to_string());
}

#[test]
fn a_mark_in_a_handicap_game_gives_the_loss_that_it_was_judged_by() {
    let game = "手合割：二枚落ち\n△６二銀▲７六歩△５四歩▲３三角成△同桂";
    let analyse = "analyse - --nodes 2000 --hash 1";
    let desk = Desk::with(&[]);
    desk.run_with_input(analyse, game).assert_prints("points in an even game");
    let json = desk.run_with_input(&format!("{analyse} --json --lang ja"), game).json();
    let findings = json["findings"].as_array().unwrap();
    let blunder = findings.iter().find(|finding| finding["played"] == "8h3c+").unwrap();
    assert!(blunder["fault"] == "blunder" && blunder["loss"].as_f64() >= Some(25.0), "{blunder}");
    assert_eq!(json["file"], "-");
}
