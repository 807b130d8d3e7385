//! One car's view of a race: its camera, its HUD, and its part of the picture.

use chicane_engine::{Frame, Rect};
use chicane_physics::{Obstacle, TICK};
use chicane_race::{Event, Race, surface_of};
use chicane_tracks::Surface;

use crate::camera::{CameraPose, FollowCamera, Onlooker, Tuning};
use crate::hud::{Hud, Layout};

/// A picture wider than this many heights narrows its view from top to bottom.
const WIDEST: f32 = 2.4;
/// How fast a blow's rumble dies away, in 1/s, and the change of speed that shakes in full, in m/s.
const SHAKE_FADE: f32 = 4.0;
const FULL_BLOW: f32 = 3.0;
/// Between the panes of a split screen, in pixels.
const GUTTER: u32 = 2;

pub(crate) struct Seat {
    pub(crate) camera: FollowCamera,
    /// Takes the camera's place.
    pub(crate) onlooker: Option<Onlooker>,
    pub(super) hud: Hud,
    pub(super) car: usize,
    /// For a pad's motors, from 0 to 1.
    pub(super) shake: f32,
}

impl Seat {
    pub(super) fn new(race: &Race, car: usize, layout: Layout) -> Self {
        let camera = FollowCamera::new(race, car, Tuning::default());
        Self { camera, onlooker: None, hud: Hud::new(layout, car), car, shake: 0.0 }
    }

    pub(super) fn move_to(&mut self, race: &Race, car: usize) {
        self.camera.start_afresh(race, car);
        self.hud.start_afresh(car);
        (self.car, self.shake) = (car, 0.0);
    }

    pub(super) fn after_tick(&mut self, race: &Race) {
        self.camera.after_tick(race);
        self.hud.after_tick(race);
        let state = race.cars()[self.car].state();
        let roughness =
            state.wheels.iter().map(|wheel| match wheel.contact.map(|it| surface_of(&it.ground)) {
                Some(Surface::Kerb) => 0.2,
                Some(Surface::Tarmac) => 0.05 * wheel.slide,
                Some(_) => 0.05,
                None => 0.0,
            });
        let blows = race.events().iter().map(|event| match event {
            Event::Impact(it) if it.car == self.car && it.obstacle != Obstacle::Prop => {
                it.severity / FULL_BLOW
            }
            _ => 0.0,
        });
        let road = roughness.sum::<f32>() * (state.speed.abs() / 15.0).min(1.0);
        self.shake = blows.fold(road, f32::max).max(self.shake - SHAKE_FADE * TICK).min(1.0);
    }

    /// For a picture so many times as wide as it is high.
    pub(super) fn pose(&self, race: &Race, alpha: f32, aspect: f32) -> CameraPose {
        let pose = self
            .onlooker
            .map_or_else(|| self.camera.pose_at(alpha), |it| it.pose(race, self.car, alpha));
        if aspect <= WIDEST {
            return pose;
        }
        CameraPose { fov_y: 2.0 * ((pose.fov_y / 2.0).tan() * WIDEST / aspect).atan(), ..pose }
    }
}

/// Two players are one above the other, and more have a quarter each. All panes are one size.
pub(super) fn pane(frame: &Frame, seat: usize, seats: usize) -> Rect {
    let (columns, seat) = (if seats > 2 { 2 } else { 1 }, seat as u32);
    let side = |whole: u32, parts: u32| (whole.saturating_sub(GUTTER * (parts - 1)) / parts).max(1);
    let (width, height) = (side(frame.width(), columns), side(frame.height(), 2));
    Rect {
        x: seat % columns * (frame.width() - width),
        y: seat / columns * (frame.height() - height),
        width,
        height,
    }
}

pub(super) fn paste(pane: &Frame, at: Rect, frame: &mut Frame) {
    let (width, left) = (frame.width() as usize, at.x as usize);
    let rows = frame.pixels_mut().chunks_exact_mut(width).skip(at.y as usize);
    for (row, own) in rows.zip(pane.pixels().chunks_exact(at.width as usize)) {
        row[left..left + own.len()].copy_from_slice(own);
    }
}
