//! Ways as a graph: a node for each place, and a link each way along each segment.

use glam::{DVec2, IVec2};
use rustc_hash::FxHashMap;

use super::map::{Way, key};
use crate::import::projection::offset;
use crate::road::curve::turn;

/// Loose ends within this many metres are joined, if there are no more than so many.
const SLIP: f64 = 20.0;
const MOST_LOOSE_ENDS: usize = 1000;

/// A segment, driven in one direction. Link `n ^ 1` is link `n` in the other.
#[derive(Clone, Copy)]
pub(super) struct Link<'m> {
    pub(super) from: usize,
    pub(super) to: usize,
    /// In metres east and south.
    pub(super) step: DVec2,
    pub(super) way: &'m Way,
    /// 1 if the way is drawn in this direction, and otherwise −1.
    pub(super) sense: f64,
}

#[derive(Default)]
pub(super) struct Graph<'m> {
    /// In degrees.
    pub(super) places: Vec<DVec2>,
    pub(super) links: Vec<Link<'m>>,
    /// For each node, the links that leave it.
    pub(super) exits: Vec<Vec<usize>>,
}

impl<'m> Graph<'m> {
    /// A segment that several ways share belongs to the first.
    pub(super) fn of(ways: impl IntoIterator<Item = &'m Way>) -> Self {
        let (mut graph, mut nodes) = (Self::default(), FxHashMap::<IVec2, usize>::default());
        for way in ways {
            let mut last = None;
            for &place in &way.places {
                let node = *nodes.entry(key(place)).or_insert(graph.places.len());
                if node == graph.places.len() {
                    graph.places.push(place);
                    graph.exits.push(Vec::new());
                }
                last.replace(node).into_iter().for_each(|from| graph.link(from, node, way));
            }
        }
        graph
    }

    fn link(&mut self, from: usize, to: usize, way: &'m Way) {
        // No real junction has more arms than this.
        const MOST_EXITS: usize = 16;
        let is_full = [from, to].iter().any(|&node| self.exits[node].len() >= MOST_EXITS);
        if from == to || is_full || self.exits[from].iter().any(|&it| self.links[it].to == to) {
            return;
        }
        let step = offset(self.places[from], self.places[to]);
        for (from, to, sense) in [(from, to, 1.0), (to, from, -1.0)] {
            self.exits[from].push(self.links.len());
            self.links.push(Link { from, to, step: step * sense, way, sense });
        }
    }

    /// Joins ends that face each other across a slip of the mapper's hand.
    pub(super) fn close_gaps(&mut self) {
        let loose: Vec<_> =
            (0..self.places.len()).filter(|&it| self.exits[it].len() == 1).collect();
        for &end in loose.iter().filter(|_| loose.len() <= MOST_LOOSE_ENDS) {
            let arriving = self.links[self.exits[end][0] ^ 1];
            let gaps =
                loose.iter().map(|&other| (other, offset(self.places[end], self.places[other])));
            let ahead = gaps.filter(|&(other, gap)| {
                other != end
                    && gap.length() < SLIP
                    && (gap.length() < 3.0 || gap.dot(arriving.step) > 0.0)
            });
            if let Some((other, _)) = ahead.min_by(|a, b| a.1.length().total_cmp(&b.1.length())) {
                let (from, to) = if arriving.sense > 0.0 { (end, other) } else { (other, end) };
                self.link(from, to, arriving.way);
            }
        }
    }

    /// From one link on to the next, in radians, without its sign.
    pub(super) fn turn(&self, from: usize, to: usize) -> f64 {
        turn(self.links[from].step, self.links[to].step).abs()
    }

    /// In metres.
    pub(super) fn length(&self, links: &[usize]) -> f64 {
        links.iter().map(|&link| self.links[link].step.length()).sum()
    }
}
