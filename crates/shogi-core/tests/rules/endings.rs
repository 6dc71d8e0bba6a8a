//! The ways a game ends.

use shogi_core::{
    Color::{Black, White},
    Declaration, Ending, EnteringKingRule, Game, Rules,
};

use crate::position;

fn ending_under(rules: Rules, game: &str) -> Option<Ending> {
    game.parse::<Game>().unwrap().ending(rules)
}

fn ending(game: &str) -> Option<Ending> {
    ending_under(Rules::default(), game)
}

#[test]
fn having_no_legal_move_loses_in_check_or_not() {
    let mated = "sfen 7k1/9/7P1/9/9/9/9/9/9 b G 1 moves G*2b";
    assert_eq!(ending(mated), Some(Ending::Checkmate { winner: Black }));
    let stalemated = "sfen 8k/6G2/8G/9/9/9/9/9/4K4 w - 1";
    assert_eq!(ending(stalemated), Some(Ending::NoLegalMove { winner: Black }));
}

#[test]
fn only_the_fourth_occurrence_draws() {
    let after =
        |cycles| ending(&format!("startpos moves{}", " 5i5h 5a5b 5h5i 5b5a".repeat(cycles)));
    assert_eq!([1, 2, 3].map(after), [None, None, Some(Ending::Repetition)]);
}

#[test]
fn nothing_before_a_pass_is_repeated() {
    assert_eq!(ending(&format!("startpos moves{}", " pass".repeat(8))), None);
    let shuffle = " 5i5h 5a5b 5h5i 5b5a";
    let after = |cycles| {
        ending(&format!("startpos moves{shuffle}{shuffle} pass pass{}", shuffle.repeat(cycles)))
    };
    assert_eq!([0, 1, 2, 3].map(after), [None, None, None, Some(Ending::Repetition)]);
}

#[test]
fn perpetual_check_loses_whoever_moves_last() {
    for (start, cycle) in [
        ("8k/9/9/9/9/9/9/9/K6R1 b - 1", " 2i1i 1a2a 1i2i 2a1a"),
        ("8k/9/9/9/9/9/9/9/K7R w - 1", " 1a2a 1i2i 2a1a 2i1i"),
    ] {
        let game = format!("sfen {start} moves{}", cycle.repeat(3));
        assert_eq!(ending(&game), Some(Ending::PerpetualCheck { winner: White }));
    }
}

#[test]
fn one_quiet_move_in_the_span_makes_it_a_draw() {
    let checks = " 2i1i 1a2a 1i2i 2a1a".repeat(2);
    let game = format!("sfen 8k/9/9/9/9/9/9/9/K6R1 b - 1 moves 9i9h 1a1b 9h9i 1b1a{checks}");
    assert_eq!(ending(&game), Some(Ending::Repetition));
}

#[test]
fn each_point_rule_has_its_own_bar() {
    let white = position("K+P7/L+N+P3P2/8+P/B8/9/4s1g2/p+ns3g1+n/2l5+p/1+r2r1+b1k w 2GSNL9Psl3p 1");
    assert_eq!(white.declaration(EnteringKingRule::Points27), Declaration::Win);
    assert_eq!(white.declaration(EnteringKingRule::Points24), Declaration::Draw);
    assert_eq!(white.declaration(EnteringKingRule::None), Declaration::False);
    assert_eq!(white.rotated().declaration(EnteringKingRule::Points27), Declaration::False);

    let black =
        |pawns| position(&format!("+R+BGG5/+P+P+P+P+P+P3/4K4/9/9/9/9/9/4k4 b 4S{pawns}P 1"));
    let under = |rule| [1, 2, 5, 6, 8, 9].map(|pawns| black(pawns).declaration(rule));
    use Declaration::{Draw, False, Win};
    assert_eq!(under(EnteringKingRule::Points27), [False, False, False, Win, Win, Win]);
    assert_eq!(under(EnteringKingRule::Points24), [False, Draw, Draw, Draw, Draw, Win]);
}

#[test]
fn a_declaration_needs_ten_pieces_the_king_inside_and_no_check() {
    for camp in ["+P+P+P+P+P4/4K4/9", "+P+P+P+P+P+P3/9/4K4", "+P+P+P+P+P+P3/4K3r/9"] {
        let position = position(&format!("+R+BGG5/{camp}/9/9/9/9/4k4 b 12P 1"));
        assert_eq!(position.declaration(EnteringKingRule::Points27), Declaration::False);
    }
}

#[test]
fn the_handicap_giver_is_credited_only_under_the_handicap_rules() {
    let position = position("4K4/9/9/9/9/9/9/+p+p+p+p+p4/+p+p+p+p+pk3 w RB2G2S4N4L5P2g2s3p 1");
    assert_eq!(position.declaration(EnteringKingRule::Points27Handicap), Declaration::Win);
    assert_eq!(position.declaration(EnteringKingRule::Points27), Declaration::False);
    assert_eq!(
        position.impasse(true).map(|count| (count.points, count.winner())),
        Some(([27, 27], None))
    );
    assert_eq!(position.impasse(false).unwrap().winner(), Some(Black));
}

#[test]
fn an_impasse_counts_every_piece_once_both_kings_have_entered() {
    let count = position("4K4/9/9/9/+R8/9/9/9/4k4 b RB4G4S4N4Lb18p 1").impasse(false).unwrap();
    assert_eq!((count.points, count.winner()), ([31, 23], Some(Black)));
    assert_eq!(position("4K4/9/9/9/9/4k4/9/9/9 b - 1").impasse(false), None);
}

#[test]
fn a_try_wins_only_under_the_try_rule() {
    let game = "sfen 9/4K4/9/9/9/9/9/9/k8 b - 1 moves 5b5a";
    let rules = Rules::new(EnteringKingRule::Try, None);
    assert_eq!(ending_under(rules, game), Some(Ending::Try { winner: Black }));
    assert_eq!(ending(game), None);
}

#[test]
fn the_move_limit_draws_unless_the_last_move_mates() {
    let rules = Rules::new(EnteringKingRule::default(), Some(256));
    let after =
        |moves| ending_under(rules, &format!("sfen 7k1/9/7P1/9/9/9/9/9/9 b G 256 moves {moves}"));
    assert_eq!(after(""), None);
    assert_eq!(after("G*5e"), Some(Ending::MoveLimit));
    assert_eq!(after("G*2b"), Some(Ending::Checkmate { winner: Black }));
}

#[test]
fn by_choice_a_mate_on_the_last_move_draws_too() {
    let under = |limit| {
        let mut rules = Rules::new(EnteringKingRule::default(), limit);
        rules.mate_at_limit_draws = true;
        ending_under(rules, "sfen 7k1/9/7P1/9/9/9/9/9/9 b G 256 moves G*2b")
    };
    assert_eq!(under(Some(256)), Some(Ending::MoveLimit));
    assert_eq!([Some(257), None].map(under), [Some(Ending::Checkmate { winner: Black }); 2]);
}

#[test]
fn extra_pieces_earn_no_handicap_credit() {
    let count = position("4K4/9/9/9/9/9/9/9/4k4 b 7R7b 1").impasse(true).unwrap();
    assert_eq!(count.points, [35, 35]);
}
