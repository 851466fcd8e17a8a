//! Completes a path to a tour, or proves that this is impossible.
//!
//! A [`Cover`] is quickly found, and nearly always becomes a tour when its loops are spliced
//! together. If a loop remains, the search branches on an edge that leaves it, which concentrates the
//! work on the most constrained region.

mod cover;
mod graph;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use self::cover::Cover;
use self::graph::{Components, Graph};
use crate::{Board, Square, Tour};

/// How many splices in a row may fail to remove a loop before the search branches.
const MAX_FAILED_SPLICES: usize = 8;
/// How many branches may fail before the first restart. Each restart allows more.
const INITIAL_FAILURE_LIMIT: u64 = 8;

/// Where a tour may end.
#[derive(Clone, Copy)]
pub(crate) enum EndConstraint {
    Anywhere,
    AdjacentToStart,
    NotAdjacentToStart,
}

impl EndConstraint {
    fn allows(self, start: Square, last: Square) -> bool {
        match self {
            EndConstraint::Anywhere => true,
            EndConstraint::AdjacentToStart => last.leaps_to(start),
            EndConstraint::NotAdjacentToStart => !last.leaps_to(start),
        }
    }
}

pub(crate) enum SearchResult<T = Tour> {
    Found(T),
    Impossible,
    Undecided,
}

/// `path` must not be empty. `edge_budget` limits the total number of edge visits.
pub(crate) fn complete_path(
    board: Board,
    path: &[Square],
    constraint: EndConstraint,
    edge_budget: Option<u64>,
) -> SearchResult {
    let graph = Graph::new(board, path, constraint);
    let Some(mut cover) = Cover::new(&graph) else { return SearchResult::Impossible };
    let mut search = Search {
        graph: &graph,
        rng: ChaCha8Rng::seed_from_u64(0),
        passes_left: edge_budget
            .map_or(u64::MAX, |edge_budget| edge_budget / graph.edges.len() as u64),
        failures_left: 0,
        failure_counts: vec![1; graph.node_count()],
    };
    let mut failure_limit = INITIAL_FAILURE_LIMIT;
    // The edges that are fixed at the root persist across restarts.
    while search.passes_left > 0 {
        search.failures_left = failure_limit;
        failure_limit += failure_limit / 4;
        match search.explore(&mut cover) {
            SearchResult::Found(rest) => {
                return SearchResult::Found(Tour::new_unchecked(board, [path, &rest].concat()));
            }
            SearchResult::Impossible => return SearchResult::Impossible,
            SearchResult::Undecided => {}
        }
    }
    SearchResult::Undecided
}

struct Search<'a> {
    graph: &'a Graph,
    rng: ChaCha8Rng,
    /// The remaining budget, in traversals of the whole graph.
    passes_left: u64,
    failures_left: u64,
    /// For each node, how often a branch on one of its edges has failed.
    failure_counts: Vec<u64>,
}

impl Search<'_> {
    fn explore(&mut self, cover: &mut Cover) -> SearchResult<Vec<Square>> {
        loop {
            if !self.deduce(cover) {
                return SearchResult::Impossible;
            }
            let components = self.splice(cover);
            if components.count == 1 {
                return SearchResult::Found(self.graph.trace_path(&cover.is_used));
            }
            if self.failures_left == 0 || self.passes_left == 0 {
                return SearchResult::Undecided;
            }
            let Some(edge) = self.choose_bridge(cover, &components) else {
                return SearchResult::Impossible;
            };
            let mut branch = cover.clone();
            if branch.fix(edge, true) {
                match self.explore(&mut branch) {
                    SearchResult::Impossible => {}
                    other => return other,
                }
            }
            self.failures_left = self.failures_left.saturating_sub(1);
            self.graph.edges[edge].iter().for_each(|&node| self.failure_counts[node] += 1);
            // The edge is unused in this cover, and now in every tour.
            cover.is_fixed[edge] = true;
        }
    }

    fn charge_passes(&mut self, passes: u64) {
        self.passes_left = self.passes_left.saturating_sub(passes);
    }

    /// Fixes forced edges by constraint propagation. False if there is no tour.
    fn deduce(&mut self, cover: &mut Cover) -> bool {
        let graph = self.graph;
        loop {
            self.charge_passes(3);
            cover.fix_forced_edges();
            let segments =
                graph.find_components(|edge| cover.is_fixed[edge] && cover.is_used[edge]);
            // An edge between the ends of one segment would close a loop, or end the tour too soon.
            // A tour's very last edge is no such case: with no other left, it has just been fixed.
            let closing: Vec<usize> = (0..graph.edges.len())
                .filter(|&edge| !cover.is_fixed[edge] && !segments.separates(graph.edges[edge]))
                .collect();
            if closing.is_empty() {
                return graph.is_biconnected(|edge| cover.is_used[edge] || !cover.is_fixed[edge]);
            }
            if !closing.into_iter().all(|edge| cover.fix(edge, false)) {
                return false;
            }
        }
    }

    /// Swaps edges while that reduces the number of loops, and returns the remaining components.
    fn splice(&mut self, cover: &mut Cover) -> Components {
        let mut components = cover.find_components();
        let mut tries_left = MAX_FAILED_SPLICES;
        while components.count > 1 && tries_left > 0 {
            self.charge_passes(2);
            tries_left -= 1;
            let bridges = cover.list_bridges(&components);
            let Some(choice) = self.rng.next_u64().checked_rem(bridges.len() as u64) else {
                break;
            };
            let tie_breaker = self.rng.next_u64();
            let Some(circuit) = cover.find_circuit(bridges[choice as usize], tie_breaker) else {
                continue;
            };
            cover.swap(&circuit);
            let after = cover.find_components();
            if after.count < components.count {
                tries_left = MAX_FAILED_SPLICES;
            }
            if after.count <= components.count {
                components = after;
            } else {
                cover.swap(&circuit);
            }
        }
        components
    }

    /// Prefers an edge of a component with few exits, at nodes where many branches have failed.
    fn choose_bridge(&mut self, cover: &Cover, components: &Components) -> Option<usize> {
        let Graph { edges, .. } = self.graph;
        let bridges = cover.list_bridges(components);
        let mut exit_counts = vec![0; components.count];
        for node in bridges.iter().flat_map(|&edge| edges[edge]) {
            exit_counts[components.labels[node]] += 1;
        }
        bridges.into_iter().max_by_key(|&edge| {
            let [dark, light] = edges[edge];
            let min_exits =
                exit_counts[components.labels[dark]].min(exit_counts[components.labels[light]]);
            let weight = self.failure_counts[dark] + self.failure_counts[light];
            ((weight << 16) / min_exits, self.rng.next_u32())
        })
    }
}
