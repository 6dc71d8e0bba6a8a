//! The scale, the stack rule and the shortcut: each is stated by a source or announced as a guess.

use std::{fs, num::NonZeroU8};

use shogi_eval::{Fault, Network, Trial, native::Weights};

use crate::{
    folders::{load_with, with_options},
    scores::assert_scores_agree,
    synthetic::{Inputs, Spread, Stacks, Synthetic},
};

fn alone(synthetic: &Synthetic) -> Network {
    Network::from_bytes(&synthetic.file(), None).unwrap()
}

fn warns(network: &Network, start: &str) -> bool {
    network.warnings().iter().any(|warning| warning.starts_with(start))
}

fn has_source(network: &Network, line: &str) -> bool {
    network.sources().iter().any(|source| source == line)
}

#[test]
fn each_source_of_the_scale_wins_over_the_next() {
    let folder = tempfile::tempdir().unwrap();
    let source = |user| {
        let network = Network::load(folder.path(), NonZeroU8::new(user)).unwrap();
        assert!(!warns(&network, "FV_SCALE"));
        let scale = network.sources()[0].split(" is").next().unwrap();
        assert!(network.to_string().contains(&format!("{scale},")), "{network}");
        network.sources()[0].clone()
    };
    Synthetic::small_classic().described("Network=x,fv_scale=27").write(folder.path());
    assert_eq!(source(0), "FV_SCALE 27 is from the network's description");
    fs::write(folder.path().join("eval_options.txt"), "FV_SCALE 20").unwrap();
    assert_eq!(source(0), "FV_SCALE 20 is from eval_options.txt");
    fs::write(folder.path().join("engine_options.txt"), "FV_SCALE 0").unwrap();
    assert_eq!(source(0), "FV_SCALE 20 is from eval_options.txt");
    fs::write(folder.path().join("engine_options.txt"), "FV_SCALE=32").unwrap();
    assert_eq!(source(0), "FV_SCALE 32 is from engine_options.txt");
    assert_eq!(source(5), "FV_SCALE 5 is from the FV_SCALE option");
}

#[test]
fn a_scale_that_nothing_states_is_called_a_guess() {
    for description in ["", ",fv_scale=0", ",fv_scale=129", ",fv_scale=2x", ",no_fv_scale=9"] {
        let network = alone(&Synthetic::small_classic().described(description));
        assert!(warns(&network, "FV_SCALE 16 is a guess"), "{description}");
    }
    let network = alone(&Synthetic::small_sfnn(Stacks::KingRanks));
    assert!(warns(&network, "FV_SCALE 24 is a guess from its shape"));
}

#[test]
fn a_name_outranks_a_stray_progress_table() {
    for scheme in ["K3K3", "KING3_BY_KING3", "k3k3"] {
        let name = format!("Network=SFNN_KA2_32_8_32_{scheme}{{LayerStack=9}}");
        let synthetic = Synthetic::small_sfnn(Stacks::KingRanks).described(&name);
        let network = load_with(&synthetic, "progress.bin", b"left over").unwrap();
        assert!(has_source(&network, "the stack rule k3k3 is from the network's description"));
        assert!(warns(&network, "the progress table is not used"));
        assert_scores_agree(&synthetic, &network);
    }
}

#[test]
fn nine_stacks_that_are_named_progress8_need_their_table() {
    let synthetic = Synthetic::small_sfnn(Stacks::KingRanks);
    let file = synthetic.described("Network=SFNN_KA2_32_8_32_PROGRESS8").file();
    assert!(matches!(
        Network::from_bytes(&file, None).unwrap_err().fault(),
        Fault::MissingProgress
    ));
}

#[test]
fn an_option_that_contradicts_the_name_wins_with_a_warning() {
    let synthetic = Synthetic::small_sfnn(Stacks::ProgressOrEnteringKings);
    let synthetic = synthetic.described("Network=SFNN_KA2_32_8_32_K3K3");
    let network = with_options(&synthetic, "LS_BUCKET_MODE progress8ek").unwrap();
    assert!(warns(&network, "eval_options.txt says progress8ek, but"));
    assert_scores_agree(&synthetic, &network);
}

#[test]
fn a_rule_that_nothing_states_is_called_a_guess() {
    let by_progress = Synthetic::small_sfnn(Stacks::ProgressOrEnteringKings);
    let network = alone(&by_progress.described("Network=SFNN-1024{LayerStack=9}"));
    assert!(warns(&network, "the stack rule k3k3 is a guess from 9 stacks and no progress table"));
    let network = with_options(&Synthetic::small_sfnn(Stacks::Progress), "").unwrap();
    assert!(warns(&network, "the stack rule progress8 is a guess from 8 stacks"));
}

#[test]
fn the_mode_auto_goes_by_whether_there_is_a_table() {
    let mut synthetic = Synthetic::small_sfnn(Stacks::ProgressOrEnteringKings);
    for rule in [Stacks::Progress, Stacks::KingRanks] {
        synthetic.rule = rule;
        let network = with_options(&synthetic, "LS_BUCKET_MODE auto").unwrap();
        assert_eq!(warns(&network, "the stack rule"), rule == Stacks::KingRanks);
        assert_scores_agree(&synthetic, &network);
    }
}

#[test]
fn an_option_may_name_the_progress_table() {
    let folder = tempfile::tempdir().unwrap();
    let synthetic = Synthetic::small_sfnn(Stacks::Progress);
    synthetic.write(folder.path());
    let table = folder.path().join("Mine.bin");
    fs::rename(folder.path().join("progress.bin"), &table).unwrap();
    let load = |line| {
        fs::write(folder.path().join("eval_options.txt"), line).unwrap();
        Network::load(folder.path(), None)
    };
    for line in [
        "LS_PROGRESS_COEFF Mine.bin # mine",
        "ProgressFilePath=C:\\shogi\\eval\\Mine.bin",
        "option name LS_PROGRESS_COEFF type string default /eval/Mine.bin",
    ] {
        assert_scores_agree(&synthetic, &load(line).unwrap());
        assert!(Network::files(folder.path()).unwrap().contains(&table));
    }
    assert!(
        load("LS_PROGRESS_COEFF other.bin").unwrap_err().file().unwrap().ends_with("other.bin")
    );
    let internal = load("LS_PROGRESS_COEFF <internal>").unwrap_err();
    assert!(matches!(internal.fault(), Fault::MissingProgress));
}

#[test]
fn a_description_tells_of_a_shortcut_whatever_the_padding() {
    for description in [
        "Network=SFNN_KA2_32_7_64_K3K3{LayerStack=9}",
        "Network=AffineTransform[1<-64](SqrClippedReLU[64](AffineTransform[64<-7](",
    ] {
        let synthetic = Synthetic::new(Inputs::Ka2, [32, 7, 64], Stacks::KingRanks, Spread::Usual);
        let synthetic = Synthetic { padding: 0x55, ..synthetic.described(description) };
        let network = alone(&synthetic);
        assert!(has_source(&network, "it has a shortcut, going by the network's description"));
        assert_scores_agree(&synthetic, &network);
    }
}

#[test]
fn a_name_denies_a_shortcut_that_zeros_suggest() {
    let mut synthetic = Synthetic::small_sfnn(Stacks::KingRanks);
    for [_, second, _] in &mut synthetic.stacks {
        second.rows.iter_mut().for_each(|row| row[14..].fill(0));
    }
    let synthetic = synthetic.described("Network=SFNN_KA2_32_8_32_K3K3");
    assert_scores_agree(&synthetic, &alone(&synthetic));
}

#[test]
fn the_name_sfnn_1536_suggests_a_shortcut() {
    let synthetic =
        Synthetic::new(Inputs::HalfKaHm2, [32, 15, 32], Stacks::KingRanks, Spread::Usual);
    let synthetic = Synthetic { padding: 0x55, ..synthetic.described("Network=SFNN-1536{") };
    let network = alone(&synthetic);
    assert!(warns(&network, "the shortcut is a guess"));
    assert_scores_agree(&synthetic, &network);
}

#[test]
fn scores_that_make_no_sense_earn_a_warning() {
    let untrained = Network::from_bytes(&Weights::zeroed(64).unwrap().to_bytes(), None).unwrap();
    for network in [untrained, alone(&Synthetic::small_classic())] {
        assert!(!Trial::of(&network).makes_sense());
        assert!(warns(&network, "the network's scores make no sense"));
    }
    assert_eq!(Network::builtin().warnings(), [""; 0]);
}
