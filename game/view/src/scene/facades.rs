//! The texture of a city's shop fronts and neon signs.

use chicane_engine::gfx::{Material, Registry, Shading};
use chicane_engine::overlay::{Area, Canvas, Face, Rgba, TextStyle};
use glam::{Vec2, vec2};

use super::finishes::{Finish, SHIRTS};
use super::kept::{self, kept};
use super::noise::{hash, mix};
use super::signs;

/// Each shop's name, the colour of that and of its awning, and the light in its window.
pub(super) const SHOPS: [(&str, u32, u32); 8] = [
    ("NOODLES", 0xff5040, 0xffb060),
    ("RECORDS", 0x3fe0ff, 0x70b8f0),
    ("CAFE LUNA", 0xffc860, 0xffd090),
    ("ARCADE", 0xff4fa0, 0xc070e8),
    ("BOOKS", 0xfff0c8, 0xf0c080),
    ("24 HOURS", 0x50f0a0, 0xc8f0e0),
    ("FLOWERS", 0xff90c0, 0xffc8b0),
    ("TYRES", 0xffa030, 0x90a8d0),
];
/// The words and colours of the signs that stand out from walls.
pub(super) const BLADES: [(&str, u32); 4] =
    [("HOTEL", 0xff3f90), ("JAZZ", 0x30d8ff), ("DINER", 0xffa82d), ("CLUB", 0xa070ff)];
/// In texels.
const ATLAS: Vec2 = vec2(1024.0, 512.0);
const FRAME: u32 = 0x12141c;

/// A part of the shops' texture.
#[derive(Clone, Copy)]
pub(super) enum Front {
    /// A shop's name, eight times as wide as it is high.
    Fascia(usize),
    /// Its windows and its door.
    Window(usize),
    /// One of the [`BLADES`], four times as high as it is wide.
    Blade(usize),
}

impl Front {
    fn area(self) -> Area {
        let cell = |shop: usize| vec2((shop % 4) as f32 * 256.0, (shop / 4 % 2) as f32 * 128.0);
        match self {
            Self::Fascia(shop) => Area::new(cell(shop), vec2(256.0, 32.0)),
            Self::Window(shop) => Area::new(cell(shop) + Vec2::Y * 32.0, vec2(256.0, 96.0)),
            Self::Blade(sign) => {
                Area::new(vec2((sign % 4) as f32 * 64.0, 256.0), vec2(64.0, 256.0))
            }
        }
    }

    /// Its top left and bottom right in the texture.
    pub(super) fn corners(self) -> [Vec2; 2] {
        let area = self.area().grown(-1.0);
        [area.min / ATLAS, area.max / ATLAS]
    }
}

pub(super) fn register_shops(registry: &mut Registry) {
    let name = Finish::Shop.name();
    kept(registry, name, |_| signs::drawn(ATLAS.as_uvec2().into(), draw_shops));
    let (shading, texture) = (Shading::Unlit, Some(kept::name(name)));
    registry.add(name, Material { shading, texture, fog: 0.7, layer: 1, ..Material::default() });
}

fn draw_shops(canvas: &mut Canvas) {
    canvas.fill(Area::new(Vec2::ZERO, ATLAS), Rgba::rgb(FRAME));
    let style =
        |size, colour| TextStyle::new(size, Rgba::rgb(colour)).face(Face::Display).centred();
    for (shop, (name, colour, light)) in SHOPS.into_iter().enumerate() {
        let fascia = Front::Fascia(shop).area();
        canvas.fill(fascia.grown(-2.0), Rgba::rgb(colour).faded(0.16));
        let room = 0.86 * fascia.size().x / canvas.text_width(name, style(27.0, colour));
        canvas.text(name, fascia.centre(), style(27.0 * room.min(1.0), colour));
        draw_window(canvas, shop, light);
    }
    for (sign, (word, colour)) in BLADES.into_iter().enumerate() {
        let area = Front::Blade(sign).area();
        canvas.fill(area.grown(-3.0), Rgba::rgb(colour));
        canvas.fill(area.grown(-7.0), Rgba::rgb(FRAME).faded(0.8));
        for letter in 0..word.len() {
            let down = 14.0 + 228.0 * (letter as f32 + 0.5) / word.len() as f32;
            let (text, at) = (&word[letter..=letter], area.min + vec2(32.0, down));
            canvas.text(text, at, style(50.0, colour));
            canvas.text(text, at, style(50.0, colour).coloured(Rgba::rgb(0xffffff).faded(0.45)));
        }
    }
}

/// A lit room with shelves and customers, behind three panes and a door.
fn draw_window(canvas: &mut Canvas, shop: usize, light: u32) {
    let corner = Front::Window(shop).area().min;
    let mut fill = |[x, y, width, height]: [f32; 4], colour: u32, opacity: f32| {
        canvas.fill(
            Area::new(corner + vec2(x, y), vec2(width, height)),
            Rgba::rgb(colour).faded(opacity),
        );
    };
    for band in 0..20 {
        fill([4.0, 4.0 + 4.0 * band as f32, 248.0, 4.0], light, 1.0 - 0.028 * band as f32);
    }
    let chance = |number: i32, salt: i32| hash(64 * shop as i32 + number, salt);
    for (shelf, y) in [(0, 36.0), (1, 54.0), (2, 72.0)] {
        fill([4.0, y, 180.0, 2.0], FRAME, 0.55);
        for item in (0..20).filter(|&item| chance(item, shelf) > 0.3) {
            let (height, colour) =
                (mix(5.0, 13.0, chance(item, shelf + 3)), chance(item, shelf + 6));
            let place = [6.0 + 9.0 * item as f32, y - height, 6.0, height];
            fill(place, SHIRTS[(8.0 * colour) as usize], 0.6);
        }
    }
    for pane in 0..4 {
        let x = 4.0 + 62.0 * pane as f32;
        fill([x + 22.0, 11.0, 16.0, 4.0], 0xffffff, 0.9);
        fill([x - 2.0, 4.0, 4.0, 80.0], FRAME, 1.0);
        if chance(pane, 10) > 0.45 {
            let x = x + mix(12.0, 40.0, chance(pane, 11));
            for part in
                [[x + 3.0, 33.0, 7.0, 8.0], [x, 42.0, 13.0, 22.0], [x + 2.0, 64.0, 9.0, 20.0]]
            {
                fill(part, FRAME, 0.8);
            }
        }
    }
    fill([190.0, 20.0, 62.0, 3.0], FRAME, 1.0);
    fill([219.0, 20.0, 3.0, 64.0], FRAME, 1.0);
}
