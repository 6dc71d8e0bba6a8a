//! The SFNN `nn.bin`: a compressed transformer, perhaps a progress table, and stacks of layers.
//!
//! Its hashes are the same for every shape, so the shape is found by counting.

use shogi_core::Square;

use super::{
    inputs::{Inputs, PIECE_NUMBERS},
    layers::{Dense, LayerStack, LayerStacks, StackRule, paired_lane, paired_width},
    leb128::{self, Compressed},
    options::Options,
    progress::{self, ProgressTable},
    sizes::{FIRST_SIZES, MAX_WIDTH, SECOND_SIZES, WIDTH_STEP},
};
use crate::{
    error::Fault,
    files::Reader,
    model::Model,
    transformer::{accumulators::Transformer, rows::Rows},
};

/// The parts of a file, found and checked but not yet decoded.
pub(super) struct Layout<'a> {
    inputs: Inputs,
    width: usize,
    biases: Compressed<'a>,
    /// Absent if the weights follow the biases in one block.
    weights: Option<Compressed<'a>>,
    progress: Option<ProgressTable>,
    stacks: Vec<[Dense<'a>; 3]>,
}

impl<'a> Layout<'a> {
    /// Reads all that follows the header.
    pub(super) fn read(mut reader: Reader<'a>) -> Result<Self, Fault> {
        let biases = Compressed::take(&mut reader)?;
        let bias_count = biases.count();
        let weights =
            leb128::is_next(&reader).then(|| Compressed::take(&mut reader)).transpose()?;
        let count = bias_count + weights.as_ref().map_or(0, Compressed::count);
        let shapes = [Inputs::Ka2, Inputs::HalfKa2, Inputs::HalfKaHm2]
            .map(|inputs| (inputs, count / (inputs.rows() + 1)));
        let fits = |&(inputs, width): &(Inputs, usize)| {
            width * (inputs.rows() + 1) == count
                && (WIDTH_STEP..=MAX_WIDTH).contains(&width)
                && width.is_multiple_of(WIDTH_STEP)
                && (weights.is_none() || width == bias_count)
        };
        let (inputs, width) = shapes.into_iter().find(fits).ok_or_else(|| {
            Fault::UnknownShape(format!("no known SFNN transformer has its {count} values"))
        })?;
        let progress = progress::read_embedded(&mut reader)?;
        Ok(Self { inputs, width, biases, weights, progress, stacks: read_stacks(reader, width)? })
    }

    /// The rule that was asked for, or else the one that the stacks and a progress table suggest.
    pub(super) fn rule(
        &self,
        asked: Option<StackRule>,
        has_progress_file: bool,
    ) -> Result<StackRule, Fault> {
        let stacks = self.stacks.len();
        let by_progress = stacks == 8 || has_progress_file || self.progress.is_some();
        // A ninth stack beside a progress table may be untrained, so it is used only on request.
        let suggested = if by_progress { StackRule::Progress } else { StackRule::KingRanks };
        let rule = asked.unwrap_or(suggested);
        if rule.stacks() > stacks {
            return Err(Fault::UnknownShape(format!("{stacks} stacks are too few for {rule}")));
        }
        if self.needs_progress_file(rule) && !has_progress_file {
            return Err(Fault::MissingProgress);
        }
        Ok(rule)
    }

    pub(super) fn needs_progress_file(&self, rule: StackRule) -> bool {
        rule != StackRule::KingRanks && self.progress.is_none()
    }

    pub(super) fn build(
        mut self,
        rule: StackRule,
        progress_file: Option<ProgressTable>,
        options: Options,
    ) -> Result<Model<LayerStacks>, Fault> {
        let table = self.progress.take().or(progress_file).filter(|_| rule != StackRule::KingRanks);
        let progress_bias = table.as_ref().map_or(0, |table| table.bias);
        let shortcut = options.shortcut.unwrap_or_else(|| self.stacks.iter().all(has_shortcut));
        let stacks = self.stacks.iter().map(|&stack| LayerStack::new(self.width, stack, shortcut));
        let stacks = stacks.collect::<Result<_, _>>()?;

        let Self { inputs, width, .. } = self;
        let [first, second, _] = self.stacks[0].map(Dense::outputs);
        let (hidden, scale) = (first - usize::from(shortcut), options.scale);
        Ok(Model {
            transformer: self.transformer()?.with_progress(table.map(Into::into)),
            head: LayerStacks { stacks, rule, progress_bias },
            scale,
            description: format!(
                "SFNN {inputs} {width}-{hidden}-{second} {rule}, FV_SCALE {scale}"
            ),
        })
    }

    fn transformer(self) -> Result<Transformer, Fault> {
        let Self { inputs, width, mut biases, weights, .. } = self;
        let mut bias = vec![0; paired_width(width)];
        decode_row(&mut biases, width, &mut bias)?;
        let mut weights = weights.unwrap_or(biases);

        // The rows that `ka2`'s kings share are added to each king's own, which follow them.
        let (plain, shared) = match inputs {
            Inputs::Ka2 => (PIECE_NUMBERS, Square::COUNT),
            _ => (inputs.rows(), 0),
        };
        let mut rows = Rows::new(inputs.rows() - shared, bias.len())?;
        let mut row = vec![0; bias.len()];
        for _ in 0..plain {
            decode_row(&mut weights, width, &mut row)?;
            rows.push(&row)?;
        }
        let mut shared = vec![row.clone(); shared];
        shared.iter_mut().try_for_each(|row| decode_row(&mut weights, width, row))?;
        for shared in shared.iter().chain(&shared) {
            decode_row(&mut weights, width, &mut row)?;
            for (weight, &shared) in row.iter_mut().zip(shared) {
                *weight = weight.wrapping_add(shared);
            }
            rows.push(&row)?;
        }
        Ok(Transformer::new(inputs.features(), &bias, rows))
    }
}

/// Decodes `width` values into their [`paired_lane`]s.
fn decode_row(values: &mut Compressed<'_>, width: usize, row: &mut [i16]) -> Result<(), Fault> {
    // Runs of this length stay together in any width.
    const RUN: usize = WIDTH_STEP / 2;
    (0..width)
        .step_by(RUN)
        .try_for_each(|index| values.decode(&mut row[paired_lane(index, width)..][..RUN]))
}

/// Reads the rest of the file as eight or nine stacks of one size, each after the same hash.
fn read_stacks(mut reader: Reader<'_>, width: usize) -> Result<Vec<[Dense<'_>; 3]>, Fault> {
    let rest = reader.rest();
    let mut has_too_few = rest.len() < 4;
    for first in FIRST_SIZES {
        for second in SECOND_SIZES {
            let layers = [(width, first), (2 * first, second), (second, 1)];
            let size = 4 + layers.iter().map(|&(from, to)| Dense::bytes(from, to)).sum::<usize>();
            let has_first_hash = |stack: &[u8]| rest.starts_with(&stack[..stack.len().min(4)]);
            if !rest.chunks(size).all(has_first_hash) {
                continue;
            }
            if rest.len() == 8 * size || rest.len() == 9 * size {
                let stack = |_| {
                    reader.u32("a layer stack")?;
                    let [first, second, output] =
                        layers.map(|(from, to)| Dense::read(&mut reader, from, to));
                    Ok([first?, second?, output?])
                };
                return (0..rest.len() / size).map(stack).collect();
            }
            has_too_few |= rest.len() < 9 * size;
        }
    }
    if has_too_few {
        return Err(reader.truncated("its eight or nine layer stacks"));
    }
    let (length, offset) = (rest.len(), reader.offset());
    Err(Fault::UnknownShape(format!(
        "the {length} bytes from byte {offset} on are not eight or nine layer stacks"
    )))
}

/// The two kinds of stack have the same size. In one with a shortcut, the second layer has two
/// inputs fewer, and padding of zeros in their place.
fn has_shortcut(&[first, second, _]: &[Dense<'_>; 3]) -> bool {
    let last_two = 2 * first.outputs() - 2;
    (0..second.outputs()).all(|neuron| second.row(neuron)[last_two..][..2] == [0, 0])
}
