//! The unvisited squares as a bipartite graph, in which a Hamiltonian path is sought.

use super::EndConstraint;
use crate::{Board, Square};

/// The node of the square that the knight is on.
pub const KNIGHT: usize = 0;
/// A node beyond the board, joined to each square on which the tour may end.
pub const EXIT: usize = 1;
const FIRST_SQUARE: usize = 2;

/// An edge as seen from one of its ends.
#[derive(Clone, Copy)]
pub struct Link {
    pub edge: usize,
    pub to: usize,
}

/// Every edge joins a dark node to a light one.
pub struct Graph {
    unvisited: Vec<Square>,
    pub is_dark: Vec<bool>,
    pub links: Vec<Vec<Link>>,
    /// Each edge's dark end, and then its light end.
    pub edges: Vec<[usize; 2]>,
}

impl Graph {
    /// `path` must not be empty.
    pub fn new(board: Board, path: &[Square], constraint: EndConstraint) -> Graph {
        let (start, knight) = (path[0], path[path.len() - 1]);
        let unvisited = board.list_unvisited(path);
        let ends_on_dark = knight.is_dark() != (unvisited.len() % 2 == 1);
        let mut nodes = vec![None; board.area()];
        let mut is_dark = vec![knight.is_dark(), !ends_on_dark];
        nodes[board.index(knight)] = Some(KNIGHT);
        for &square in &unvisited {
            nodes[board.index(square)] = Some(is_dark.len());
            is_dark.push(square.is_dark());
        }

        let links = vec![Vec::new(); is_dark.len()];
        let mut graph = Graph { unvisited, is_dark, links, edges: Vec::new() };
        for square in board.squares() {
            let Some(node) = nodes[board.index(square)] else { continue };
            for other in board.leaps(square).filter_map(|to| nodes[board.index(to)]) {
                if node < other {
                    graph.add_edge(node, other);
                }
            }
            let may_be_last = node != KNIGHT || graph.unvisited.is_empty();
            if may_be_last && square.is_dark() == ends_on_dark && constraint.allows(start, square) {
                graph.add_edge(node, EXIT);
            }
        }
        graph
    }

    fn add_edge(&mut self, first: usize, second: usize) {
        let edge = self.edges.len();
        self.edges.push(if self.is_dark[first] { [first, second] } else { [second, first] });
        self.links[first].push(Link { edge, to: second });
        self.links[second].push(Link { edge, to: first });
    }

    pub fn node_count(&self) -> usize {
        self.links.len()
    }

    pub fn required_degree(&self, node: usize) -> usize {
        if node < FIRST_SQUARE { 1 } else { 2 }
    }

    /// The squares on the way from the knight to the exit, along edges that make a path.
    pub fn trace_path(&self, is_used: &[bool]) -> Vec<Square> {
        let mut squares = Vec::new();
        let (mut previous, mut node) = (KNIGHT, KNIGHT);
        while let Some(link) = (self.links[node].iter())
            .find(|link| is_used[link.edge] && link.to != previous && link.to != EXIT)
        {
            (previous, node) = (node, link.to);
            squares.push(self.unvisited[node - FIRST_SQUARE]);
        }
        squares
    }

    /// The connected components of the included edges. The knight and the exit count as joined.
    pub fn find_components(&self, includes_edge: impl Fn(usize) -> bool) -> Components {
        const NONE: usize = usize::MAX;
        let mut components = Components { labels: vec![NONE; self.node_count()], count: 0 };
        let mut stack = vec![EXIT];
        components.labels[EXIT] = 0;
        for first in 0..self.node_count() {
            if components.labels[first] != NONE {
                continue;
            }
            components.labels[first] = components.count;
            stack.push(first);
            while let Some(node) = stack.pop() {
                for link in &self.links[node] {
                    if includes_edge(link.edge) && components.labels[link.to] == NONE {
                        components.labels[link.to] = components.count;
                        stack.push(link.to);
                    }
                }
            }
            components.count += 1;
        }
        components
    }

    /// Whether the included edges, with one more from the exit to the knight, form a biconnected
    /// graph. The edges of a tour do.
    pub fn is_biconnected(&self, includes_edge: impl Fn(usize) -> bool) -> bool {
        // Tarjan's algorithm, from the knight along the added edge. An unvisited node has number 0.
        let mut number = vec![0; self.node_count()];
        let mut low_link = vec![0; self.node_count()];
        (number[KNIGHT], number[EXIT], low_link[EXIT]) = (1, 2, 2);
        let mut visit_count = 2;
        let mut stack = vec![(EXIT, self.links[EXIT].iter())];
        while let Some((node, links)) = stack.last_mut() {
            let node = *node;
            match links.find(|link| includes_edge(link.edge)) {
                Some(&Link { to, .. }) if number[to] == 0 => {
                    visit_count += 1;
                    (number[to], low_link[to]) = (visit_count, visit_count);
                    stack.push((to, self.links[to].iter()));
                }
                Some(link) => low_link[node] = low_link[node].min(number[link.to]),
                None => {
                    stack.pop();
                    let Some(&(parent, _)) = stack.last() else { break };
                    if low_link[node] >= number[parent] {
                        return false;
                    }
                    low_link[parent] = low_link[parent].min(low_link[node]);
                }
            }
        }
        visit_count == self.node_count()
    }
}

pub struct Components {
    /// Each node's component.
    pub labels: Vec<usize>,
    pub count: usize,
}

impl Components {
    pub fn separates(&self, [dark, light]: [usize; 2]) -> bool {
        self.labels[dark] != self.labels[light]
    }
}
