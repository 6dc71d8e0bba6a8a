//! What the user is told about a network, by the engine and by `usi check-network`.

use std::{fs, path::Path, process::Command};

use shogi_eval::native::Weights;

use crate::engine::{Engine, PROGRAM};

/// A K-P network that scores every position as even.
fn write_untrained(folder: &Path) {
    let mut bytes = [0x7af3_2f16_u32, 0, 0, 0].map(u32::to_le_bytes).concat();
    bytes.resize(12 + 893_740, 0);
    fs::write(folder.join("nn.bin"), bytes).unwrap();
}

/// Whether it succeeded, and all that it printed.
fn check(path: &Path, flags: &[&str]) -> (bool, String) {
    let output = Command::new(PROGRAM).arg("check-network").arg(path).args(flags).output().unwrap();
    (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[test]
fn the_engine_names_the_source_of_the_scale_and_warns_of_nonsense() {
    let folder = tempfile::tempdir().unwrap();
    write_untrained(folder.path());
    let mut engine = Engine::ready();
    assert!(!engine.sync().says("warning"));
    engine.set("EvalDir", folder.path().to_str().unwrap());
    engine.sync().assert_says("warning: FV_SCALE 16 is a guess").assert_says("make no sense");

    fs::write(folder.path().join("eval_options.txt"), "FV_SCALE 24").unwrap();
    assert!(!engine.sync().assert_says("FV_SCALE 24 is from eval_options.txt").says("guess"));
}

#[test]
fn a_report_has_the_shape_the_scale_the_trial_and_the_speed() {
    let folder = tempfile::tempdir().unwrap();
    write_untrained(folder.path());
    let (usable, report) = check(folder.path(), &["--fv-scale", "20"]);
    assert!(usable, "{report}");
    for part in [
        "nn.bin, 893752 bytes\n",
        "\nnetwork: K-P 256x2-32-32",
        "\nsetting: FV_SCALE 20 is from the FV_SCALE option\n",
        "\ntrial: failed: level +0 and +0, ",
        " nps, on one thread",
    ] {
        assert!(report.contains(part), "{report}");
    }
}

#[test]
fn a_trained_network_passes_and_one_that_is_cut_short_fails() {
    let folder = tempfile::tempdir().unwrap();
    let (path, bytes) = (folder.path().join("own.nnue"), Weights::builtin().to_bytes());
    fs::write(&path, &bytes).unwrap();
    let (usable, report) = check(&path, &[]);
    assert!(usable && report.contains("trial: passed") && !report.contains("warning"), "{report}");

    fs::write(&path, &bytes[..1000]).unwrap();
    let (usable, report) = check(&path, &[]);
    assert!(!usable && report.contains("own.nnue: is cut short"), "{report}");
}

/// Some of these limits let the program start, and leave no room for its network.
#[cfg(target_os = "linux")]
#[test]
fn too_little_memory_for_the_built_in_network_is_named() {
    let complaints: Vec<_> = (4..40)
        .map(|megabytes| {
            // The standard library deadlocks if memory runs out while it prints a backtrace.
            let script = format!("ulimit -v {}; RUST_BACKTRACE=0 exec \"$0\"", megabytes * 1024);
            let output = Command::new("sh").args(["-c", &script, PROGRAM]).output().unwrap();
            String::from_utf8_lossy(&output.stderr).into_owned()
        })
        .collect();
    let is_named = |text: &String| text.starts_with("error: the built-in network needs ");
    assert!(complaints.iter().any(is_named), "{complaints:?}");
}
