//! What the user is told about a network's settings.

/// Lines of text: where settings came from, and what may be wrong.
#[derive(Default)]
pub(crate) struct Notes {
    pub(crate) sources: Vec<String>,
    pub(crate) warnings: Vec<String>,
}
