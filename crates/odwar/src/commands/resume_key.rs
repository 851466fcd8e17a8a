//! The keys in the resume files of `puzzles find` and `pgn annotate`.
//!
//! The hashed texts are part of those formats. Changing one makes every saved entry stale.

use odwar_analysis::annotation::SearchLimit;
use odwar_analysis::hash_text;
use odwar_rules::{Game, Move, Rules};

/// Identifies an engine game of `puzzles find --games`. Its hash is also the game's seed.
pub fn identify_engine_game(rules: Rules, seed: u64, game_index: u32) -> String {
    format!("{rules} seed {seed} game {game_index}")
}

pub fn identify_game(game: &Game) -> String {
    let moves: Vec<_> = game.moves().iter().map(Move::to_string).collect();
    format!("{} {} [{}]", game.rules(), game.start().fen(), moves.join(", "))
}

/// `game_id` is from [`identify_game`] or [`identify_engine_game`].
pub fn compute_puzzle_key(game_id: &str, node_limit: u64) -> String {
    format!("{:016x}", hash_text(&format!("{game_id} nodes {node_limit}")))
}

pub fn compute_analysis_key(
    engine_version: &str,
    limit: SearchLimit,
    game: &Game,
    mv: Move,
) -> String {
    let limit = match limit {
        SearchLimit::Nodes(node_count) => format!("Nodes({node_count})"),
        SearchLimit::Depth(depth) => format!("Depth({depth})"),
    };
    let (game_id, fen) = (identify_game(game), game.position().fen());
    format!("{:016x}", hash_text(&format!("{engine_version} {limit} {game_id} {fen} {mv}")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_keep_their_stored_values() {
        let mut game = Game::new("shatranj".parse().unwrap());
        let [mv, _] = ["e3", "Nf6"].map(|text| game.play_text(text).unwrap());
        let actual = [
            compute_puzzle_key(&identify_engine_game(game.rules(), 3, 0), 1000),
            compute_puzzle_key(&identify_game(&game), 1000),
            compute_analysis_key("1.0", SearchLimit::Nodes(5), &game, mv),
            compute_analysis_key("1.0", SearchLimit::Depth(5), &game, mv),
        ];
        assert_eq!(
            actual,
            ["a1d1ab4ec7e07f07", "ab21d5d1c384798a", "48333f59bbb0725a", "bda36f00e3db0221"]
        );
    }
}
