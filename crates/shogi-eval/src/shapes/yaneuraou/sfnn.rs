//! The SFNN `nn.bin`: a compressed transformer, perhaps a progress table, and stacks of layers.
//!
//! Its hashes are the same for every shape, so the shape is found by counting.

use std::num::NonZeroU8;

use shogi_core::Square;

use super::{
    description::Description,
    inputs::{Inputs, PIECE_NUMBERS},
    layers::{Dense, LayerStack, LayerStacks, StackRule, paired_lane, paired_width},
    leb128::{self, Compressed},
    progress::{self, ProgressTable},
    settings::StackSizes,
    sizes::{MAX_WIDTH, WIDTH_STEP},
    stacks,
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
    pub(super) progress: Option<ProgressTable>,
    stacks: Vec<[Dense<'a>; 3]>,
}

impl<'a> Layout<'a> {
    /// Reads all that follows the header.
    pub(super) fn read(mut reader: Reader<'a>, description: &Description) -> Result<Self, Fault> {
        let biases = Compressed::take(&mut reader)?;
        let bias_count = biases.count();
        let weights =
            leb128::is_next(&reader).then(|| Compressed::take(&mut reader)).transpose()?;
        let (inputs, width) =
            find_transformer(bias_count, weights.as_ref().map(Compressed::count))?;
        let progress = progress::read_embedded(&mut reader)?;
        let stacks = stacks::read(reader, width, description.stacks())?;
        Ok(Self { inputs, width, biases, weights, progress, stacks })
    }

    /// Such as `SFNN ka2`.
    pub(super) fn family(&self) -> String {
        format!("SFNN {}", self.inputs)
    }

    pub(super) fn stack_count(&self) -> usize {
        self.stacks.len()
    }

    pub(super) fn stack_sizes(&self) -> StackSizes {
        let [first, second, _] = self.stacks[0].map(Dense::outputs);
        // With a shortcut the second layer has two inputs fewer, and padding in their place.
        let are_zero = |[_, layer, _]: &[Dense<'_>; 3]| {
            (0..second).all(|neuron| layer.row(neuron)[2 * first - 2..][..2] == [0, 0])
        };
        StackSizes { first, second, unused_are_zero: self.stacks.iter().all(are_zero) }
    }

    /// There is a progress table if `rule` needs one.
    pub(super) fn build(
        mut self,
        rule: StackRule,
        shortcut: bool,
        scale: NonZeroU8,
    ) -> Result<Model<LayerStacks>, Fault> {
        let count = self.stacks.len();
        if rule.stacks() > count {
            return Err(Fault::UnknownShape(format!("{count} stacks are too few for {rule}")));
        }
        let table = self.progress.take();
        let progress_bias = table.as_ref().map_or(0, |table| table.bias);
        let stacks = self.stacks.iter().map(|&stack| LayerStack::new(self.width, stack, shortcut));
        let stacks = stacks.collect::<Result<_, _>>()?;

        let Self { inputs, width, .. } = self;
        let [first, second, _] = self.stacks[0].map(Dense::outputs);
        let hidden = first - usize::from(shortcut);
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

/// The inputs and the width that give this many values. Without a count of `weights`, they share
/// the block of the `biases`.
fn find_transformer(biases: usize, weights: Option<usize>) -> Result<(Inputs, usize), Fault> {
    /// Inputs that YaneuraOu can be built for, and no published network has.
    const OTHERS: [(&str, usize); 3] =
        [("halfkp", Inputs::HalfKp.rows()), ("halfka1", 138_510), ("halfkahm1", 76_950)];

    let count = biases + weights.unwrap_or(0);
    let width_for = |rows: usize| {
        let width = count / (rows + 1);
        (width > 0 && width * (rows + 1) == count && (weights.is_none() || width == biases))
            .then_some(width)
    };
    let ours = [Inputs::Ka2, Inputs::HalfKa2, Inputs::HalfKaHm2];
    let found = ours.into_iter().find_map(|inputs| Some((inputs, width_for(inputs.rows())?)));
    let other = OTHERS.into_iter().find(|&(_, rows)| width_for(rows).is_some());
    let lacking = match (found, other, weights) {
        (Some(found @ (_, width)), ..)
            if width <= MAX_WIDTH && width.is_multiple_of(WIDTH_STEP) =>
        {
            return Ok(found);
        }
        (Some((_, width)), ..) => format!("a width of {width}"),
        (_, Some((name, _)), _) => format!("SFNN with {name} inputs"),
        (.., Some(weights @ 1..)) if weights.is_multiple_of(biases) => {
            format!("SFNN with {} inputs", weights / biases)
        }
        _ => {
            let cause = format!("no known SFNN transformer has its {count} values");
            return Err(Fault::UnknownShape(cause));
        }
    };
    Err(Fault::Unsupported(lacking))
}
