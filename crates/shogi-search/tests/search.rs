//! The search as its callers see it.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    time::Duration,
};

use shogi_core::{EnteringKingRule, Game, Move};
use shogi_eval::{Network, native::Weights};
use shogi_search::{
    Control, Decision, Limits, Options, Outcome, Progress, STACK_SIZE, Score, ScoreKind, Searcher,
};

const SHARP: &str = "sfen l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w GR5pnsg 1";
const CAN_DECLARE: &str =
    "sfen K+P7/L+N+P3P2/8+P/B8/9/4s1g2/p+ns3g1+n/2l5+p/1+r2r1+b1k w 2GSNL9Psl3p 1";

/// One search, with everything at its default until changed.
struct Request {
    game: Game,
    limits: Limits,
    options: Options,
    control: Control,
    threads: usize,
}

fn request(game: &str, depth: u32) -> Request {
    let mut limits = Limits::default();
    limits.depth = Some(depth);
    let (options, control) = (Options::default(), Control::new());
    Request { game: game.parse().unwrap(), limits, options, control, threads: 1 }
}

impl Request {
    fn run(&self) -> Outcome {
        let mut searcher = Searcher::new(&Network::builtin());
        searcher.set_threads(self.threads).unwrap();
        self.run_on(&mut searcher)
    }

    fn run_on(&self, searcher: &mut Searcher) -> Outcome {
        self.follow(searcher, |_| {})
    }

    fn reports(&self) -> Vec<Progress> {
        let mut reports = Vec::new();
        let mut searcher = Searcher::new(&Network::builtin());
        self.follow(&mut searcher, |progress| reports.push(progress.clone()));
        reports
    }

    /// Also checks that every line reported is legal.
    fn follow(&self, searcher: &mut Searcher, mut report: impl FnMut(&Progress) + Send) -> Outcome {
        let search = || {
            searcher.search(&self.game, &self.limits, &self.options, &self.control, |progress| {
                for line in &progress.lines {
                    let mut position = self.game.position().clone();
                    assert!(line.moves.iter().all(|&mv| position.play(mv).is_ok()), "{line:?}");
                }
                report(progress);
            })
        };
        std::thread::scope(|scope| {
            let thread = std::thread::Builder::new().stack_size(STACK_SIZE);
            thread.spawn_scoped(scope, search).unwrap().join().unwrap()
        })
    }
}

fn best(outcome: &Outcome) -> Move {
    match outcome.decision {
        Decision::Play { best, .. } => best,
        other => panic!("{other:?}"),
    }
}

fn score(outcome: &Outcome) -> Score {
    outcome.progress.lines[0].score
}

#[test]
fn one_thread_is_repeatable_and_clearing_forgets_everything() {
    let request = request(SHARP, 8);
    let mut searcher = Searcher::new(&Network::builtin());
    let first = request.run_on(&mut searcher).progress;
    assert_ne!(request.run_on(&mut searcher).progress.nodes, first.nodes);
    searcher.clear();
    let again = request.run_on(&mut searcher).progress;
    assert_eq!((again.nodes, again.lines), (first.nodes, first.lines));
}

#[test]
fn mates_are_counted_in_plies_for_both_sides() {
    let problem = "sfen 3sks3/9/4S4/9/9/8B/9/9/K8 b S2rb4g4n4l18p 1";
    let winning = request(problem, 12).run();
    assert_eq!((score(&winning).mate_plies(), winning.progress.lines[0].moves.len()), (Some(3), 3));
    let losing = request(&format!("{problem} moves 1f5b+"), 12).run();
    assert_eq!(score(&losing).mate_plies(), Some(-2));
}

#[test]
fn a_position_with_one_king_is_searched() {
    let outcome = request("sfen 7nl/9/5S1kp/6R1s/9/7p1/9/9/9 b Gr2b3g2s3n3l16p", 12).run();
    assert_eq!(score(&outcome).mate_plies(), Some(3));
}

#[test]
fn no_legal_move_resigns() {
    let stalemate = "sfen 8k/6G2/8G/9/9/9/9/9/4K4 w 2R2B2G4S4N4L18P 1";
    assert_eq!(request(stalemate, 3).run().decision, Decision::Resign);
}

#[test]
fn a_declaration_follows_the_rule_in_force() {
    let mut request = request(CAN_DECLARE, 2);
    assert_eq!(request.run().decision, Decision::Declare);
    request.options.rules.entering_king = EnteringKingRule::Points24;
    assert_ne!(request.run().decision, Decision::Declare);
}

#[test]
fn a_declaration_is_played_for() {
    // One piece short of ten: any safe drop in the camp wins next turn.
    let outcome = request("sfen +R+BGG5/+P+P+P+P+P4/4K4/9/9/9/9/2g3g2/3sks3 b 12P 1", 8).run();
    assert_eq!(score(&outcome).mate_plies(), Some(3));
}

#[test]
fn the_try_rule_is_played_for() {
    for game in ["sfen 9/9/4K4/9/9/9/9/9/k8 b - 1", "sfen K8/9/9/9/9/9/4k4/9/9 w - 1"] {
        let mut request = request(game, 8);
        request.options.rules.entering_king = EnteringKingRule::Try;
        assert_eq!(score(&request.run()).mate_plies(), Some(3), "{game}");
    }
}

#[test]
fn the_move_limit_draws_unless_the_last_move_mates() {
    let mut request = request("sfen 3sks3/9/4S4/9/9/8B/9/9/K8 b S2rb4g4n4l18p 1", 12);
    request.options.draw_scores[0] = Score::from_centipawns(-10);
    request.options.rules.move_limit = Some(3);
    assert_eq!(score(&request.run()).mate_plies(), Some(3));
    request.options.rules.move_limit = Some(2);
    assert_eq!(score(&request.run()).centipawns(), -10);
}

#[test]
fn a_fourth_perpetual_check_is_not_played() {
    let cycle = " 1a2a 1e2e 2a1a 2e1e".repeat(2);
    let game = "sfen lnsg4k/lrbg5/nbsg5/pppp5/8R/9/PPP6/LS7/KN7 w gsnl9p 1 moves";
    let mut request = request(&format!("{game}{cycle} 1a2a 1e2e 2a1a"), 6);
    assert_ne!(best(&request.run()).to_string(), "2e1e");
    request.limits.moves = vec!["2e1e".parse().unwrap()];
    let forced = score(&request.run());
    assert!(forced.centipawns() < -30_000 && forced.mate_plies().is_none(), "{forced:?}");
}

#[test]
fn several_lines_are_distinct_and_in_order() {
    let mut request = request(SHARP, 5);
    request.options.multi_pv = 4;
    let lines = request.run().progress.lines;
    assert!(lines.is_sorted_by_key(|line| -line.score));
    let firsts: std::collections::HashSet<_> = lines.iter().map(|line| line.moves[0]).collect();
    assert_eq!(firsts.len(), 4);
}

#[test]
fn listed_moves_confine_the_choice_even_to_a_declined_promotion() {
    let mut request = request("startpos moves 7g7f 3c3d", 4);
    request.limits.moves = vec!["8h2b".parse().unwrap(), "5e5d".parse().unwrap()];
    assert_eq!(best(&request.run()).to_string(), "8h2b");
}

#[test]
fn a_node_limit_is_kept_closely() {
    let mut request = request(SHARP, 100);
    request.limits.nodes = Some(20_000);
    assert!((20_000..20_300).contains(&request.run().progress.nodes));
}

#[test]
fn a_search_stopped_before_it_starts_or_given_no_time_still_has_a_move() {
    for threads in [1, 3] {
        let mut request = Request { threads, ..request(SHARP, 100) };
        request.limits.move_time = Some(Duration::ZERO);
        assert!(request.game.position().is_legal(best(&request.run())));
        request.limits.move_time = None;
        request.control.stop();
        assert!(request.game.position().is_legal(best(&request.run())));
    }
}

#[test]
fn pondering_ignores_the_clock_until_the_hit() {
    let mut request = Request { control: Control::pondering(), ..request(SHARP, 6) };
    request.limits.move_time = Some(Duration::ZERO);
    assert_eq!(request.run().progress.lines[0].depth, 6);
    request.control.ponder_hit(None);
    assert!(request.run().progress.lines[0].depth <= 1);
}

#[test]
fn a_table_that_cannot_be_allocated_leaves_a_working_searcher() {
    let mut searcher = Searcher::new(&Network::builtin());
    assert!(searcher.set_hash(usize::MAX).is_err());
    assert_eq!(request("startpos", 3).run_on(&mut searcher).progress.lines[0].depth, 3);
}

#[test]
fn only_finished_iterations_are_reported_unless_more_is_asked_for() {
    let mut request = request(SHARP, 10);
    let plain = request.reports();
    let depths: Vec<_> = plain.iter().map(|progress| progress.lines[0].depth).collect();
    assert_eq!(depths, Vec::from_iter(1..=10));

    // The further reports change nothing in the search.
    request.options.report_interval = Some(Duration::ZERO);
    let mut full = request.reports();
    full.retain(|progress| progress.current_move.is_none() && progress.lines[0].kind.is_exact());
    let result = |progress: Progress| (progress.nodes, progress.lines);
    assert!(full.into_iter().map(result).eq(plain.into_iter().map(result)));
}

#[test]
fn fail_highs_and_fail_lows_are_reported_as_bounds_beyond_the_last_score() {
    let mut kinds = Vec::new();
    // One position's score may only ever fall, or only rise. A quiet one's hardly moves, and a
    // lopsided one has a wide window.
    let open = "startpos moves 7g7f 3c3d 8h2b+ 3a2b B*4e";
    let replies = ["6a5b", "7a6b", "4a3b", "2b3c", "8c8d", "5a4b", "B*8e"];
    for game in replies.map(|mv| format!("{open} {mv}")).into_iter().chain([open.into()]) {
        let mut request = request(&game, 10);
        request.options.report_interval = Some(Duration::MAX);
        let lines: Vec<_> = request.reports().into_iter().flat_map(|report| report.lines).collect();
        for pair in lines.windows(2).filter(|pair| pair[0].kind.is_exact()) {
            assert_eq!(pair[1].depth, pair[0].depth + 1);
            match pair[1].kind {
                ScoreKind::LowerBound => assert!(pair[1].score > pair[0].score, "{pair:?}"),
                ScoreKind::UpperBound => assert!(pair[1].score < pair[0].score, "{pair:?}"),
                ScoreKind::Exact => {}
            }
        }
        assert!(lines.last().unwrap().kind.is_exact());
        kinds.extend(lines.iter().map(|line| line.kind));
    }
    assert!(kinds.contains(&ScoreKind::LowerBound) && kinds.contains(&ScoreKind::UpperBound));
}

#[test]
fn a_new_move_that_has_only_failed_high_ends_the_search_as_a_bound() {
    // Each search is stopped at the first fail-high that changes its mind, if it has one.
    // Which ones do varies with the constants and the network, so many positions are at hand.
    let mut kinds = shogi_core::Position::start().legal_moves().into_iter().map(|first| {
        let mut request = request(&format!("startpos moves {first}"), 13);
        request.options.report_interval = Some(Duration::ZERO);
        let mut favourite = None;
        let outcome = request.follow(&mut Searcher::new(&Network::builtin()), |progress| {
            let Some(line) = progress.lines.first() else { return };
            let is_new = favourite.replace(line.moves[0]) != Some(line.moves[0]);
            if is_new && line.kind == ScoreKind::LowerBound && line.depth > 6 {
                request.control.stop();
            }
        });
        outcome.progress.lines[0].kind
    });
    assert!(kinds.any(|kind| kind == ScoreKind::LowerBound));
}

#[test]
fn periodic_reports_follow_the_moves_at_the_root_and_keep_several_lines_at_one_depth() {
    for multi_pv in [1, 3] {
        let mut request = request(SHARP, 7);
        (request.options.multi_pv, request.options.report_interval) =
            (multi_pv, Some(Duration::ZERO));
        let reports = request.reports();
        assert!(reports.is_sorted_by_key(|report| report.nodes));
        let current: Vec<_> = reports.iter().filter_map(|report| report.current_move).collect();
        assert!(current.iter().all(|current| request.game.position().is_legal(current.mv)));
        assert!(current.iter().any(|current| current.number == 1));
        assert!(current.iter().any(|current| current.number > 3));
        for Progress { lines, .. } in reports.iter().filter(|report| !report.lines.is_empty()) {
            assert_eq!(lines.len(), multi_pv);
            assert!(lines.iter().all(|line| line.depth == lines[0].depth));
        }
    }
}

#[test]
fn a_panic_in_a_report_reaches_the_caller_and_stops_the_helpers() {
    let request = request(SHARP, 100);
    let mut searcher = Searcher::new(&Network::builtin());
    searcher.set_threads(3).unwrap();
    let search = AssertUnwindSafe(|| request.follow(&mut searcher, |_| panic!("in the report")));
    assert!(catch_unwind(search).is_err());
}

#[test]
fn the_scale_that_a_network_states_changes_its_scores_but_not_its_search() {
    let [small, large] = [956, 4 * 956].map(|score_per_logit| {
        let mut weights = Weights::builtin();
        weights.score_per_logit = score_per_logit;
        let network = Network::from_bytes(&weights.to_bytes(), None).unwrap();
        let mut request = request("startpos moves 7g7f 3c3d 8h3c+", 8);
        request.options.report_interval = Some(Duration::ZERO);
        let mut scores = Vec::new();
        let keep = |report: &Progress| scores.extend(report.lines.iter().map(|line| line.score));
        let outcome = request.follow(&mut Searcher::new(&network), keep);
        scores.push(score(&outcome));
        (outcome.progress.nodes, scores.into_iter().map(Score::value).collect::<Vec<_>>())
    });
    assert!(small.1.iter().all(|&score| score > 100), "{small:?}");
    assert_eq!(large, (small.0, small.1.iter().map(|score| 4 * score).collect()));
}
