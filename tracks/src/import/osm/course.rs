//! The way through a map that is to be raced, with what the map says along it.

use glam::DVec2;

use super::graph::Graph;
use super::tags::Tags;
use crate::format::{Structure, Surface};
use crate::import::projection::{Projection, offset};
use crate::import::trace::{Point, Trace};
use crate::road::DEFAULT_WIDTH;

/// In metres: a closed street from wall to wall, and a kart track.
const STREET_WIDTH: f64 = 9.5;
const KART_WIDTH: f64 = 8.0;

#[derive(Clone, Debug, PartialEq)]
pub(in crate::import) enum FeatureKind {
    Name(String),
    Structure(Structure),
    Surface(Surface),
}

/// Something that holds for a part of the course.
#[derive(Debug)]
pub(in crate::import) struct Feature {
    pub(in crate::import) kind: FeatureKind,
    /// Half way along it, in degrees, and the road's direction there.
    pub(in crate::import) middle: DVec2,
    pub(in crate::import) heading: DVec2,
    /// In metres.
    pub(in crate::import) length: f64,
}

/// Places are in degrees.
#[derive(Debug)]
pub(in crate::import) struct Course {
    pub(in crate::import) trace: Trace,
    pub(in crate::import) is_loop: bool,
    /// Whether most of it is ordinary roads, and not raceway.
    pub(in crate::import) is_on_streets: bool,
    pub(in crate::import) features: Vec<Feature>,
    /// All that the map has, the likeliest first. Some may be other circuits'.
    pub(in crate::import) pit_lanes: Vec<Vec<DVec2>>,
    pub(in crate::import) start_lines: Vec<DVec2>,
}

fn width(tags: &Tags) -> f64 {
    let given = tags.number("width");
    match tags.is_raceway() {
        true if tags.get("sport") == "karting" => given.unwrap_or(KART_WIDTH).clamp(6.0, 30.0),
        true => given.unwrap_or(DEFAULT_WIDTH.into()).clamp(7.0, 30.0),
        false => {
            let lanes = tags.number("lanes").map(|lanes| 3.5 * lanes);
            given.or(lanes).unwrap_or(0.0).clamp(STREET_WIDTH, 14.0)
        }
    }
}

fn structure(tags: &Tags) -> Option<FeatureKind> {
    let bridge = tags.has("bridge").then_some(Structure::Bridge);
    tags.is_tunnel().then_some(Structure::Tunnel).or(bridge).map(FeatureKind::Structure)
}

fn surface(tags: &Tags) -> Option<FeatureKind> {
    Some(FeatureKind::Surface(match tags.get("surface") {
        "gravel" | "fine_gravel" | "compacted" | "unpaved" => Surface::Gravel,
        "dirt" | "earth" | "ground" | "mud" | "sand" | "clay" => Surface::Dirt,
        _ => return None,
    }))
}

impl Course {
    pub(super) fn along(graph: &Graph, links: &[usize], is_loop: bool, name: Option<&str>) -> Self {
        let tags = |link: usize| &graph.links[link].way.tags;
        let point = |node: usize, link: usize| Point {
            place: graph.places[node],
            height: None,
            sides: Some([width(tags(link)) / 2.0; 2]),
        };
        let ends = links.last().map(|&link| point(graph.links[link].to, link));
        let points = links.iter().map(|&link| point(graph.links[link].from, link)).chain(ends);

        let corner = |tags: &Tags| {
            tags.name().filter(|&it| Some(it) != name).map(|it| FeatureKind::Name(it.to_owned()))
        };
        let mut features = Vec::new();
        for kind_of in [&corner as &dyn Fn(&Tags) -> _, &structure, &surface] {
            for run in links.chunk_by(|&a, &b| kind_of(tags(a)) == kind_of(tags(b))) {
                features.extend(kind_of(tags(run[0])).map(|kind| feature(graph, run, kind)));
            }
        }
        let streets: Vec<_> = links.iter().copied().filter(|&it| !tags(it).is_raceway()).collect();
        Self {
            trace: Trace::mapped(name, points.collect()),
            is_loop,
            is_on_streets: 2.0 * graph.length(&streets) > graph.length(links),
            features,
            pit_lanes: Vec::new(),
            start_lines: Vec::new(),
        }
    }

    /// Makes a lap begin at its start line or, failing that, beside the middle of its pit lane.
    /// Leaves only the pit lanes that are its own. Returns what marked the start, if anything did.
    pub(in crate::import) fn begin_at_start(&mut self) -> Option<&'static str> {
        // How far from the centre line a start line is marked, and a pit lane ends, in metres.
        const NEAR: f64 = 40.0;
        const MOST_TRIED: usize = 2000;
        let points = &self.trace.points;
        let plane = Projection::at(points[0].place);
        let line: Vec<_> = points.iter().map(|point| plane.place(point.place)).collect();
        let nearest = |degrees: DVec2| {
            let place = plane.place(degrees);
            let feet = line.array_windows().enumerate().map(|(index, &[from, to])| {
                let along = (place - from).dot(to - from) / from.distance_squared(to).max(1e-9);
                let foot = from.lerp(to, along.clamp(0.0, 1.0));
                (foot.distance(place), index, foot)
            });
            feet.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((f64::MAX, 0, place))
        };
        self.pit_lanes.truncate(MOST_TRIED);
        self.pit_lanes.retain(|lane| {
            [lane[0], lane[lane.len() - 1]].iter().all(|&end| nearest(end).0 < NEAR)
                && offset(lane[0], lane[lane.len() - 1]).length() > 100.0
        });
        let marked =
            self.start_lines.iter().take(MOST_TRIED).map(|&it| nearest(it)).find(|it| it.0 < NEAR);
        let by_pits =
            || Some((nearest(middle_of_longest_straight(self.pit_lanes.first()?)), "pit lane"));
        let ((_, index, foot), mark) = marked.map(|it| (it, "start line")).or_else(by_pits)?;
        let start = Point { place: plane.degrees(foot), ..points[index] };
        let lap = points[index + 1..].iter().chain(&points[1..=index]).copied();
        self.trace.points = [start].into_iter().chain(lap).chain([start]).collect();
        Some(mark)
    }
}

/// A pit lane's garages are along its longest straight. Its entry and its exit may be far longer.
fn middle_of_longest_straight(lane: &[DVec2]) -> DVec2 {
    let plane = Projection::at(lane[0]);
    let places: Vec<_> = lane.iter().map(|&it| plane.place(it).as_vec2()).collect();
    let corners = crate::site::outline::simplified(&places, 5.0);
    let longest =
        corners.array_windows().max_by(|[a, b], [c, d]| a.distance(*b).total_cmp(&c.distance(*d)));
    longest.map_or(lane[0], |[from, to]| plane.degrees(from.midpoint(*to).as_dvec2()))
}

fn feature(graph: &Graph, run: &[usize], kind: FeatureKind) -> Feature {
    let length = graph.length(run);
    let (mut link, mut left) = (&graph.links[run[0]], length / 2.0);
    for &next in &run[1..] {
        if left > link.step.length() {
            (left, link) = (left - link.step.length(), &graph.links[next]);
        }
    }
    let heading = link.step.normalize_or_zero();
    let middle = Projection::at(graph.places[link.from]).degrees(heading * left);
    Feature { kind, middle, heading, length }
}
