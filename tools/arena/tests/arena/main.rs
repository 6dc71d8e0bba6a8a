//! Tests that run the real `arena` against a mock engine.

mod endings;
mod faults;
mod harness;
mod matches;
mod mock;
mod resume;
mod settings;
mod tuning;
