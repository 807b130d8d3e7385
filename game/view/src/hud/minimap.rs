//! The road from above, north up, with every car on it.

use std::ops::Range;

use chicane_engine::overlay::Sprite;
use chicane_physics::Pose;
use chicane_race::Race;
use chicane_tracks::{Road, Track};
use glam::{Vec2, Vec3, Vec3Swizzles, vec2};

use super::pen::Pen;

/// The most room that the road takes, and the margin round it.
const ROOM: Vec2 = vec2(210.0, 180.0);
const MARGIN: f32 = 10.0;
const POINTS: usize = 600;
const BRANCH_POINTS: usize = 80;
/// The road is drawn in pieces of this many points, lowest first, so that bridges lie on top.
const PIECE: usize = 6;

/// A track's outline, drawn once.
pub struct Minimap {
    road: Sprite,
    /// The north-west corner in the world, and units of the layout to the metre.
    corner: Vec2,
    scale: f32,
    /// In the pen's units.
    pub size: Vec2,
}

impl Minimap {
    /// At the pen's scale.
    pub fn new(pen: &mut Pen, track: &Track) -> Self {
        let road = track.road();
        let at = |index: usize| road.frame_at(road.length() * index as f32 / POINTS as f32).centre;
        let points: Vec<Vec3> = (0..=POINTS).map(at).collect();
        let outline = |road: &Road| {
            let at =
                |index: usize| road.frame_at(road.length() * index as f32 / BRANCH_POINTS as f32);
            (0..=BRANCH_POINTS).map(|index| at(index).centre).collect::<Vec<_>>()
        };
        let branches: Vec<_> = road.network().skip(1).map(outline).collect();
        let all = || points.iter().chain(branches.iter().flatten());
        let corner = all().fold(Vec2::MAX, |least, it| least.min(it.xz()));
        let extent = all().fold(Vec2::MIN, |most, it| most.max(it.xz())) - corner;
        let scale = (ROOM / extent.max(Vec2::ONE)).min_element();
        let mut map =
            Self { road: Sprite::default(), corner, scale, size: extent * scale + 2.0 * MARGIN };

        let (palette, unit) = (pen.palette, pen.unit);
        let line: Vec<Vec2> = points.iter().map(|&point| map.place(point) * unit).collect();
        let mut pieces: Vec<usize> = (0..POINTS).step_by(PIECE).collect();
        pieces.sort_by(|&a, &b| points[a].y.total_cmp(&points[b].y));
        map.road = pen.canvas.sprite(map.size * unit, |canvas| {
            canvas.line(&line, 11.0 * unit, palette.panel.faded(0.6));
            for branch in &branches {
                let line: Vec<_> = branch.iter().map(|&point| map.place(point) * unit).collect();
                canvas.line(&line, 6.0 * unit, palette.panel);
                canvas.line(&line, 2.4 * unit, palette.text.faded(0.8));
            }
            for first in pieces {
                canvas.line(&line[first..=first + PIECE], 7.0 * unit, palette.panel);
                // The white reaches further than the edging, which would otherwise break it.
                let reach = first.saturating_sub(3 * PIECE)..=(first + 4 * PIECE).min(POINTS);
                canvas.line(&line[reach], 4.0 * unit, palette.text);
            }
            for distance in [track.start, track.finish] {
                let frame = road.frame_at(distance);
                let (middle, across) = (map.place(frame.centre), frame.right.xz() * 7.0);
                let ends = [middle - across, middle + across].map(|end| end * unit);
                canvas.line(&ends, 5.5 * unit, palette.panel);
                canvas.line(&ends, 2.5 * unit, palette.text);
            }
        });
        map
    }

    fn place(&self, point: Vec3) -> Vec2 {
        ((point.xz() - self.corner) * self.scale + MARGIN).clamp(Vec2::ZERO, self.size)
    }

    /// Draws the outline at the pen's origin, with no cars.
    pub fn draw_road(&self, pen: &mut Pen) {
        pen.canvas.blit(&self.road, pen.origin);
    }

    pub(super) fn draw(&self, pen: &mut Pen, race: &Race, own: Range<usize>) {
        let (palette, unit) = (pen.palette, pen.unit);
        self.draw_road(pen);
        // The leader lies on top.
        for &car in race.standings().iter().rev().filter(|car| !own.contains(car)) {
            let at = pen.pixel(self.place(race.cars()[car].state().pose.body.position));
            let [paint, markings] = super::colours_of(race, car);
            for (radius, colour) in [(6.6, palette.panel), (5.4, paint), (1.9, markings)] {
                pen.canvas.disc(at, radius * unit, colour);
            }
        }
        race.cars()[own].iter().for_each(|car| self.draw_player(pen, car.state().pose.body));
    }

    /// An arrow, so that colour is not all that tells it from a rival.
    fn draw_player(&self, pen: &mut Pen, body: Pose) {
        let palette = pen.palette;
        let (at, way) = (self.place(body.position), body.forward().xz().normalize_or(Vec2::NEG_Y));
        for (size, colour) in [(1.45, palette.panel), (1.0, palette.accent)] {
            let arrow = [vec2(9.0, 0.0), vec2(-6.0, 6.5), vec2(-3.0, 0.0), vec2(-6.0, -6.5)];
            pen.canvas.polygon(&arrow.map(|it| pen.pixel(at + way.rotate(it) * size)), colour);
        }
    }
}
