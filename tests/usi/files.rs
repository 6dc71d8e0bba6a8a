//! Networks and logs: where they are looked for, and what happens when they are wrong.

use std::{fs, path::Path};

use crate::engine::{Engine, PROGRAM};

/// Writes a K-P network whose weights are all zero, so that its output is the last layer's bias.
fn write_network(folder: &Path, output: i32) {
    let header = [0x7af3_2f16_u32, 0x5c64_64a9, 0].map(u32::to_le_bytes).concat();
    let mut body = vec![0; 893_740];
    let mut put = |offset: usize, bytes: [u8; 4]| body[offset..][..4].copy_from_slice(&bytes);
    put(0, 0x3f57_15ff_u32.to_le_bytes());
    put(4 + 2 * 256 * 1711, 0x6333_7156_u32.to_le_bytes());
    put(893_740 - 32 - 4, output.to_le_bytes());
    fs::create_dir_all(folder).unwrap();
    fs::write(folder.join("nn.bin"), [header, body].concat()).unwrap();
}

fn eval(engine: &mut Engine) -> String {
    engine.send("eval").expect("eval").last().to_owned()
}

#[test]
fn a_network_and_a_book_beside_the_program_need_no_setting() {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let program = folder.path().join(Path::new(PROGRAM).file_name().unwrap());
    // A copy could still be open for writing in another test's child, and would then not start.
    fs::hard_link(PROGRAM, &program).unwrap();
    let mut engine = Engine::launch(program);
    assert!(!engine.set("USI_Hash", "1").sync().assert_says("network: ").says("cannot"));

    write_network(&folder.path().join("eval"), 16 * 1234);
    let book = format!("sfen {}\n9i9h", shogi_core::Position::start());
    fs::create_dir(folder.path().join("book")).unwrap();
    fs::write(folder.path().join("book/mine.db"), &book).unwrap();
    engine.sync().assert_says("mine.db, name it in BookFile");
    fs::write(folder.path().join("book/standard_book.db"), book).unwrap();
    engine.sync();
    assert_eq!(eval(&mut engine), "eval 1234");
    assert_eq!(engine.search("startpos", "depth 1").best(), "9i9h");
}

#[test]
fn the_only_network_in_a_folder_is_used_whatever_its_name() {
    let root = tempfile::tempdir().unwrap();
    fs::write(root.path().join("progress.bin"), "").unwrap();
    write_network(&root.path().join("unpacked"), 16 * 5);
    let mut engine = Engine::ready();
    assert_eq!(eval(engine.set("EvalDir", root.path().to_str().unwrap())), "eval 5");

    fs::rename(root.path().join("unpacked/nn.bin"), root.path().join("other.bin")).unwrap();
    assert!(!engine.sync().says("cannot"));
    assert_eq!(eval(&mut engine), "eval 5");

    write_network(&root.path().join("unpacked/eval"), 0);
    engine.sync().assert_says("choose one of").assert_says("other.bin, ");
}

#[test]
fn a_japanese_path_works_in_utf8_and_in_cp932() {
    let root = tempfile::tempdir().unwrap();
    write_network(&root.path().join("my 表"), 16 * 77);
    let command = format!("setoption name EvalDir value {}/my ", root.path().display());
    for name in ["表".as_bytes(), b"\x95\x5c"] {
        assert_eq!(eval(Engine::ready().send([command.as_bytes(), name].concat())), "eval 77");
    }
}

#[test]
fn the_file_wins_over_the_folder_and_the_option_over_the_nets_own_scale() {
    let root = tempfile::tempdir().unwrap();
    write_network(&root.path().join("a"), 4800);
    write_network(&root.path().join("b"), 9600);
    fs::write(root.path().join("b/eval_options.txt"), "FV_SCALE 24").unwrap();
    let path = |name| root.path().join(name).to_str().unwrap().to_owned();
    let mut engine = Engine::ready();
    assert_eq!(eval(engine.set("EvalDir", &path("a"))), "eval 300");
    assert_eq!(eval(engine.set("EvalFile", &path("b/nn.bin"))), "eval 400");
    assert_eq!(eval(engine.set("FV_SCALE", "48")), "eval 200");
    assert_eq!(eval(engine.set("EvalFile", "<empty>")), "eval 100");
}

#[test]
fn a_missing_or_damaged_network_is_reported_and_the_built_in_one_plays() {
    let folder = tempfile::tempdir().unwrap();
    let mut engine = Engine::ready();
    let built_in = eval(&mut engine);
    engine.set("EvalDir", folder.path().to_str().unwrap());
    engine.sync().assert_says("cannot load the network").assert_says("nn.bin");
    fs::write(folder.path().join("nn.bin"), "junk").unwrap();
    engine.sync().assert_says("cannot load the network").assert_says("network: ");
    assert_eq!(eval(&mut engine), built_in);
    engine.search("startpos", "depth 2").assert_legal_in("startpos");
}

#[test]
fn the_debug_log_is_added_to_and_has_both_directions() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("log.txt");
    fs::write(&path, "earlier\n").unwrap();
    let mut engine = Engine::ready();
    engine.set("DebugLogFile", folder.path().to_str().unwrap()).sync().assert_says("cannot log to");
    engine.set("DebugLogFile", path.to_str().unwrap()).sync();
    let log = fs::read_to_string(path).unwrap();
    assert!(log.starts_with("earlier\n") && log.contains(" > isready\n"), "{log}");
    assert!(log.ends_with(" < readyok\n"), "{log}");
}
