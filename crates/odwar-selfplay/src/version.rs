//! Fingerprints the engine by its behaviour, because builds between releases share a version
//! number.
//!
//! Studies and checkpoints store the fingerprint, so the format of the hashed text must not change.

use std::sync::LazyLock;

use odwar_rules::{Game, Position, Variant};
use odwar_search::network::Network;
use odwar_search::{Engine, Line, Request, Score};

use crate::checksum::{compute_checksum, format_checksum_list};
use crate::play::SelfPlay;
use crate::search_control::NodeLimitControl;
use crate::series::{Conditions, Series, SeriesKind, SweptOption};

const PROBE_NODES: u64 = 6000;

/// Open and sparse positions, in which a small search is deep enough to use every pruning rule.
const PROBES: [(&str, &str); 6] = [
    (
        "jetan",
        "w1d1qc1d1w/tpp2pp1pt/3pp2p2/2a3f3/10/3F2T3/6D3/2P1PP4/TP1P2PPP1/WAD1CQ2AW w Ee - 0 14",
    ),
    ("jetan-free-wild", "4q5/3p1p4/10/2f4c2/10/5C4/10/2D4W2/3PP5/5Q4 b Ee - 0 40"),
    ("jetan-chapter2,chief-loss=retire", "4q5/3p6/7t2/10/10/10/10/2A7/3P6/5Q4 w - - 0 60"),
    ("chaturanga", "r1bkq2r/ppp2ppp/2nppn1b/8/2N5/2PBPN2/PP1P1PPP/R1BQK2R w - - 2 7"),
    ("chaturanga-adli", "3k4/1p3p2/2b5/8/4P3/2N5/1P6/4K3 w - - 0 40"),
    ("shatranj,elephant=silver", "3k4/5p2/4bp2/8/4P3/8/1R6/4K3 b - - 0 40"),
];

/// The release number, and a checksum of the networks, the probe searches and a few short games.
pub fn get_engine_version() -> &'static str {
    static VERSION: LazyLock<String> = LazyLock::new(|| {
        let mut input = Vec::new();
        for network in Variant::ALL.into_iter().filter_map(Network::get_built_in) {
            input.extend(network.to_bytes());
        }
        input.extend(describe_searches().bytes().chain(describe_games().bytes()));
        format!("{}+{:016x}", env!("CARGO_PKG_VERSION"), compute_checksum(input))
    });
    &VERSION
}

fn describe_searches() -> String {
    let mut engine = Engine::new();
    engine.set_hash_megabytes(1).expect("memory for a small hash table");
    let mut request = Request::analysis().with_nodes(PROBE_NODES);
    request.contempt = Series::DEFAULT_CONTEMPT;
    let probe = |(rules, fen): (&str, &str)| {
        let rules = rules.parse().expect("the probes' rules are valid");
        let position = Position::from_fen(rules, fen).expect("the probes' positions are valid");
        let report =
            engine.search(&Game::from_position(position), &request, &NodeLimitControl::NEVER);
        let lines = format_checksum_list(report.lines.iter().map(describe_line));
        format!("{} {} {} {lines}", report.nodes, report.depth, report.selective_depth)
    };
    PROBES.map(probe).concat()
}

fn describe_line(line: &Line) -> String {
    let score = match line.score {
        Score::Centi(centipawns) => format!("Centi({centipawns})"),
        Score::Win { plies } => format!("Win {{ plies: {plies} }}"),
        Score::Loss { plies } => format!("Loss {{ plies: {plies} }}"),
    };
    let moves = format_checksum_list(&line.moves);
    format!("Line {{ score: {score}, moves: {moves}, ends_in_draw: {} }}", line.ends_in_draw)
}

/// These games also cover the sampling of openings, start positions and rules.
fn describe_games() -> String {
    let mut player = SelfPlay::default();
    let swept = SweptOption::list_all(Variant::Chaturanga);
    let conditions = Conditions { swept, ..Conditions::new(1) };
    let kinds = [
        (SeriesKind::Skill, "jetan,quiet-limit=6"),
        (SeriesKind::Odds, "shatranj,quiet-limit=6"),
        (SeriesKind::Sweep, "chaturanga"),
    ];
    let play = |(kind, rules): (SeriesKind, &str)| {
        let rules = rules.parse().expect("the probes' rules are valid");
        let series = Series { kind, rules, nodes: 40, contempt: 0 };
        let study_game =
            player.play(&conditions, series, 1, &|| false).expect("the game is not stopped");
        let (choices, scores) =
            (format_checksum_list(study_game.choices), format_checksum_list(study_game.scores));
        format!("{} {choices} {scores}", study_game.moves)
    };
    kinds.map(play).concat()
}
