//! Saving, counting and showing results.

mod game_result;
mod progress;
mod record;
mod report;
mod standings;
mod store;
mod summary;

pub(crate) use game_result::GameResult;
pub(crate) use progress::Progress;
pub(crate) use standings::Standings;
pub(crate) use store::Store;
pub(crate) use summary::Summary;
