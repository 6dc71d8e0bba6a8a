//! YaneuraOu's `nn.bin`, in its two families: the classic one and SFNN.

mod classic;
mod description;
mod header;
mod inputs;
mod layers;
mod leb128;
mod options;
mod progress;
mod published;
mod settings;
mod sfnn;
mod sizes;
mod stacks;

use std::{cell::OnceCell, io, num::NonZeroU8};

pub(super) use header::{VERSION, foreign_format};
use layers::{Classic, LayerStacks, StackRule};
use options::{OPTIONS_FILES, Options};
use settings::Sources;

use crate::{
    error::{Fault, NetworkError},
    files::{Folder, PROGRESS_FILE, Reader},
    memory::Block,
    model::Model,
    notes::Notes,
    simd::Simd,
    transformer::accumulators::Transformed,
};

#[allow(clippy::large_enum_variant, reason = "there is one head, and a box would cost a load")]
pub(crate) enum Layers {
    Classic(Classic),
    LayerStacks(LayerStacks),
}

impl Layers {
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

/// Makes the bytes of a file ready to run, and adds to `notes` how it was set up.
pub(super) fn parse(
    file: &[u8],
    folder: Folder<'_>,
    user_scale: Option<NonZeroU8>,
    notes: &mut Notes,
) -> Result<Model<Layers>, NetworkError> {
    let blame = |fault| folder.blame_network(fault);
    let options = &Options::read(folder, user_scale.is_none())?;
    let mut reader = Reader::new(file);
    let (hashes, description) = &header::read(&mut reader).map_err(blame)?;
    let sources = |shape| Sources {
        user_scale,
        options,
        description,
        shape,
        file,
        identity: OnceCell::new(),
    };

    if !leb128::is_next(&reader) {
        let shape = classic::Shape::find(&reader, *hashes, description).map_err(blame)?;
        let scale = sources(shape.to_string()).scale(notes);
        let model = classic::read(reader, shape, *hashes, scale);
        return Ok(model.map_err(blame)?.map_head(Layers::Classic));
    }

    let named = description.name().map_or(Ok(None), |name| name.rule());
    let named = named.map_err(|lacking| blame(Fault::Unsupported(lacking)))?;
    let mut layout = sfnn::Layout::read(reader, description).map_err(blame)?;
    let sources = sources(layout.family());
    let table_name = options.table.as_deref().unwrap_or(PROGRESS_FILE);
    let table_file = folder.read(table_name)?;

    let scale = sources.scale(notes);
    let has_table = layout.progress.is_some() || table_file.is_some();
    let rule = sources.rule(named, layout.stack_count(), has_table, notes);
    let shortcut = sources.shortcut(layout.stack_sizes(), notes);
    if rule == StackRule::KingRanks {
        layout.progress = None;
    } else if layout.progress.is_none() {
        let bytes = table_file.ok_or_else(|| match table_name {
            PROGRESS_FILE => blame(Fault::MissingProgress),
            other => folder.blame(other, Fault::Unreadable(io::ErrorKind::NotFound.into())),
        })?;
        let table = progress::read_file(&bytes).map_err(|fault| folder.blame(table_name, fault))?;
        layout.progress = Some(table);
    }
    Ok(layout.build(rule, shortcut, scale).map_err(blame)?.map_head(Layers::LayerStacks))
}

/// The names of the files that [`parse`] looks for in `folder`.
pub(crate) fn companions(folder: Folder<'_>) -> impl Iterator<Item = String> {
    let table = Options::read(folder, false).ok().and_then(|options| options.table);
    OPTIONS_FILES.map(String::from).into_iter().chain([table.unwrap_or(PROGRESS_FILE.into())])
}
