//! The search's constants, each with the range in which a tuner may move it.
//!
//! Margins are in [the search's units](crate::units). Reductions are in 1024ths of a ply.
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
    aspiration_window = 61 in 5..=100;
    /// What a score of 1024 either way adds to that. It grows with the square.
    aspiration_per_score_squared = 90 in 0..=160;
    /// In sixteenths, after each failure.
    aspiration_growth = 12 in 2..=24;

    // Move ordering. With every history at its limit, an eighth of a score must still fit 16 bits.
    victim_weight = 7 in 2..=16;
    /// The score of a capture that must break even to go early.
    capture_par = 1330 in -3000..=10000;
    /// The material, in 1024ths of its score above that, that a capture may lose.
    capture_allowance = 54 in 0..=128;
    /// The score down to which quiet moves go before the other captures.
    promising_quiet = 18167 in -10000..=40000;
    check_order_bonus = 18149 in 0..=32000;
    promotion_order_bonus = 2336 in -4000..=12000;
    strike_order_bonus = 15230 in 0..=20000;
    danger_order_base = -1105 in -8000..=16000;
    /// For each unit that the piece is worth, as is the next.
    danger_order_weight = 28 in 0..=64;
    escape_order_weight = 31 in 0..=48;
    crossfire_order_penalty = 9197 in 0..=18000;
    /// For each step nearer than four, as are the next two.
    near_king_order_bonus = 3384 in 0..=5000;
    near_last_move_order_bonus = 3555 in 0..=4000;
    near_our_last_move_order_bonus = 1867 in 0..=3000;

    // The static evaluation.
    correction_weight = 198 in 0..=256;
    /// In 256ths of the error, for each ply of depth.
    correction_rate = 45 in 4..=80;
    /// Both sides' gain over a reduced move, beyond which it is reduced by one more ply.
    hindsight_margin = 91 in 0..=500;
    /// For each unit of the logarithm of the last move's place in its order.
    outlook_per_lateness = 117 in 0..=240;
    /// For each 8,192 of its history.
    outlook_per_history = 36 in 0..=100;
    outlook_cut_node = 58 in -100..=250;
    /// If the table has only an upper bound.
    outlook_failed_low = 199 in 0..=450;

    // Pruning a whole node.
    razor_base = 397 in 100..=1200;
    razor_per_depth_squared = 228 in 100..=700;
    reverse_futility_depth = 11 in 4..=16;
    reverse_futility_per_depth = 166 in 40..=240;
    reverse_futility_base = 155 in -200..=400;
    reverse_futility_table_capture = 124 in -100..=500;
    reverse_futility_table_quiet = 323 in -200..=700;
    /// In 64ths.
    reverse_futility_per_correction = 33 in -32..=64;
    /// In 256ths of the evaluation's size: the more lopsided the game, the wider the swings.
    reverse_futility_per_evaluation = 12 in -20..=50;
    reverse_futility_improving = 158 in 0..=300;
    /// With no move from the table, a node this deep is searched a ply less.
    unguided_depth = 4 in 2..=9;
    null_move_margin = 369 in 0..=600;
    /// In 64ths.
    null_move_outlook = 20 in -16..=80;
    null_move_margin_per_depth = 13 in 0..=50;
    /// In whole plies.
    null_move_reduction = 6 in 3..=8;
    null_move_reduction_per_depth = 461 in 100..=600;
    probcut_margin = 162 in 100..=500;
    probcut_improving = 50 in 0..=150;
    table_probcut_margin = 503 in 200..=900;

    // Pruning single moves.
    late_move_base = 6 in 1..=12;
    /// In quarters.
    late_move_per_depth_squared = 2 in 1..=16;
    history_pruning_per_depth = 7382 in 1000..=12000;
    history_per_pruning_depth = 6813 in 1500..=10000;
    futility_base = 396 in 0..=600;
    futility_per_depth = 79 in 20..=250;
    /// For each unit of the depth's logarithm.
    futility_per_log_depth = 358 in 0..=600;
    /// For each unit of the logarithm of the move's place in the order.
    futility_per_lateness = 272 in 100..=600;
    /// For each 8,192.
    futility_per_history = 60 in 0..=160;
    futility_improving = 62 in -50..=200;
    /// In 64ths.
    futility_outlook = 37 in -16..=64;
    /// Up to this depth, the first futile quiet move is the last quiet move.
    futility_skip_depth = 6 in 1..=10;
    /// The most that a quiet move is hoped to gain, before any is generated.
    quiet_hope_base = 241 in 0..=700;
    quiet_hope_per_depth = 154 in 20..=250;
    capture_futility_base = 190 in 50..=500;
    capture_futility_per_depth = 204 in 80..=400;
    /// In 64ths.
    capture_futility_outlook = 21 in -16..=96;
    quiet_exchange_per_depth_squared = 35 in 5..=80;
    tactical_exchange_per_depth = 227 in 50..=400;
    /// In place of that, for a check that captures nothing.
    check_exchange_per_depth = 173 in 20..=400;

    // Extensions, and their opposites.
    singular_depth = 5 in 3..=9;
    /// In sixteenths.
    singular_margin_per_depth = 20 in 6..=64;
    double_extension_margin = 9 in -60..=100;
    triple_extension_margin = 132 in 30..=500;
    /// What a principal-variation node adds to both of those.
    extension_pv_margin = 230 in 50..=500;
    /// What a capture adds to the second.
    extension_capture_margin = 175 in 0..=500;
    /// The plies taken off the table's move when others seem to do as well.
    singular_shortening = 1 in 0..=3;
    /// The plies taken off all later moves when one raises alpha.
    good_move_shortening = 2 in 0..=3;

    // Late move reductions: what adds to them.
    reduction_base = 1347 in 0..=2500;
    reduction_per_log_product = 394 in 250..=750;
    /// In sixteenths of the logarithmic term.
    reduction_not_improving = 7 in 0..=16;
    reduction_offset = 1722 in -1500..=3500;
    /// For each move tried before.
    reduction_per_move = 17 in -80..=80;
    reduction_cut_node = 3216 in 1000..=4500;
    reduction_no_table_move = 825 in 0..=2000;
    reduction_table_capture = 740 in 0..=2500;
    reduction_many_cutoffs = 1187 in 0..=2500;
    reduction_promotion = 785 in -1000..=2500;

    // What takes from them.
    reduction_was_pv = 1796 in 0..=3500;
    reduction_pv = 2416 in 0..=3000;
    reduction_table_promising = 872 in 0..=2000;
    reduction_check = 163 in -1500..=2000;
    /// What a check that loses nothing adds to that.
    reduction_safe_check = 952 in 0..=2500;
    reduction_near_king = 368 in -500..=2500;
    reduction_capture = 1140 in -1000..=2500;
    reduction_drop = 87 in -1000..=2000;
    reduction_evasion = 439 in -1000..=2500;
    reduction_king_move = -76 in -1200..=1200;
    /// For each unit by which the evaluation was corrected.
    reduction_correction = 3 in 0..=12;
    /// In 1024ths.
    reduction_history = 75 in 10..=200;

    // The search again of a reduced move that beats alpha.
    deeper_margin = 44 in 10..=200;
    shallower_margin = 20 in 0..=50;

    // Learning.
    bonus_per_depth = 246 in 50..=400;
    bonus_max = 2022 in 600..=3500;
    penalty_per_depth = 615 in 100..=1200;
    penalty_max = 2220 in 600..=4000;
    untried_history = -1781 in -12000..=0;
    /// In 64ths: the share of a reward that goes to each context.
    share_of_king = 44 in 0..=100;
    share_of_last_move = 70 in 20..=120;
    share_of_our_last_move = 46 in 0..=100;
    share_of_our_move_before = 46 in 0..=100;
    table_move_bonus = 161 in 0..=1000;
    unanswered_capture_bonus = 1440 in 0..=2500;
    surprise_bonus = 1512 in 0..=3000;
    surprise_margin = 132 in 0..=300;
    parent_surprise_margin = 105 in 0..=300;
    history_per_surprise = 1722 in 500..=8000;
    /// What having the move is worth.
    tempo = 39 in 0..=200;
    /// The quiet history that each unit of evaluation gained by a move earns it.
    evaluation_gain_bonus = 8 in 0..=20;

    // Quiescence.
    /// Later captures are tried only if they check or take back.
    captures_tried = 3 in 1..=6;
    quiescence_futility = 393 in 50..=700;
    quiescence_exchange = 50 in 0..=300;
}
