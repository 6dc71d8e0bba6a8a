//! `engine_options.txt`.

use std::{fs, process::Command};

use tempfile::TempDir;

use crate::engine::{Engine, PROGRAM};

fn engine_beside(contents: impl AsRef<[u8]>) -> (Engine, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("engine_options.txt"), contents).unwrap();
    let mut engine = Engine::spawn(Command::new(PROGRAM).current_dir(folder.path()));
    engine.set("USI_Hash", "1");
    (engine, folder)
}

fn depth(engine: &mut Engine) -> String {
    engine.search("startpos", "depth 5").field("depth").to_owned()
}

#[test]
fn the_file_wins_over_the_client_for_as_long_as_it_sets_the_option() {
    let (mut engine, folder) = engine_beside("depthlimit=2\nHash 2\n");
    engine.set("DepthLimit", "3").sync().assert_says("options.txt sets DepthLimit, USI_Hash");
    assert_eq!(depth(&mut engine), "2");
    let reply = engine.set("DEPTHLIMIT", "4").search("startpos", "depth 5");
    assert_eq!(reply.assert_says("DepthLimit is unchanged: engine_options").field("depth"), "2");

    fs::remove_file(folder.path().join("engine_options.txt")).unwrap();
    assert!(!engine.sync().says("engine_options"));
    assert_eq!(depth(engine.set("DepthLimit", "4")), "4");
}

#[test]
fn the_file_may_be_saved_in_any_usual_encoding() {
    let text = "\u{feff}BookFile 表.db\r\nDepthLimit 2\r\n";
    let utf16 = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.into(), utf16, b"BookFile \x95\x5c.db\r\nDepthLimit 2".to_vec()] {
        let (mut engine, _folder) = engine_beside(bytes);
        engine.sync().assert_says(r"\u{8868}.db");
        assert_eq!(depth(&mut engine), "2");
    }
}

#[test]
fn a_bad_line_is_named_and_the_others_count() {
    let (mut engine, _folder) = engine_beside("NumaPolicy none\nMultiPV many\nDepthLimit 2");
    let reply = engine.sync();
    reply.assert_says("line 1: unknown option \"NumaPolicy\"").assert_says("line 2: MultiPV is");
    assert!(!engine.set("MultiPV", "2").search("startpos", "depth 1").says("unchanged"));
    assert_eq!(depth(&mut engine), "2");

    engine_beside("#".repeat(100_000)).0.sync().assert_says("larger than 64 kB");
}
