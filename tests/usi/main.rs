//! Dialogues with the real `usi` program. None is timed: where a wrong answer would be a late one,
//! the test makes it hours late.

mod arguments;
mod book;
mod check_network;
mod engine;
mod files;
mod known_faults;
mod mate;
mod memory;
mod opponent;
mod options_file;
mod playing;
mod pondering;
mod protocol;
mod reference;
