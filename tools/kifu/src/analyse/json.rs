//! How the rules' types are written in JSON: as in USI.

use std::fmt::Display;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use shogi_core::{Color, Move};

#[derive(Serialize, Deserialize)]
#[serde(remote = "Color", rename_all = "lowercase")]
pub(super) enum SideJson {
    Black,
    White,
}

pub(super) fn optional_side<S: Serializer>(
    color: &Option<Color>,
    out: S,
) -> Result<S::Ok, S::Error> {
    color.map(|color| ["black", "white"][color]).serialize(out)
}

pub(super) fn text<S: Serializer>(value: &impl Display, out: S) -> Result<S::Ok, S::Error> {
    out.collect_str(value)
}

pub(super) fn optional_text<S: Serializer>(
    value: &Option<impl Display>,
    out: S,
) -> Result<S::Ok, S::Error> {
    value.as_ref().map(ToString::to_string).serialize(out)
}

/// A share of 1 as a percentage with one decimal.
pub(super) fn percent<S: Serializer>(share: &f64, out: S) -> Result<S::Ok, S::Error> {
    out.serialize_f64((share * 1000.0).round() / 10.0)
}

pub(super) fn optional_percent<S: Serializer>(
    share: &Option<f64>,
    out: S,
) -> Result<S::Ok, S::Error> {
    match share {
        Some(share) => percent(share, out),
        None => out.serialize_none(),
    }
}

pub(super) fn write_moves<S: Serializer>(moves: &[Move], out: S) -> Result<S::Ok, S::Error> {
    out.collect_seq(moves.iter().map(Move::to_string))
}

pub(super) fn read_moves<'a, D: Deserializer<'a>>(input: D) -> Result<Vec<Move>, D::Error> {
    let words = Vec::<String>::deserialize(input)?;
    words.iter().map(|word| word.parse().map_err(serde::de::Error::custom)).collect()
}
