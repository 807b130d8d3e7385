//! Gathers what a map has round a road, as a track file's `surroundings`.

use chicane_data::json::number;
use glam::{DVec2, Vec2};
use serde_json::{Map as Object, Value, json};

use super::kinds::{building, cover};
use super::map::{Map, joined, key};
use super::tags::Tags;
use crate::format::BuildingKind;
use crate::import::line::Line;
use crate::import::projection::Projection;
use crate::road::grid::Grid;
use crate::site::LARGEST_BUILDING;
use crate::site::outline::{bounds, contains, signed_area, simplified, subdivided};

/// How far from the road each kind of thing is kept, in metres.
const BUILDINGS: f32 = 1200.0;
const LAND: f32 = 3000.0;
const ROADS: f32 = 260.0;
const TREES: f32 = 300.0;
/// The lists, each with the most entries that a track file takes, and the most points kept in all.
const LISTS: [(&str, usize, usize); 5] = [
    ("buildings", 20_000, 200_000),
    ("areas", 2000, 60_000),
    ("coast", 500, 40_000),
    ("roads", 10_000, 60_000),
    ("trees", 10_000, 10_000),
];
/// In metres.
const STOREY: f64 = 3.1;
const PIER_WIDTH: f32 = 2.6;

/// An entry of one of the lists.
struct Entry {
    list: &'static str,
    from_road: f32,
    points: usize,
    value: Value,
}

struct Gatherer {
    plane: Projection,
    scale: f64,
    /// Places along the road, in a fine grid and a coarse one.
    road: Vec<Vec2>,
    grids: [Grid; 2],
    entries: Vec<Entry>,
}

/// `plane` is scaled by `scale` already. Past a limit, what is furthest from the road is left out.
pub(in crate::import) fn gather(
    map: &Map,
    plane: Projection,
    scale: f64,
    line: &Line,
) -> Object<String, Value> {
    let road: Vec<_> = line.places.iter().step_by(4).map(|place| place.as_vec2()).collect();
    let grids = [(20.0, 1), (1000.0, 25)]
        .map(|(cell, stride)| Grid::new(cell, road.iter().copied().enumerate().step_by(stride)));
    let mut gatherer = Gatherer { plane, scale, road, grids, entries: Vec::new() };
    for way in map.ways.iter().filter(|way| way.places.len() > 1 && !way.tags.is_empty()) {
        gatherer.add(&way.places, &way.tags);
    }
    for relation in map.relations.iter().filter(|it| it.tags.get("type") == "multipolygon") {
        let outer = relation.ways.iter().filter(|(_, role)| role != "inner");
        let outer = outer.map(|(way, _)| &map.ways[*way]);
        // An older style tags the outer way too.
        let is_own = |tags: &Tags| building(tags).is_none() || building(&relation.tags).is_none();
        let rings = joined(outer.filter(|way| is_own(&way.tags)).map(|way| &way.places[..]), true);
        rings.iter().for_each(|ring| gatherer.add(ring, &relation.tags));
    }
    let coast = map.ways.iter().filter(|way| way.tags.get("natural") == "coastline");
    joined(coast.map(|way| &way.places[..]), false)
        .iter()
        .for_each(|line| gatherer.add_coast(line));
    for (place, _) in map.nodes.iter().filter(|(_, tags)| tags.get("natural") == "tree") {
        let place = gatherer.flat(&[*place]);
        gatherer.push("trees", TREES, &place, || written(&place)[0].take());
    }

    let mut entries = gatherer.entries;
    entries.sort_by(|a, b| a.from_road.total_cmp(&b.from_road));
    let lists = LISTS.into_iter().filter_map(|(list, most, mut room)| {
        let own = entries.iter_mut().filter(|entry| entry.list == list).take(most);
        let kept = own.map_while(|entry| {
            room = room.checked_sub(entry.points)?;
            Some(entry.value.take())
        });
        let kept: Vec<_> = kept.collect();
        (!kept.is_empty()).then(|| (list.to_owned(), kept.into()))
    });
    lists.collect()
}

fn written(places: &[Vec2]) -> Value {
    places
        .iter()
        .map(|place| Value::from(place.to_array().map(|it| number(it.into(), 1)).to_vec()))
        .collect()
}

/// With no more than `most` points, and as true as that allows.
fn thinned(line: &[Vec2], mut tolerance: f32, most: usize) -> Vec<Vec2> {
    let mut line = simplified(line, tolerance);
    while line.len() > most {
        tolerance *= 2.0;
        line = simplified(&line, tolerance);
    }
    line
}

impl Gatherer {
    fn flat(&self, degrees: &[DVec2]) -> Vec<Vec2> {
        let place =
            |&it: &DVec2| self.plane.place(it).as_vec2().clamp(Vec2::splat(-2e5), Vec2::splat(2e5));
        degrees.iter().map(place).collect()
    }

    /// Exact beside the road, and within 50 m from afar. It is infinite beyond `reach`.
    fn distance_to_road(&self, place: Vec2, reach: f32) -> f32 {
        let nearest = |grid: &Grid, radius: f32| {
            let distances = grid.near(place, radius).map(|it| self.road[it].distance(place));
            distances.filter(|&it| it <= radius).fold(f32::INFINITY, f32::min)
        };
        let rough = nearest(&self.grids[1], reach.max(100.0));
        if rough < 100.0 { rough.min(nearest(&self.grids[0], 20.0)) } else { rough }
    }

    fn push(
        &mut self,
        list: &'static str,
        reach: f32,
        places: &[Vec2],
        value: impl FnOnce() -> Value,
    ) {
        let tried = places.iter().step_by(places.len() / 12 + 1);
        let from_road =
            tried.map(|&it| self.distance_to_road(it, reach)).fold(f32::INFINITY, f32::min);
        // A large wood may have no corner near the road, and yet have the road in it.
        let from_road =
            if list == "areas" && contains(places, self.road[0]) { 0.0 } else { from_road };
        if from_road <= reach {
            self.entries.push(Entry { list, from_road, points: places.len(), value: value() });
        }
    }

    fn add(&mut self, degrees: &[DVec2], tags: &Tags) {
        let is_closed = degrees.len() > 3 && key(degrees[0]) == key(degrees[degrees.len() - 1]);
        let is_pier = matches!(tags.get("man_made"), "pier" | "breakwater");
        let width = tags.street_width().or(tags.is_raceway().then_some(9.0));
        if let Some(kind) =
            building(tags).or(is_pier.then_some(BuildingKind::Pier)).filter(|_| is_closed)
        {
            let height =
                tags.number("height").or(tags.number("building:levels").map(|it| it * STOREY));
            self.add_building(kind, height, &self.flat(degrees));
        } else if is_pier {
            for &[from, to] in simplified(&self.flat(degrees), 1.0).array_windows() {
                let aside = (to - from).normalize_or_zero().perp() * PIER_WIDTH / 2.0;
                let corners = [from + aside, to + aside, to - aside, from - aside, from + aside];
                self.add_building(BuildingKind::Pier, None, &corners);
            }
        } else if let Some(width) = width.filter(|_| !tags.is_tunnel() && !tags.has("bridge")) {
            self.add_road(&self.flat(degrees), width);
        } else if let Some(kind) = cover(tags).filter(|_| is_closed) {
            let ring = thinned(&self.flat(degrees), 1.0, 2000);
            if ring.len() > 3 && signed_area(&ring).abs() > 60.0 {
                self.push(
                    "areas",
                    LAND,
                    &ring,
                    || json!({ "kind": kind, "outline": written(&ring[1..]) }),
                );
            }
        }
    }

    fn add_building(&mut self, kind: BuildingKind, height: Option<f64>, ring: &[Vec2]) {
        let ring = thinned(ring, 0.4, 200);
        let [low, high] = bounds(ring.iter().copied());
        if ring.len() < 4
            || signed_area(&ring).abs() < 6.0
            || low.distance(high) > LARGEST_BUILDING - 1.0
        {
            return;
        }
        let height = height.map(|height| number((height * self.scale).clamp(1.0, 900.0), 1));
        self.push("buildings", BUILDINGS, &ring, || {
            let kind = (kind != BuildingKind::Block).then(|| json!(kind));
            let fields =
                [("kind", kind), ("height", height), ("outline", Some(written(&ring[1..])))];
            fields.into_iter().filter_map(|(key, value)| Some((key, value?))).collect()
        });
    }

    /// Keeps the parts that are near the race's road, but are not that road.
    fn add_road(&mut self, line: &[Vec2], width: f64) {
        let places: Vec<_> = subdivided(line, 8.0).take(5000).collect();
        let is_out = |&place: &Vec2| !(4.0..ROADS).contains(&self.distance_to_road(place, ROADS));
        let parts: Vec<_> = places
            .split(is_out)
            .filter(|it| it.len() > 1)
            .map(|it| thinned(it, 0.5, 2000))
            .collect();
        for part in parts {
            self.push(
                "roads",
                ROADS,
                &part,
                || json!({ "width": number(width, 1), "line": written(&part) }),
            );
        }
    }

    fn add_coast(&mut self, degrees: &[DVec2]) {
        let places: Vec<_> = subdivided(&self.flat(degrees), 200.0).take(1_000_000).collect();
        let parts = places.split(|&place| self.distance_to_road(place, LAND) > LAND);
        let parts: Vec<_> =
            parts.filter(|it| it.len() > 1).map(|it| thinned(it, 0.6, 20_000)).collect();
        for part in parts {
            self.push("coast", LAND, &part, || json!({ "line": written(&part) }));
        }
    }
}
