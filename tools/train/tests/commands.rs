//! The `train` program, run as its users run it.

use std::{
    fs,
    io::{BufRead, BufReader},
    path::Path,
    process::{Command, Stdio},
};

use shogi_eval::native::Weights;
use shogi_formats::training::{GameReader, ScoredPosition};
use tempfile::{TempDir, tempdir};

fn command(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_train"));
    command.current_dir(folder).args(arguments.split(' ')).arg("--threads=1");
    command
}

/// The standard output and error of a run that must succeed.
fn succeed(folder: &TempDir, arguments: &str) -> [String; 2] {
    let output = command(folder.path(), arguments).output().unwrap();
    let texts = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(output.status.success(), "{arguments}: {}", texts[1]);
    texts
}

/// The one line from a run that must fail.
fn fail(folder: &TempDir, arguments: &str) -> String {
    let output = command(folder.path(), arguments).output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!((output.status.code(), message.lines().count()), (Some(1), 1), "{message}");
    message
}

/// Starts a run, and kills it once it has printed a line that starts with `cue`.
fn kill_at(folder: &TempDir, arguments: &str, cue: &str) {
    let (reader, writer) = std::io::pipe().unwrap();
    let mut command = command(folder.path(), arguments);
    command.stdin(Stdio::null()).stdout(writer.try_clone().unwrap()).stderr(writer);
    let mut child = command.spawn().unwrap();
    drop(command);
    let found = BufReader::new(reader).lines().any(|line| line.unwrap().starts_with(cue));
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(found, "{arguments} never printed {cue:?}");
}

/// A folder with a few games in the file `games`, and how many positions they have.
fn folder_with_games() -> (TempDir, u64) {
    let folder = tempdir().unwrap();
    let [result, _] = succeed(&folder, "generate --out games --positions 200 --depth 1 --seed 1");
    (folder, result.strip_suffix(" positions\n").unwrap().parse().unwrap())
}

fn read(folder: &TempDir, name: &str) -> Vec<u8> {
    fs::read(folder.path().join(name)).unwrap()
}

fn write(folder: &TempDir, name: &str, bytes: &[u8]) {
    fs::write(folder.path().join(name), bytes).unwrap();
}

fn weights(folder: &TempDir, name: &str) -> Weights {
    Weights::load(&folder.path().join(name)).unwrap()
}

#[test]
fn self_play_is_seeded_compact_and_never_overwrites() {
    let (folder, positions) = folder_with_games();
    let games = read(&folder, "games");
    assert!(positions >= 200 && (games.len() as u64) < 8 * positions);

    succeed(&folder, "generate --out again --positions 200 --depth 1 --seed 1");
    assert_eq!(read(&folder, "again"), games);
    assert!(fail(&folder, "generate --out games").contains("cannot write games"));
    assert_eq!(read(&folder, "games"), games);
}

#[test]
fn a_fit_reads_games_and_packed_positions_together() {
    let (folder, positions) = folder_with_games();
    let game = GameReader::new(read(&folder, "games").as_slice()).next().unwrap().unwrap();
    let record = ScoredPosition { position: game.start, score: 50, best: None, winner: None };
    write(&folder, "packed", &record.to_bytes().unwrap().repeat(7));

    succeed(&folder, "fit games packed --out net --width 64");
    assert_eq!(weights(&folder, "net").positions, positions + 7);
    succeed(&folder, "fit packed --net net --out wider --width 128");
    let wider = weights(&folder, "wider");
    assert_eq!((wider.width(), wider.positions), (128, positions + 14));
    assert!(fail(&folder, "fit games --net wider --out net --width 64").contains("less than"));
}

#[test]
fn a_fit_reads_more_than_it_holds_and_reports_on_a_yardstick() {
    let (folder, positions) = folder_with_games();
    write(&folder, "many", &read(&folder, "games").repeat(100));
    write(&folder, "table", b"sfen\tscore\r\n4k4/9/9/9/9/9/9/9/4K4 b R 1\t900\r\n");
    let fit = "fit many --out net --width 64 --samples 30k --max-samples 10 --yardstick";
    let [result, _] = succeed(&folder, &format!("{fit} table"));
    assert!(result.contains(", yardstick 0."), "{result}");
    assert_eq!(weights(&folder, "net").positions, 100 * positions);

    write(&folder, "table", b"sfen\tscore\n4k4/9/9/9/9/9/9/9/4K4 b R 1 900\n");
    assert!(fail(&folder, &format!("{fit} table")).contains("table: line 2: no tab"));
    write(&folder, "table", b"sfen\tscore\n");
    assert!(fail(&folder, &format!("{fit} table")).contains("table: no position follows"));
}

#[test]
fn a_calibrated_network_differs_in_its_scale_alone_and_plays_the_same_games() {
    let (folder, _) = folder_with_games();
    let mut plain = Weights::builtin();
    plain.score_per_logit = 540;
    write(&folder, "plain", &plain.to_bytes());
    fs::create_dir(folder.path().join("match")).unwrap();
    let calibrate = "calibrate match --net plain --out scaled";
    assert!(fail(&folder, calibrate).contains("match: it has no .csa file"));

    // The leader wins three games in four, which is a logit of 1.0986, or 659 centipawns.
    for (number, score) in [300, 300, 300, -300].into_iter().enumerate() {
        let game = format!("PI\n+\n+7776FU\n'** {score}\n%TORYO\n");
        write(&folder, &format!("match/{number}.csa"), game.as_bytes());
    }
    let [report, _] = succeed(&folder, "calibrate match --net plain");
    assert_eq!(
        report,
        "4 games, scale 1.00\nfrom 200 cp: 4 positions, 62.2% expected, 75.0% won\n"
    );
    let [report, _] = succeed(&folder, calibrate);
    assert_eq!(
        report,
        "4 games, scale 2.20\nfrom 500 cp: 4 positions, 75.0% expected, 75.0% won\n"
    );
    plain.score_per_logit = 1186;
    assert!(weights(&folder, "scaled") == plain);

    succeed(&folder, "generate --out again --net scaled --positions 200 --depth 1 --seed 1");
    assert_eq!(read(&folder, "again"), read(&folder, "games"));

    write(&folder, "match/3.csa", b"PI\n+\n+7776FU\n'** -300\n");
    assert!(fail(&folder, calibrate).contains("3.csa: the game has no result"));
}

#[test]
fn a_pass_is_as_many_samples_as_the_data_has() {
    let (folder, _) = folder_with_games();
    write(&folder, "many", &read(&folder, "games").repeat(30));
    let [_, notes] = succeed(&folder, "fit many --out passes --width 64 --passes 2");
    let (count, _) = notes.lines().find_map(|line| line.split_once(" samples, and")).unwrap();
    let samples = 2 * count.parse::<u64>().unwrap();
    succeed(&folder, &format!("fit many --out samples --width 64 --samples {samples}"));
    assert!(weights(&folder, "passes") == weights(&folder, "samples"));
}

#[test]
fn a_checkpoint_that_names_no_job_is_refused_for_other_data() {
    let (folder, _) = folder_with_games();
    succeed(&folder, "loop run --net builtin --minutes 0");
    write(&folder, "net.checkpoint", &read(&folder, "run/checkpoint"));
    assert!(fail(&folder, "fit games --net builtin --out net").contains("other data or settings"));
}

#[test]
fn a_fit_with_a_scale_differs_in_that_alone() {
    let (folder, _) = folder_with_games();
    succeed(&folder, "fit games --out plain --width 64");
    succeed(&folder, "fit games --out scaled --width 64 --scale 2.5");
    let mut scaled = weights(&folder, "scaled");
    assert_eq!(scaled.score_per_logit, 1350);
    scaled.score_per_logit = 540;
    assert!(scaled == weights(&folder, "plain"));
    let refusal = command(folder.path(), "fit games --out net --scale NaN").output().unwrap();
    assert!(String::from_utf8(refusal.stderr).unwrap().contains("not a number from 0.1 to 10"));
}

#[test]
fn a_truncated_file_is_used_and_a_damaged_one_refused() {
    let (folder, _) = folder_with_games();
    let mut games = read(&folder, "games").repeat(2);
    write(&folder, "cut", &games[..games.len() - 3]);
    let [_, notes] = succeed(&folder, "fit cut --out net --width 64");
    assert!(notes.contains("is cut short, and is left out"), "{notes}");

    games[20] ^= 1;
    write(&folder, "damaged", &games);
    let message = fail(&folder, "fit damaged --out net");
    assert!(message.starts_with("train: damaged: the record at byte 10 is damaged"), "{message}");

    write(&folder, "text", &[b'?'; 100]);
    assert!(fail(&folder, "fit text --out net").contains("neither self-play games nor"));
    write(&folder, "empty", &[]);
    assert!(fail(&folder, "fit empty --out net").contains("no position"));
    assert!(fail(&folder, "fit games --out ./games").contains("is not a network"));
}

#[test]
fn a_files_name_cannot_steer_the_terminal() {
    let message = fail(&tempdir().unwrap(), "fit no\x1b[2J\nfile --out net");
    assert!(message.contains("no\u{fffd}[2J\u{fffd}file"), "{message}");
}

#[test]
#[cfg(target_os = "linux")]
fn too_little_memory_for_the_samples_is_named() {
    let (folder, positions) = folder_with_games();
    write(&folder, "many", &read(&folder, "games").repeat(3_000_000 / positions as usize));
    let script = "ulimit -v 300000; exec \"$0\" fit many --out net --width 64 --threads 1";
    let mut shell = Command::new("sh");
    shell.current_dir(&folder).args(["-c", script, env!("CARGO_BIN_EXE_train")]);
    let output = shell.output().unwrap();
    let notes = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(1), "{notes}");
    assert!(notes.trim_end().ends_with("lower --max-samples"), "{notes}");
}

#[test]
fn a_killed_fit_resumes_unless_its_settings_have_changed() {
    let (folder, _) = folder_with_games();
    // The first report follows the first checkpoint, and the fit is too long to end by itself.
    let fit = "fit games --out net --width 64 --samples 1000M";
    kill_at(&folder, fit, "step 0:");
    assert!(fail(&folder, &format!("{fit} --seed 2")).contains("other data or settings"));
    kill_at(&folder, fit, "resuming");
}

#[test]
fn a_killed_loop_resumes_and_counts_each_position_once() {
    let folder = tempdir().unwrap();
    let settings = "--width 64 --depth 1 --round 100 --test-pairs 0 --seed 1";
    kill_at(&folder, &format!("loop run --minutes 100 {settings}"), "round 2:");
    succeed(&folder, &format!("loop run --minutes 0 --last-fit 1 {settings}"));

    let mut searched = 0;
    for entry in fs::read_dir(folder.path().join("run/games")).unwrap() {
        let file = fs::read(entry.unwrap().path()).unwrap();
        let moves = GameReader::new(file.as_slice()).flatten().flat_map(|game| game.moves);
        searched += moves.filter(|played| played.score.is_some()).count() as u64;
    }
    assert!(searched >= 200);
    assert_eq!(weights(&folder, "run/latest.nnue").positions, searched);
}

#[test]
fn a_loop_carries_on_from_the_embedded_network_alone() {
    let folder = tempdir().unwrap();
    succeed(&folder, "loop run --net builtin --minutes 0");
    let mut builtin = Weights::builtin();
    builtin.score_per_logit = 540;
    assert!(weights(&folder, "run/latest.nnue") == builtin);
}

#[test]
fn the_embedded_network_beats_one_that_knows_nothing() {
    let folder = tempdir().unwrap();
    write(&folder, "blank", &Weights::zeroed(64).unwrap().to_bytes());
    let [result, _] = succeed(&folder, "match builtin blank --pairs 1 --nodes 200");
    assert!(result.starts_with("+2 =0 -0,"), "{result}");
}
