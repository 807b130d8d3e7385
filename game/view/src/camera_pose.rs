//! Where a picture is taken from.

use chicane_tracks::{RoadFrame, Structure, Track};
use glam::Vec3;

/// Where a camera is, and what it looks at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CameraPose {
    /// In the world.
    pub eye: Vec3,
    /// The point in the middle of the picture.
    pub target: Vec3,
    /// In radians.
    pub fov_y: f32,
    /// What is upwards in the picture.
    pub up: Vec3,
}

impl CameraPose {
    /// With a level horizon.
    pub fn level(eye: Vec3, target: Vec3, fov_y: f32) -> Self {
        Self { eye, target, fov_y, up: Vec3::Y }
    }

    /// A view that shows what a track is like: from over the road, into its most winding stretch
    /// in the open.
    pub fn of_place(track: &Track) -> Self {
        /// From one look at the road to the next, in metres, and the looks that a stretch takes.
        const STEP: f32 = 20.0;
        const STRETCH: usize = 8;
        let road = track.road();
        let frames: Vec<_> = (0..=(road.length() / STEP) as usize)
            .map(|it| road.frame_at(it as f32 * STEP))
            .collect();
        let worth = |stretch: &&[RoadFrame]| {
            let bend = |it: &RoadFrame| match it.structure {
                Structure::Tunnel => -1.0,
                _ => it.curvature.abs().min(0.02),
            };
            let ahead = stretch[0]
                .forward
                .dot((stretch[STRETCH - 1].centre - stretch[0].centre).normalize_or_zero());
            stretch.iter().map(bend).sum::<f32>() + 0.08 * ahead
        };
        let best = frames.windows(STRETCH).max_by(|a, b| worth(a).total_cmp(&worth(b)));
        let stretch = best.unwrap_or(&frames);
        let eye = stretch[0].centre + Vec3::Y * 13.0;
        let way =
            (stretch[stretch.len() / 2].centre - eye).with_y(0.0).normalize_or(stretch[0].forward);
        Self::level(eye, eye + way - Vec3::Y * 0.13, 0.8)
    }
}
