//! Finds the laps in a graph of raceways, and judges how likely each is to be the main one.

use super::graph::{Graph, Link};
use crate::road::SHORTEST;

/// No lap turns by more than this from one way on to another, in radians.
const SHARPEST_FORK: f64 = 2.2;
/// What such a turn takes from a lap's score, in metres for each square radian.
const FORK_COST: f64 = 260.0;
/// A graph has too many cycles to count, so the search is cut short: after so many steps from one
/// chain, so many in all, and so many chains in one lap.
const STEPS_EACH: usize = 40_000;
const STEPS: usize = 1_000_000;
const MOST_CHAINS: usize = 500;
const MOST_LAPS: usize = 40_000;

/// Links from one junction to the next.
struct Chain {
    links: Vec<usize>,
    length: f64,
    score: f64,
}

pub(super) struct Layout {
    chains: Vec<u32>,
    /// In metres.
    pub(super) length: f64,
    /// Its length, less for each part that looks like a bypass, and for each sharp fork.
    pub(super) score: f64,
}

pub(super) struct Layouts<'m> {
    pub(super) graph: Graph<'m>,
    /// Chain `n ^ 1` is chain `n` backwards.
    chains: Vec<Chain>,
    pub(super) all: Vec<Layout>,
}

impl<'m> Layouts<'m> {
    /// `worth` is the score of each metre of a link, or none if it cannot be driven that way.
    pub(super) fn find(graph: Graph<'m>, worth: impl Fn(&Link) -> Option<f64>) -> Self {
        let chain = |links: Vec<usize>| {
            let scores = links.iter().map(|&it| &graph.links[it]);
            let score: Option<f64> = scores.map(|it| Some(worth(it)? * it.step.length())).sum();
            Chain { length: graph.length(&links), score: score.unwrap_or(f64::NEG_INFINITY), links }
        };
        let both_ways = chains(&graph).into_iter().flat_map(|links| {
            let backwards = links.iter().rev().map(|link| link ^ 1).collect();
            [chain(links), chain(backwards)]
        });
        let chains: Vec<_> = both_ways.collect();
        let mut layouts = Self { graph, chains, all: Vec::new() };
        layouts.all = layouts.search();
        layouts
    }

    pub(super) fn links(&self, layout: &Layout) -> Vec<usize> {
        layout.chains.iter().flat_map(|&it| &self.chains[it as usize].links).copied().collect()
    }

    /// The metres of road that only one of two layouts has.
    pub(super) fn difference(&self, a: &Layout, b: &Layout) -> f64 {
        let shared = a.chains.iter().filter(|&&own| b.chains.iter().any(|it| it / 2 == own / 2));
        a.length + b.length - 2.0 * shared.map(|&it| self.chains[it as usize].length).sum::<f64>()
    }

    fn ends(&self, chain: usize) -> [usize; 2] {
        let links = &self.chains[chain].links;
        [links[0], links[links.len() - 1]]
    }

    /// For each chain, those that can follow it with the cost of the turn, the cheapest first.
    fn successors(&self) -> Vec<Vec<(usize, f64)>> {
        let mut begun_by = vec![None; self.graph.links.len()];
        for chain in (0..self.chains.len()).filter(|&it| self.chains[it].score.is_finite()) {
            begun_by[self.ends(chain)[0]] = Some(chain);
        }
        let after = |chain: usize| {
            let (last, links) = (self.ends(chain)[1], &self.graph.links);
            let exits = self.graph.exits[links[last].to].iter().filter(|&&exit| exit != last ^ 1);
            let mut next: Vec<_> = exits
                .filter_map(|&exit| {
                    let (turn, stays) = (
                        self.graph.turn(last, exit),
                        std::ptr::eq(links[last].way, links[exit].way),
                    );
                    let cost = if stays { 0.0 } else { FORK_COST * turn * turn };
                    (stays || turn < SHARPEST_FORK).then_some((begun_by[exit]?, cost))
                })
                .collect();
            next.sort_by(|a, b| a.1.total_cmp(&b.1));
            next
        };
        (0..self.chains.len()).map(after).collect()
    }

    /// Depth first from each chain, the best first. Each then leaves the graph, so no lap comes twice.
    fn search(&self) -> Vec<Layout> {
        let successors = self.successors();
        let head = |chain: usize| self.graph.links[self.ends(chain)[1]].to;
        let mut order: Vec<_> =
            (0..self.chains.len()).filter(|&it| self.chains[it].score > 0.0).collect();
        order.sort_by(|&a, &b| self.chains[b].score.total_cmp(&self.chains[a].score));
        let (mut is_done, mut is_visited) =
            (vec![false; self.chains.len()], vec![false; self.graph.places.len()]);
        let (mut laps, mut steps) = (Vec::new(), 0);
        for first in order {
            // Each entry is a chain, how many of its successors have been tried, and the score so far.
            let (mut path, limit) =
                (vec![(first, 0, self.chains[first].score)], STEPS.min(steps + STEPS_EACH));
            is_visited[head(first)] = true;
            while let Some((chain, tried, score)) = path.last_mut() {
                let next = successors[*chain]
                    .get(*tried)
                    .filter(|_| steps < limit && laps.len() < MOST_LAPS);
                let Some(&(next, cost)) = next else {
                    is_visited[head(*chain)] = false;
                    path.pop();
                    continue;
                };
                let score = *score - cost;
                (*tried, steps) = (*tried + 1, steps + 1);
                if next == first {
                    let length = path.iter().map(|it| self.chains[it.0].length).sum();
                    let chains = path.iter().map(|it| it.0 as u32).collect();
                    laps.extend((length >= SHORTEST).then_some(Layout { chains, length, score }));
                } else if !is_done[next] && !is_visited[head(next)] && path.len() < MOST_CHAINS {
                    is_visited[head(next)] = true;
                    path.push((next, 0, score + self.chains[next].score));
                }
            }
            is_done[first] = true;
        }
        laps
    }
}

/// Parts a graph at its junctions. A ring with none is one chain.
fn chains(graph: &Graph) -> Vec<Vec<usize>> {
    let is_junction = |node: usize| graph.exits[node].len() != 2;
    let from_junctions = (0..graph.links.len()).filter(|&it| is_junction(graph.links[it].from));
    let (mut is_used, mut chains) = (vec![false; graph.links.len() / 2], Vec::new());
    for first in from_junctions.chain(0..graph.links.len()) {
        let (mut links, mut next) = (Vec::new(), Some(first));
        while let Some(link) = next.filter(|link| !is_used[link / 2]) {
            is_used[link / 2] = true;
            links.push(link);
            let node = graph.links[link].to;
            next =
                graph.exits[node].iter().copied().find(|&it| it != link ^ 1 && !is_junction(node));
        }
        chains.extend(Some(links).filter(|links| !links.is_empty()));
    }
    chains
}
