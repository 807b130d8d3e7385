//! The editor's 3D view: the track as it will be raced, under a camera that circles the selection.

use std::f32::consts::{PI, TAU};
use std::sync::Arc;
use std::time::Duration;

use chicane_engine::Frame;
use chicane_engine::overlay::Area;
use chicane_system::Task;
use chicane_tracks::{Structure, Track};
use chicane_view::camera::CameraPose;
use chicane_view::plan::LandMap;
use chicane_view::{Quality, TrackView};
use glam::{Vec2, Vec3, Vec3Swizzles, vec2, vec3};

use super::item::Kind;
use super::sites::Site;

/// The vertical field of view, in radians.
const FIELD: f32 = 0.8;
/// The camera goes most of the way to a new selection in this many seconds.
const GLIDE: f32 = 0.12;
/// The eye stays this far above the land, in metres.
const HOVER: f32 = 3.0;
/// The least and the most that the camera looks down, in radians.
const TILTS: [f32; 2] = [0.03, 1.5];

/// What the camera circles.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Focus {
    pub(super) place: Vec3,
    /// The usual direction of view, in radians clockwise from north, and distance, in metres.
    bearing: f32,
    distance: f32,
    /// How much more steeply than usual it is looked down on, in radians.
    tilt: f32,
}

impl Focus {
    pub(super) fn on(track: &Track, site: Option<&Site>) -> Self {
        let bearing = |way: Vec2| way.x.atan2(-way.y);
        let entry = site.filter(|site| site.item.kind == Kind::Prop).map(|site| site.item.index);
        let prop =
            entry.and_then(|entry| track.authored_props().find(|it| it.entry == Some(entry)));
        if let Some(site) = site.filter(|_| prop.is_none()) {
            let (road, mut place) = (track.road(), site.position);
            let point = site.item.point().and_then(|index| track.points().get(index));
            let along = point.map(|point| point.distance).or(site.run.map(|run| run.from));
            let along = along.unwrap_or_else(|| road.locate_on_map(place.xz()).distance);
            // The turn from the road's direction, the distance and the tilt.
            let (turn, distance, tilt) = match site.item.kind {
                Kind::Stunt => (0.9, 130.0, -0.1),
                // From anywhere but its mouth, a tunnel is only a hill.
                Kind::Stretch if road.frame_at(along + 2.0).structure == Structure::Tunnel => {
                    place = road.frame_at(along).centre;
                    (0.15, 60.0, -0.25)
                }
                Kind::Mound => (0.0, 320.0, 0.0),
                Kind::Lamp => (0.0, 60.0, 0.2),
                _ => (0.0, site.run.map_or(0.0, |run| 0.7 * run.length).clamp(70.0, 500.0), 0.0),
            };
            if matches!(site.item.kind, Kind::Mound | Kind::Lamp) {
                place.y = track.geometry().ground_height(place.xz());
            }
            let bearing = bearing(road.frame_at(along).forward.xz()) + turn;
            Self { place, bearing, distance, tilt }
        } else if let Some(prop) = prop {
            let size = prop.kind.size() * prop.scale;
            let height = track.geometry().ground_height(prop.place) + size.y / 3.0;
            let (place, distance) = (vec3(prop.place.x, height, prop.place.y), size.length() * 2.0);
            // From over the treetops, or they would hide it.
            Self { place, bearing: bearing(-prop.facing), distance: distance.max(36.0), tilt: 0.4 }
        } else {
            let places = || track.points().iter().map(|point| point.position);
            let (low, high) =
                (places().fold(Vec3::MAX, Vec3::min), places().fold(Vec3::MIN, Vec3::max));
            let distance = (0.95 * low.distance(high)).max(120.0);
            Self { place: low.midpoint(high), bearing: 0.0, distance, tilt: 0.0 }
        }
    }

    fn towards(self, goal: Self, share: f32) -> Self {
        let turn = (goal.bearing - self.bearing + PI).rem_euclid(TAU) - PI;
        if self.place.distance(goal.place) + (self.distance - goal.distance).abs() + turn.abs()
            < 0.1
        {
            return goal;
        }
        Self {
            place: self.place.lerp(goal.place, share),
            bearing: self.bearing + turn * share,
            distance: self.distance + (goal.distance - self.distance) * share,
            tilt: self.tilt + (goal.tilt - self.tilt) * share,
        }
    }
}

struct Built {
    track: Arc<Track>,
    view: TrackView,
    land: LandMap,
}

pub(super) struct Preview {
    built: Option<Built>,
    /// Land, scenery and light take far longer than the road, so they follow a moment behind.
    building: Option<Task<Built>>,
    /// The view before `built`, which is quicker to change than a new one is to make.
    spare: Option<TrackView>,
    focus: Option<Focus>,
    /// What the user has added to the focus: a turn and a tilt in radians, and a factor of distance.
    turn: f32,
    tilt: f32,
    reach: f32,
    picture: Frame,
    /// The camera of `picture`, unless it is out of date.
    drawn_from: Option<CameraPose>,
}

impl Preview {
    pub(super) fn new() -> Self {
        Self {
            built: None,
            building: None,
            spare: None,
            focus: None,
            turn: 0.0,
            tilt: 0.5,
            reach: 1.0,
            picture: Frame::new(1, 1),
            drawn_from: None,
        }
    }

    /// Follows a drag of so many pixels.
    pub(super) fn orbit(&mut self, step: Vec2) {
        self.turn += step.x * 0.007;
        let own = self.focus.map_or(0.0, |focus| focus.tilt);
        self.tilt = (self.tilt + step.y * 0.005).clamp(TILTS[0] - own, TILTS[1] - own);
    }

    pub(super) fn zoom(&mut self, notches: f32) {
        self.reach = (self.reach * 0.85_f32.powf(notches)).clamp(0.1, 12.0);
    }

    /// Takes a finished build, and starts the next if the track has changed since.
    pub(super) fn follow(&mut self, track: Option<&Arc<Track>>) {
        if let Some(finished) = self.building.take_if(|thread| thread.is_finished()) {
            self.spare = self.built.take().map(|built| built.view);
            (self.built, self.drawn_from) = (finished.join(), None);
        }
        let Some(track) = track else {
            (self.built, self.drawn_from) = (None, None);
            return;
        };
        let is_current = self.built.as_ref().is_some_and(|it| Arc::ptr_eq(&it.track, track));
        if !is_current && self.building.is_none() {
            let (track, mut spare) = (track.clone(), self.spare.take());
            let build = move || {
                spare.iter_mut().for_each(|view| view.set_track(&track));
                let view = spare.unwrap_or_else(|| TrackView::new(&track, Quality::default()));
                Built { land: LandMap::new(&track), track, view }
            };
            self.building = Some(Task::spawn("preview", build));
        }
    }

    pub(super) fn land(&self) -> Option<&LandMap> {
        self.built.as_ref().map(|built| &built.land)
    }

    /// Moves the camera on towards the selection.
    pub(super) fn aim(&mut self, site: Option<&Site>, elapsed: Duration) {
        let goal = self.built.as_ref().map(|built| Focus::on(&built.track, site));
        let share = 1.0 - (-elapsed.as_secs_f32() / GLIDE).exp();
        self.focus = goal.map(|goal| self.focus.map_or(goal, |focus| focus.towards(goal, share)));
    }

    /// Draws the picture again if anything in it has changed, and returns whether it had.
    pub(super) fn refresh(&mut self, area: Area) -> bool {
        let (Some(Built { track, view, .. }), Some(focus)) = (&mut self.built, self.focus) else {
            return false;
        };
        let ((sin, cos), distance) =
            ((focus.bearing + self.turn).sin_cos(), focus.distance * self.reach);
        let tilt = (self.tilt + focus.tilt).clamp(TILTS[0], TILTS[1]);
        let forward = vec3(sin, 0.0, -cos) * tilt.cos() - Vec3::Y * tilt.sin();
        let mut eye = focus.place - forward * distance;
        eye.y = eye.y.max(track.geometry().ground_height(eye.xz()) + HOVER);
        let camera = CameraPose::level(eye, focus.place, FIELD);
        let size = area.size().as_uvec2().max(glam::UVec2::ONE);
        if (self.picture.width(), self.picture.height()) != size.into() {
            (self.picture, self.drawn_from) = (Frame::new(size.x, size.y), None);
        }
        let is_stale = self.drawn_from.replace(camera) != Some(camera);
        if is_stale {
            view.draw(&camera, &mut self.picture);
        }
        is_stale
    }

    /// Copies the picture into `area`, and returns whether there is one.
    pub(super) fn show(&self, frame: &mut Frame, area: Area) -> bool {
        let (corner, width) = (area.min.as_uvec2().as_usizevec2(), frame.width() as usize);
        let rows = frame.pixels_mut().chunks_mut(width).skip(corner.y);
        let own_rows = self.picture.pixels().chunks(self.picture.width() as usize);
        for (row, own) in rows.zip(own_rows) {
            row.iter_mut().skip(corner.x).zip(own).for_each(|(pixel, &own)| *pixel = own);
        }
        self.drawn_from.is_some()
    }

    /// Where a point of the world is within `area`, and the metres in a pixel there.
    pub(super) fn project(&self, point: Vec3, area: Area) -> Option<(Vec2, f32)> {
        let CameraPose { eye, target, .. } = self.drawn_from?;
        let forward = (target - eye).normalize_or(Vec3::NEG_Z);
        let (right, offset) = (forward.cross(Vec3::Y).normalize_or(Vec3::X), point - eye);
        let metres = offset.dot(forward) * 2.0 * (FIELD / 2.0).tan() / area.size().y;
        let pixel =
            area.centre() + vec2(offset.dot(right), -offset.dot(right.cross(forward))) / metres;
        (metres > 0.0 && area.contains(pixel)).then_some((pixel, metres))
    }
}
