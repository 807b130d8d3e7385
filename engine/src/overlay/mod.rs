//! 2D drawing over a [`Frame`]: smooth text, shapes and cached sprites.
//!
//! ```
//! use chicane_engine::overlay::{Area, Overlay, Rgba, TextStyle};
//! use glam::vec2;
//!
//! let (mut frame, mut overlay) = (chicane_engine::Frame::new(200, 100), Overlay::default());
//! let mut canvas = overlay.on(&mut frame);
//! canvas.panel(Area::new(vec2(10.0, 10.0), vec2(180.0, 80.0)), 8.0, Rgba::rgb(0x203040));
//! canvas.text("Hello", vec2(100.0, 50.0), TextStyle::new(24.0, Rgba::WHITE).centred());
//! assert_eq!(frame.rgb(20, 50), [0x20, 0x30, 0x40]);
//! ```

mod canvas;
mod colour;
mod fitting;
mod fonts;
mod glyphs;
mod hud_shapes;
mod shapes;
#[cfg(all(feature = "platform", not(target_family = "wasm")))]
mod shaping;
mod sprite;
mod text;
mod transcript;

pub use canvas::{Area, Canvas};
pub use colour::Rgba;
pub use fonts::Face;
pub use glyphs::{Lettering, Typesetter, set_typesetter};
pub use sprite::Sprite;
pub use text::TextStyle;
pub use transcript::{Transcript, transcribe};

use crate::{Frame, Rect};

/// What drawing keeps between frames: the glyphs, and where the last canvas drew.
#[derive(Default)]
pub struct Overlay {
    glyphs: glyphs::Glyphs,
    touched: Vec<Rect>,
}

impl Overlay {
    /// Begins to draw over a frame, and forgets where the last canvas drew.
    pub fn on<'a>(&'a mut self, frame: &'a mut Frame) -> Canvas<'a> {
        self.touched.clear();
        let size = [frame.width(), frame.height()];
        let Self { glyphs, touched } = self;
        Canvas { pixels: frame.pixels_mut(), size, glyphs, touched }
    }

    /// Rectangles that cover all that the last canvas drew.
    pub fn touched(&self) -> &[Rect] {
        &self.touched
    }

    /// Takes the last canvas's drawing off `frame`, by copying just those rectangles back from
    /// `backdrop`, which is the same size.
    pub fn erase(&self, frame: &mut Frame, backdrop: &Frame) {
        if frame.rect() != backdrop.rect() {
            return;
        }
        let (width, whole) = (frame.width(), frame.rect());
        for rect in self.touched.iter().filter(|rect| canvas::holds(&whole, rect)) {
            for row in rect.rows(width) {
                frame.pixels_mut()[row.clone()].copy_from_slice(&backdrop.pixels()[row]);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::{Vec2, vec2};

    use super::*;

    fn scribble(canvas: &mut Canvas, at: Vec2) {
        let ink = Rgba::rgb(0xffcc00).faded(0.8);
        canvas.text("Lap 1:23.456 é", at, TextStyle::new(14.0, ink).shadowed());
        canvas.line(&[at, at + vec2(9.0, 30.0), at + vec2(-20.0, 12.0)], 3.0, ink);
        canvas.disc(at - 10.0, 6.0, ink);
        canvas.panel(Area::new(at + 15.0, vec2(20.5, 9.5)), 3.0, ink);
        let sprite = canvas.sprite(vec2(8.0, 8.0), |inner| inner.disc(vec2(4.0, 4.0), 4.0, ink));
        canvas.blit(&sprite, at - vec2(25.0, 3.0));
    }

    #[test]
    fn erasing_the_touched_rectangles_restores_the_backdrop() {
        let mut backdrop = Frame::new(160, 120);
        backdrop.pixels_mut().iter_mut().zip(0..).for_each(|(pixel, i)| *pixel = i * 7 % 0xff_ffff);
        let (mut frame, mut overlay) = (backdrop.clone(), Overlay::default());
        scribble(&mut overlay.on(&mut frame), vec2(40.0, 40.0));
        assert_ne!(frame, backdrop);
        let area: u32 = overlay.touched().iter().map(|it| it.width * it.height).sum();
        assert!(area < 160 * 120 / 3, "{area} pixels were marked");
        overlay.erase(&mut frame, &backdrop);
        assert_eq!(frame, backdrop);
    }

    #[test]
    fn drawing_off_the_frame_is_clipped() {
        let mut overlay = Overlay::default();
        for place in [-1e9, -500.0, 500.0, 1e9, f32::NAN, f32::INFINITY] {
            let mut frame = Frame::new(3, 2);
            scribble(&mut overlay.on(&mut frame), Vec2::splat(place));
            assert_eq!(frame, Frame::new(3, 2), "at {place}");
        }
    }

    #[test]
    fn text_has_smooth_edges() {
        let (mut frame, mut overlay) = (Frame::new(60, 40), Overlay::default());
        overlay.on(&mut frame).text("S", vec2(10.0, 20.0), TextStyle::new(30.0, Rgba::WHITE));
        let levels: std::collections::BTreeSet<_> =
            frame.pixels().iter().map(|it| it & 255).collect();
        assert!(levels.len() > 20 && levels.contains(&255), "{levels:?}");
    }
}
