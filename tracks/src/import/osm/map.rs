//! A map as every reader leaves it: lines and points with their tags.

use chicane_data::Finding;
use glam::{DVec2, IVec2};
use rustc_hash::FxHashMap;

use super::tags::Tags;
use crate::import::projection::offset;

const MOST_NODES: usize = 4_000_000;
/// Of ways, relations and tagged nodes; and of all their points and members.
const MOST_THINGS: usize = 1_000_000;
const MOST_PARTS: usize = 8_000_000;
/// OpenStreetMap counts in these parts of a degree.
const UNITS: f64 = 1e7;

/// Ways meet where their places have the same key, since not every format numbers its nodes.
pub(super) fn key(place: DVec2) -> IVec2 {
    DVec2::new((place.x + 180.0).rem_euclid(360.0) - 180.0, place.y)
        .map(|it| (it * UNITS).round())
        .as_ivec2()
}

#[derive(Debug, Default)]
pub(super) struct Way {
    /// Longitude and latitude.
    pub(super) places: Vec<DVec2>,
    pub(super) tags: Tags,
}

impl Way {
    /// In metres.
    pub(super) fn length(&self) -> f64 {
        self.places.array_windows().map(|&[from, to]| offset(from, to).length()).sum()
    }
}

#[derive(Debug)]
pub(super) struct Relation {
    pub(super) tags: Tags,
    /// Each with its role. A way is its index in the map.
    pub(super) ways: Vec<(usize, String)>,
    pub(super) nodes: Vec<(DVec2, String)>,
}

#[derive(Debug, Default)]
pub(in crate::import) struct Map {
    pub(super) ways: Vec<Way>,
    pub(super) nodes: Vec<(DVec2, Tags)>,
    pub(super) relations: Vec<Relation>,
}

pub(in crate::import) struct Member {
    pub(in crate::import) target: MemberTarget,
    pub(in crate::import) role: String,
}

#[derive(Clone, Copy)]
pub(in crate::import) enum MemberTarget {
    Node(i64),
    Way(i64),
}

/// Takes a file's elements in any order.
#[derive(Default)]
pub(in crate::import) struct Builder {
    map: Map,
    nodes: FxHashMap<i64, IVec2>,
    way_indices: FxHashMap<i64, usize>,
    /// For each way, the nodes whose places are still to be looked up.
    references: Vec<Vec<i64>>,
    relations: Vec<(Vec<Member>, Tags)>,
    parts: usize,
}

impl Builder {
    pub(in crate::import) fn node(
        &mut self,
        id: i64,
        place: DVec2,
        tags: Tags,
    ) -> Result<(), Finding> {
        self.nodes.insert(id, key(place));
        if !tags.is_empty() {
            self.map.nodes.push((place, tags));
        }
        self.count(0)
    }

    /// A way gives either its places or its nodes. If it comes twice, the fuller parts are kept.
    pub(in crate::import) fn way(
        &mut self,
        id: i64,
        (places, nodes): (Vec<DVec2>, Vec<i64>),
        tags: Tags,
    ) -> Result<(), Finding> {
        let parts = places.len().max(nodes.len());
        let index = *self.way_indices.entry(id).or_insert(self.map.ways.len());
        if index == self.map.ways.len() {
            self.map.ways.push(Way::default());
            self.references.push(Vec::new());
        }
        let way = &mut self.map.ways[index];
        if way.places.len() < places.len() {
            way.places = places;
        } else if way.places.is_empty() && !nodes.is_empty() {
            self.references[index] = nodes;
        }
        if !tags.is_empty() {
            way.tags = tags;
        }
        self.count(parts)
    }

    pub(in crate::import) fn relation(
        &mut self,
        members: Vec<Member>,
        tags: Tags,
    ) -> Result<(), Finding> {
        let parts = members.len();
        if matches!(tags.get("type"), "circuit" | "multipolygon")
            || tags.get("highway") == "raceway"
        {
            self.relations.push((members, tags));
        }
        self.count(parts)
    }

    fn count(&mut self, parts: usize) -> Result<(), Finding> {
        self.parts += parts;
        let things = self.map.ways.len() + self.map.nodes.len() + self.relations.len();
        let limits = [
            (self.nodes.len(), MOST_NODES, "nodes"),
            (things, MOST_THINGS, "ways, relations and tagged nodes"),
            (self.parts, MOST_PARTS, "points in its ways"),
        ];
        limits.into_iter().find(|(count, most, _)| count > most).map_or(
            Ok(()),
            |(_, most, what)| {
                let message = format!("the map has more than the limit of {most} {what}");
                Err(Finding::error("", message).help("cut out the district that is needed"))
            },
        )
    }

    /// What the file names but does not have, as at the edge of an extract, is left out.
    pub(in crate::import) fn finish(self) -> Map {
        let Self { mut map, nodes, way_indices, references, relations, .. } = self;
        let place = |id: &i64| nodes.get(id).map(|key| key.as_dvec2() / UNITS);
        for (way, ids) in map.ways.iter_mut().zip(references).filter(|it| it.0.places.is_empty()) {
            // Joining the parts that are left would make a road where there is none.
            let parts = ids.split(|id| !nodes.contains_key(id));
            let longest = parts.max_by_key(|part| part.len()).unwrap_or_default();
            way.places = longest.iter().filter_map(place).collect();
        }
        for (members, tags) in relations {
            let mut relation = Relation { tags, ways: Vec::new(), nodes: Vec::new() };
            let mut seen = rustc_hash::FxHashSet::default();
            for Member { target, role } in members {
                match target {
                    MemberTarget::Node(id) => {
                        relation.nodes.extend(place(&id).map(|it| (it, role)))
                    }
                    MemberTarget::Way(id) if seen.insert(id) => {
                        relation.ways.extend(way_indices.get(&id).map(|&index| (index, role)));
                    }
                    MemberTarget::Way(_) => {}
                }
            }
            map.relations.push(relation);
        }
        map
    }
}

/// Joins lines that meet end to end. With `may_turn`, a line may be reversed to do so.
pub(super) fn joined<'m>(
    lines: impl Iterator<Item = &'m [DVec2]>,
    may_turn: bool,
) -> Vec<Vec<DVec2>> {
    let lines: Vec<_> = lines.filter(|line| line.len() > 1).collect();
    // For each place, the lines that begin there, and those that end there.
    let mut ends = FxHashMap::<IVec2, [Vec<usize>; 2]>::default();
    for (index, line) in lines.iter().enumerate() {
        ends.entry(key(line[0])).or_default()[0].push(index);
        ends.entry(key(line[line.len() - 1])).or_default()[1].push(index);
    }
    let (mut is_used, mut wholes) = (vec![false; lines.len()], Vec::new());
    for (first, line) in lines.iter().enumerate() {
        if std::mem::replace(&mut is_used[first], true) {
            continue;
        }
        let mut whole = line.to_vec();
        // Forwards, and then backwards from the other end.
        for wanted in [0, 1] {
            while let Some(here) = ends.get_mut(&key(whole[whole.len() - 1]))
                && key(whole[0]) != key(whole[whole.len() - 1])
            {
                let mut unused = |end: usize| {
                    std::iter::from_fn(|| here[end].pop())
                        .find(|&it| !is_used[it])
                        .map(|it| (it, end))
                };
                let next = unused(wanted).or_else(|| may_turn.then(|| unused(1 - wanted))?);
                let Some((next, end)) = next else { break };
                is_used[next] = true;
                match end {
                    0 => whole.extend(&lines[next][1..]),
                    _ => whole.extend(lines[next].iter().rev().skip(1)),
                }
            }
            whole.reverse();
        }
        wholes.push(whole);
    }
    wholes
}
