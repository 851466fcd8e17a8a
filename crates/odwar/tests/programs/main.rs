//! Black-box tests of `odwar` and `odwar-engine`. They share one binary, which links once.

mod annotate;
mod autosave;
mod chaturaji;
mod classics;
mod commands;
mod engine_process;
mod input_validation;
mod lab;
mod lab_search;
mod makruk;
mod pgn;
mod play;
mod protocol_fuzzing;
mod puzzles;
mod support;
mod tables;
mod tour;
mod uci;
mod uci_options;
mod xboard;
