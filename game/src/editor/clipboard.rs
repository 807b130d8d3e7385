//! Copy and paste. The clipboard is a file, so that it reaches from one track to another.

use chicane_content::{paths, tr};
use chicane_data::json::{Edit, number};
use glam::{Vec2, Vec3Swizzles};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::adding::{joined, written};
use super::item::{Item, Kind, Selection};
use super::sites::shortest_way;
use super::version::{Version, map_place};
use super::{Editor, scratch};

#[derive(Default, Deserialize, Serialize)]
struct Clip {
    /// The middle of the things on the map, which is pasted at the pointer.
    middle: [f32; 2],
    things: Vec<Thing>,
}

#[derive(Deserialize, Serialize)]
struct Thing {
    /// The path of its kind.
    list: String,
    value: Value,
    /// One for each of its kind's place keys.
    places: Vec<Option<Spot>>,
}

/// A place along the road, in terms that hold for another road.
#[derive(Clone, Copy, Deserialize, Serialize)]
struct Spot {
    /// The metres along the road from the clip's middle.
    along: f32,
    on_map: [f32; 2],
}

fn copy_of(version: &Version, selection: &Selection) -> Clip {
    // A branch brings its own points. Without it, they are points like any other.
    let is_within = |item: &Item| matches!(item.kind, Kind::BranchPoint(branch) if selection.contains(Kind::Branch.at(branch)));
    let items = selection.iter().filter(|item| !is_within(item));
    let sites: Vec<_> = items.filter_map(|item| version.site(item)).collect();
    let middle = sites.iter().map(|it| it.position.xz()).sum::<Vec2>() / sites.len().max(1) as f32;
    let road = version.last_built.as_ref().map(|track| track.road());
    let first_run = sites.iter().find_map(|site| site.run).filter(|_| sites.len() == 1);
    let origin =
        first_run.map(|run| run.at(0.5)).or(road.map(|it| it.locate_on_map(middle).distance));
    let things = sites.iter().map(|site| {
        let (kind, keys) = (site.item.kind, site.item.kind.place_keys());
        let spot = |(index, key): (usize, &&str)| {
            let (road, run) = (road?, site.run?);
            let place = version
                .last_built
                .as_ref()?
                .distance_of_place(version.get(&site.item.path(key)))?;
            let first = if index == 0 { place } else { run.from };
            let along = shortest_way(road, origin?, first) + index as f32 * run.length;
            Some(Spot { along, on_map: road.frame_at(place).centre.xz().into() })
        };
        Thing {
            list: if kind.is_point() { Kind::Point } else { kind }.path(),
            value: version.value_of(site.item).clone(),
            places: keys.iter().enumerate().map(spot).collect(),
        }
    });
    Clip { middle: middle.into(), things: things.collect() }
}

/// An object with its `x` and `z` moved, and those of its `points`.
fn moved(mut value: Value, by: Vec2) -> Value {
    if let Some(points) = value.get_mut("points").and_then(Value::as_array_mut) {
        points.iter_mut().for_each(|point| *point = moved(point.take(), by));
    }
    let Some(place) = map_place(&value) else { return value };
    let [x, z] = (place + by).to_array().map(|it| number(it.clamp(-1e5, 1e5).into(), 2));
    joined(value, json!({ "x": x, "z": z }))
}

impl Editor {
    /// Returns whether the selection is now on the clipboard.
    pub(super) fn copy(&mut self) -> bool {
        let (clip, path) =
            (copy_of(&self.document, &self.selection), self.scratch.clipboard_file());
        if clip.things.is_empty() {
            self.status = tr!("editor-nothing-selected");
            return false;
        }
        let written = scratch::write(&path, &json!(clip).to_string());
        self.status = match &written {
            Ok(()) => tr!("editor-copied", count = clip.things.len()),
            Err(error) => {
                tr!("editor-not-saved", why = error.to_string(), file = paths::shown(&path))
            }
        };
        written.is_ok()
    }

    /// At the pointer or, if that is not on the plan, in the plan's middle.
    pub(super) fn paste(&mut self) {
        let clip =
            Clip::deserialize(scratch::read(&self.scratch.clipboard_file())).unwrap_or_default();
        if clip.things.is_empty() {
            return self.show_status(tr!("editor-nothing-copied"));
        }
        let is_on_plan = !self.is_3d && self.map.area.contains(self.pointer);
        let target = if is_on_plan { self.map.place(self.pointer) } else { self.map.centre };
        let by = (target - Vec2::from(clip.middle)).round();
        let of_kind = |kind: Kind| clip.things.iter().filter(move |it| it.list == kind.path());
        let points: Vec<_> = of_kind(Kind::Point).map(|it| moved(it.value.clone(), by)).collect();
        let has_points = !points.is_empty();
        let mut pasted = if has_points { self.paste_points(points, target) } else { Vec::new() };

        let (version, mut edits) = (self.document.version(), Vec::new());
        let origin = version.track.as_ref().map(|it| it.road().locate_on_map(target).distance);
        let placed = |kind: Kind, thing: &Thing| {
            let mut value = moved(thing.value.clone(), by);
            for (key, spot) in kind.place_keys().iter().zip(&thing.places) {
                let Some(spot) = spot else { continue };
                let track = version.track.as_ref()?;
                // What came with a piece of road stays on that piece.
                let on_piece = || track.road().locate_on_map(Vec2::from(spot.on_map) + by).distance;
                let place =
                    written(track, if has_points { on_piece() } else { origin? + spot.along });
                value = if key.is_empty() { place } else { joined(value, json!({ *key: place })) };
            }
            Some(value)
        };
        for kind in Kind::IN_FILE.into_iter().filter(|&kind| kind != Kind::Point) {
            let mut values: Vec<_> = of_kind(kind).filter_map(|it| placed(kind, it)).collect();
            let first = version.list(kind).len();
            if kind.is_listed() {
                pasted.extend((first..first + values.len()).map(|index| kind.at(index)));
                edits.push(Edit::InsertAll(kind.path(), first, values));
            } else if let Some(value) = values.pop().filter(|_| first == 0) {
                pasted.push(kind.at(0));
                edits.push(Edit::Set(kind.path(), value));
            }
        }
        self.document.apply(&edits);
        self.status = tr!("editor-pasted", count = pasted.len());
        self.selection = Selection::of(pasted);
    }

    /// They follow the selected point, or else go into the nearest part of the road.
    fn paste_points(&mut self, mut points: Vec<Value>, target: Vec2) -> Vec<Item> {
        let own = self.document.list(Kind::Point);
        for point in points.iter_mut().filter_map(Value::as_object_mut) {
            if point.get("name").is_some_and(|name| own.iter().any(|it| it["name"] == *name)) {
                point.shift_remove("name");
            }
        }
        let selected = self.selection.primary().point().filter(|_| self.selection.len() == 1);
        let index = match (selected, &self.document.track) {
            (Some(selected), _) => selected + 1,
            (_, Some(track)) => track.point_before(track.road().locate_on_map(target).distance) + 1,
            _ => own.len(),
        };
        self.insert_points(Kind::Point, index, points);
        self.selection.iter().collect()
    }
}
