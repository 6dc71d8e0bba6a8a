//! What engines print, read leniently: a word that makes no sense is skipped.

use std::{mem, time::Duration};

use shogi_core::Move;

/// Names and remarks are cut to this many characters.
const MAX_TEXT: usize = 200;
/// Of what an engine says while it gets ready, this many lines are kept.
const MAX_REMARKS: usize = 20;

/// What an engine decided.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum BestMove {
    /// A move, which is well formed but may be illegal.
    Play {
        /// The move.
        best: Move,
        /// The answer that the engine expects.
        ponder: Option<Move>,
    },
    /// `bestmove resign`.
    Resign,
    /// `bestmove win`: it declares an entering-king win.
    Declare,
    /// Any other word, or none.
    Unreadable(String),
}

/// An engine's opinion of the position, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    /// A pawn is about 100.
    Centipawns(i32),
    /// It sees a mate.
    Mate {
        /// Whether it is the one that mates.
        winning: bool,
        /// The distance, if it gave one.
        plies: Option<u32>,
    },
}

/// The latest of each figure that an engine reported during one search.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Info {
    /// The depth of the best line.
    pub depth: Option<u32>,
    /// The nodes searched.
    pub nodes: Option<u64>,
    /// The time that those nodes took, by the engine's own clock.
    pub time: Option<Duration>,
    /// The score of the best line, which may be a bound.
    pub score: Option<Score>,
    /// The best line, up to its first word that is not a move. Its moves may be illegal.
    pub line: Vec<Move>,
}

/// An option whose value is a whole number.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Spin {
    /// Its name.
    pub name: String,
    /// Its value until it is set. An engine may declare one that is out of range.
    pub default: i64,
    /// The least that it takes.
    pub min: i64,
    /// The most that it takes.
    pub max: i64,
}

/// A line that a client may be waiting for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Message {
    Name(String),
    Option(String, Option<Spin>),
    UsiOk,
    /// With the remarks that led up to it.
    ReadyOk(Vec<String>),
    BestMove(BestMove, Info),
}

/// What one line of output turns out to be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum OutputLine {
    Message(Message),
    /// Text for people, which may explain a crash.
    Remark(String),
    Nothing,
}

/// Reads lines in order, folding each search's `info` into its `bestmove`.
#[derive(Debug, Default)]
pub(crate) struct Parser {
    info: Info,
    /// What has been said since the last message.
    remarks: Vec<String>,
}

impl Parser {
    pub(crate) fn parse(&mut self, line: &str) -> OutputLine {
        let words: Vec<&str> = line.split_whitespace().collect();
        let message = match words[..] {
            [] | ["id", "author", ..] => return OutputLine::Nothing,
            ["info", "string", ref text @ ..] => return self.remark(&text.join(" ")),
            ["info", ref figures @ ..] => {
                self.info.update(figures);
                return OutputLine::Nothing;
            }
            ["id", "name", ref name @ ..] => Message::Name(shorten(&name.join(" "))),
            ["option", "name", ref rest @ ..] => {
                let mut parts = rest.splitn(2, |&word| word == "type");
                let name = shorten(&parts.next().unwrap_or_default().join(" "));
                let spin = parts.next().and_then(|words| Spin::parse(&name, words));
                Message::Option(name, spin)
            }
            ["usiok", ..] => Message::UsiOk,
            ["readyok", ..] => {
                self.info = Info::default();
                Message::ReadyOk(mem::take(&mut self.remarks))
            }
            ["bestmove", ref rest @ ..] => {
                Message::BestMove(BestMove::parse(rest), mem::take(&mut self.info))
            }
            _ => return self.remark(line),
        };
        self.remarks.clear();
        OutputLine::Message(message)
    }

    fn remark(&mut self, text: &str) -> OutputLine {
        let text = shorten(text);
        if self.remarks.len() < MAX_REMARKS {
            self.remarks.push(text.clone());
        }
        OutputLine::Remark(text)
    }
}

/// `text` made safe to show: short, and without control characters.
pub(crate) fn shorten(text: &str) -> String {
    text.trim().chars().filter(|letter| !letter.is_control()).take(MAX_TEXT).collect()
}

impl Spin {
    /// `words` are those after `type`.
    fn parse(name: &str, words: &[&str]) -> Option<Self> {
        let ["spin", figures @ ..] = words else { return None };
        let number = |key| figures.windows(2).find(|pair| pair[0] == key)?[1].parse().ok();
        let (default, min, max) = (number("default")?, number("min")?, number("max")?);
        Some(Self { name: name.to_owned(), default, min, max })
    }
}

impl BestMove {
    fn parse(words: &[&str]) -> Self {
        let ponder = match words {
            [_, "ponder", reply, ..] => reply.parse().ok(),
            _ => None,
        };
        match words.first().copied().unwrap_or_default() {
            "resign" => Self::Resign,
            "win" => Self::Declare,
            word => match word.parse() {
                Ok(best) => Self::Play { best, ponder },
                Err(_) => Self::Unreadable(shorten(word)),
            },
        }
    }
}

impl Score {
    fn parse(unit: &str, amount: &str) -> Option<Self> {
        match unit {
            "cp" => amount.parse().ok().map(Self::Centipawns),
            "mate" => {
                let digits = amount.strip_prefix(['+', '-']).unwrap_or(amount);
                let plies = if digits.is_empty() { None } else { Some(digits.parse().ok()?) };
                // The sign is read from the text, since `-0` is a loss and `0` a win.
                Some(Self::Mate { winning: !amount.starts_with('-'), plies })
            }
            _ => None,
        }
    }
}

impl Info {
    fn update(&mut self, words: &[&str]) {
        let words = words.split(|&word| word == "string").next().unwrap_or_default();
        let after = |key| Some(&words[words.iter().position(|&word| word == key)? + 1..]);
        let number = |key| after(key)?.first()?.parse::<u64>().ok();

        if let Some(nodes) = number("nodes") {
            (self.nodes, self.time) = (Some(nodes), number("time").map(Duration::from_millis));
        }
        if number("multipv").is_some_and(|rank| rank > 1) {
            return;
        }
        self.depth = number("depth").and_then(|depth| depth.try_into().ok()).or(self.depth);
        if let Some([unit, amount, ..]) = after("score") {
            self.score = Score::parse(unit, amount).or(self.score);
        }
        if let Some(line) = after("pv") {
            self.line = line.iter().map_while(|word| word.parse().ok()).collect();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn answer(lines: &[&str]) -> (BestMove, Info) {
        let mut parser = Parser::default();
        match lines.iter().map(|line| parser.parse(line)).collect::<Vec<_>>().pop() {
            Some(OutputLine::Message(Message::BestMove(best, info))) => (best, info),
            other => panic!("{other:?} is not a best move"),
        }
    }

    #[test]
    fn the_latest_figures_of_the_best_line_are_kept() {
        let (best, info) = answer(&[
            "info depth 1 score cp 5 nodes 10 time 1 pv 2g2f",
            "info depth 2 multipv 1 score cp -7 upperbound nodes 20 time 2 pv 7g7f 3c3d rep_draw",
            "info depth 9 multipv 2 score cp -90 nodes 30 time 3 pv 1g1f",
            "info string depth 99 nodes 99",
            "info depth x nodes -1 score",
            "bestmove  7g7f ponder 3c3d\r",
        ]);
        let line: Vec<Move> = ["7g7f", "3c3d"].map(|mv| mv.parse().unwrap()).into();
        assert_eq!(best, BestMove::Play { best: line[0], ponder: Some(line[1]) });
        let (time, score) = (Some(Duration::from_millis(3)), Some(Score::Centipawns(-7)));
        assert_eq!(info, Info { depth: Some(2), nodes: Some(30), time, score, line });
    }

    #[test]
    fn figures_do_not_outlive_their_search() {
        for end in ["bestmove resign", "readyok"] {
            assert_eq!(answer(&["info nodes 5", end, "bestmove win"]).1, Info::default());
        }
    }

    #[test]
    fn every_way_of_writing_a_mate_is_read() {
        for (text, winning, plies) in [
            ("3", true, Some(3)),
            ("+", true, None),
            ("-", false, None),
            ("-0", false, Some(0)),
            ("-12", false, Some(12)),
        ] {
            assert_eq!(Score::parse("mate", text), Some(Score::Mate { winning, plies }));
        }
        assert_eq!(Score::parse("mate", "soon"), None);
    }

    #[test]
    fn odd_best_moves_are_told_apart() {
        assert_eq!(answer(&["bestmove resign"]).0, BestMove::Resign);
        assert_eq!(answer(&["bestmove win"]).0, BestMove::Declare);
        assert_eq!(answer(&["bestmove (none)"]).0, BestMove::Unreadable("(none)".into()));
        assert_eq!(answer(&["bestmove"]).0, BestMove::Unreadable(String::new()));
    }

    #[test]
    fn a_spin_has_its_figures_in_any_order() {
        let option = Parser::default().parse("option name min type spin max 9 min -3 default 0");
        let spin = Spin { name: "min".into(), default: 0, min: -3, max: 9 };
        assert_eq!(option, OutputLine::Message(Message::Option("min".into(), Some(spin))));
    }

    #[test]
    fn names_may_hold_spaces() {
        let mut parser = Parser::default();
        let option = parser.parse("option name Skill Level type spin default 20");
        assert_eq!(option, OutputLine::Message(Message::Option("Skill Level".into(), None)));
        let name = parser.parse("id name Big \u{1b}Engine 2");
        assert_eq!(name, OutputLine::Message(Message::Name("Big Engine 2".into())));
    }
}
