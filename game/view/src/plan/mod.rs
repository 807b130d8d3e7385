//! A track seen from above, as a map: for `shot --camera top` and for the editor.

mod labels;
mod land;
mod road;

use chicane_engine::Frame;
use chicane_engine::overlay::{Area, Overlay, Rgba};
use chicane_tracks::Track;
use glam::{Vec2, Vec3, Vec3Swizzles, vec2};
pub use labels::draw_scale_bar;
pub use land::{LandMap, draw_prop};
pub use road::draw_road;

/// A close-up shows this many metres each way.
const CLOSE_UP: f32 = 80.0;
const BUILDING: u32 = 0xb9a898;

/// Which part of the map a picture shows. North is up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MapView {
    /// The place (X and Z) that is in the middle of `area`.
    pub centre: Vec2,
    /// Pixels in a metre.
    pub zoom: f32,
    /// The pixels that it covers.
    pub area: Area,
}

impl MapView {
    /// Shows all of the places, with a margin.
    pub fn fitting(places: impl IntoIterator<Item = Vec2>, area: Area) -> Self {
        let bounds = places.into_iter().map(|place| (place, place));
        let (low, high) = bounds.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
        let zoom = (area.size() * 0.86 / (high - low + 40.0)).min_element().max(1e-4);
        Self { centre: low.midpoint(high), zoom, area }
    }

    /// The pixel of a place on the map.
    pub fn pixel(&self, place: Vec2) -> Vec2 {
        self.area.centre() + (place - self.centre) * self.zoom
    }

    /// The place on the map under a pixel.
    pub fn place(&self, pixel: Vec2) -> Vec2 {
        self.centre + (pixel - self.area.centre()) / self.zoom
    }
}

/// Places along a track's road, close enough to outline it.
pub fn outline(track: &Track) -> impl Iterator<Item = Vec2> {
    track.road().network().flat_map(|road| {
        (0..=1000).map(move |n| road.frame_at(road.length() * n as f32 / 1000.0).centre.xz())
    })
}

/// Fills the frame with a labelled map of a track, and marks each car at its place. With a
/// `focus`, which is a distance along the road, it shows only what is near that.
pub fn draw(track: &Track, cars: &[(Vec3, Rgba)], focus: Option<f32>, frame: &mut Frame) {
    let size = vec2(frame.width() as f32, frame.height() as f32);
    // One hundredth of a 16:9 picture's height: the measure of all the lettering.
    let unit = size.y.min(size.x * 0.75) / 100.0;
    let area = Area { min: vec2(0.0, 7.0 * unit), max: size - vec2(0.0, 12.0 * unit) };
    let view = match focus.map(|distance| track.road().frame_at(distance).centre.xz()) {
        Some(place) => MapView::fitting([place - CLOSE_UP, place + CLOSE_UP], area),
        None => MapView::fitting(outline(track), area),
    };
    land::shade(track, &view, frame);
    let mut overlay = Overlay::default();
    let canvas = &mut overlay.on(frame);
    for building in &track.geometry().buildings {
        let corners: Vec<_> = building.corners.iter().map(|it| view.pixel(it.xz())).collect();
        canvas.polygon(&corners, Rgba::rgb(BUILDING));
    }
    for prop in &track.geometry().props {
        let facing = (prop.rotation * Vec3::NEG_Z).xz();
        draw_prop(canvas, &view, prop.kind, prop.position.xz(), facing, prop.scale);
    }
    draw_road(canvas, track, &view, unit);
    for &(position, colour) in cars.iter().rev() {
        canvas.disc(view.pixel(position.xz()), 0.75 * unit, Rgba::WHITE);
        canvas.disc(view.pixel(position.xz()), 0.55 * unit, colour);
    }
    labels::draw(canvas, track, &view, unit);
}
