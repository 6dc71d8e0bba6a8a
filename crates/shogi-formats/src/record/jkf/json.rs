//! The shape of the JSON.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use shogi_core::Color;

/// The parts are left as text until their turn comes. So each has a line for messages, and deep
/// variations need no recursion.
#[derive(Deserialize)]
pub(super) struct File<'a> {
    #[serde(borrow, default)]
    pub(super) header: BTreeMap<String, &'a RawValue>,
    #[serde(borrow)]
    pub(super) initial: Option<&'a RawValue>,
    #[serde(borrow)]
    pub(super) moves: Vec<&'a RawValue>,
}

#[derive(Deserialize, Serialize)]
pub(super) struct Initial {
    pub(super) preset: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) data: Option<Diagram>,
}

#[derive(Deserialize, Serialize)]
pub(super) struct Diagram {
    pub(super) color: JkfColor,
    /// By file and then by rank, each from 1.
    pub(super) board: [[Cell; 9]; 9],
    pub(super) hands: [BTreeMap<String, u8>; 2],
}

#[derive(Default, Deserialize, Serialize)]
pub(super) struct Cell {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) color: Option<JkfColor>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) kind: Option<String>,
}

/// A color as a number: 0 is Black and 1 White.
#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(try_from = "u8", into = "u8")]
pub(super) struct JkfColor(pub(super) Color);

impl TryFrom<u8> for JkfColor {
    type Error = &'static str;

    fn try_from(number: u8) -> Result<Self, Self::Error> {
        Color::ALL.get(usize::from(number)).copied().map(Self).ok_or("a color is 0 or 1")
    }
}

impl From<JkfColor> for u8 {
    fn from(color: JkfColor) -> Self {
        color.0 as Self
    }
}

/// The start, a move or an ending.
#[derive(Default, Deserialize, Serialize)]
pub(super) struct Element<'a> {
    #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
    pub(super) mv: Option<JkfMove>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) special: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) time: Option<Times>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) comments: Option<Vec<String>>,
    /// The lines that could stand in place of this element and the rest of its own.
    #[serde(borrow, skip_serializing)]
    pub(super) forks: Option<Vec<Vec<&'a RawValue>>>,
}

#[derive(Deserialize, Serialize)]
pub(super) struct JkfMove {
    pub(super) color: Option<JkfColor>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) from: Option<Point>,
    pub(super) to: Option<Point>,
    /// As it is before the move.
    pub(super) piece: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) same: Option<bool>,
    /// False if the piece could have promoted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) promote: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) capture: Option<String>,
    /// In the letters of [`RELATIVES`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) relative: Option<String>,
}

/// The letter for each word that tells like pieces apart.
pub(super) const RELATIVES: [(char, char); 7] =
    [('L', '左'), ('C', '直'), ('R', '右'), ('U', '上'), ('M', '寄'), ('D', '引'), ('H', '打')];

/// A file and a rank.
#[derive(Clone, Copy, Deserialize, Serialize)]
pub(super) struct Point {
    pub(super) x: u8,
    pub(super) y: u8,
}

#[derive(Deserialize, Serialize)]
pub(super) struct Times {
    pub(super) now: Span,
    #[serde(skip_deserializing)]
    pub(super) total: Span,
}

/// Hours, minutes and seconds.
#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub(super) struct Span {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) h: Option<u64>,
    pub(super) m: u64,
    pub(super) s: u64,
}
