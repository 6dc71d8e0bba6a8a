//! Tests of networks through the crate's public interface.

mod bad_files;
mod folders;
mod native;
mod reference;
mod released;
mod scores;
mod synthetic;
mod twin;
