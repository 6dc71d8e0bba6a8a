//! What every command does with files.

#![cfg(unix)]

use std::{fs, process::Command};

use crate::Desk;

#[test]
fn a_write_that_fails_leaves_the_old_file_and_no_other() {
    let long = format!("▲７六歩\n{}△３四歩", "*a long comment\n".repeat(500));
    let old = [("old.kif", "▲７六歩△３四歩"), ("old.html", "<p>old")];
    for command in [
        "convert long -o old.kif",
        "analyse long --nodes 100 --hash 1 --kif old.kif",
        "analyse long --nodes 100 --hash 1 --html old.html",
    ] {
        let desk = Desk::with(&[("long", &long), old[0], old[1]]);
        // A limit on the size of files stands in for a full disk.
        let script = format!("trap '' XFSZ; ulimit -f 1; exec \"$0\" --lang en {command}");
        let mut shell = Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_kifu")]).current_dir(&desk.0);
        let output = shell.output().unwrap();
        let stderr = String::from_utf8(output.stderr).unwrap();
        assert!(!output.status.success() && stderr.contains("cannot write old."), "{stderr}");
        for (name, text) in old {
            assert_eq!(desk.bytes(name), text.as_bytes());
        }
        assert_eq!(fs::read_dir(&desk.0).unwrap().count(), 3);
    }
}
