//! A cover: a set of edges that gives each node its degree in a tour. It is a path from the knight to the
//! exit, and possibly some disjoint loops. With no loops it is a tour.
//!
//! Since the graph has two colours, a cover is a matching. One cover turns into any other by
//! swapping edges in and out along *alternating* walks, which leave a dark node by an unused edge
//! and a light node by a used one.

use super::graph::{Components, Graph, Link};

#[derive(Clone)]
pub struct Cover<'a> {
    pub graph: &'a Graph,
    pub is_used: Vec<bool>,
    /// A fixed edge stays used, or stays unused, in the whole subtree of the search.
    pub is_fixed: Vec<bool>,
}

impl<'a> Cover<'a> {
    /// Any cover, if there is one.
    pub fn new(graph: &'a Graph) -> Option<Cover<'a>> {
        let unset = vec![false; graph.edges.len()];
        let mut cover = Cover { graph, is_used: unset.clone(), is_fixed: unset };
        let mut missing_degrees: Vec<usize> =
            (0..graph.node_count()).map(|node| graph.required_degree(node)).collect();
        for dark in (0..graph.node_count()).filter(|&node| graph.is_dark[node]) {
            while missing_degrees[dark] > 0 {
                let is_unsaturated =
                    |node: usize| !graph.is_dark[node] && missing_degrees[node] > 0;
                let (light, walk) = cover.find_walk(dark, is_unsaturated, 0)?;
                cover.swap(&walk);
                missing_degrees[dark] -= 1;
                missing_degrees[light] -= 1;
            }
        }
        missing_degrees.iter().all(|&missing| missing == 0).then_some(cover)
    }

    /// The path and the loops.
    pub fn find_components(&self) -> Components {
        self.graph.find_components(|edge| self.is_used[edge])
    }

    /// The edges that could still be used to join two components.
    pub fn list_bridges(&self, components: &Components) -> Vec<usize> {
        let edges = &self.graph.edges;
        (0..edges.len())
            .filter(|&edge| !self.is_fixed[edge] && components.separates(edges[edge]))
            .collect()
    }

    pub fn swap(&mut self, edges: &[usize]) {
        for &edge in edges {
            self.is_used[edge] ^= true;
        }
    }

    /// A shortest alternating circuit through an edge. `tie_breaker` selects among the shortest.
    pub fn find_circuit(&self, edge: usize, tie_breaker: u64) -> Option<Vec<usize>> {
        let [dark, light] = self.graph.edges[edge];
        let (from, to) = if self.is_used[edge] { (dark, light) } else { (light, dark) };
        let (_, mut walk) = self.find_walk(from, |node| node == to, tie_breaker)?;
        walk.push(edge);
        Some(walk)
    }

    /// Fixes an edge as used or unused. Returns false if no cover allows that.
    #[must_use]
    pub fn fix(&mut self, edge: usize, is_used: bool) -> bool {
        if self.is_used[edge] != is_used {
            let Some(circuit) = self.find_circuit(edge, 0) else { return false };
            self.swap(&circuit);
        }
        self.is_fixed[edge] = true;
        true
    }

    /// Fixes each edge that all covers agree on: those that lie on no alternating circuit.
    pub fn fix_forced_edges(&mut self) {
        let circuits = self.label_strong_components();
        for (edge, &[dark, light]) in self.graph.edges.iter().enumerate() {
            self.is_fixed[edge] |= circuits[dark] != circuits[light];
        }
    }

    fn can_leave(&self, node: usize, link: &Link) -> bool {
        !self.is_fixed[link.edge] && self.is_used[link.edge] != self.graph.is_dark[node]
    }

    /// The nearest goal by an alternating walk, and the walk's edges.
    fn find_walk(
        &self,
        from: usize,
        is_goal: impl Fn(usize) -> bool,
        mut tie_breaker: u64,
    ) -> Option<(usize, Vec<usize>)> {
        let mut is_visited = vec![false; self.graph.node_count()];
        is_visited[from] = true;
        // Each node that is reached, the edge that led to it, and the entry before it.
        let mut reached = vec![(from, 0, 0)];
        let mut entry = 0;
        while !is_goal(reached.get(entry)?.0) {
            let node = reached[entry].0;
            let links = &self.graph.links[node];
            tie_breaker = tie_breaker.rotate_left(7);
            let (tail, head) = links.split_at(usize::from(tie_breaker as u16) % links.len().max(1));
            for link in head.iter().chain(tail) {
                if self.can_leave(node, link) && !std::mem::replace(&mut is_visited[link.to], true)
                {
                    reached.push((link.to, link.edge, entry));
                }
            }
            entry += 1;
        }
        let (goal, mut edges) = (reached[entry].0, Vec::new());
        while entry > 0 {
            edges.push(reached[entry].1);
            entry = reached[entry].2;
        }
        Some((goal, edges))
    }

    /// A label for each node, the same for two nodes if alternating walks lead both ways between them.
    fn label_strong_components(&self) -> Vec<usize> {
        // Tarjan's algorithm. A low link of 0 marks an unvisited node, and a label of 0 one on the stack.
        let Graph { links, .. } = self.graph;
        let (mut low_link, mut labels) = (vec![0; links.len()], vec![0; links.len()]);
        let (mut unlabelled, mut stack, mut visit_count) = (Vec::new(), Vec::new(), 0);
        for root in 0..links.len() {
            let mut entering = Some(root).filter(|&root| low_link[root] == 0);
            loop {
                if let Some(node) = entering.take() {
                    visit_count += 1;
                    low_link[node] = visit_count;
                    unlabelled.push(node);
                    stack.push((node, visit_count, links[node].iter()));
                }
                let Some((node, number, rest)) = stack.last_mut() else { break };
                let (node, number) = (*node, *number);
                match rest.find(|link| self.can_leave(node, link) && labels[link.to] == 0) {
                    Some(link) if low_link[link.to] == 0 => entering = Some(link.to),
                    Some(link) => low_link[node] = low_link[node].min(low_link[link.to]),
                    None => {
                        stack.pop();
                        if let Some(&(parent, ..)) = stack.last() {
                            low_link[parent] = low_link[parent].min(low_link[node]);
                        }
                        while low_link[node] == number && labels[node] == 0 {
                            labels[unlabelled.pop().unwrap_or(node)] = number;
                        }
                    }
                }
            }
        }
        labels
    }
}
