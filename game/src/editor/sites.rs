//! Where in the world each thing of the file is.

use std::collections::BTreeMap;

use chicane_tracks::{Road, StuntKind, Track};
use glam::{Vec2, Vec3, vec3};
use serde_json::Value;

use super::item::{Item, Kind};
use super::version::{Version, map_place, metres};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Site {
    pub(super) item: Item,
    pub(super) position: Vec3,
    /// The part of the main road that it takes, if it is placed along that.
    pub(super) run: Option<Run>,
}

/// A part of the road, in metres along it. A single place has no length.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Run {
    pub(super) from: f32,
    pub(super) length: f32,
}

impl Run {
    pub(super) fn between(road: &Road, from: f32, to: f32) -> Self {
        // From a place to itself is the whole lap.
        let laps = if road.is_loop() && to - from <= 1.0 { road.length() } else { 0.0 };
        Self { from, length: (to - from + laps).clamp(0.0, road.length()) }
    }

    /// The distance at a share of the way along it.
    pub(super) fn at(self, share: f32) -> f32 {
        self.from + share * self.length
    }
}

/// From one distance to another, which on a loop is the shorter way round. Negative is backwards.
pub(super) fn shortest_way(road: &Road, from: f32, to: f32) -> f32 {
    let laps = if road.is_loop() { ((to - from) / road.length()).round() } else { 0.0 };
    to - from - laps * road.length()
}

/// The road's height, as it would be with no loop or corkscrew there.
pub(super) fn level_at(road: &Road, distance: f32) -> f32 {
    let height = |distance| road.frame_at(distance).centre.y;
    let in_the_air = road.stunts().iter().filter(|stunt| stunt.kind != StuntKind::WallRide);
    let mut shares = in_the_air.map(|it| (it, road.wrap(distance - it.from) / it.length));
    match shares.find(|(stunt, share)| distance >= stunt.from && *share < 1.0) {
        Some((it, share)) => height(it.from) * (1.0 - share) + height(it.from + it.length) * share,
        None => height(distance),
    }
}

pub(super) fn of(version: &Version) -> Vec<Site> {
    let branches = (0..version.list(Kind::Branch).len()).map(Kind::BranchPoint);
    let props = version.track.iter().flat_map(|track| track.authored_props());
    let mut first_props = BTreeMap::new();
    props.for_each(|prop| _ = first_props.entry(prop.entry).or_insert(prop.place));
    let mut sites = Vec::new();
    for kind in Kind::IN_FILE.into_iter().chain(branches) {
        for (index, value) in version.list(kind).iter().enumerate() {
            let prop = first_props.get(&Some(index)).filter(|_| kind == Kind::Prop);
            sites.push(site(version, kind.at(index), value, prop.copied()));
        }
    }
    sites.sort_by_key(|site| site.item);
    sites
}

fn site(version: &Version, item: Item, value: &Value, prop: Option<Vec2>) -> Site {
    let keys = item.kind.place_keys().iter();
    let places: Vec<_> =
        keys.map(|&key| if key.is_empty() { value } else { &value[key] }).collect();
    match (version.last_built.as_deref(), &places[..]) {
        (Some(track), [first, rest @ ..]) if !first.is_null() => {
            // A thing whose place is at fault waits at the road's beginning.
            let from = track.distance_of_place(first).unwrap_or(0.0);
            let to = rest.first().and_then(|to| track.distance_of_place(to));
            let single = Run { from, length: 0.0 };
            let mut stunts = track.road().stunts().iter().filter(|_| item.kind == Kind::Stunt);
            let run = match stunts.find(|stunt| stunt.entry == Some(item.index)) {
                Some(stunt) => Run { from: stunt.from, length: stunt.length },
                None => to.map_or(single, |to| Run::between(track.road(), from, to)),
            };
            Site { item, position: along_road(version, track, (item, run), prop), run: Some(run) }
        }
        _ => {
            let place = map_place(value).unwrap_or_default();
            let height = height_of(version, item, value, place).unwrap_or(0.0);
            Site { item, position: vec3(place.x, height, place.y), run: None }
        }
    }
}

fn along_road(version: &Version, track: &Track, thing: (Item, Run), prop: Option<Vec2>) -> Vec3 {
    let (item, run) = thing;
    let (frame, value) = (track.road().frame_at(run.at(0.5)), version.value_of(item));
    let offset = metres(&value["offset"]);
    let lateral = match (item.kind, value["side"].as_str(), prop) {
        (Kind::Branch, ..) if let Some(road) = version.branch_road(item.index) => {
            return road.frame_at(road.length() / 2.0).centre;
        }
        (Kind::Prop, _, Some(place)) if run.length == 0.0 => {
            return vec3(place.x, frame.centre.y, place.y);
        }
        (Kind::BoostPad, ..) | (Kind::Prop | Kind::Lamp, Some("centre"), _) => {
            offset.unwrap_or(0.0)
        }
        (Kind::Prop | Kind::Lamp, Some("left"), _) => -frame.left_limit - offset.unwrap_or(1.0),
        (Kind::Prop | Kind::Lamp, ..) => frame.right_limit + offset.unwrap_or(1.0),
        _ => 0.0,
    };
    frame.centre + frame.right * lateral
}

/// A point's own height, or that of the road there. The land is not built yet, so whatever stands
/// on that is given the height of the nearest road.
fn height_of(version: &Version, item: Item, value: &Value, place: Vec2) -> Option<f32> {
    let beside = |road: &Road| road.frame_at(road.locate_on_map(place).distance).centre.y;
    metres(&value["y"]).or_else(|| match item.kind {
        Kind::Point => {
            let track = version.track.as_ref().filter(|_| version.blends_heights())?;
            Some(level_at(track.road(), track.points().get(item.index)?.distance))
        }
        Kind::BranchPoint(branch) if let Some(road) = version.branch_road(branch) => {
            Some(beside(road))
        }
        _ => Some(beside(version.track.as_ref()?.road())),
    })
}
