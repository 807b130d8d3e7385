//! The map's background: shaded land with contours, water and props.

use chicane_engine::Frame;
use chicane_engine::overlay::{Area, Canvas, Rgba};
use chicane_tracks::{Cover, PropKind, Track};
use glam::{Vec2, Vec3, Vec3Swizzles, vec2, vec3};

use super::MapView;

/// The land's height is looked up about this many times across the picture.
const SAMPLES: u32 = 220;
/// The land ends some way from the road, so the map fades to plain paper by this many metres.
const FADES_BY: f32 = 2200.0;
const WATER: Vec3 = vec3(150.0, 196.0, 222.0);

fn paper(track: &Track) -> Vec3 {
    let [_, channels @ ..] = track.theme_spec().colours.map.hex().to_be_bytes();
    channels.map(f32::from).into()
}

pub(super) fn shade(track: &Track, view: &MapView, frame: &mut Frame) {
    let (geometry, width) = (track.geometry(), frame.width());
    let cell = width.max(frame.height()).div_ceil(SAMPLES);
    let (columns, rows) = (width / cell + 3, frame.height() / cell + 3);
    let road: Vec<_> = super::outline(track).step_by(16).collect();
    let place_of = |index: u32| {
        view.place(vec2((index % columns) as f32, (index / columns) as f32) * cell as f32)
    };
    let is_lake = |index| geometry.cover(place_of(index)) == Some(Cover::Water);
    let lakes: Vec<_> = (0..columns * rows).map(is_lake).collect();
    let height_at = |index: u32| {
        let place = place_of(index);
        let nearest = road.iter().map(|it| it.distance_squared(place)).fold(f32::MAX, f32::min);
        (geometry.ground_height(place), ((FADES_BY - nearest.sqrt()) / 700.0).clamp(0.0, 1.0))
    };
    let (heights, strengths): (Vec<_>, Vec<_>) = (0..columns * rows).map(height_at).unzip();
    let interval = super::labels::round_below(12.0 / view.zoom).max(2.0);
    for (index, pixel) in (0..).zip(frame.pixels_mut()) {
        let (x, y) = (index % width, index / width);
        let share = vec2((x % cell) as f32, (y % cell) as f32) / cell as f32;
        let blended = |first: u32| {
            let along = |at: u32| {
                heights[at as usize] * (1.0 - share.x) + heights[at as usize + 1] * share.x
            };
            along(first) * (1.0 - share.y) + along(first + columns) * share.y
        };
        let corner = y / cell * columns + x / cell;
        let height = blended(corner);
        // In metres a pixel.
        let rise = (vec2(blended(corner + 1), blended(corner + columns)) - height) / cell as f32;
        let pixels_from = |metres: f32| metres / rise.length().max(1e-4);
        let off_contour = (height + interval / 2.0 - 0.3).rem_euclid(interval) - interval / 2.0;
        let contour = (1.0 - pixels_from(off_contour.abs())).max(0.0);
        let light = 1.0 + (0.22 * rise.element_sum() * view.zoom).clamp(-0.2, 0.08) - 0.1 * contour;
        let wet = geometry.water_level().map_or(0.0, |level| 0.5 + pixels_from(level - height));
        let wet = if lakes[corner as usize] { 1.0 } else { wet };
        let colour = (paper(track) * light).lerp(WATER, wet.clamp(0.0, 1.0));
        let colour = paper(track).lerp(colour, strengths[corner as usize]);
        let [red, green, blue] = colour.to_array().map(|channel| channel as u8);
        *pixel = u32::from_be_bytes([0, red, green, blue]);
    }
}

/// A track's land and water, drawn once, to be shown at any scale.
pub struct LandMap {
    picture: Frame,
    view: MapView,
    paper: u32,
}

impl LandMap {
    const SIDE: u32 = 768;

    /// Shades the track's land, which takes a moment.
    pub fn new(track: &Track) -> Self {
        let (mut picture, side) = (Frame::new(Self::SIDE, Self::SIDE), Self::SIDE as f32);
        let fitted =
            MapView::fitting(super::outline(track), Area::new(Vec2::ZERO, Vec2::splat(side)));
        let view = MapView { zoom: 0.6 * fitted.zoom, ..fitted };
        shade(track, &view, &mut picture);
        let [red, green, blue] = paper(track).to_array().map(|channel| channel as u8);
        Self { picture, view, paper: u32::from_be_bytes([0, red, green, blue]) }
    }

    /// Fills the area of `view`.
    pub fn show(&self, view: &MapView, frame: &mut Frame) {
        let (side, width) = (Self::SIDE as usize, frame.width() as usize);
        let [low, high] = [view.area.min, view.area.max].map(|it| it.as_usizevec2());
        // Along one axis: the picture's pixel, the share of the next, and the share of the paper.
        let source = |pixel: usize, axis: usize| {
            let at = self.view.pixel(view.place(Vec2::splat(pixel as f32)))[axis];
            let (inside, at) = (at.min(side as f32 - at), at.clamp(0.0, side as f32 - 2.0));
            (
                at as usize,
                (at.fract() * 256.0) as u32,
                (256.0 - 6.0 * inside).clamp(0.0, 256.0) as u32,
            )
        };
        let columns: Vec<_> = (low.x..high.x).map(|x| source(x, 0)).collect();
        for (y, row) in frame.pixels_mut().chunks_mut(width).enumerate().take(high.y).skip(low.y) {
            let (line, down, row_fade) = source(y, 1);
            let lines = &self.picture.pixels()[line * side..];
            for (pixel, &(x, across, fade)) in row.iter_mut().skip(low.x).zip(&columns) {
                let [upper, lower] = [x, x + side].map(|at| mix(lines[at], lines[at + 1], across));
                *pixel = mix(mix(upper, lower, down), self.paper, fade.max(row_fade));
            }
        }
    }
}

/// `share` of `b` is out of 256.
fn mix(a: u32, b: u32, share: u32) -> u32 {
    let part = |mask: u32| (((a & mask) * (256 - share) + (b & mask) * share) >> 8) & mask;
    part(0xff_00ff) | part(0xff00)
}

/// Draws a prop's footprint.
pub fn draw_prop(
    canvas: &mut Canvas,
    view: &MapView,
    kind: PropKind,
    place: Vec2,
    facing: Vec2,
    scale: Vec3,
) {
    use PropKind::{Birch, Bush, Cactus, Mesa, Oak, Palm, Pine, Poplar, Rock};
    let (centre, half) = (view.pixel(place), (kind.size() * scale).xz() * view.zoom / 2.0);
    if half.max_element() < 0.4 {
        return;
    }
    match kind {
        Oak | Birch | Poplar | Pine | Palm | Cactus | Bush => {
            canvas.disc(centre, half.x, Rgba::rgb(0x5c9458).faded(0.6));
        }
        Rock | Mesa => canvas.disc(centre, half.y, Rgba::rgb(0x968270).faded(0.6)),
        _ => {
            let (across, deep) = (facing.perp() * half.x, facing * half.y);
            let corners = [across + deep, across - deep, -across - deep, deep - across];
            canvas.polygon(&corners.map(|corner| centre + corner), Rgba::rgb(0x9a8f96));
        }
    }
}
