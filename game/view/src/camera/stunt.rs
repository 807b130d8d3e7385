//! Where the road leans past 45°, the camera rides on it, and its "up" eases over to the road's.

use std::f32::consts::{FRAC_1_SQRT_2, FRAC_PI_2, FRAC_PI_4};

use chicane_physics::TICK;
use chicane_race::Car;
use chicane_tracks::Track;
use glam::{Quat, Vec3};

use super::Look;

/// The road is looked at for so many seconds ahead, and so many metres behind.
const WARNING: f32 = 0.6;
const BEHIND: f32 = 14.0;
/// How fast the view changes over, in 1/s.
const RATE: f32 = 2.0;
/// A car that is this many metres off the road has fallen, and is watched the right way up.
const FALLEN: f32 = 3.0;
/// The eye is this far behind or ahead of the car, and this far off the road, in metres.
const BOOM: [f32; 2] = [7.0, 2.8];

#[derive(Clone, Copy, Default)]
pub(super) struct StuntView {
    /// From 0 for the usual view to 1 for this one.
    progress: f32,
    /// Following the car, and looking back at it.
    pub(super) looks: [Look; 2],
    /// From the world's up to the view's, in full.
    tilt: Quat,
}

impl StuntView {
    pub(super) fn share(&self) -> f32 {
        ease(self.progress)
    }

    pub(super) fn up(&self) -> Vec3 {
        Quat::IDENTITY.slerp(self.tilt, self.share()) * Vec3::Y
    }

    /// `stretch` multiplies the boom.
    pub(super) fn after_tick(&mut self, track: &Track, car: &Car, stretch: f32) {
        let (road, at, body) = (track.road(), car.progress().position(), car.pose_at(1.0).body);
        if road.stunts().is_empty() && self.progress == 0.0 {
            return;
        }
        let ahead = WARNING * car.state().speed.max(0.0);
        let leans = |on: f32| road.frame_at(at.distance + on).up.y < FRAC_1_SQRT_2;
        let is_on_it = car.progress().branch().is_none()
            && road.locate(body.position, at.distance).height.abs() < FALLEN
            && car.progress().warning().is_none();
        let is_wanted = is_on_it && [-BEHIND, 0.0, ahead / 2.0, ahead].into_iter().any(leans);
        self.progress =
            (self.progress + if is_wanted { RATE } else { -RATE } * TICK).clamp(0.0, 1.0);

        let here = road.frame_at(at.distance);
        let on_road = |on: f32, height: f32| {
            let frame = road.frame_at(at.distance + on);
            body.position
                + (frame.centre - here.centre)
                + (frame.right - here.right) * at.lateral
                + frame.up * height
        };
        let [length, height] = BOOM.map(|metres| metres * stretch);
        self.looks = [-1.0, 1.0].map(|way| {
            [
                on_road(way * length, height),
                body.position + here.up * 1.2 - here.forward * (2.5 * way),
            ]
        });
        if is_on_it {
            let lean = here.up.angle_between(Vec3::Y);
            let axis = Vec3::Y.cross(here.up).normalize_or(here.right);
            self.tilt = Quat::from_axis_angle(
                axis,
                lean * ease((lean - FRAC_PI_4) / (FRAC_PI_2 - FRAC_PI_4)),
            );
        }
    }
}

fn ease(share: f32) -> f32 {
    let share = share.clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}
