//! JKF, the JSON Kifu Format. Its headers are KIF's, and its pieces and endings CSA's.

mod json;
mod position;
mod read;
mod write;

pub(crate) use read::{is_telltale, read};
pub(crate) use write::Jkf;
