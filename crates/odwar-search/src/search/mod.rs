//! The alpha-beta search of the two-player games. `job` starts the threads and selects the move,
//! `root` does iterative deepening, and `node`, `moves` and `quiescence` search the tree.

mod eval_cache;
mod history;
mod job;
mod lazy_smp;
mod limits;
mod line;
mod mate;
mod mate_solver;
mod move_queue;
mod moves;
mod node;
mod picker;
mod quiescence;
mod root;
mod root_state;
mod scoring;
mod see;
mod structure_cache;
mod transposition_table;
mod worker;

pub use history::History;
pub use job::Job;
pub use transposition_table::TranspositionTable;
