//! Adds a thing where the pointer is, or where it has been drawn.

use chicane_content::tr;
use chicane_data::json::{Edit, number};
use chicane_tracks::{Road, Track};
use glam::{Vec2, Vec3Swizzles};
use serde_json::{Value, json};

use super::Editor;
use super::item::{Item, Kind, Selection};
use super::stroke::{Stroke, with_junctions};
use super::tools::Tool;

/// How far outside the road's edge a click still counts as on it, in pixels.
const MARGIN: f32 = 3.0;
/// What places snap to while Ctrl is held, in metres.
const GRID: f32 = 10.0;
/// A branch that follows the road is given a point in about so many metres.
const BRANCH_SPACING: f32 = 60.0;

/// A distance along the built road, as the file writes it.
pub(super) fn written(track: &Track, distance: f32) -> Value {
    number(track.place_at(track.road().wrap(distance)).into(), 0)
}

/// The keys of both objects.
pub(super) fn joined(mut first: Value, second: Value) -> Value {
    if let (Some(keys), Value::Object(more)) = (first.as_object_mut(), second) {
        keys.extend(more);
    }
    first
}

impl Editor {
    /// A place's `x` and `z`, with no more digits than the zoom lets a hand mean.
    pub(super) fn coordinates(&self, place: Vec2) -> Value {
        let places = i32::from(self.map.zoom > 2.0);
        let [x, z] = place.to_array().map(|it| number(it.clamp(-1e5, 1e5).into(), places));
        json!({ "x": x, "z": z })
    }

    pub(super) fn snapped(&self, place: Vec2) -> Vec2 {
        if self.modifiers.control { (place / GRID).round() * GRID } else { place }
    }

    /// Puts a thing into the file, at the end of its list, and selects it.
    pub(super) fn add(&mut self, kind: Kind, value: Value) -> Item {
        let index = if kind.is_listed() { self.document.list(kind).len() } else { 0 };
        self.document.apply(&[match kind.is_listed() {
            true => Edit::Insert(kind.path(), index, value),
            false => Edit::Set(kind.path(), value),
        }]);
        self.selection = Selection::of([kind.at(index)]);
        kind.at(index)
    }

    /// Puts points into a road before the one at `index`, and selects them.
    pub(super) fn insert_points(&mut self, kind: Kind, index: usize, points: Vec<Value>) {
        let count = points.len();
        let edits = [Edit::InsertAll(kind.path(), index, points)];
        let renumber =
            |old| Some(if kind == Kind::Point && old >= index { old + count } else { old });
        self.document.reshape(&self.document.version(), &edits, &renumber);
        self.selection = Selection::of((index..index + count).map(|index| kind.at(index)));
    }

    /// Uses a tool that adds its thing at once. Returns whether it did.
    pub(super) fn add_at(&mut self, tool: Tool, place: Vec2) -> bool {
        let (kind, at) = (tool.kind(), self.coordinates(self.snapped(place)));
        let value = match (tool, &self.document.track) {
            (Tool::Road, _) => return self.add_point(place),
            (Tool::Prop, _) => joined(self.next_prop.clone(), at),
            (Tool::Mound, _) => joined(at, json!({ "radius": 100, "height": 20 })),
            (_, None) => return self.refuse(tr!("editor-needs-road")),
            (Tool::Finish, Some(track)) if track.road().is_loop() => {
                return self.refuse(tr!("editor-needs-stage"));
            }
            (_, Some(track)) => {
                let located = track.road().locate_on_map(place);
                let (at, lateral) = (written(track, located.distance), located.lateral);
                let room = track.road().frame_at(located.distance).half_width - 1.5;
                match kind {
                    Kind::BoostPad if (1.0..room).contains(&lateral.abs()) => {
                        json!({ "at": at, "offset": number(lateral.into(), 0) })
                    }
                    _ if kind.place_keys() == [""] => at,
                    _ => joined(tool.preset(), json!({ "at": at })),
                }
            }
        };
        self.add(kind, value);
        true
    }

    fn refuse(&mut self, why: String) -> bool {
        self.status = why;
        false
    }

    /// Adds what a stroke along or across the road stands for.
    pub(super) fn add_drawn(&mut self, tool: Tool, stroke: &Stroke) {
        let Some(track) = self.document.track.clone() else { return };
        let (road, start) = (track.road(), stroke.start());
        let points = stroke.branch_points(tool, road, self.map.zoom);
        let (run, aside) =
            (with_junctions(stroke.run(tool, road), road, &points), stroke.aside(road));
        let [from, middle, to] = [0.0, 0.5, 1.0].map(|share| written(&track, run.at(share)));
        let side = if aside.lateral < 0.0 { "left" } else { "right" };
        let row = || match aside.beyond_barrier {
            _ if aside.is_on_road && tool == Tool::Row => {
                json!({ "at": from, "to": to, "side": "centre", "offset": number(aside.lateral.into(), 0) })
            }
            metres if metres < 3.0 => json!({ "at": from, "to": to, "side": side }),
            metres => {
                json!({ "at": from, "to": to, "side": side, "offset": number(metres.min(1e3).into(), 0) })
            }
        };

        let keys = match tool {
            Tool::Lamp if stroke.is_click() => self.coordinates(start),
            Tool::Lamp => row(),
            Tool::Row => joined(self.next_prop.clone(), row()),
            Tool::WallRide if stroke.is_click() => json!({ "at": middle }),
            Tool::WallRide => {
                json!({ "at": middle, "length": number(run.length.clamp(30.0, 1e3).into(), 0) })
            }
            _ if !points.is_empty() => {
                let points: Value = points.iter().map(|&place| self.coordinates(place)).collect();
                json!({ "from": from, "to": to, "points": points })
            }
            _ if tool.kind() == Kind::Stretch => json!({ "from": from, "to": to }),
            _ => json!({ "from": from, "to": to, "side": side }),
        };
        self.add(tool.kind(), joined(tool.preset(), keys));
    }

    fn is_on(&self, road: &Road, place: Vec2) -> bool {
        let frame = road.frame_at(road.locate_on_map(place).distance);
        place.distance(frame.centre.xz()) < frame.half_width + MARGIN / self.map.zoom
    }

    /// The branch whose road is at a place, unless the main road is there too.
    pub(super) fn branch_at(&self, place: Vec2) -> Option<usize> {
        let main = self.document.track.as_ref()?.road();
        let is_here =
            |branch| self.document.branch_road(branch).is_some_and(|it| self.is_on(it, place));
        let mut branches = 0..self.document.list(Kind::Branch).len();
        branches.find(|&branch| is_here(branch)).filter(|_| !self.is_on(main, place))
    }

    /// A click on a road splits it there. Elsewhere, it goes on from the selected point.
    pub(super) fn add_point(&mut self, place: Vec2) -> bool {
        let (selected, track) = (self.selection.primary(), self.document.track.clone());
        let at = self.coordinates(self.snapped(place));
        let distance = track.as_ref().map(|track| track.road().locate_on_map(place).distance);
        let on_road = track.as_ref().filter(|track| self.is_on(track.road(), place));
        let (kind, index) = match (self.branch_at(place), track.as_ref().zip(distance)) {
            // One that follows the road has no points to add to.
            (Some(branch), _) if self.document.list(Kind::BranchPoint(branch)).is_empty() => {
                self.selection = Selection::of([Kind::Branch.at(branch)]);
                return true;
            }
            (Some(branch), _) => (Kind::BranchPoint(branch), self.branch_index_at(branch, place)),
            _ if selected.kind.is_point() && on_road.is_none() => {
                (selected.kind, selected.index + 1)
            }
            (_, Some((track, distance))) => (Kind::Point, track.point_before(distance) + 1),
            _ => (Kind::Point, self.document.list(Kind::Point).len()),
        };
        // The new point takes after the road that it joins, so that it makes no dip or pinch.
        let frame = on_road.zip(distance).map(|(track, distance)| track.road().frame_at(distance));
        let (before, mut point) = (self.document.value_of(kind.at(index.saturating_sub(1))), at);
        for key in ["y", "width", "bank", "surface", "structure"] {
            let own = match (key, frame) {
                ("y", _) if self.document.blends_heights() || kind != Kind::Point => continue,
                ("y", Some(frame)) => number(frame.centre.y.into(), 1),
                ("bank", Some(frame)) if !before["bank"].is_null() => {
                    number(frame.right.y.asin().to_degrees().into(), 0)
                }
                ("bank", _) => continue,
                _ => before[key].clone(),
            };
            if !own.is_null() && own != 0 {
                point[key] = own;
            }
        }
        self.insert_points(kind, index, vec![point]);
        true
    }

    fn branch_index_at(&self, branch: usize, place: Vec2) -> usize {
        let Some(road) = self.document.branch_road(branch) else { return 0 };
        let along = |place| road.locate_on_map(place).distance;
        let points = self.document.positions(Kind::BranchPoint(branch));
        points.take_while(|point| along(point.xz()) < along(place)).count()
    }

    /// Gives the selected branch, which follows the road, points of its own along the same line.
    pub(super) fn give_points(&mut self) {
        let branch = self.selection.primary();
        let Some(road) = self.document.branch_road(branch.index) else { return };
        let spans = (road.length() / BRANCH_SPACING).round().max(3.0);
        let place = |index| road.frame_at(road.length() * index as f32 / spans).centre.xz();
        let points = (1..spans as usize).map(|index| self.coordinates(place(index))).collect();
        self.document
            .apply(&[Edit::Remove(branch.path("side")), Edit::Set(branch.path("points"), points)]);
    }
}
