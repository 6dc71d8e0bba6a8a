//! The shapes of network, with a folder for each family: its file, its inputs and its head.
//!
//! A family makes a [`Model`] from the bytes of a file. A new one also needs an arm in [`Format`]
//! and in [`Head`].

mod head;
pub mod native;
mod yaneuraou;

use std::num::NonZeroU8;

pub(crate) use head::Head;

use crate::{
    error::{Fault, NetworkError},
    files::{Contents, Reader},
    model::Model,
};

/// The kinds of file, which their first four bytes tell apart.
#[derive(Clone, Copy)]
pub(crate) enum Format {
    Native,
    YaneuraOu,
}

impl Format {
    pub(crate) fn of(bytes: &[u8]) -> Result<Self, Fault> {
        match Reader::new(bytes).u32("the header")? {
            yaneuraou::VERSION => Ok(Self::YaneuraOu),
            start if native::MAGIC.starts_with(&start.to_le_bytes()) => Ok(Self::Native),
            _ => Err(Fault::NotANetwork),
        }
    }
}

/// Makes a network's files ready to run. `scale` is the user's `FV_SCALE`.
pub(crate) fn parse(
    contents: Contents<'_>,
    scale: Option<NonZeroU8>,
) -> Result<Model<Head>, NetworkError> {
    let blame = |fault| contents.blame_network(fault);
    Ok(match Format::of(contents.network).map_err(blame)? {
        Format::Native => native::parse(contents.network).map_err(blame)?.map_head(Head::Native),
        Format::YaneuraOu => yaneuraou::parse(contents, scale)?.map_head(Head::YaneuraOu),
    })
}
