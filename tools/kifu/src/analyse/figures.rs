//! What is kept of a review: the figures that the index shows and `--json` prints.

use chrono::{NaiveDate, NaiveDateTime, NaiveTime};
use serde::Serialize;
use shogi_core::{Color, Move, Position};
use shogi_formats::{Header, Record};

use super::{
    analysis::Fault,
    castle::Castle,
    json,
    opening::Opening,
    phase::Phase,
    review::{Finding, Review},
};

/// A move's accuracy halves with each loss of this much of the chance of winning.
const ACCURACY_HALVING: f64 = 0.1;
/// Within this of either end the game is decided, and any move would seem accurate.
const DECIDED: f64 = 0.02;

#[derive(Serialize)]
pub(super) struct GameFigures {
    pub(super) file: String,
    /// The name of its page, beside the index.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) page: Option<String>,
    #[serde(serialize_with = "json::optional_text")]
    pub(super) date: Option<NaiveDateTime>,
    moves: usize,
    #[serde(serialize_with = "json::optional_side")]
    pub(super) winner: Option<Color>,
    /// In English words, whatever the language.
    termination: Option<String>,
    pub(super) opening: Option<Opening>,
    /// What the record itself calls the opening.
    pub(super) stated_opening: Option<String>,
    black: SideFigures,
    white: SideFigures,
    pub(super) findings: Vec<FindingFigures>,
    /// The result in the user's language.
    #[serde(skip)]
    pub(super) result: String,
}

#[derive(Serialize)]
pub(super) struct SideFigures {
    pub(super) name: Option<String>,
    pub(super) opening: Option<Opening>,
    pub(super) castle: Option<Castle>,
    pub(super) marks: PhaseMarks,
    /// Such as `▲ Habu`.
    #[serde(skip)]
    pub(super) title: String,
}

#[derive(Clone, Copy, Default, Serialize)]
pub(super) struct PhaseMarks {
    pub(super) all: Marks,
    opening: Marks,
    middle_game: Marks,
    endgame: Marks,
}

/// How well some moves were played.
#[derive(Clone, Copy, Default, Serialize)]
pub(super) struct Marks {
    /// The moves that count towards `accuracy`: those made while the game was open.
    pub(super) moves: usize,
    #[serde(serialize_with = "json::optional_percent")]
    pub(super) accuracy: Option<f64>,
    inaccuracies: usize,
    mistakes: usize,
    blunders: usize,
    missed_mates: usize,
}

#[derive(Serialize)]
pub(super) struct FindingFigures {
    /// The number of the move, from 1.
    pub(super) number: usize,
    #[serde(with = "json::SideJson")]
    pub(super) side: Color,
    pub(super) fault: Fault,
    phase: Phase,
    #[serde(rename = "sfen", serialize_with = "json::text")]
    pub(super) position: Position,
    #[serde(serialize_with = "json::optional_text")]
    pub(super) played: Option<Move>,
    #[serde(serialize_with = "json::write_moves")]
    pub(super) better: Vec<Move>,
    #[serde(serialize_with = "json::write_moves")]
    pub(super) also_good: Vec<Move>,
    #[serde(serialize_with = "json::percent")]
    chance_before: f64,
    #[serde(serialize_with = "json::percent")]
    chance_after: f64,
    #[serde(serialize_with = "json::percent")]
    loss: f64,
    /// The same in the user's words.
    #[serde(skip)]
    pub(super) swing: String,
    #[serde(skip)]
    pub(super) previous: Option<Move>,
    /// What was played or ended the game, in the user's words.
    #[serde(skip)]
    pub(super) choice: String,
}

impl GameFigures {
    pub(super) fn new(file: String, review: &Review<'_>) -> Self {
        let (record, phases) = (review.record, Phase::by_ply(&review.game));
        let [black, white] = Color::ALL.map(|color| SideFigures {
            name: record.player(color).map(str::to_owned),
            opening: Opening::of_side(&review.game, color),
            castle: Castle::of(&review.game, color),
            marks: PhaseMarks::of(review, color, &phases),
            title: review.player(color),
        });
        let figures = |finding: &Finding| FindingFigures::new(review, finding, phases[finding.ply]);
        Self {
            file,
            page: None,
            date: date(record),
            moves: review.last(),
            winner: record.winner(),
            termination: record.termination().map(|how| how.to_string()),
            opening: Opening::of_game(&review.game),
            stated_opening: record.header(Header::Opening).map(str::to_owned),
            black,
            white,
            findings: review.findings.iter().map(figures).collect(),
            result: review.result(),
        }
    }

    pub(super) fn side(&self, color: Color) -> &SideFigures {
        [&self.black, &self.white][color]
    }

    /// The opening's name, or the record's word for it where the moves do not tell.
    pub(super) fn opening_name(&self) -> Option<String> {
        self.opening.map(Opening::name).or_else(|| self.stated_opening.clone())
    }
}

/// Programs put all sorts between the numbers: `2024/05/05(日) 15:05`, `2024年5月5日`.
pub(super) fn date(record: &Record) -> Option<NaiveDateTime> {
    let dated = || record.headers().find(|&(name, _)| name == "対局日").map(|(_, value)| value);
    let text = record.header(Header::StartTime).or_else(dated)?;
    let mut numbers =
        text.split(|c: char| !c.is_ascii_digit()).filter_map(|n| n.parse::<u32>().ok());
    let year = i32::try_from(numbers.next()?).ok()?;
    let day = NaiveDate::from_ymd_opt(year, numbers.next()?, numbers.next()?)?;
    let [hour, minute, second] = [(); 3].map(|()| numbers.next().unwrap_or(0));
    Some(day.and_time(NaiveTime::from_hms_opt(hour, minute, second).unwrap_or_default()))
}

impl FindingFigures {
    fn new(review: &Review<'_>, finding: &Finding, phase: Phase) -> Self {
        let (ply, opinion) = (finding.ply, review.opinion(finding.ply));
        Self {
            number: ply + 1,
            side: finding.color,
            fault: finding.fault,
            phase,
            position: review.game.positions()[ply].clone(),
            played: review.game.moves().get(ply).copied(),
            better: opinion.line.clone(),
            also_good: opinion.also_good.clone(),
            chance_before: finding.chances[0],
            chance_after: finding.chances[1],
            loss: finding.loss,
            swing: review.swing(finding),
            previous: review.previous(ply),
            choice: review.choice(ply),
        }
    }
}

impl PhaseMarks {
    fn of(review: &Review<'_>, color: Color, phases: &[Phase]) -> Self {
        let mut marks = Self::default();
        let is_own = |&ply: &usize| review.game.positions()[ply].side_to_move() == color;
        for ply in (0..=review.last()).filter(is_own) {
            let of_move = Marks::of_move(review, ply, color);
            marks.all.add(of_move);
            marks.in_phase(phases[ply]).add(of_move);
        }
        marks
    }

    pub(super) fn add(&mut self, mut other: Self) {
        self.all.add(other.all);
        for phase in Phase::ALL {
            self.in_phase(phase).add(*other.in_phase(phase));
        }
    }

    pub(super) fn in_phase(&mut self, phase: Phase) -> &mut Marks {
        match phase {
            Phase::Opening => &mut self.opening,
            Phase::MiddleGame => &mut self.middle_game,
            Phase::Endgame => &mut self.endgame,
        }
    }
}

impl Marks {
    fn of_move(review: &Review<'_>, ply: usize, color: Color) -> Self {
        let is_open = |ply| (DECIDED..1.0 - DECIDED).contains(&review.chance(ply, color));
        let loss =
            review.analysis.loss(&review.game, ply).filter(|&loss| is_open(ply) || loss > DECIDED);
        let is = |fault| usize::from(review.finding(ply).is_some_and(|found| found.fault == fault));
        Self {
            moves: usize::from(loss.is_some()),
            accuracy: loss.map(|loss| 0.5_f64.powf(loss / ACCURACY_HALVING)),
            inaccuracies: is(Fault::Inaccuracy),
            mistakes: is(Fault::Mistake),
            blunders: is(Fault::Blunder),
            missed_mates: is(Fault::MissedMate),
        }
    }

    pub(super) fn add(&mut self, other: Self) {
        let points = |marks: Self| marks.accuracy.unwrap_or(0.0) * marks.moves as f64;
        let moves = self.moves + other.moves;
        *self = Self {
            moves,
            accuracy: (moves > 0).then(|| (points(*self) + points(other)) / moves as f64),
            inaccuracies: self.inaccuracies + other.inaccuracies,
            mistakes: self.mistakes + other.mistakes,
            blunders: self.blunders + other.blunders,
            missed_mates: self.missed_mates + other.missed_mates,
        };
    }

    pub(super) fn count(self, fault: Fault) -> usize {
        match fault {
            Fault::Inaccuracy => self.inaccuracies,
            Fault::Mistake => self.mistakes,
            Fault::Blunder => self.blunders,
            Fault::MissedMate => self.missed_mates,
        }
    }

    /// The accuracy as it is shown, such as `87%`.
    pub(super) fn percent(self) -> String {
        self.accuracy.map_or("-".to_owned(), |accuracy| format!("{:.0}%", 100.0 * accuracy))
    }
}
