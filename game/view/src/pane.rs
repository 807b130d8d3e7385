//! One car's view of a race: its camera, its HUD, and its part of the picture.

use chicane_engine::{Frame, Rect};
use chicane_race::Race;

use crate::camera::{CameraMode, CameraPose, FollowCamera, Spectator, Tuning};
use crate::hud::{Hud, Layout};

/// A picture wider than this many heights narrows its view from top to bottom.
const WIDEST: f32 = 2.9;
/// Between the panes of a split screen, in pixels.
const GUTTER: u32 = 2;

/// One car's part of the picture.
pub struct Pane {
    /// The player's own.
    pub camera: FollowCamera,
    /// Takes the camera's place.
    pub spectator: Option<Spectator>,
    /// Drawn over the scene.
    pub hud: Hud,
    /// The number of the car that it follows.
    pub car: usize,
}

impl Pane {
    pub(super) fn new(race: &Race, car: usize, layout: Layout) -> Self {
        let camera = FollowCamera::new(race, car, Tuning::default());
        Self { camera, spectator: None, hud: Hud::new(layout, car), car }
    }

    pub(super) fn move_to(&mut self, race: &Race, car: usize) {
        self.camera.reset(race, car);
        self.hud.reset(car);
        self.car = car;
    }

    pub(super) fn after_tick(&mut self, race: &Race) {
        self.camera.after_tick(race);
        self.hud.after_tick(race);
    }

    pub(super) fn is_in_cockpit(&self) -> bool {
        let camera = &self.camera;
        self.spectator.is_none() && camera.mode == CameraMode::Cockpit && !camera.looks_back
    }

    /// For a picture so many times as wide as it is high.
    pub fn pose(&self, race: &Race, alpha: f32, aspect: f32) -> CameraPose {
        let pose = self
            .spectator
            .map_or_else(|| self.camera.pose_at(alpha), |it| it.pose(race, self.car, alpha));
        if aspect <= WIDEST {
            return pose;
        }
        let fov_y = 2.0 * ((pose.fov_y / 2.0).tan() * WIDEST / aspect).atan();
        // A follow camera gives up sky sooner than the tail of its car.
        let dip = if self.spectator.is_some() { 0.0 } else { (pose.fov_y - fov_y) / 3.0 };
        let target = pose.target - pose.up * dip * pose.eye.distance(pose.target);
        CameraPose { fov_y, target, ..pose }
    }
}

/// Two players are one above the other, and more have a quarter each. All panes are one size.
pub(super) fn area(frame: &Frame, pane: usize, panes: usize) -> Rect {
    let (columns, pane) = (if panes > 2 { 2 } else { 1 }, pane as u32);
    let side = |whole: u32, parts: u32| (whole.saturating_sub(GUTTER * (parts - 1)) / parts).max(1);
    let (width, height) = (side(frame.width(), columns), side(frame.height(), 2));
    Rect {
        x: pane % columns * (frame.width() - width),
        y: pane / columns * (frame.height() - height),
        width,
        height,
    }
}

pub(super) fn paste(picture: &Frame, at: Rect, frame: &mut Frame) {
    let (width, left) = (frame.width() as usize, at.x as usize);
    let rows = frame.pixels_mut().chunks_exact_mut(width).skip(at.y as usize);
    for (row, own) in rows.zip(picture.pixels().chunks_exact(at.width as usize)) {
        row[left..left + own.len()].copy_from_slice(own);
    }
}
