//! From files to batches. `corpus` knows where the stored games are, `labels` turns them into
//! `sample`s, and `stream` hands those out in a random order.

mod corpus;
mod labels;
mod sample;
mod stream;

pub(crate) use corpus::Corpus;
pub(crate) use labels::is_quiet;
pub(crate) use sample::{ActiveInputs, Sample};
pub(crate) use stream::{Shuffled, Source};
