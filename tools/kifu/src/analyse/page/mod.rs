//! Reviews as HTML pages that need no other file and no network.
//!
//! All of the content is written here, in the user's language. The scripts only choose what is
//! shown, and draw the board from `data-` attributes.

mod graph;
mod html;
mod index;
mod puzzles;
mod report;

pub(super) use self::{index::Index, report::Report};
pub(super) use html::{GENERATOR, INDEX};
