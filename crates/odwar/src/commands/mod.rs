//! One module for each command.

pub mod analyse;
mod atomic_file;
pub mod bench;
mod data_directory;
mod json_log;
pub mod lab;
pub mod matches;
pub mod perft;
pub mod pgn;
pub mod play;
mod position;
pub mod progress;
pub mod puzzles;
mod resume_key;
pub mod rules;
pub mod serve;
pub mod show;
pub mod tables;
pub mod tour;
