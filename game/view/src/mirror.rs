//! The rear-view mirror of the cockpit camera.

use chicane_engine::overlay::{Area, Overlay, Rgba};
use chicane_engine::{Frame, Rect};
use chicane_race::Car;
use glam::{Vec2, Vec3, vec2};

use crate::RaceView;
use crate::camera::CameraPose;
use crate::pane;

/// Of the glass, its frame and the gap above it, as shares of the picture's height.
const SIZE: Vec2 = vec2(0.42, 0.105);
const FRAME: f32 = 0.008;
const DROP: f32 = 0.02;
/// The most of the picture's width that it takes.
const WIDEST: f32 = 0.27;
/// In radians.
const FOV_Y: f32 = 0.24;
const CASING: Rgba = Rgba::rgb(0x14161c);

pub(crate) struct Mirror(Frame);

impl Default for Mirror {
    fn default() -> Self {
        Self(Frame::new(1, 1))
    }
}

impl Mirror {
    /// Hangs it from the top of the frame. Returns what it covers.
    pub(crate) fn draw(
        &mut self,
        scene: &mut RaceView,
        (car, alpha): (&Car, f32),
        up: Vec3,
        overlay: &mut Overlay,
        frame: &mut Frame,
    ) -> Area {
        let screen = vec2(frame.width() as f32, frame.height() as f32);
        let unit = screen.y.min(WIDEST * screen.x / SIZE.x);
        let size = (SIZE * unit).floor().max(Vec2::ONE);
        let corner = vec2((screen.x - size.x) / 2.0, DROP * unit).floor();
        let [x, y, width, height] = [corner.x, corner.y, size.x, size.y].map(|it| it as u32);
        if (self.0.width(), self.0.height()) != (width, height) {
            self.0 = Frame::new(width, height);
        }
        let body = car.pose_at(alpha).body;
        let eye = body.point(Vec3::Y * car.spec().body.height.max(1.2));
        let target = eye - body.forward() * 10.0 - body.up() * 0.25;
        scene.draw_mirror(&CameraPose { eye, target, fov_y: FOV_Y, up }, &mut self.0);
        self.0.pixels_mut().chunks_exact_mut(width as usize).for_each(<[u32]>::reverse);

        let (casing, mut canvas) = (Area::new(corner, size).grown(FRAME * unit), overlay.on(frame));
        canvas
            .fill(Area::around(vec2(screen.x / 2.0, 0.0), Vec2::splat(2.0 * DROP * unit)), CASING);
        canvas.panel(casing, 1.8 * FRAME * unit, CASING);
        pane::paste(&self.0, Rect { x, y, width, height }, frame);
        casing
    }
}
