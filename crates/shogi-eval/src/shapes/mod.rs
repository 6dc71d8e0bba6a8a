//! The shapes of network, with a folder for each family: its file, its inputs and its head.
//!
//! A family makes a [`Model`] from the bytes of a file. A new one also needs an arm in [`Format`]
//! and in [`Head`].

mod head;
pub mod native;
mod yaneuraou;

use std::num::NonZeroU8;

pub(crate) use head::Head;
pub(crate) use yaneuraou::companions;

use crate::{
    error::{Fault, NetworkError},
    files::{Folder, Reader},
    model::Model,
    notes::Notes,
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
            start => Err(match yaneuraou::foreign_format(start) {
                Some(format) => Fault::Unsupported(format.into()),
                None => Fault::NotANetwork,
            }),
        }
    }
}

/// Makes a network's `file` ready to run. `scale` is the user's `FV_SCALE`.
pub(crate) fn parse(
    file: &[u8],
    folder: Folder<'_>,
    scale: Option<NonZeroU8>,
) -> Result<(Model<Head>, Notes), NetworkError> {
    let blame = |fault| folder.blame_network(fault);
    let mut notes = Notes::default();
    let model = match Format::of(file).map_err(blame)? {
        Format::Native => {
            notes.sources.push("the scale is fixed by the file, and FV_SCALE is not used".into());
            native::parse(file).map_err(blame)?.map_head(Head::Native)
        }
        Format::YaneuraOu => {
            yaneuraou::parse(file, folder, scale, &mut notes)?.map_head(Head::YaneuraOu)
        }
    };
    Ok((model, notes))
}
