//! A native network as a trainer reads and writes it.

use std::path::Path;

use super::{
    file::{
        ACTIVATION_ONE, EMBEDDED, OUTPUT_ONE, OUTPUT_ROWS, SCALES, SCORE_PER_LOGIT, Stored,
        THREAT_ROWS, check_start, is_valid_threat_width, is_valid_width,
    },
    inputs::Input,
};
use crate::{
    error::NetworkError,
    files::{locate, read_network},
};

const ROWS: usize = Input::COUNT + OUTPUT_ROWS;

/// The weights of a native network, in floating point.
///
/// ```
/// use shogi_eval::{Network, native::Weights};
///
/// let mut weights = Weights::zeroed(64).unwrap();
/// weights.rows_mut().for_each(|row| row.fill(0.01));
/// let network = Network::from_bytes(&weights.to_bytes(), None)?;
/// # Ok::<(), shogi_eval::NetworkError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Weights {
    /// How many positions it was trained on, counting each once.
    pub positions: u64,
    /// The score for an output of one. A network learns the win rates of quick games, and a longer
    /// search makes more of the same advantage, so the one that people play with has a larger scale.
    pub score_per_logit: u32,
    values: Vec<f32>,
    threats: Vec<f32>,
}

impl Weights {
    /// No output weight can be stored further from zero than this.
    pub const MAX_OUTPUT: f32 = (OUTPUT_ONE - 1) as f32 / OUTPUT_ONE as f32;

    /// Nor a threat's weight than this.
    pub const MAX_THREAT: f32 = i8::MAX as f32 / ACTIVATION_ONE as f32;

    /// A network that scores every position as even, if `width` is a multiple of 64 up to 2,048.
    pub fn zeroed(width: usize) -> Option<Self> {
        is_valid_width(width).then(|| Self {
            positions: 0,
            score_per_logit: SCORE_PER_LOGIT as u32,
            values: vec![0.0; ROWS * width],
            threats: Vec::new(),
        })
    }

    /// The same with rows of zeros for threats, if `threat_width` is a multiple of 64 and no more
    /// than the width.
    pub fn with_threats(self, threat_width: usize) -> Option<Self> {
        is_valid_threat_width(threat_width, self.width())
            .then(|| Self { threats: vec![0.0; THREAT_ROWS * threat_width], ..self })
    }

    /// The project's own network, whatever other one the builder may have embedded.
    pub fn builtin() -> Self {
        Self::from_stored(&Stored::parse(EMBEDDED).expect("the embedded network is sound"))
    }

    /// Reads a network's file, or the one that a folder holds.
    ///
    /// # Errors
    /// It cannot be read, is damaged, or is not a native network.
    pub fn load(path: &Path) -> Result<Self, NetworkError> {
        let path = &locate(path)?;
        let stored = read_network(path, check_start).and_then(|bytes| Stored::parse(&bytes));
        Ok(Self::from_stored(&stored.map_err(|fault| NetworkError::new(Some(path), fault))?))
    }

    fn from_stored(stored: &Stored) -> Self {
        let scaled = |weight: i16, one: i16| f32::from(weight) / f32::from(one);
        let inputs = stored.inputs.iter().map(|&weight| scaled(weight, ACTIVATION_ONE));
        let outputs = stored.outputs.iter().map(|&weight| scaled(weight, OUTPUT_ONE));
        let threats =
            stored.threats.iter().map(|&weight| scaled(weight.into(), ACTIVATION_ONE)).collect();
        let Stored { positions, score_per_logit, .. } = *stored;
        Self { positions, score_per_logit, values: inputs.chain(outputs).collect(), threats }
    }

    /// The file, with each weight rounded to the nearest that it can hold.
    pub fn to_bytes(&self) -> Vec<u8> {
        let rounded = |weight: f32, one: i16| (weight * f32::from(one)).round() as i16;
        let output =
            |weight: &f32| rounded(weight.clamp(-Self::MAX_OUTPUT, Self::MAX_OUTPUT), OUTPUT_ONE);
        let threat = |weight: &f32| {
            rounded(weight.clamp(-Self::MAX_THREAT, Self::MAX_THREAT), ACTIVATION_ONE) as i8
        };
        let (inputs, outputs) = self.values.split_at(Input::COUNT * self.width());
        let stored = Stored {
            width: self.width(),
            threat_width: self.threat_width(),
            score_per_logit: self.score_per_logit.clamp(*SCALES.start(), *SCALES.end()),
            positions: self.positions,
            inputs: inputs.iter().map(|&weight| rounded(weight, ACTIVATION_ONE)).collect(),
            outputs: outputs.iter().map(output).collect(),
            threats: self.threats.iter().map(threat).collect(),
        };
        stored.to_bytes()
    }

    /// The number of hidden neurons.
    pub fn width(&self) -> usize {
        self.values.len() / ROWS
    }

    /// Rows of one weight for each neuron: those of every [`Input`] in index order, then the output
    /// weights of the mover's view, then those of the opponent's.
    pub fn rows(&self) -> impl Iterator<Item = &[f32]> {
        self.values.chunks_exact(self.width())
    }

    /// The [rows](Self::rows), to be changed.
    pub fn rows_mut(&mut self) -> impl Iterator<Item = &mut [f32]> {
        let width = self.width();
        self.values.chunks_exact_mut(width)
    }

    /// How many neurons see threats. They come first.
    pub fn threat_width(&self) -> usize {
        self.threats.len() / THREAT_ROWS
    }

    /// For every [`Threat`](super::Threat) in order, its row in the mover's view and then in the
    /// opponent's. Without neurons that see threats there are none.
    pub fn threat_rows(&self) -> impl Iterator<Item = &[f32]> {
        self.threats.chunks_exact(self.threat_width().max(1))
    }

    /// The [threats' rows](Self::threat_rows), to be changed.
    pub fn threat_rows_mut(&mut self) -> impl Iterator<Item = &mut [f32]> {
        let threat_width = self.threat_width().max(1);
        self.threats.chunks_exact_mut(threat_width)
    }
}
