//! The file of a native network.
//!
//! | Bytes | Field, little-endian |
//! |---|---|
//! | 8 | [`MAGIC`] |
//! | 4 | version |
//! | 4 | width: the number of hidden neurons |
//! | 8 | how many positions it was trained on |
//! | 4 | threat width: how many of the neurons see threats |
//! | 4 | the score for an output of one |
//! | 2 x width each | a row for every [`Input`], in units of 1/255 |
//! | 2 x width each | the output weights of the mover's view and the opponent's, in units of 1/128 |
//! | threat width each | for every [`Threat`], a row for the mover's view and one for the opponent's, in units of 1/255 |
//! | 4 | CRC-32 of all the above |
//!
//! Version 1 lacks the two fields after the positions. It has no threats, and its score for an output
//! of one is [`SCORE_PER_LOGIT`].

use std::ops::RangeInclusive;

use bytemuck::cast_slice;

use super::{inputs::Input, threats::Threat};
use crate::{PAWN_VALUE, error::Fault, files::Reader, memory::zeros};

pub(crate) const MAGIC: &[u8; 8] = b"NRGMNNUE";
const VERSION: u32 = 2;

/// The score that stands for a logit of one in training: 600 centipawns, the scale on which GUIs
/// draw win rates.
pub const SCORE_PER_LOGIT: i32 = 6 * PAWN_VALUE;

/// The scales that a file may have. No output overflows with them.
pub(super) const SCALES: RangeInclusive<u32> = 1..=10_000;

/// The project's own network.
pub(crate) const EMBEDDED: &[u8] = include_bytes!("../../../narigoma.nnue");

/// The rows of output weights: one for each view.
pub(super) const OUTPUT_ROWS: usize = 2;

/// The rows of the threats: one for each in each view.
pub(super) const THREAT_ROWS: usize = 2 * Threat::COUNT;

/// A hidden neuron that is fully on.
pub(super) const ACTIVATION_ONE: i16 = 255;

/// An output weight of one. Real ones are smaller, so that times an activation they fit 16 bits.
pub(super) const OUTPUT_ONE: i16 = 128;

/// What a file holds.
pub(super) struct Stored {
    pub(super) width: usize,
    pub(super) threat_width: usize,
    pub(super) score_per_logit: u32,
    pub(super) positions: u64,
    pub(super) inputs: Vec<i16>,
    pub(super) outputs: Vec<i16>,
    /// Bytes, because fetching a position's rows takes longer than adding them.
    pub(super) threats: Vec<i8>,
}

impl Stored {
    pub(super) fn parse(bytes: &[u8]) -> Result<Self, Fault> {
        let mut reader = Reader::new(bytes);
        if reader.bytes(MAGIC.len(), "the header")? != MAGIC {
            return Err(Fault::NotNative);
        }
        let version = reader.u32("the header")?;
        if !(1..=VERSION).contains(&version) {
            return Err(Fault::UnknownShape(format!("format {version} needs a later release")));
        }
        let width = reader.u32("the header")? as usize;
        if !is_valid_width(width) {
            return Err(Fault::UnknownShape(format!("a width of {width}")));
        }
        let positions = u64::from_le_bytes(reader.values(1, "the header")?[0]);
        let (threat_width, score_per_logit) = match version {
            1 => (0, SCORE_PER_LOGIT as u32),
            _ => (reader.u32("the header")? as usize, reader.u32("the header")?),
        };
        if !is_valid_threat_width(threat_width, width) {
            return Err(Fault::UnknownShape(format!("a threat width of {threat_width}")));
        }
        if !SCALES.contains(&score_per_logit) {
            return Err(Fault::UnknownShape(format!("a scale of {score_per_logit}")));
        }
        let (mut inputs, mut outputs) = (zeros(Input::COUNT * width)?, zeros(OUTPUT_ROWS * width)?);
        reader.i16s(&mut inputs, "the weights")?;
        reader.i16s(&mut outputs, "the weights")?;
        let threats = cast_slice(reader.bytes(THREAT_ROWS * threat_width, "the weights")?).to_vec();

        let offset = reader.offset();
        let cause = if reader.u32("the checksum")? != crc32fast::hash(&bytes[..offset]) {
            "the checksum there does not match what comes before it"
        } else if !reader.rest().is_empty() {
            "more follows the checksum"
        } else if outputs.iter().any(|weight| weight.saturating_abs() >= OUTPUT_ONE) {
            "an output weight before it is out of range"
        } else {
            return Ok(Self {
                width,
                threat_width,
                score_per_logit,
                positions,
                inputs,
                outputs,
                threats,
            });
        };
        Err(Fault::Damaged { offset, cause })
    }

    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = MAGIC.to_vec();
        bytes.extend(VERSION.to_le_bytes());
        bytes.extend((self.width as u32).to_le_bytes());
        bytes.extend(self.positions.to_le_bytes());
        bytes.extend((self.threat_width as u32).to_le_bytes());
        bytes.extend(self.score_per_logit.to_le_bytes());
        let weights = self.inputs.iter().chain(&self.outputs);
        bytes.extend(weights.flat_map(|weight| weight.to_le_bytes()));
        bytes.extend_from_slice(cast_slice(&self.threats));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }
}

/// Refuses a file whose first bytes, however few, are not those of a native network.
pub(super) fn check_start(start: &[u8]) -> Result<(), Fault> {
    if MAGIC.starts_with(start) { Ok(()) } else { Err(Fault::NotNative) }
}

pub(super) fn is_valid_width(width: usize) -> bool {
    (1..=2048).contains(&width) && width.is_multiple_of(64)
}

pub(super) fn is_valid_threat_width(threat_width: usize, width: usize) -> bool {
    threat_width <= width && threat_width.is_multiple_of(64)
}
