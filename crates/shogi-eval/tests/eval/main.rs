//! Tests of networks through the crate's public interface.

mod bad_files;
mod folders;
mod foreign;
mod native;
mod reference;
mod released;
mod scores;
mod settings;
mod synthetic;
mod threats;
mod twin;
