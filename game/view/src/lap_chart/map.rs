//! The road from above, coloured by the time lost and gained.

use chicane_content::tr;
use chicane_content::words;
use chicane_engine::overlay::{Area, Rgba};
use glam::{Vec2, vec2};

use super::{LapChart, colour_of_loss, stroke};
use crate::hud::Pen;

/// The map's colour is by the time lost within so many points each way.
const BLUR: usize = 8;
/// So many sections have their time written on the map, if it is at least so many seconds.
const CALLOUTS: usize = 6;
const WORTH_A_CALLOUT: f64 = 0.01;
const EVEN: Rgba = Rgba::rgb(0x6a7080);

fn mix(from: Rgba, to: Rgba, share: f32) -> Rgba {
    let channel = |at: usize| f32::from(from.0[at]) * (1.0 - share) + f32::from(to.0[at]) * share;
    Rgba(std::array::from_fn(|at| channel(at).round() as u8))
}

impl LapChart {
    /// North is up. `marks` are the distances that the plots have lines at.
    pub(super) fn draw_map(&self, pen: &mut Pen, area: Area, marks: impl Iterator<Item = f32>) {
        let corner = area.centre() - area.size() / 2.0;
        pen.panel(corner, area.size(), 2.0, pen.palette.text.faded(0.04));
        pen.text(&tr!("compare-map"), corner - Vec2::Y * 11.0, pen.words(15.0));
        let mut key = corner + vec2(14.0, area.size().y - 16.0);
        for (lost, words) in [(1.0, tr!("compare-loses")), (-1.0, tr!("compare-gains"))] {
            stroke(pen, [key, key + Vec2::X * 18.0], 6.0, colour_of_loss(pen, lost));
            key.x += 48.0 + pen.text(&words, key + Vec2::X * 28.0, pen.label(15.0));
        }

        let points = self.comparison.points();
        let places = || points.iter().map(|pair| pair[0].place);
        let (low, high) =
            (places().fold(Vec2::MAX, Vec2::min), places().fold(Vec2::MIN, Vec2::max));
        let scale =
            ((area.size() - vec2(110.0, 110.0)) / (high - low).max(Vec2::ONE)).min_element();
        let middle = area.centre() - Vec2::Y * 12.0;
        let road: Vec<_> = places().map(|it| middle + (it - low.midpoint(high)) * scale).collect();
        self.draw_road(pen, &road);

        let last = road.len() - 1;
        let index = |distance: f64| (distance / self.last()[0].distance * last as f64) as usize;
        let mut labels = Labels { road: &road, taken: Vec::new(), area };
        let mut worst: Vec<_> =
            self.sections.iter().filter(|it| it.lost.abs() >= WORTH_A_CALLOUT).collect();
        worst.sort_by(|a, b| b.lost.abs().total_cmp(&a.lost.abs()));
        for section in worst.into_iter().take(CALLOUTS) {
            // Beside the place by which half of it is lost.
            let (from, to) = (index(section.from), index(section.to));
            let share =
                |at: usize| (self.comparison.gap(at) - self.comparison.gap(from)) / section.lost;
            let at = (from..to).find(|&at| share(at) >= 0.5).unwrap_or(to);
            let colour = colour_of_loss(pen, section.lost);
            let sign = if section.lost < 0.0 { "" } else { "+" };
            labels.put(
                pen,
                at,
                &format!("{sign}{}", words::figure(section.lost, 2)),
                (19.0, colour),
            );
        }
        for mark in marks.skip(1) {
            let (at, colour) = (index(mark.into()), pen.palette.text.faded(0.55));
            pen.canvas.disc(pen.pixel(road[at.min(last)]), 1.8 * pen.unit, pen.palette.text);
            let figure = tr!("compare-metres", metres = format!("{mark:.0}"));
            labels.put(pen, at.min(last), &figure, (12.0, colour));
        }
    }

    fn draw_road(&self, pen: &mut Pen, road: &[Vec2]) {
        let last = road.len() - 1;
        // The gap's first step is the way from the grid, which is not on the road.
        let gap = |at: usize| self.comparison.gap(at.clamp(1, last));
        let rates: Vec<_> =
            (0..last).map(|at| gap(at + BLUR) - gap(at.saturating_sub(BLUR))).collect();
        let mut sizes: Vec<_> = rates.iter().map(|rate| rate.abs()).collect();
        sizes.sort_by(f64::total_cmp);
        let full = sizes[sizes.len() * 9 / 10].max(0.005);
        for (ends, rate) in road.array_windows::<2>().zip(rates) {
            let colour = mix(EVEN, colour_of_loss(pen, rate), (rate.abs() / full).min(1.0) as f32);
            stroke(pen, *ends, 7.0, colour);
        }
        let way = (road[2] - road[0]).normalize_or(Vec2::X);
        let arrow = [vec2(11.0, 0.0), vec2(-4.0, 8.0), vec2(-4.0, -8.0)];
        pen.canvas.polygon(&arrow.map(|it| pen.pixel(road[0] + way.rotate(it))), pen.palette.text);
    }
}

/// Puts words beside the road, clear of it and of each other.
struct Labels<'a> {
    road: &'a [Vec2],
    taken: Vec<Area>,
    area: Area,
}

impl Labels<'_> {
    /// With no room near that point of the road, it is left out.
    fn put(&mut self, pen: &mut Pen, at: usize, text: &str, (height, colour): (f32, Rgba)) {
        let style = pen.figures(height).coloured(colour).centred();
        let (size, point) = (vec2(pen.text_width(text, style), 0.8 * height), self.road[at]);
        let ways = (0..16).map(|turn| Vec2::from_angle(turn as f32 * std::f32::consts::TAU / 16.0));
        let places = [9.0, 16.0, 26.0, 40.0].into_iter().flat_map(|away| {
            ways.clone().map(move |way| Area::around(point + way * (size / 2.0 + away), size))
        });
        let is_clear = |place: &Area| {
            let meets = |other: &Area| {
                let apart = (other.centre() - place.centre()).abs();
                apart.cmplt((other.size() + size) / 2.0 + 3.0).all()
            };
            Area::around(self.area.centre(), self.area.size() - size).contains(place.centre())
                && !self.taken.iter().any(meets)
                && !self.road.iter().any(|&it| place.grown(6.0).contains(it))
        };
        let Some(place) = places.into_iter().find(is_clear) else { return };
        let edge =
            point.clamp(place.centre() - size / 2.0 - 2.0, place.centre() + size / 2.0 + 2.0);
        stroke(pen, [point, edge], 1.0, colour.faded(0.7));
        pen.text(text, place.centre(), style);
        self.taken.push(place);
    }
}
