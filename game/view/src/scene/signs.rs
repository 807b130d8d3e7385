//! Lettering: advertisements and boards, in one texture.

use chicane_data::printable;
use chicane_engine::Frame;
use chicane_engine::gfx::Texture;
use chicane_engine::overlay::{Area, Canvas, Face, Overlay, Rgba, TextStyle};
use chicane_tracks::Hoarding;
use glam::{Vec2, Vec3};

/// The name of the texture.
pub(super) const ATLAS: &str = "signs";
/// A theme with fewer hoardings repeats them.
const ADVERTS: usize = 8;
const SIDE: f32 = 1024.0;
const PAPER: u32 = 0xf8f6f0;
const INK: u32 = 0x1b1d26;

#[derive(Clone, Copy, Debug)]
pub(super) enum Sign {
    /// Four times as wide as it is high. Number 0 is the theme's first hoarding.
    Advert(usize),
    /// 50, 100 or 150 metres, counted from 0. Square.
    Distance(usize),
    /// Arrows to the right, twice as wide as high.
    Chevrons,
}

impl Sign {
    fn area(self) -> Area {
        let (column, row, width) = match self {
            Self::Advert(number) => (number % 2 * 4, number % ADVERTS / 2, 4),
            Self::Distance(number) => (number, 4, 1),
            Self::Chevrons => (4, 4, 2),
        };
        Area::new(
            Vec2::new(column as f32, row as f32) * SIDE / 8.0,
            Vec2::new(width as f32, 1.0) * SIDE / 8.0,
        )
    }

    /// Its top left and bottom right in the texture, clear of its neighbours.
    pub(super) fn corners(self) -> [Vec2; 2] {
        let area = self.area().grown(-8.0);
        [area.min / SIDE, area.max / SIDE]
    }
}

pub(super) fn drawn([width, height]: [u32; 2], draw: impl FnOnce(&mut Canvas)) -> Texture {
    let mut frame = Frame::new(width, height);
    draw(&mut Overlay::default().on(&mut frame));
    Texture::painted(width, height, |at| {
        let pixel = frame.rgb((at.x * width as f32) as u32, (at.y * height as f32) as u32);
        (Vec3::from(pixel.map(f32::from)) / 255.0).extend(1.0)
    })
}

fn label(canvas: &mut Canvas, area: Area, text: &str, [ground, ink]: [u32; 2]) {
    canvas.fill(area, Rgba::rgb(ground));
    let style = |share: f32| {
        TextStyle::new(area.size().y * 0.8 * share, Rgba::rgb(ink)).face(Face::Display).centred()
    };
    let squeeze = (0.8 * area.size().x / canvas.text_width(text, style(1.0))).min(1.0);
    canvas.text(text, area.centre(), style(squeeze));
}

fn advert(canvas: &mut Canvas, area: Area, hoarding: &Hoarding) {
    let colours = [hoarding.background.hex(), hoarding.colour.hex()];
    label(canvas, area, &printable(&hoarding.text), colours);
}

/// Every [`Sign`].
pub(super) fn atlas(hoardings: &[Hoarding]) -> Texture {
    drawn([SIDE as u32; 2], |canvas| {
        canvas.fill(Area::new(Vec2::ZERO, Vec2::splat(SIDE)), Rgba::rgb(PAPER));
        for (number, hoarding) in hoardings.iter().cycle().take(ADVERTS).enumerate() {
            advert(canvas, Sign::Advert(number).area(), hoarding);
        }
        for (number, metres) in ["50", "100", "150"].into_iter().enumerate() {
            label(canvas, Sign::Distance(number).area(), metres, [PAPER, INK]);
        }
        let area = Sign::Chevrons.area();
        canvas.fill(area, Rgba::rgb(0xffd02e));
        for arrow in [0.1, 0.38, 0.66] {
            let outline =
                [(0.0, 0.12), (0.12, 0.12), (0.26, 0.5), (0.12, 0.88), (0.0, 0.88), (0.14, 0.5)];
            let points = outline.map(|(x, y)| area.min + Vec2::new(arrow + x, y) * area.size());
            canvas.polygon(&points, Rgba::rgb(INK));
        }
    })
}

/// Advertisements in a row, for a wall.
pub(super) fn hoardings(hoardings: &[Hoarding]) -> Texture {
    const PANELS: usize = 5;
    let panel = Vec2::new(2.0 * SIDE / PANELS as f32, 64.0);
    drawn([2 * SIDE as u32, panel.y as u32], |canvas| {
        for (number, hoarding) in hoardings.iter().cycle().take(PANELS).enumerate() {
            advert(canvas, Area::new(Vec2::X * panel.x * number as f32, panel), hoarding);
        }
        canvas.fill(Area::new(Vec2::ZERO, Vec2::new(canvas.size().x, 4.0)), Rgba::rgb(0xdedbd4));
    })
}
