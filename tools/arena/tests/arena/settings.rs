//! Settings files, and mistakes in settings.

use serde_json::{Value, json};

use crate::{harness::Arena, mock};

#[test]
fn flags_override_an_engines_table_which_overrides_each() {
    let arena = Arena::new();
    let file = format!(
        r#"
        games = 7
        max-moves = 3
        openings = "openings.sfen"

        [each]
        command = '{}'
        nodes = 1
        depth = 1
        options = {{ Score = 1, USI_Ponder = false }}

        [[engine]]
        name = "one"
        nodes = 2
        options.score = 2

        [[engine]]
        name = "two"
        "#,
        mock::command()
    );
    arena.write("folder/match.toml", &file);
    arena.write("folder/openings.sfen", "startpos moves 1g1f");
    arena.run("match --config folder/match.toml --games 2 --depth 1:5");

    assert_eq!((arena.games().len(), &arena.moves(2)[0][..]), (2, "+1716FU"));
    let run: Value = serde_json::from_str(&arena.read("out/run.json")).unwrap();
    let settings = [0, 1].map(|index| {
        let engine = &run["engines"][index];
        json!([
            engine["name"],
            engine["limits"]["nodes"],
            engine["limits"]["depth"],
            engine["options"]
        ])
    });
    assert_eq!(settings[0], json!(["one", 2, 5, { "score": "2", "USI_Ponder": "false" }]));
    assert_eq!(settings[1], json!(["two", 1, 1, { "Score": "1", "USI_Ponder": "false" }]));
}

#[test]
fn a_misspelt_option_gets_a_warning() {
    let line = "match MOCK random --games 1 --nodes 1 --max-moves 17 --option Thraeds=2";
    let (_, progress) = Arena::new().run(line);
    assert!(progress.contains(r#"engine 1 declares no option "Thraeds""#), "{progress}");
}

#[test]
fn mistakes_are_named_with_their_place() {
    let arena = Arena::new();
    arena.write("typo.toml", "games = 2\n[each]\nnodez = 1\n");
    arena.write("illegal", "startpos\nstartpos moves 7g7e\n");
    arena.write("mated", "4k4/4G4/4P4/9/9/9/9/9/4K4 w - 2");
    arena.write("old-mac", "# list\rstartpos\r\rstartpos moves 7g7e\r");
    arena.write("pass", "startpos moves 7g7f pass");
    arena.write("empty", "# nothing\n");
    arena.write("injection.toml", "[each.options]\nScore = \"1\\nquit\"");
    for (flags, expected) in [
        ("random", "a match needs two engines, not 1"),
        ("random MOCK", "engine 2: give a limit"),
        ("random MOCK --byoyomi 1 --increment 1", "cannot be combined"),
        ("random MOCK --time 1 --movetime 1", "cannot be combined"),
        ("random MOCK --nodes 1 --config injection.toml", "control character"),
        ("random random --nodes 3:1", "--nodes 3: the engines are 1 to 2"),
        ("random random --games 0", "--games must be from 1 to 1000000, not 0"),
        ("random random --sprt 5,0", "--sprt: ELO0 must be below ELO1"),
        ("random random --handicap queen", "--handicap: not a handicap"),
        ("random random --config typo.toml", "typo.toml:3: unknown field `nodez`"),
        ("random random --openings absent", "cannot read absent"),
        ("random random --openings illegal", "illegal:2: move 1, 7g7e, is illegal"),
        ("random random --openings old-mac", "old-mac:4: move 1, 7g7e, is illegal"),
        ("random random --openings \u{1b}[2J", "cannot read \u{fffd}[2J"),
        ("random random --openings pass", "pass:1: an opening cannot have a pass"),
        ("random random --openings mated", "mated:1: the game is already over"),
        ("random random --openings empty", "empty holds no opening"),
    ] {
        arena.refuses(&format!("match {flags}"), expected);
    }
    assert!(!arena.path("out").exists());
}

#[test]
fn a_settings_file_may_be_in_shift_jis_or_utf16() {
    let text = "[[engine]]\ncommand = 'random'\nname = '表'\n";
    let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [shogi_text::to_shift_jis(text).unwrap(), utf16] {
        let arena = Arena::new();
        std::fs::write(arena.path("match.toml"), bytes).unwrap();
        arena.run("match random --config match.toml --games 1 --max-moves 20");
        assert_eq!(arena.summary()["engines"][1]["name"], "表");
    }
}

#[test]
fn a_warning_comes_once_when_an_opening_is_really_repeated() {
    for (flags, warnings) in [("--games 6", 0), ("--games 6 --opening-plies 0", 1)] {
        let (_, progress) =
            Arena::new().run(&format!("match random random --max-moves 20 {flags}"));
        assert_eq!(progress.matches("openings now repeat").count(), warnings, "{progress}");
    }
}
