//! The camera that circles a model.

use chicane_engine::Frame;
use chicane_engine::gfx::{Bounds, Camera, Projection, Viewport};
use glam::{Affine3A, Quat, Vec2, Vec3};

const FOV_Y: f32 = 0.7;
/// The share of the picture that the box round the model spans at first.
const FILLED: f32 = 0.88;

/// A camera that circles a point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Orbit {
    target: Vec3,
    /// Round from +Z, and up from level, in radians.
    angles: Vec2,
    distance: f32,
    /// Of the model.
    pub(super) radius: f32,
}

impl Orbit {
    /// As near as shows all of `bounds`. `angles` are in degrees, and `aspect` is width over height.
    pub(crate) fn around(bounds: Bounds, angles: Vec2, aspect: f32) -> Self {
        let (target, radius) = (bounds.centre(), bounds.radius().max(1e-6));
        let orbit = Self { target, angles: angles.map(f32::to_radians), distance: 0.0, radius };
        let slopes = Vec2::new(aspect.max(1.0), 1.0) * (FOV_Y / 2.0).tan() * FILLED;
        let needed = |corner: i32| {
            let signs = [1, 2, 4].map(|bit| if corner & bit == 0 { -0.5 } else { 0.5 });
            let seen = orbit.rotation().inverse() * (bounds.size() * Vec3::from(signs));
            seen.z + (seen.truncate().abs() / slopes).max_element()
        };
        // The camera stays outside the model, however that is turned.
        Self { distance: (0..8).map(needed).fold(1.2 * radius, f32::max), ..orbit }
    }

    /// `drag` is in heights of the window, rightwards and down.
    pub fn turn(&mut self, drag: Vec2) {
        self.angles += Vec2::new(-drag.x, drag.y) * 4.0;
        self.angles.y = self.angles.y.clamp(-1.55, 1.55);
    }

    /// Slides the model along with a drag.
    pub fn pan(&mut self, drag: Vec2) {
        let height = 2.0 * self.distance * (FOV_Y / 2.0).tan();
        self.target += self.rotation() * Vec3::new(-drag.x, drag.y, 0.0) * height;
    }

    /// Comes closer by so many notches of a mouse wheel.
    pub fn zoom(&mut self, notches: f32) {
        self.distance =
            (self.distance * 0.87_f32.powf(notches)).clamp(0.01 * self.radius, 50.0 * self.radius);
    }

    fn rotation(&self) -> Quat {
        Quat::from_rotation_y(self.angles.x) * Quat::from_rotation_x(-self.angles.y)
    }

    pub(crate) fn viewport(&self, frame: &Frame) -> Viewport {
        // A tall window shows as much across as a wide one does down.
        let tallness = (frame.height() as f32 / frame.width() as f32).max(1.0);
        let fov_y = 2.0 * ((FOV_Y / 2.0).tan() * tallness).atan();
        let (near, far) = (self.distance / 100.0, 200.0 * self.radius);
        let eye = Vec3::new(0.0, 0.0, self.distance);
        let placement = Affine3A::from_rotation_translation(
            self.rotation(),
            self.target + self.rotation() * eye,
        );
        let camera = Camera { projection: Projection::Perspective { fov_y }, near, far };
        Viewport::new(camera, placement, frame.rect())
    }
}
