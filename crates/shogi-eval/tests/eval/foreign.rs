//! A valid file of a kind that we lack is refused by name: never played, and never called broken.

use shogi_eval::{Fault, Network};

use crate::{
    folders::with_options,
    synthetic::{HEADER_BYTES, Inputs, Spread, Stacks, Synthetic, compress},
};

#[track_caller]
fn assert_refused(file: &[u8], cause: &str) {
    let error = Network::from_bytes(file, None).unwrap_err();
    assert!(matches!(error.fault(), Fault::Unsupported(_)), "{error}");
    assert!(error.to_string().contains(cause), "{error}");
}

fn with_stacks(count: usize, description: &str) -> Vec<u8> {
    let mut synthetic = Synthetic::small_sfnn(Stacks::KingRanks).described(description);
    synthetic.stacks = synthetic.stacks.iter().cycle().take(count).cloned().collect();
    synthetic.file()
}

#[test]
fn other_stack_schemes() {
    for (scheme, stacks) in [
        ("K3K3Z", 9),
        ("KING3Z_BY_KING3Z", 9),
        ("KING3ZONE_BY_KING3ZONE", 9),
        ("HAND4_PROGRESS2", 8),
        ("K3K3_PROGRESS2", 18),
        ("K9K9", 81),
    ] {
        let name = format!("Network=SFNN_KA2_32_8_32_{scheme}{{LayerStack={stacks}}}");
        assert_refused(&with_stacks(stacks, &name), &format!("the stack scheme {scheme},"));
    }
    let error = with_options(&Synthetic::small_sfnn(Stacks::KingRanks), "LS_BUCKET_MODE k3k3z");
    assert!(error.unwrap_err().to_string().contains("the stack scheme k3k3z,"));
}

#[test]
fn a_first_layer_in_groups() {
    let file = with_stacks(9, "Network=SFNN_KA2_32_8_32_C16_S4X4_K3K3");
    assert_refused(&file, "a first layer in groups (C16_S4X4_K3K3)");
}

#[test]
fn other_numbers_of_stacks() {
    for count in [1, 4, 18, 81] {
        for description in [String::new(), format!("Network=SFNN-32{{LayerStack={count}}}")] {
            assert_refused(&with_stacks(count, &description), &format!("has {count} layer stack"));
        }
    }
}

#[test]
fn fewer_stacks_than_the_description_has_mean_a_cut() {
    for count in [0, 1, 4, 8] {
        let error = Network::from_bytes(&with_stacks(count, "{LayerStack=9}"), None).unwrap_err();
        assert!(matches!(error.fault(), Fault::Truncated { .. }), "{error}");
    }
}

#[test]
fn other_activations_in_a_classic_file() {
    for (description, cause) in [
        ("Network=AffineTransform[1<-32](SqrClippedReLU[32](", "SqrClippedReLU activations"),
        ("Features=HalfKP(Friend)[125388->256/2x2]-Pairwise,Network=", "Pairwise activations"),
    ] {
        assert_refused(&Synthetic::small_classic().described(description).file(), cause);
    }
}

#[test]
fn other_versions() {
    for (version, cause) in [(0x17, "nn16.bin"), (0x20, "tatara's"), (0x21, "tatara's")] {
        let mut file = with_stacks(9, "");
        file[0] = version;
        assert_refused(&file, cause);
    }
}

#[test]
fn other_inputs() {
    let classic = Synthetic::small_classic().described("Features=HalfKPE9(Friend)[1128492->256x2]");
    assert_refused(&classic.file(), "inputs of the kind HalfKPE9");

    let sfnn = Synthetic::small_sfnn(Stacks::KingRanks);
    for (rows, name) in
        [(125_388, "halfkp"), (138_510, "halfka1"), (76_950, "halfkahm1"), (99, "99")]
    {
        let transformer = [compress(&[0; 2]), compress(&vec![0; 2 * rows])].concat();
        assert_refused(&sfnn.file_with(&transformer, &[]), &format!("SFNN with {name} inputs"));
    }
}

#[test]
fn other_sizes() {
    let file = |inputs, sizes, rule| Synthetic::new(inputs, sizes, rule, Spread::Usual).file();
    assert_refused(&file(Inputs::Ka2, [32, 64, 128], Stacks::KingRanks), "layers of 64 and 128");
    assert_refused(&file(Inputs::Ka2, [48, 8, 32], Stacks::KingRanks), "a width of 48");

    let mut classic = file(Inputs::Kp, [256, 64, 16], Stacks::Classic);
    for (offset, hash) in [(4, 0x5C64_6319_u32), (HEADER_BYTES - 4, 0x3F57_15FF)] {
        classic[offset..][..4].copy_from_slice(&hash.to_le_bytes());
    }
    assert_refused(&classic, "the shape K-P 256x2-64-16");
}
