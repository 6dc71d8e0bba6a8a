//! The classic `nn.bin`: K-P or HalfKP, uncompressed. Its shape is found from its size.

use std::{fmt, num::NonZeroU8};

use super::{
    description::Description,
    header::Hashes,
    inputs::Inputs,
    layers::{Classic, Dense},
    sizes::{FIRST_SIZES, MAX_WIDTH, SECOND_SIZES, WIDTH_STEP},
};
use crate::{
    error::Fault,
    files::Reader,
    model::Model,
    transformer::{accumulators::Transformer, rows::Rows},
};

#[derive(Clone, Copy)]
pub(super) struct Shape {
    inputs: Inputs,
    width: usize,
    first: usize,
    second: usize,
}

impl Shape {
    fn all() -> impl Iterator<Item = Self> {
        (WIDTH_STEP..=MAX_WIDTH).step_by(WIDTH_STEP).flat_map(|width| {
            let shapes = [Inputs::Kp, Inputs::HalfKp].map(|inputs| {
                FIRST_SIZES
                    .map(|first| SECOND_SIZES.map(|second| Self { inputs, width, first, second }))
            });
            shapes.into_iter().flatten().flatten()
        })
    }

    /// The inputs and outputs of each dense layer.
    fn layers(self) -> [(usize, usize); 3] {
        [(2 * self.width, self.first), (self.first, self.second), (self.second, 1)]
    }

    fn transformer_bytes(self) -> usize {
        2 * self.width * (self.inputs.rows() + 1)
    }

    /// The bytes after the header.
    fn bytes(self) -> usize {
        let layers = self.layers().map(|(inputs, outputs)| Dense::bytes(inputs, outputs));
        self.transformer_bytes() + 4 + layers.iter().sum::<usize>()
    }

    fn hashes(self) -> Hashes {
        const CLAMP: u32 = 0x538D_24C7;
        let dense = |hash: u32, outputs| (0xCC03_DAE4 + outputs as u32) ^ hash.rotate_right(1);
        let inputs = 2 * self.width as u32;
        let first = dense(0xEC42_E90D ^ inputs, self.first).wrapping_add(CLAMP);
        let second = dense(first, self.second).wrapping_add(CLAMP);
        let transformer = feature_hash(self.inputs) ^ inputs;
        Hashes { file: transformer ^ dense(second, 1), transformer }
    }

    /// The size decides, since some trainers write the hashes of a shape that they did not train.
    /// Hashes only break a tie, and explain a size that is wrong.
    pub(super) fn find(
        reader: &Reader<'_>,
        hashes: Hashes,
        description: &Description,
    ) -> Result<Self, Fault> {
        refuse_foreign(description)?;
        let rest = reader.rest();
        let named = Self::all().find(|shape| shape.hashes() == hashes);
        let fitting =
            named.into_iter().chain(Self::all()).find(|shape| shape.bytes() == rest.len());
        // A file can be cut to the very size of a smaller shape. Then no hash follows its rows.
        let has_second_hash = |shape: Self| {
            let found = &rest[shape.transformer_bytes()..];
            let is_next = |of: Hashes| found.starts_with(&(of.file ^ of.transformer).to_le_bytes());
            is_next(hashes) || is_next(shape.hashes())
        };
        match (fitting, named) {
            (Some(shape), _) if has_second_hash(shape) => Ok(shape),
            (_, Some(named)) if named.bytes() > rest.len() => {
                let bytes = reader.offset() + named.bytes();
                Err(reader.truncated(&format!("a {named} network of {bytes} bytes")))
            }
            (Some(shape), _) => Ok(shape),
            (None, named) => {
                if let Some(shape) = Self::unsupported(hashes, rest.len()) {
                    return Err(Fault::Unsupported(format!("the shape {shape}")));
                }
                let length = reader.offset() + rest.len();
                Err(Fault::UnknownShape(match named {
                    Some(named) => format!("{length} bytes are too many for its header's {named}"),
                    None => format!("no K-P or HalfKP network with this header has {length} bytes"),
                }))
            }
        }
    }

    /// A shape with other sizes than ours, on which the `hashes` and the number of `bytes` agree.
    fn unsupported(hashes: Hashes, bytes: usize) -> Option<Self> {
        const MAX_LAYER: usize = 256;
        [Inputs::Kp, Inputs::HalfKp].into_iter().find_map(|inputs| {
            let width = (hashes.transformer ^ feature_hash(inputs)) as usize / 2;
            let shapes = (1..=MAX_LAYER).flat_map(|first| {
                (1..=MAX_LAYER).map(move |second| Self { inputs, width, first, second })
            });
            let mut shapes = shapes.take_while(|_| width <= 2 * MAX_WIDTH);
            shapes.find(|shape| shape.hashes() == hashes && shape.bytes() == bytes)
        })
    }
}

fn feature_hash(inputs: Inputs) -> u32 {
    if inputs == Inputs::Kp { 0x3F57_17FF } else { 0x5D69_D5B8 }
}

/// Refuses a kind of network that only its description tells from ours.
fn refuse_foreign(description: &Description) -> Result<(), Fault> {
    let are_ours = |rows| [Inputs::Kp, Inputs::HalfKp].map(Inputs::rows).contains(&rows);
    match (description.foreign_activation(), description.inputs()) {
        (Some(activation), _) => Err(Fault::Unsupported(format!("{activation} activations"))),
        (_, Some((name, rows))) if !are_ours(rows) => {
            Err(Fault::Unsupported(format!("{rows} uncompressed inputs of the kind {name}")))
        }
        _ => Ok(()),
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} {}x2-{}-{}", self.inputs, self.width, self.first, self.second)
    }
}

/// Reads all that follows the header.
pub(super) fn read(
    mut reader: Reader<'_>,
    shape: Shape,
    hashes: Hashes,
    scale: NonZeroU8,
) -> Result<Model<Classic>, Fault> {
    let (mut bias, mut row) = (vec![0; shape.width], vec![0; shape.width]);
    reader.i16s(&mut bias, "the transformer")?;
    let mut rows = Rows::new(shape.inputs.rows(), shape.width)?;
    for _ in 0..shape.inputs.rows() {
        reader.i16s(&mut row, "the transformer")?;
        rows.push(&row)?;
    }
    let layers_hash = reader.u32("the dense layers")?;
    let [first, second, output] =
        shape.layers().map(|(from, to)| Dense::read(&mut reader, from, to));

    let hashes_agree = hashes == shape.hashes() && layers_hash == hashes.file ^ hashes.transformer;
    let warning = if hashes_agree { "" } else { " (by its size; its hashes disagree)" };
    Ok(Model {
        transformer: Transformer::new(shape.inputs.features(), &bias, rows),
        head: Classic::new(shape.width, [first?, second?, output?])?,
        scale,
        description: format!("{shape}{warning}, FV_SCALE {scale}"),
    })
}
