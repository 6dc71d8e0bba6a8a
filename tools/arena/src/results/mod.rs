//! Saving, counting and showing results.

mod game_result;
mod progress;
mod record;
mod repeats;
mod report;
mod standings;
mod store;
mod summary;
pub(crate) mod versioned;

pub(crate) use game_result::GameResult;
pub(crate) use progress::RunProgress;
pub(crate) use repeats::Repeats;
pub(crate) use report::write_table;
pub(crate) use standings::Standings;
pub(crate) use store::Store;
pub(crate) use summary::TournamentSummary;
