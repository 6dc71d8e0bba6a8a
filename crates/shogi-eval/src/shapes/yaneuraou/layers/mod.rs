//! The dense layers of YaneuraOu's networks, with their weights in the order that they are used.

mod classic;
mod dense;
mod first;
mod last;
mod stacks;

pub(crate) use classic::Classic;
pub(crate) use dense::Dense;
pub(crate) use stacks::{LayerStack, LayerStacks, StackRule, paired_lane, paired_width};
