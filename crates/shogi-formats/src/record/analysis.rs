//! What an engine thought, as the comments from which GUIs draw a graph of scores.

use std::time::Duration;

use shogi_core::{Move, Position};

use super::japanese::{describe_with_origin, kanji::mark};
use crate::{NodeId, Record};

/// The result of one search.
///
/// It is written in ShogiGUI's form, which ShogiDroid and ShogiHome read too.
///
/// ```
/// use shogi_core::Position;
/// use shogi_formats::{Analysis, Record};
///
/// let mut record = Record::new(Position::start());
/// let mut analysis = Analysis::new(35, vec!["7g7f".parse()?, "3c3d".parse()?]);
/// analysis.depth = Some(18);
/// record.add_analysis(Record::START, "Narigoma", &analysis);
/// let line = "*解析 0 候補1 深さ 18 評価値 35 読み筋 ▲７六歩(77) △３四歩(33)";
/// assert_eq!(record[Record::START].comments(), ["*Engines 0 Narigoma", line]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// The score for Black, in centipawns. A mate is plus or minus [`Self::MATE`].
    pub score: i32,
    /// The principal variation. It is written up to its first illegal move.
    pub line: Vec<Move>,
    /// The depth reached.
    pub depth: Option<u32>,
    /// The nodes searched.
    pub nodes: Option<u64>,
    /// The time taken.
    pub time: Option<Duration>,
}

impl Analysis {
    /// The score of a mate. ShogiGUI has a word for one, but ShogiHome cannot read it.
    pub const MATE: i32 = 30_000;

    /// A score for Black and a line, with nothing else known.
    pub fn new(score: i32, line: Vec<Move>) -> Self {
        Self { score, line, depth: None, nodes: None, time: None }
    }

    fn fields(&self, time: Option<Duration>, searched: &Position) -> String {
        let mut words = Vec::new();
        words.extend(time.map(|time| {
            let (seconds, tenths) = (time.as_secs(), time.subsec_millis() / 100);
            format!("時間 {:02}:{:02}.{tenths}", seconds / 60, seconds % 60)
        }));
        words.extend(self.depth.map(|depth| format!("深さ {depth}")));
        words.extend(self.nodes.map(|nodes| format!("ノード数 {nodes}")));
        words.push(format!("評価値 {}", self.score));

        let (mut position, mut previous) = (searched.clone(), None);
        for &mv in &self.line {
            let Ok(after) = position.after(mv) else { break };
            words.extend(previous.is_none().then(|| "読み筋".to_owned()));
            let text = describe_with_origin(&position, mv, previous.replace(mv));
            words.push(format!("{}{text}", mark(position.side_to_move())));
            position = after;
        }
        words.join(" ")
    }
}

impl Record {
    /// Notes what `engine` makes of the position at `id`, in place of what it made of it before.
    pub fn add_analysis(&mut self, id: NodeId, engine: &str, analysis: &Analysis) {
        let start = format!("*解析 {} ", self.engine_number(engine));
        let node = &mut self[id];
        node.remove_comments_starting(&start);
        let fields = analysis.fields(analysis.time, node.position());
        node.add_comment(&format!("{start}候補1 {fields}"));
    }

    /// Notes the search with which a player chose the move at `id`. Its line starts with that move.
    pub fn add_player_analysis(&mut self, id: NodeId, analysis: &Analysis) {
        let searched = self[self[id].parent().unwrap_or(id)].position();
        // ShogiHome finds the score only if another field comes before it.
        let time = analysis.time.or(self[id].time()).unwrap_or_default();
        let fields = analysis.fields(Some(time), searched);
        self[id].add_comment(&format!("*対局 {fields}"));
    }

    /// The number under which the opening comment lists `engine`. A new engine is added to it.
    fn engine_number(&mut self, engine: &str) -> u64 {
        let engine = engine.split(|c: char| c.is_whitespace() || c.is_control());
        let engine = engine.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
        let mut unused = 0;
        for line in self[Self::START].comments() {
            let Some(entry) = line.strip_prefix("*Engines ") else { continue };
            let (number, name) = entry.split_once(' ').unwrap_or((entry, ""));
            match number.parse::<u32>().map(u64::from) {
                Ok(number) if name == engine => return number,
                Ok(number) => unused = unused.max(number + 1),
                Err(_) => {}
            }
        }
        self[Self::START].add_comment(&format!("*Engines {unused} {engine}"));
        unused
    }
}
