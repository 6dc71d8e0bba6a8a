//! Tests of networks through the crate's public interface.

mod reference;
