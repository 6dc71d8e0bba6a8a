//! Finding the sizes and the number of an SFNN's layer stacks. They fill the rest of the file, and
//! each starts with the same hash.

use super::{
    layers::Dense,
    sizes::{FIRST_SIZES, SECOND_SIZES},
};
use crate::{error::Fault, files::Reader};

/// Sizes that we lack but can recognise, so that their files are not taken for broken ones.
const OTHER_FIRST_SIZES: [usize; 5] = [4, 24, 48, 64, 128];
const OTHER_SECOND_SIZES: [usize; 5] = [8, 16, 48, 128, 256];

/// The inputs and outputs of each layer of a stack.
#[derive(Clone, Copy)]
struct LayerSizes([(usize, usize); 3]);

impl LayerSizes {
    fn new(width: usize, first: usize, second: usize) -> Self {
        Self([(width, first), (2 * first, second), (second, 1)])
    }

    fn bytes(self) -> usize {
        4 + self.0.iter().map(|&(inputs, outputs)| Dense::bytes(inputs, outputs)).sum::<usize>()
    }

    fn is_supported(self) -> bool {
        FIRST_SIZES.contains(&self.0[0].1) && SECOND_SIZES.contains(&self.0[1].1)
    }
}

/// Reads the eight or nine stacks for accumulators of `width`. `stated` is the number that the
/// description gives, without which a file that is cut between two stacks looks whole.
pub(super) fn read<'a>(
    mut reader: Reader<'a>,
    width: usize,
    stated: Option<usize>,
) -> Result<Vec<[Dense<'a>; 3]>, Fault> {
    let rest = reader.rest();
    let has_first_hash = |stack: &[u8]| rest.starts_with(&stack[..stack.len().min(4)]);
    let all = FIRST_SIZES.into_iter().chain(OTHER_FIRST_SIZES).flat_map(|first| {
        let seconds = SECOND_SIZES.into_iter().chain(OTHER_SECOND_SIZES);
        seconds.map(move |second| LayerSizes::new(width, first, second))
    });
    let possible = all.filter(|layers| rest.chunks(layers.bytes()).all(has_first_hash));
    let count = |layers: LayerSizes| rest.len() / layers.bytes();
    let whole = possible.clone().filter(|&layers| {
        rest.len().is_multiple_of(layers.bytes()) && count(layers) >= stated.unwrap_or(1).max(1)
    });

    let Some(layers) = whole.max_by_key(|&layers| (count(layers), layers.is_supported())) else {
        // A stack that is longer than the rest fits any bytes, and counts only if it is one of ours.
        if possible.clone().any(|layers| layers.is_supported() || count(layers) > 0) {
            return Err(reader.truncated("its layer stacks"));
        }
        let (length, offset) = (rest.len(), reader.offset());
        return Err(Fault::UnknownShape(format!(
            "the {length} bytes from byte {offset} on are not whole layer stacks"
        )));
    };
    let LayerSizes([(_, first), (_, second), _]) = layers;
    match count(layers) {
        8 | 9 if layers.is_supported() => {}
        8 | 9 => return Err(Fault::Unsupported(format!("dense layers of {first} and {second}"))),
        1 => return Err(Fault::Unsupported("1 layer stack, and not 8 or 9".into())),
        count => return Err(Fault::Unsupported(format!("{count} layer stacks, and not 8 or 9"))),
    }
    let stack = |_| {
        reader.u32("a layer stack")?;
        let [first, second, output] = layers.0.map(|(from, to)| Dense::read(&mut reader, from, to));
        Ok([first?, second?, output?])
    };
    (0..count(layers)).map(stack).collect()
}
