//! YaneuraOu's `nn.bin`, in its two families: the classic one and SFNN.

mod classic;
mod header;
mod inputs;
mod layers;
mod leb128;
mod options;
mod progress;
mod sfnn;
mod sizes;

use std::num::NonZeroU8;

pub(super) use header::VERSION;
use layers::{Classic, LayerStacks};
use options::Options;

use crate::{
    error::NetworkError,
    files::{Contents, OPTIONS_FILE, PROGRESS_FILE, Reader},
    memory::Block,
    model::Model,
    simd::Simd,
    transformer::accumulators::Transformed,
};

#[allow(clippy::large_enum_variant, reason = "there is one head, and a box would cost a load")]
pub(crate) enum Head {
    Classic(Classic),
    LayerStacks(LayerStacks),
}

impl Head {
    /// `scratch` is as long as one accumulator.
    #[inline(always)]
    pub(super) fn output<S: Simd>(
        &self,
        simd: S,
        transformed: Transformed<'_>,
        scratch: &mut [Block],
    ) -> i32 {
        match self {
            Self::Classic(head) => head.output(simd, transformed, scratch),
            Self::LayerStacks(head) => head.output(simd, transformed, scratch),
        }
    }
}

pub(super) fn parse(
    contents: Contents<'_>,
    scale: Option<NonZeroU8>,
) -> Result<Model<Head>, NetworkError> {
    let blame = |fault| contents.blame_network(fault);
    let options = Options::parse(contents.options, scale)
        .map_err(|fault| contents.blame(OPTIONS_FILE, fault))?;
    let mut reader = Reader::new(contents.network);
    let hashes = header::read(&mut reader).map_err(blame)?;
    if !leb128::is_next(&reader) {
        return Ok(classic::read(reader, hashes, options.scale)
            .map_err(blame)?
            .map_head(Head::Classic));
    }
    let layout = sfnn::Layout::read(reader).map_err(blame)?;
    let rule = layout.rule(options.rule, contents.progress.is_some()).map_err(blame)?;
    let external = contents.progress.filter(|_| layout.needs_progress_file(rule));
    let external = external.map(progress::read_file).transpose();
    let external = external.map_err(|fault| contents.blame(PROGRESS_FILE, fault))?;
    Ok(layout.build(rule, external, options).map_err(blame)?.map_head(Head::LayerStacks))
}
