//! The search's constants, each with the range in which a tuner may move it.
//!
//! Margins are in the network's units, where a pawn is 90. Reductions are in 1024ths of a ply.
//! In a normal build each is a constant; with the `tune` feature it can be changed.

/// One constant of the search.
#[cfg(feature = "tune")]
#[derive(Debug)]
#[non_exhaustive]
pub struct Tunable {
    /// Its name.
    pub name: &'static str,
    /// Its value in a normal build.
    pub default: i32,
    /// The least sensible value.
    pub min: i32,
    /// The greatest sensible value.
    pub max: i32,
    value: std::sync::atomic::AtomicI32,
}

/// Every constant of the search.
#[cfg(feature = "tune")]
pub fn tunables() -> &'static [Tunable] {
    &TUNABLES
}

/// Changes a constant, within its range, for the whole program. Returns whether `name` is one.
#[cfg(feature = "tune")]
pub fn set_tunable(name: &str, value: i32) -> bool {
    let found = TUNABLES.iter().find(|tunable| tunable.name.eq_ignore_ascii_case(name));
    found
        .inspect(|tunable| {
            let value = value.clamp(tunable.min, tunable.max);
            tunable.value.store(value, std::sync::atomic::Ordering::Relaxed);
        })
        .is_some()
}

macro_rules! parameters {
    ($($(#[$doc:meta])* $name:ident = $default:literal in $min:literal..=$max:literal;)+) => {
        #[cfg(feature = "tune")]
        #[allow(non_camel_case_types)]
        enum Index { $($name),+ }

        #[cfg(feature = "tune")]
        static TUNABLES: [Tunable; [$($default),+].len()] = [$(Tunable {
            name: stringify!($name),
            default: $default,
            min: $min,
            max: $max,
            value: std::sync::atomic::AtomicI32::new($default),
        }),+];

        $(
            $(#[$doc])*
            #[inline(always)]
            pub(crate) fn $name() -> i32 {
                const { assert!($min <= $default && $default <= $max) };
                #[cfg(feature = "tune")]
                return TUNABLES[Index::$name as usize].value.load(std::sync::atomic::Ordering::Relaxed);
                #[cfg(not(feature = "tune"))]
                $default
            }
        )+
    };
}

parameters! {
    // The root.
    aspiration_window = 41 in 5..=100;
    /// What a score of 1024 either way adds to that. It grows with the square.
    aspiration_per_score_squared = 75 in 0..=160;
    /// In sixteenths, after each failure.
    aspiration_growth = 9 in 2..=24;

    // Move ordering. With every history at its limit, an eighth of a score must still fit 16 bits.
    victim_weight = 6 in 2..=16;
    /// The material, in 1024ths of its score, that a capture may lose and still go early.
    capture_allowance = 53 in 0..=128;
    check_order_bonus = 10900 in 0..=24000;
    promotion_order_bonus = 818 in 0..=12000;
    drop_order_bonus = -775 in -6000..=6000;
    strike_order_bonus = 8061 in 0..=16000;
    danger_order_base = 4956 in 0..=24000;
    /// For each unit that the piece is worth, as is the next.
    danger_order_weight = 15 in 0..=48;
    escape_order_weight = 19 in 0..=40;

    // The static evaluation.
    correction_weight = 120 in 0..=256;
    /// In 256ths of the error, for each ply of depth.
    correction_rate = 32 in 4..=80;
    /// Both sides' gain over a reduced move, beyond which it is reduced by one more ply.
    hindsight_margin = 132 in 50..=500;

    // Pruning a whole node.
    razor_base = 441 in 100..=1200;
    razor_per_depth_squared = 249 in 100..=700;
    reverse_futility_depth = 11 in 4..=16;
    reverse_futility_per_depth = 101 in 40..=200;
    /// In 256ths of the evaluation's size: the more lopsided the game, the wider the swings.
    reverse_futility_per_evaluation = 7 in -20..=50;
    reverse_futility_improving = 147 in 0..=300;
    /// With no move from the table, a node this deep is searched a ply less.
    unguided_depth = 5 in 2..=9;
    null_move_margin = 260 in 0..=600;
    null_move_margin_per_depth = 19 in 0..=50;
    /// In whole plies.
    null_move_reduction = 6 in 3..=8;
    null_move_reduction_per_depth = 394 in 100..=600;
    probcut_margin = 169 in 100..=500;
    probcut_improving = 59 in 0..=150;
    table_probcut_margin = 397 in 200..=900;

    // Pruning single moves.
    late_move_base = 4 in 1..=12;
    /// In quarters.
    late_move_per_depth_squared = 5 in 2..=16;
    history_pruning_per_depth = 4455 in 1000..=12000;
    history_per_pruning_depth = 6494 in 1500..=10000;
    futility_base = 165 in 0..=400;
    futility_per_depth = 89 in 50..=250;
    /// Up to this depth, the first futile quiet move is the last quiet move.
    futility_skip_depth = 4 in 1..=10;
    /// The most that a quiet move is hoped to gain, before any is generated.
    quiet_hope_base = 301 in 0..=600;
    quiet_hope_per_depth = 137 in 20..=250;
    capture_futility_base = 244 in 50..=500;
    capture_futility_per_depth = 198 in 80..=400;
    quiet_exchange_per_depth_squared = 47 in 5..=80;
    tactical_exchange_per_depth = 207 in 50..=400;
    /// In place of that, for a check that captures nothing.
    check_exchange_per_depth = 193 in 20..=400;

    // Extensions.
    singular_depth = 5 in 3..=9;
    /// In sixteenths.
    singular_margin_per_depth = 18 in 6..=64;
    double_extension_margin = 12 in 0..=100;
    triple_extension_margin = 110 in 30..=500;
    /// What a principal-variation node adds to both of those.
    extension_pv_margin = 230 in 50..=500;
    /// What a capture adds to the second.
    extension_capture_margin = 200 in 0..=500;

    // Late move reductions.
    reduction_base = 1216 in 0..=2500;
    reduction_per_log_product = 418 in 250..=750;
    /// In sixteenths of the logarithmic term.
    reduction_not_improving = 7 in 0..=16;
    reduction_offset = 1426 in -1500..=2500;
    /// For each move tried before.
    reduction_per_move = 17 in -80..=80;
    reduction_was_pv = 2022 in 0..=3500;
    reduction_pv = 1789 in 0..=3000;
    reduction_table_promising = 1030 in 0..=2000;
    reduction_cut_node = 2958 in 1000..=4500;
    reduction_no_table_move = 1129 in 0..=2000;
    reduction_table_capture = 1191 in 0..=2500;
    reduction_many_cutoffs = 1281 in 0..=2500;
    reduction_check = 245 in -1000..=2000;
    /// What a check that loses nothing adds to that.
    reduction_safe_check = 953 in 0..=2500;
    reduction_near_king = 881 in 0..=2500;
    reduction_capture = 821 in -1000..=2500;
    reduction_drop = 171 in -1000..=2000;
    reduction_evasion = 407 in -1000..=2500;
    reduction_promotion = 707 in -1000..=2500;
    reduction_king_move = 284 in -1200..=1200;
    /// For each unit by which the evaluation was corrected.
    reduction_correction = 5 in 0..=12;
    /// In 1024ths.
    reduction_history = 57 in 10..=200;
    deeper_margin = 56 in 10..=200;
    shallower_margin = 16 in 0..=50;

    // Learning.
    bonus_per_depth = 170 in 50..=400;
    bonus_max = 1658 in 600..=3500;
    penalty_per_depth = 428 in 100..=1200;
    penalty_max = 2155 in 600..=4000;
    /// In 64ths: the share of a reward that goes to each context.
    share_of_king = 46 in 0..=100;
    share_of_last_move = 74 in 20..=120;
    share_of_our_last_move = 45 in 0..=100;
    share_of_our_move_before = 43 in 0..=100;
    table_move_bonus = 225 in 0..=1000;
    unanswered_capture_bonus = 996 in 0..=2500;
    surprise_bonus = 1790 in 0..=3000;
    surprise_margin = 148 in 0..=300;
    parent_surprise_margin = 103 in 0..=300;
    history_per_surprise = 1681 in 500..=8000;
    /// What having the move is worth.
    tempo = 40 in 0..=200;
    /// The quiet history that each unit of evaluation gained by a move earns it.
    evaluation_gain_bonus = 6 in 0..=20;

    // Quiescence.
    quiescence_futility = 303 in 50..=700;
    quiescence_exchange = 104 in 0..=300;
}
