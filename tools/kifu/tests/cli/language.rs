//! English and Japanese.

use crate::Desk;

#[test]
#[cfg(target_os = "linux")]
fn the_language_is_the_systems_unless_the_flag_names_one() {
    let cases = [
        (&[("LANG", "ja_JP.UTF-8")][..], "--help", "使い方"),
        (&[("LANG", "en_GB.UTF-8"), ("LC_ALL", "ja_JP.UTF-8")], "play --help", "使い方"),
        (&[("LANG", "ja_JP.UTF-8"), ("LC_ALL", "C")], "--help", "Usage"),
        (&[("LANG", "ja_JP.UTF-8")], "play --lang=en --help", "Usage"),
        (&[("LANG", "fr_FR.UTF-8")], "--help", "Usage"),
        (&[], "--lang ja help play", "使い方"),
    ];
    for (variables, arguments, word) in cases {
        let mut kifu = std::process::Command::new(env!("CARGO_BIN_EXE_kifu"));
        kifu.env_clear().envs(variables.iter().copied()).args(arguments.split(' '));
        let help = String::from_utf8(kifu.output().unwrap().stdout).unwrap();
        assert!(help.contains(word), "{variables:?} {arguments}: {help}");
    }
}

#[test]
fn failures_are_explained_in_japanese() {
    let desk = Desk::with(&[
        ("gap.kif", "1 ７六歩(77)\n3 ３四歩(33)"),
        ("pawns.usi", "sfen 4k4/9/9/9/9/P8/P8/9/4K4 b - 1"),
    ]);
    for (arguments, cause) in [
        ("analyse absent.kif", "エラー: absent.kif: ファイルまたはフォルダが見つかりません"),
        ("analyse gap.kif", "gap.kif: 2行目: 2手目があるはずの所に 3手目があります"),
        ("analyse pawns.usi", "先手の9筋が二歩です"),
        ("play --eval-dir gap.kif", "gap.kif: 評価関数のファイルではありません"),
        ("analyse", "<FILE>... を指定してください"),
        ("play --level 21", "レベルは 1 から 20 までの数です"),
        ("play --side left", "black, white から選んでください"),
        ("play --threads 0", "1 から 1024 までの数"),
        ("play --colour", "--colour という引数はありません"),
    ] {
        desk.run(&format!("{arguments} --lang ja")).assert_fails_with(cause);
    }
}

#[test]
fn a_readers_warning_is_in_japanese() {
    let run = Desk::with(&[("foul", "1 ７五歩(77)")]).run("convert foul --to usi --lang ja");
    assert!(run.stderr.starts_with("警告: foul: 1行目: 1手目の"), "{}", run.stderr);
    assert!(
        run.stderr.contains("（その駒はそこへ動けません）で、先手の負けです"),
        "{}",
        run.stderr
    );
}

#[test]
fn a_game_is_played_in_japanese() {
    let run =
        Desk::with(&[]).run_with_input("play --level 1 --hash 1 --lang ja", "７五歩\nP*55\n投了\n");
    run.assert_prints("７五へ動ける先手の「歩」はありません");
    run.assert_prints("その駒は持駒にありません");
    run.assert_prints("投了により、Narigoma の勝ちです");
}

#[test]
fn output_for_programs_is_the_same_in_both() {
    let desk = Desk::with(&[("game", "▲７六歩")]);
    let [english, japanese] =
        ["en", "ja"].map(|code| desk.run(&format!("convert game --to csa --lang {code}")));
    english.assert_prints("+7776FU");
    assert_eq!(english.stdout, japanese.stdout);
}
