//! The files that lie beside a network.

use std::{fs, num::NonZeroU8};

use shogi_core::Position;
use shogi_eval::{Evaluator, Fault, Network, NetworkError};

use crate::{
    scores::assert_scores_agree,
    synthetic::{PROGRESS_ENTRIES, Stacks, Synthetic},
};

pub(crate) fn load_with(
    synthetic: &Synthetic,
    name: &str,
    bytes: &[u8],
) -> Result<Network, NetworkError> {
    let folder = tempfile::tempdir().unwrap();
    synthetic.write(folder.path());
    fs::write(folder.path().join(name), bytes).unwrap();
    Network::load(folder.path(), None)
}

pub(crate) fn with_options(synthetic: &Synthetic, options: &str) -> Result<Network, NetworkError> {
    load_with(synthetic, "eval_options.txt", options.as_bytes())
}

#[test]
fn the_scale_may_be_written_in_many_ways() {
    let synthetic = Synthetic::small_classic();
    let utf16: Vec<_> =
        "\u{feff}FV_SCALE 24\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let files: [&[u8]; 10] = [
        b"# old\rFV_SCALE 24\r",
        b"FV_SCALE 24",
        b"setoption name FV_SCALE value 24",
        b"\"FV_SCALE\": 24,",
        b"FV_SCALE,24#tuned",
        b"\xef\xbb\xbfFV_SCALE=24\r\n",
        b"option name FV_SCALE type spin default 24 min 1 max 128\n",
        b"# \x8f\xab\x8a\xfb\n\nThreads 4\n  fv_scale = 24 // tuned\n#FV_SCALE 9\n",
        b"FV_SCALE 8\nFV_SCALE\t24\n",
        &utf16,
    ];
    for file in files {
        let network = load_with(&synthetic, "eval_options.txt", file).unwrap();
        assert!(network.to_string().contains("FV_SCALE 24,"), "{}", file.escape_ascii());
    }
}

#[test]
fn the_users_scale_wins_over_the_files() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("将棋 net.bin");
    fs::write(&path, Synthetic::small_classic().file()).unwrap();
    fs::write(folder.path().join("eval_options.txt"), "FV_SCALE 5").unwrap();
    let score = |scale| {
        let mut evaluator = Evaluator::new(&Network::load(&path, NonZeroU8::new(scale)).unwrap());
        evaluator.reset(&Position::start());
        evaluator.evaluate(&Position::start())
    };
    assert!(score(1).abs() > 100);
    assert_eq!([score(0), score(3)], [score(1) / 5, score(1) / 3]);
}

#[test]
fn a_bad_option_is_reported_with_its_line() {
    let synthetic = Synthetic::small_classic();
    for line in ["FV_SCALE", "FV_SCALE 0", "FV_SCALE 129", "LS_BUCKET_MODE x", "LS_SHORTCUT 2"] {
        let error = with_options(&synthetic, &format!("\n{line}")).unwrap_err();
        assert!(matches!(error.fault(), Fault::BadOption { line: 2, .. }), "{error}");
        assert!(error.file().unwrap().ends_with("eval_options.txt"));
    }
}

#[test]
fn options_choose_the_rule_for_nine_stacks() {
    let mut synthetic = Synthetic::small_sfnn(Stacks::ProgressOrEnteringKings);
    let by_default = with_options(&synthetic, "").unwrap();
    let by_kings = with_options(&synthetic, "LS_BUCKET_MODE kingrank9").unwrap();
    synthetic.rule = Stacks::Progress;
    assert_scores_agree(&synthetic, &by_default);
    synthetic.rule = Stacks::KingRanks;
    assert_scores_agree(&synthetic, &by_kings);
}

#[test]
fn eight_stacks_are_too_few_for_a_rule_of_nine() {
    let error = with_options(&Synthetic::small_sfnn(Stacks::Progress), "LS_BUCKET_MODE k3k3");
    assert!(error.unwrap_err().to_string().ends_with("8 stacks are too few for k3k3"));
}

#[test]
fn an_option_denies_a_shortcut_that_zeros_suggest() {
    let mut synthetic = Synthetic::small_sfnn(Stacks::KingRanks);
    for [_, second, _] in &mut synthetic.stacks {
        second.rows.iter_mut().for_each(|row| row[14..].fill(0));
    }
    assert!(with_options(&synthetic, "").unwrap().to_string().contains("32-7-32"));
    assert_scores_agree(&synthetic, &with_options(&synthetic, "LS_SHORTCUT false").unwrap());
}

#[test]
fn a_progress_table_must_be_there_and_whole() {
    let synthetic = Synthetic::small_sfnn(Stacks::Progress);
    let error = Network::from_bytes(&synthetic.file(), None).unwrap_err();
    assert!(matches!(error.fault(), Fault::MissingProgress));

    let size = 8 * PROGRESS_ENTRIES;
    let mut not_a_number = vec![0; size];
    not_a_number[80..88].copy_from_slice(&f64::NAN.to_le_bytes());
    for (table, cause) in [
        (vec![0; size - 1], "progress.bin: is cut short: it ends at byte 1003103"),
        (vec![0; size + 1], "progress.bin: is damaged at byte 1003104"),
        (not_a_number, "progress.bin: is damaged at byte 80"),
    ] {
        let error = load_with(&synthetic, "progress.bin", &table).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_missing_network_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let error = Network::load(folder.path(), None).unwrap_err();
    assert!(matches!(error.fault(), Fault::Unreadable(_)));
    assert_eq!(error.file(), Some(&*folder.path().join("nn.bin")));
}

#[test]
fn a_huge_file_is_refused_unread() {
    let folder = tempfile::tempdir().unwrap();
    Synthetic::small_classic().write(folder.path());
    fs::File::create(folder.path().join("eval_options.txt")).unwrap().set_len(17 << 20).unwrap();
    let error = Network::load(folder.path(), None).unwrap_err();
    assert!(matches!(error.fault(), Fault::TooLarge { .. }), "{error}");
}

#[test]
fn a_network_is_found_from_a_folder_a_file_or_nothing() {
    let root = tempfile::tempdir().unwrap();
    let find = |place| Network::find(place, None).map(|network| network.to_string());
    assert_eq!(find(None).unwrap(), Network::builtin().to_string());

    let (unpacked, renamed) = (root.path().join("unpacked/eval"), root.path().join("mine.BIN"));
    fs::create_dir_all(&unpacked).unwrap();
    fs::write(root.path().join("progress.bin"), "").unwrap();
    Synthetic::small_classic().write(&unpacked);
    assert!(find(Some(root.path())).unwrap().starts_with("K-P"));
    assert_eq!(Network::files(root.path()).unwrap()[0], unpacked.join("nn.bin"));

    fs::copy(unpacked.join("nn.bin"), &renamed).unwrap();
    let error = find(Some(root.path())).unwrap_err();
    assert!(matches!(error.fault(), Fault::SeveralNetworks(all) if all.len() == 2), "{error}");
    assert!(find(Some(&renamed)).unwrap().starts_with("K-P"));
}
