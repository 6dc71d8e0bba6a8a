//! The mate solver inside the search.

use shogi_core::{Game, Move};
use shogi_eval::Network;
use shogi_search::{
    Control, Decision, Limits, Line, Options, Player, STACK_SIZE, Searcher, SkillLevel,
};

/// Only B*4a mates, in 21 plies at most.
const LONG_MATE: &str =
    "sfen l5bnl/9/p1p3skp/4p+Rpp1/5P3/PPN6/3PP1SPP/+r1S6/1N1GKS3 b B2GL2Pgnl3p 73";
/// Only 4a2c without promotion mates, in 5. Otherwise Black is mated.
const DECLINED: &str = "sfen 5B1n1/8k/6Rpp/9/9/9/1+p7/9/K8 b rb4g4s3n4l15p 1";

fn mv(text: &str) -> Move {
    text.parse().unwrap()
}

fn nodes(nodes: u64) -> Limits {
    let mut limits = Limits::default();
    limits.nodes = Some(nodes);
    limits
}

fn with_solver(mate_solver: bool) -> Options {
    let mut options = Options::default();
    options.mate_solver = mate_solver;
    options
}

fn on_large_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_SIZE);
        thread.spawn_scoped(scope, work).unwrap().join().unwrap()
    })
}

/// The lines of a search, which must be legal.
fn lines(searcher: &mut Searcher, game: &Game, limits: &Limits, options: &Options) -> Vec<Line> {
    let outcome =
        on_large_stack(|| searcher.search(game, limits, options, &Control::new(), |_| {}));
    for line in &outcome.progress.lines {
        let mut position = game.position().clone();
        assert!(line.moves.iter().all(|&mv| position.play(mv).is_ok()), "{line:?}");
    }
    outcome.progress.lines
}

fn best(game: &str, limits: &Limits, options: &Options) -> Line {
    let mut searcher = Searcher::new(&Network::builtin());
    lines(&mut searcher, &game.parse().unwrap(), limits, options).swap_remove(0)
}

fn mates(line: &Line) -> bool {
    line.score.mate_plies().is_some_and(|plies| plies > 0)
}

#[test]
fn a_long_mate_is_announced_and_repeatably() {
    let line = best(LONG_MATE, &nodes(80_000), &with_solver(true));
    assert!(line.moves[0] == mv("B*4a") && mates(&line), "{line:?}");
    assert_eq!(best(LONG_MATE, &nodes(80_000), &with_solver(true)), line);
    assert!(!mates(&best(LONG_MATE, &nodes(20_000), &with_solver(false))));
}

#[test]
fn an_announced_mate_is_carried_out_in_time() {
    let mut game: Game = LONG_MATE.parse().unwrap();
    let mut searchers = [(); 2].map(|()| Searcher::new(&Network::builtin()));
    let mut left = i32::MAX;
    while game.position().has_legal_move() {
        let side = game.moves().len() % 2;
        let limits = nodes(if game.moves().is_empty() { 80_000 } else { 5_000 });
        let line = lines(&mut searchers[side], &game, &limits, &with_solver(true)).swap_remove(0);
        if side == 0 {
            let plies = line.score.mate_plies().unwrap();
            assert!((1..left).contains(&plies), "{game}: {line:?}");
            left = plies;
        }
        game.play(line.moves[0]).unwrap();
    }
    assert_eq!(left, 1);
}

#[test]
fn a_move_that_allows_a_long_mate_is_seen_to_lose() {
    // 9b9c leads to `LONG_MATE`.
    let before = "sfen l5bnl/p8/2p3skp/4p+Rpp1/5P3/PPN6/3PP1SPP/+r1S6/1N1GKS3 w B2GL2Pgnl3p 72";
    // The opponent's answer gets a quarter of the root's share of the solver. It is paid only half
    // of that at a time, and last when the final iteration starts.
    let mut limits = nodes(1_500_000);
    limits.moves = vec![mv("9b9c")];
    let line = best(before, &limits, &with_solver(true));
    assert!(line.score.mate_plies().is_some_and(|plies| plies < 0), "{line:?}");
}

#[test]
fn no_false_mate_is_claimed_for_want_of_a_declined_promotion() {
    for mate_solver in [true, false] {
        let line = best(DECLINED, &nodes(300_000), &with_solver(mate_solver));
        let claim = line.score.mate_plies();
        assert!(claim.is_none() || (line.moves[0], claim) == (mv("4a2c"), Some(5)), "{line:?}");
        assert!(claim.is_some() || !mate_solver);
    }
}

#[test]
fn the_solvers_move_keeps_to_the_request() {
    let mut searcher = Searcher::new(&Network::builtin());
    let (game, mut options) = (DECLINED.parse().unwrap(), Options::default());
    options.multi_pv = 2;
    let both = lines(&mut searcher, &game, &nodes(20_000), &options);
    assert!(both[0].moves[0] == mv("4a2c") && both[1].moves[0] != mv("4a2c"), "{both:?}");

    let mut limits = nodes(20_000);
    limits.moves = vec![mv("4a2c+")];
    let line = lines(&mut searcher, &game, &limits, &options).swap_remove(0);
    assert!(line.moves[0] == mv("4a2c+") && !mates(&line), "{line:?}");
}

#[test]
fn a_mate_that_the_rules_would_cut_short_is_not_announced() {
    let mut options = Options::default();
    options.rules.move_limit = Some(80);
    assert!(!mates(&best(LONG_MATE, &nodes(80_000), &options)));
}

#[test]
fn a_weak_level_does_without_the_solver() {
    let game = LONG_MATE.parse().unwrap();
    let play = |mate_solver| -> (Decision, u64) {
        let mut player = Player::new(&Network::builtin(), 1);
        player.set_level(SkillLevel::new(19).unwrap());
        let (limits, options) = (nodes(20_000), with_solver(mate_solver));
        let outcome =
            on_large_stack(|| player.choose(&game, &limits, &options, &Control::new(), |_| {}));
        (outcome.decision, outcome.progress.nodes)
    };
    assert_eq!(play(true), play(false));
}
