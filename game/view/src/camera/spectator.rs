//! Cameras that watch a car from outside, for replays and the title.

use chicane_race::Race;
use chicane_tracks::{Road, Structure};
use glam::{Quat, Vec2, Vec3};

use super::{CameraPose, short_of_walls};

/// About how far apart the trackside posts are, in metres. A winding road has more between them.
const POST_SPACING: f32 = 120.0;
/// The trackside lens keeps about this many metres in view at the car, within these angles.
const FRAMED: f32 = 11.0;
const LENS: [f32; 2] = [0.16, 0.9];
/// A stunt is watched from this many metres off its road.
const STUNT_POST: f32 = 9.0;
const ORBIT_RADIUS: f32 = 8.0;

/// A replay's view of a car from outside.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spectator {
    /// From the nearest of a row of posts.
    Trackside,
    /// From so many radians round the car, and up.
    Orbit(Vec2),
}

impl Spectator {
    /// `alpha` of the way from the tick before the last to the last.
    pub fn pose(self, race: &Race, car: usize, alpha: f32) -> CameraPose {
        let car = &race.cars()[car];
        let target = car.pose_at(alpha).body.position + Vec3::Y * 0.8;
        match self {
            Self::Orbit(angles) => {
                let arm =
                    Quat::from_rotation_y(angles.x) * Quat::from_rotation_x(-angles.y) * Vec3::Z;
                let sight = |from, to| race.line_of_sight(from, to);
                let eye = short_of_walls(target, target + arm * ORBIT_RADIUS, &sight);
                CameraPose::level(eye, target, 0.8)
            }
            Self::Trackside => {
                let (road, here) = car.progress().along(race.track());
                let posts = [1.0, 0.5, 0.25].map(|share| post(road, here, share * POST_SPACING));
                let is_clear = |eye: &Vec3| race.line_of_sight(*eye, target).is_none();
                let eye = posts.into_iter().find(is_clear).unwrap_or(posts[2]);
                CameraPose::level(
                    eye,
                    target,
                    (FRAMED / eye.distance(target)).clamp(LENS[0], LENS[1]),
                )
            }
        }
    }
}

/// Over the road's edge on the outside of the bend, where no scenery stands.
fn post(road: &Road, distance: f32, spacing: f32) -> Vec3 {
    // A car is watched for longer as it comes than as it goes.
    let frame = road.frame_at(((distance / spacing).floor() + 0.7) * spacing);
    if frame.stunt {
        return frame.centre + frame.up * STUNT_POST;
    }
    let (side, limit) =
        if frame.curvature > 0.0 { (-1.0, frame.left_limit) } else { (1.0, frame.right_limit) };
    let height = if frame.structure == Structure::Tunnel { 2.2 } else { 3.4 };
    frame.centre + frame.right * side * (frame.half_width + 3.0).min(limit - 0.8) + Vec3::Y * height
}
