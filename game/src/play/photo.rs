//! Photo mode: a free camera round a car, while the race stands still.

use std::f32::consts::PI;
use std::time::Duration;

use chicane_engine::Frame;
use chicane_engine::platform::{Event, Key, MouseButton, PadButton};
use chicane_view::camera::CameraPose;
use chicane_view::hud;
use glam::{Quat, Vec2, Vec3, vec2};

use super::RaceSession;
use crate::input::{Input, Nav, Press};
use crate::store::Source;

/// In radians: for each second that a direction is held, and for each pixel dragged.
const SWING: f32 = 1.1;
const DRAG: f32 = 0.006;
/// What a press multiplies the distance by, and the least and the most that is, in metres.
const STEP: f32 = 1.18;
const DISTANCES: [f32; 2] = [2.0, 90.0];
/// Fields of view, in radians. The camera steps back for a longer lens, so that the car keeps its size.
const LENSES: [f32; 4] = [0.7, 0.42, 0.22, 1.15];
/// In a picture that is narrower than this, by width over height, the field grows upwards instead.
const NARROWEST: f32 = 1.25;
/// Where the car stands across the picture, from its middle, in half heights.
const FRAMINGS: [f32; 3] = [0.0, 0.55, -0.55];
/// Where the camera may begin, round from behind the car, in radians. The best come first.
const SIDES: [f32; 6] = [2.5, -2.5, 0.6, -0.6, PI, 0.0];
/// A photograph is this many pixels high, unless the window is higher.
const HEIGHT: u32 = 2160;

pub(crate) struct PhotoMode {
    /// Round from behind the car, and up from level, in radians.
    angles: Vec2,
    distance: f32,
    lens: usize,
    framing: usize,
    shows_keys: bool,
    mouse: Vec2,
    is_dragged: bool,
}

pub(crate) enum PhotoCommand {
    Take,
    Leave,
}

/// The first of the [`SIDES`] whose line of sight has `room` from the `others`, or else the one with
/// most. They, and the camera's place `behind` the car, are measured from the car.
fn open_side(behind: Vec3, others: &[Vec3], room: f32) -> f32 {
    let lack = |side: &f32| {
        let eye = Quat::from_rotation_y(*side) * behind;
        let in_front = others.iter().filter(|other| other.dot(eye) > 0.0);
        let gaps =
            in_front.map(|it| it.distance(eye * (it.dot(eye) / eye.length_squared()).min(1.0)));
        room - gaps.fold(room, f32::min)
    };
    SIDES.into_iter().min_by(|a, b| lack(a).total_cmp(&lack(b))).unwrap_or_default()
}

impl PhotoMode {
    pub(crate) fn new(session: &RaceSession) -> Self {
        let (cars, own) = (session.race().cars(), session.view.panes[0].car);
        let (body, length) = (cars[own].pose_at(1.0).body, cars[own].spec().body.length);
        let others = cars.iter().enumerate().filter(|&(index, _)| index != own);
        let others: Vec<_> = others
            .map(|(_, car)| car.pose_at(1.0).body.point(Vec3::ZERO) - body.point(Vec3::ZERO))
            .collect();
        let distance = 1.7 * length;
        let back = -body.forward().with_y(0.0).normalize_or(Vec3::NEG_Z);
        let (lens, framing, mouse, is_dragged) = Default::default();
        Self {
            angles: vec2(open_side(back * distance, &others, 0.6 * length), 0.14),
            distance,
            lens,
            framing,
            shows_keys: true,
            mouse,
            is_dragged,
        }
    }

    pub(crate) fn handle_press(&mut self, press: Press) -> Option<PhotoCommand> {
        let presses = |key, button| {
            [Source::Key(key), Source::Button(button)].into_iter().any(|it| press.presses(it))
        };
        match press.nav() {
            Some(Nav::Choose) => return Some(PhotoCommand::Take),
            Some(Nav::Back) => return Some(PhotoCommand::Leave),
            _ if presses(Key::KeyE, PadButton::RightBumper) => self.zoom(1.0),
            _ if presses(Key::KeyQ, PadButton::LeftBumper) => self.zoom(-1.0),
            _ if presses(Key::KeyC, PadButton::North) => self.lens = (self.lens + 1) % LENSES.len(),
            _ if presses(Key::KeyF, PadButton::Select) => {
                self.framing = (self.framing + 1) % FRAMINGS.len()
            }
            _ if presses(Key::KeyH, PadButton::West) => self.shows_keys ^= true,
            _ => {}
        }
        None
    }

    pub(crate) fn handle_mouse(&mut self, event: Event) -> Option<PhotoCommand> {
        match event {
            Event::MouseMoved(to) => {
                let moved = to - std::mem::replace(&mut self.mouse, to);
                self.swing(moved * vec2(-DRAG, DRAG) * f32::from(self.is_dragged));
            }
            Event::MouseDown(MouseButton::Right) => return Some(PhotoCommand::Leave),
            Event::MouseDown(_) => self.is_dragged = true,
            Event::MouseUp(_) => self.is_dragged = false,
            Event::Wheel(notches) => self.zoom(notches),
            _ => {}
        }
        None
    }

    fn zoom(&mut self, steps: f32) {
        self.distance = (self.distance / STEP.powf(steps)).clamp(DISTANCES[0], DISTANCES[1]);
    }

    fn swing(&mut self, by: Vec2) {
        self.angles = (self.angles + by).with_y((self.angles.y + by.y).clamp(-0.05, 1.5));
    }

    fn pose(&self, session: &RaceSession, frame: &Frame) -> CameraPose {
        let (race, slope) = (session.race(), (LENSES[self.lens] / 2.0).tan());
        let aspect = frame.width() as f32 / frame.height() as f32;
        let fov_y = 2.0 * (slope * (NARROWEST / aspect).clamp(1.0, 3.0)).atan();
        let car = &race.cars()[session.view.panes[0].car];
        let body = car.pose_at(1.0).body;
        let middle = body.point(Vec3::Y * 0.55 * car.spec().body.height);
        let back = -body.forward().with_y(0.0).normalize_or(Vec3::NEG_Z);
        let arm = Quat::from_rotation_y(self.angles.x) * back * self.angles.y.cos()
            + Vec3::Y * self.angles.y.sin();
        let wanted = self.distance * (LENSES[0] / 2.0).tan() / slope;
        // It stays out of walls and the ground.
        let reach = race
            .line_of_sight(middle, middle + arm * wanted)
            .map_or(wanted, |it| (it - 0.3).max(0.5));
        let aside = arm.cross(Vec3::Y).normalize_or_zero() * FRAMINGS[self.framing];
        CameraPose::level(middle + arm * reach, middle + aside * reach * slope, fov_y)
    }

    /// `prompt` says what to press.
    pub(crate) fn draw(
        &mut self,
        session: &mut RaceSession,
        frame: &mut Frame,
        (elapsed, input): (Duration, &Input),
        prompt: &str,
    ) {
        let way =
            |less, more| f32::from(input.is_nav_held(more)) - f32::from(input.is_nav_held(less));
        let held = vec2(way(Nav::Left, Nav::Right), 0.6 * way(Nav::Down, Nav::Up));
        self.swing(held * SWING * elapsed.as_secs_f32().min(0.1));
        session.mute();
        session.draw_scene_from(&self.pose(session, frame), frame);
        if self.shows_keys {
            let mut canvas = session.view.overlay.on(frame);
            hud::notice(&mut session.view.panes[0].hud.centred_pen(&mut canvas), prompt, 330.0);
        }
    }

    /// As a PNG of the window's shape.
    pub(crate) fn take(
        &self,
        session: &mut RaceSession,
        [width, height]: [u32; 2],
    ) -> std::io::Result<Vec<u8>> {
        let scale = (HEIGHT as f32 / height.max(width / 3) as f32).max(1.0);
        let mut frame = Frame::new((width as f32 * scale) as u32, (height as f32 * scale) as u32);
        let (pose, mut png) = (self.pose(session, &frame), Vec::new());
        session.view.draw_still(&session.simulation.race, &pose, &mut frame);
        frame.write_png(&mut png).map(|()| png)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::play::tests::session_of;
    use crate::test_races::solo_race;

    #[test]
    fn the_camera_begins_on_a_side_where_no_rival_hides_the_car() {
        let side = |others: &[Vec3]| open_side(Vec3::Z * 7.0, others, 2.4);
        let (left, right) = (Vec3::new(-2.5, 0.0, -3.0), Vec3::new(2.5, 0.0, -3.0));
        assert_eq!([side(&[]), side(&[Vec3::Z * 5.0]), side(&[left])], [2.5; 3]);
        assert_eq!([side(&[right]), side(&[left, right])], [-2.5, 0.6]);
    }

    #[test]
    fn the_car_fits_across_an_upright_picture_as_it_does_a_wide_one() {
        let session = session_of(solo_race());
        let length = session.race().cars()[0].spec().body.length;
        for (width, height) in [(160, 90), (90, 90), (90, 195)] {
            let pose = PhotoMode::new(&session).pose(&session, &Frame::new(width, height));
            let tall = 2.0 * pose.eye.distance(pose.target) * (pose.fov_y / 2.0).tan();
            assert!(tall * width as f32 / height as f32 > 1.3 * length, "{width}x{height}");
        }
    }
}
