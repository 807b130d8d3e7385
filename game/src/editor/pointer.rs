//! What the mouse does in the two views: pick, add, drag, pan and zoom.

use chicane_data::json::{Edit, number};
use chicane_engine::platform::MouseButton;
use glam::Vec2;
use serde_json::json;

use super::{Editor, Selection, Tool};

/// How near a click must be to a thing, and how far a press must move to be a drag, in pixels.
const REACH: f32 = 10.0;
const SLACK: f32 = 3.0;

/// A button that is being held.
#[derive(Clone, Copy, Debug)]
pub(super) struct Drag {
    pub(super) grip: Grip,
    pub(super) button: MouseButton,
    /// Where it was pressed.
    pub(super) from: Vec2,
    pub(super) has_moved: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Grip {
    /// The selection, which is so many metres from the pointer.
    Selection(Vec2),
    /// A point in the 3D view: its height when it was taken, and the metres in a pixel there.
    Height {
        from: f32,
        metres: f32,
    },
    /// A prop that is placed along the road, held at this distance.
    AlongRoad(f32),
    Map,
    Orbit,
}

impl Editor {
    /// The point or prop under the pointer, in the large view.
    pub(super) fn under_pointer(&self) -> Option<Selection> {
        match self.is_3d {
            true => self.hovered_in_scene().map(|it| it.0),
            false => self.hovered().map(|it| it.0),
        }
    }

    fn hovered_in_scene(&self) -> Option<(Selection, Grip)> {
        let seen =
            self.document.positions().into_iter().enumerate().filter_map(|(index, position)| {
                let (pixel, metres) = self.preview.project(position, self.layout.main)?;
                let grip = Grip::Height { from: position.y, metres };
                Some((pixel.distance(self.pointer), index, grip))
            });
        let nearest = seen.filter(|it| it.0 < REACH).min_by(|a, b| a.0.total_cmp(&b.0));
        nearest.map(|(_, index, grip)| (Selection::Point(index), grip))
    }

    pub(super) fn press_on_scene(&mut self, button: MouseButton) -> Grip {
        let held = self.hovered_in_scene().filter(|_| self.is_3d && button == MouseButton::Left);
        let Some((point, grip)) = held else { return Grip::Orbit };
        self.selection = point;
        grip
    }

    /// What is under the pointer on the plan, and its place.
    fn hovered(&self) -> Option<(Selection, Vec2)> {
        let points = self.document.places().into_iter().enumerate();
        let points = points.map(|(index, place)| (Selection::Point(index), place, 0.0));
        let props = self.document.track.iter().flat_map(|track| track.authored_props()).filter_map(
            |prop| {
                let radius = (prop.kind.size() * prop.scale).z / 2.0 * self.map.zoom;
                Some((Selection::Prop(prop.entry?), prop.place, (radius - REACH).max(0.0)))
            },
        );
        let measured = points.chain(props).map(|(thing, place, radius)| {
            // A point wins over a large prop that it lies within.
            let apart = self.map.pixel(place).distance(self.pointer);
            (thing, place, if apart < REACH + radius { apart } else { f32::MAX })
        });
        let nearest = measured.min_by(|a, b| a.2.total_cmp(&b.2)).filter(|it| it.2 < f32::MAX);
        nearest
            .map(|(thing, place, _)| (thing, place))
            .filter(|_| self.map.area.contains(self.pointer))
    }

    pub(super) fn press_on_plan(&mut self, button: MouseButton) -> Grip {
        let place = self.map.place(self.pointer);
        match (button, self.hovered()) {
            (MouseButton::Left, Some((thing, its_place))) => {
                self.selection = thing;
                let track = self.document.track.as_ref();
                return match track.filter(|_| !self.document.get(&thing.path("at")).is_null()) {
                    Some(track) => Grip::AlongRoad(track.road().locate_on_map(place).distance),
                    None => Grip::Selection(its_place - place),
                };
            }
            (MouseButton::Left, None) if self.tool == Tool::Points => self.add_point(place),
            (MouseButton::Left, None) => self.add_prop(place),
            _ => return Grip::Map,
        }
        Grip::Selection(Vec2::ZERO)
    }

    pub(super) fn move_pointer(&mut self, to: Vec2) {
        let step = to - std::mem::replace(&mut self.pointer, to);
        let Some(drag) = &mut self.drag else { return };
        drag.has_moved |= to.distance(drag.from) > SLACK;
        match drag.grip {
            Grip::Map => self.map.centre -= step / self.map.zoom,
            Grip::Orbit => self.preview.orbit(step),
            // Rebuilding the road is left to `follow_pointer`, once a frame.
            _ => {}
        }
    }

    /// Brings what is being dragged to the pointer.
    pub(super) fn follow_pointer(&mut self) {
        let Some(drag) = self.drag.filter(|drag| drag.has_moved) else { return };
        let (path, place) = (|key| self.selection.path(key), self.map.place(self.pointer));
        let edits = match (drag.grip, &self.document.track) {
            (Grip::Selection(offset), _) => {
                let [x, z] = self.coordinates(place + offset);
                vec![Edit::Set(path("x"), x), Edit::Set(path("z"), z)]
            }
            (Grip::Height { from, metres }, _) => {
                let height = from + (drag.from.y - self.pointer.y) * metres;
                vec![Edit::Set(path("y"), number(height.clamp(-1e4, 1e4).into(), 1))]
            }
            (Grip::AlongRoad(held), Some(track)) => {
                let (road, distance) = (track.road(), track.road().locate_on_map(place).distance);
                let laps = if road.is_loop() { (distance - held) / road.length() } else { 0.0 };
                let by = (distance - held - laps.round() * road.length()).round();
                self.drag = Some(Drag { grip: Grip::AlongRoad(held + by), ..drag });
                let shift = |path: String| {
                    let moved = track.shifted_place(self.document.get(&path), by)?;
                    Some(Edit::Set(path, moved))
                };
                [path("at"), path("to")].into_iter().filter_map(shift).collect()
            }
            _ => return,
        };
        self.document.apply(&edits);
    }

    pub(super) fn release(&mut self) {
        self.follow_pointer();
        if let Some(Drag {
            grip: Grip::Map, button: MouseButton::Right, has_moved: false, ..
        }) = self.drag.take()
        {
            // A right click deletes what it is on, and elsewhere lets go of the selection.
            self.selection = self.hovered().map_or(Selection::Track, |it| it.0);
            self.delete();
        }
        self.document.commit();
    }

    /// Keeps the place under the pointer where it is.
    pub(super) fn zoom(&mut self, notches: f32) {
        let held = self.map.place(self.pointer);
        self.map.zoom = (self.map.zoom * 1.2_f32.powf(notches)).clamp(0.004, 40.0);
        self.map.centre += held - self.map.place(self.pointer);
    }

    /// With no more digits than the zoom lets a hand mean.
    fn coordinates(&self, place: Vec2) -> [serde_json::Value; 2] {
        place
            .to_array()
            .map(|it| number(it.clamp(-1e5, 1e5).into(), i32::from(self.map.zoom > 2.0)))
    }

    /// A click on the road splits it there. Elsewhere, it goes on from the selected point.
    fn add_point(&mut self, place: Vec2) {
        let places = self.document.places();
        let nearest = self.document.track.as_ref().map(|track| {
            let distance = track.road().locate_on_map(place).distance;
            let frame = track.road().frame_at(distance);
            let apart = place.distance(Vec2::new(frame.centre.x, frame.centre.z));
            let index = track.points().partition_point(|point| point.distance <= distance);
            (index, apart < frame.half_width + SLACK / self.map.zoom, frame)
        });
        let index = match (nearest, self.selection) {
            (Some((index, true, _)), _) => index,
            (_, Selection::Point(selected)) => selected + 1,
            (Some((index, ..)), _) => index,
            (None, _) => places.len(),
        };
        let [x, z] = self.coordinates(place);
        let mut point = json!({ "x": x, "z": z });
        // The new point takes after the road that it joins, so that it makes no dip or pinch.
        let before = Selection::Point(index.saturating_sub(1));
        for key in ["y", "width", "bank", "surface", "structure"] {
            let inherited = self.document.get(&before.path(key));
            let own = match (key, nearest) {
                ("y", Some((_, true, frame))) => number(frame.centre.y.into(), 1),
                ("bank", Some((_, true, frame))) => {
                    number(frame.right.y.asin().to_degrees().into(), 0)
                }
                ("bank", _) => continue,
                _ => inherited.clone(),
            };
            if !own.is_null() && own != 0 {
                point[key] = own;
            }
        }
        self.document.apply(&[Edit::Insert("road.points".into(), index, point)]);
        self.selection = Selection::Point(index);
    }

    fn add_prop(&mut self, place: Vec2) {
        let index = self.document.get("props").as_array().map_or(0, Vec::len);
        let [x, z] = self.coordinates(place);
        let prop = json!({ "kind": self.prop_kind, "x": x, "z": z });
        self.document.apply(&[Edit::Insert("props".into(), index, prop)]);
        self.selection = Selection::Prop(index);
    }

    pub(super) fn delete(&mut self) {
        if self.selection != Selection::Track {
            self.document.apply(&[Edit::Remove(self.selection.path(""))]);
        }
        self.selection = match self.selection {
            Selection::Point(index) => Selection::Point(index.saturating_sub(1)),
            _ => Selection::Track,
        };
    }
}
