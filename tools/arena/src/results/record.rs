//! A game as CSA and KIF files.

use std::time::{Duration, SystemTime};

use shogi_client::Score;
use shogi_core::Color;
use shogi_formats::{Analysis, Format, Header, Record, Termination};

use super::game_result::GameResult;
use crate::play::{PlayedGame, Reason, Thought};

/// Each file's extension and content.
pub(super) fn files(played: &PlayedGame, result: &GameResult) -> [(&'static str, Vec<u8>); 2] {
    // Each format has its own kind of comment from which GUIs draw the graph of scores.
    let csa = record(played, result, "* ");
    let mut kif = record(played, result, "*評価値=");
    add_analyses(&mut kif, played);
    [("csa", csa.to_bytes(Format::Csa)), ("kif", kif.to_bytes(Format::Kif))]
}

fn record(played: &PlayedGame, result: &GameResult, score_mark: &str) -> Record {
    let mut record = Record::new(played.game.start().clone());
    for color in Color::ALL {
        record.set_player(color, result.name(color));
    }
    record.set_header(Header::Event, &format!("arena game {}", result.game));
    record.set_header(Header::StartTime, &utc_text(played.started));
    for (&mv, (mover, thought)) in played.game.moves().iter().zip(played.turns()) {
        let node = record.play(mv).expect("a game holds only legal moves");
        // Fractions would need CSA version 3, which older programs refuse. The comment has them.
        node.set_time(Duration::from_secs(thought.map_or(0, |thought| thought.elapsed.as_secs())));
        let Some(thought) = thought else { continue };
        if let Some(score) = thought.info.score {
            node.add_comment(&format!("{score_mark}{}", for_black(score, mover)));
        }
        node.add_comment(&describe(thought));
    }
    record.finish(termination(played)).add_comment(&format!("Result: {}", result.verdict()));
    record
}

/// The scores once more, in the only form that ShogiGUI and ShogiDroid read.
fn add_analyses(record: &mut Record, played: &PlayedGame) {
    let nodes: Vec<_> = record.line(Record::START).skip(1).collect();
    for ((id, &mv), (mover, thought)) in
        nodes.into_iter().zip(played.game.moves()).zip(played.turns())
    {
        let Some(Thought { elapsed, info, .. }) = thought else { continue };
        let Some(score) = info.score else { continue };
        let line = if info.line.first() == Some(&mv) { info.line.clone() } else { vec![mv] };
        let mut analysis = Analysis::new(for_black(score, mover), line);
        (analysis.depth, analysis.nodes, analysis.time) = (info.depth, info.nodes, Some(*elapsed));
        record.add_player_analysis(id, &analysis);
    }
}

fn for_black(score: Score, mover: Color) -> i32 {
    let for_mover = match score {
        Score::Centipawns(centipawns) => centipawns,
        Score::Mate { winning: true, .. } => Analysis::MATE,
        Score::Mate { winning: false, .. } => -Analysis::MATE,
    };
    if mover == Color::Black { for_mover } else { for_mover.saturating_neg() }
}

fn describe(Thought { elapsed, info, .. }: &Thought) -> String {
    let mut words = vec![format!("time {}", elapsed.as_millis())];
    words.extend(info.depth.map(|depth| format!("depth {depth}")));
    words.extend(info.nodes.map(|nodes| format!("nodes {nodes}")));
    words.extend(info.line.first().map(|_| "pv".to_owned()));
    words.extend(info.line.iter().map(ToString::to_string));
    words.join(" ")
}

/// The formats have no word for a crash or an adjudication, so those take the commonest word with
/// the same winner. So does a mate: in a GUI the mated engine resigns, and cshogi reads the word
/// for a mate as a draw.
fn termination(played: &PlayedGame) -> Termination {
    let (reason, to_move) = (played.outcome.reason, played.game.position().side_to_move());
    let Some(loser) = played.outcome.winner.map(|winner| !winner) else {
        return match reason {
            Reason::Repetition => Termination::Repetition,
            Reason::MoveLimit => Termination::MoveLimit,
            _ => Termination::Impasse,
        };
    };
    match reason {
        Reason::Checkmate | Reason::NoLegalMove | Reason::Resignation | Reason::Adjudication => {
            Termination::Resignation
        }
        Reason::Declaration => Termination::Declaration,
        Reason::Try => Termination::Try,
        Reason::PerpetualCheck => Termination::PerpetualCheck { loser },
        Reason::Time | Reason::Hang if loser == to_move => Termination::TimeLoss,
        _ => Termination::Foul { loser },
    }
}

/// As `2024/05/05 15:05:40`.
fn utc_text(time: SystemTime) -> String {
    let seconds = time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_secs();
    let (mut day, mut year, mut month) = (seconds / 86_400, 1970_u64, 1);
    loop {
        let is_leap =
            year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400));
        let length = match month {
            2 => 28 + u64::from(is_leap),
            4 | 6 | 9 | 11 => 30,
            _ => 31,
        };
        let Some(later) = day.checked_sub(length) else { break };
        (day, year, month) = (later, year + month / 12, month % 12 + 1);
    }
    let (hour, minute, second) = (seconds / 3600 % 24, seconds / 60 % 60, seconds % 60);
    format!("{year}/{month:02}/{:02} {hour:02}:{minute:02}:{second:02}", day + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dates_know_leap_years() {
        let text = |seconds| utc_text(SystemTime::UNIX_EPOCH + Duration::from_secs(seconds));
        assert_eq!(text(0), "1970/01/01 00:00:00");
        assert_eq!(text(951_868_799), "2000/02/29 23:59:59");
        assert_eq!(text(4_107_542_400), "2100/03/01 00:00:00");
    }
}
