//! What the mouse does to an orbit camera, and the keys that close its window.

use chicane_engine::platform::{Event, Host, Key, MouseButton};
use chicane_view::Orbit;
use glam::Vec2;

pub(super) struct Orbiting {
    mouse: Vec2,
    held: Option<MouseButton>,
    /// The window's, in pixels.
    pub(super) height: f32,
}

impl Default for Orbiting {
    fn default() -> Self {
        Self { mouse: Vec2::ZERO, held: None, height: 720.0 }
    }
}

impl Orbiting {
    pub(super) fn handle(&mut self, event: Event, orbit: &mut Orbit, host: &mut Host) {
        match event {
            Event::MouseDown(button) => self.held = Some(button),
            Event::MouseUp(_) | Event::Focus(false) => self.held = None,
            Event::MouseMoved(pixel) => {
                let drag = (pixel - std::mem::replace(&mut self.mouse, pixel)) / self.height;
                match self.held {
                    Some(MouseButton::Left) => orbit.turn(drag),
                    Some(_) => orbit.pan(drag),
                    None => {}
                }
            }
            Event::Wheel(notches) => orbit.zoom(notches),
            Event::KeyDown { key: Key::Escape, .. }
            | Event::KeyDown { character: Some('q'), .. }
            | Event::CloseRequested => host.quit(),
            _ => {}
        }
    }
}
