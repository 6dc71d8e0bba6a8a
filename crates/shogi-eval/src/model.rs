//! What every shape of network is made into on loading.

use std::num::NonZeroU8;

use crate::transformer::accumulators::Transformer;

/// A network that is ready to run, with a head of type `H`.
pub(crate) struct Model<H> {
    pub(crate) transformer: Transformer,
    pub(crate) head: H,
    /// What the head's output is divided by: `FV_SCALE`.
    pub(crate) scale: NonZeroU8,
    /// The shape and any settings, in ASCII, for the user.
    pub(crate) description: String,
}

impl<H> Model<H> {
    pub(crate) fn map_head<T>(self, wrap: impl FnOnce(H) -> T) -> Model<T> {
        let Self { transformer, head, scale, description } = self;
        Model { transformer, head: wrap(head), scale, description }
    }
}
