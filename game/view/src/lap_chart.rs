//! Two laps by distance: speed, pedals and the gap, beside a map of where the time went.

use std::ops::Range;
use std::time::Duration;

use chicane_content::tr;
use chicane_engine::overlay::{Area, Rgba};
use chicane_race::{Comparison, LapPoint, Section};
use glam::{Vec2, vec2};

use crate::LapTime;
use crate::gauge::Units;
use crate::hud::Pen;

/// In the pen's units: round the chart, above the plots, and left of them for their figures.
const MARGIN: f32 = 20.0;
const HEADING: f32 = 84.0;
const FIGURES: f32 = 42.0;
/// Above each plot for its title, and under the last for the distances.
const TITLE: f32 = 26.0;
const FOOT: f32 = 24.0;
/// The plots' share of the width, and each one's share of their height.
const PLOTS: f32 = 0.64;
const HEIGHTS: [f32; 4] = [0.42, 0.14, 0.14, 0.3];
/// The map's colour is by the time lost within so many points each way.
const BLUR: usize = 8;
/// So many sections have their time written on the map, if it is at least so many seconds.
const CALLOUTS: usize = 6;
const WORTH_A_CALLOUT: f64 = 0.01;
const EVEN: Rgba = Rgba::rgb(0x6a7080);

/// A comparison, with its words.
pub struct LapChart {
    comparison: Comparison,
    sections: Vec<Section>,
    title: String,
    names: [String; 2],
}

/// Where a plot lies, in the pen's units, and the distances and values that it spans.
struct Plot {
    corner: Vec2,
    size: Vec2,
    length: f32,
    values: Range<f32>,
}

/// A round step that cuts `span` into at most so many parts.
fn round_step(span: f32, parts: f32) -> f32 {
    let power = 10_f32.powf((span / parts).log10().floor());
    [1.0, 2.0, 5.0].into_iter().find(|it| it * power * parts >= span).unwrap_or(10.0) * power
}

fn multiples(step: f32, within: &Range<f32>) -> impl Iterator<Item = f32> + use<> {
    let [first, last] = [(within.start / step).ceil(), (within.end / step + 1e-3).floor()];
    (first as i32..=last as i32).map(move |count| count as f32 * step)
}

fn mix(from: Rgba, to: Rgba, share: f32) -> Rgba {
    let channel = |at: usize| f32::from(from.0[at]) * (1.0 - share) + f32::from(to.0[at]) * share;
    Rgba(std::array::from_fn(|at| channel(at).round() as u8))
}

fn colour_of_loss(pen: &Pen, lost: f64) -> Rgba {
    if lost > 0.0 { pen.palette.slower } else { pen.palette.faster }
}

fn stroke(pen: &mut Pen, points: impl IntoIterator<Item = Vec2>, width: f32, colour: Rgba) {
    let pixels: Vec<_> = points.into_iter().map(|point| pen.pixel(point)).collect();
    pen.canvas.line(&pixels, width * pen.unit, colour);
}

impl Plot {
    fn place(&self, distance: f32, value: f32) -> Vec2 {
        let up = (value - self.values.start) / (self.values.end - self.values.start);
        self.corner + self.size * vec2(distance / self.length, 1.0 - up)
    }

    fn draw_frame(&self, pen: &mut Pen, title: &str, step: f32) {
        let (faint, decimals) = (pen.palette.text.faded(0.12), (-step.log10()).ceil().max(0.0));
        pen.panel(self.corner, self.size, 2.0, pen.palette.text.faded(0.04));
        pen.text_within(title, self.corner - Vec2::Y * 11.0, self.size.x, pen.words(15.0));
        for value in multiples(step, &self.values) {
            let ends = [0.0, self.length].map(|distance| self.place(distance, value));
            stroke(pen, ends, 0.8, if value == 0.0 { pen.palette.text.faded(0.35) } else { faint });
            let figure = format!("{value:.*}", decimals as usize);
            pen.text(&figure, ends[0] - Vec2::X * 6.0, pen.label(14.0).right());
        }
        for distance in self.distances() {
            let ends = [self.values.start, self.values.end].map(|it| self.place(distance, it));
            stroke(pen, ends, 0.8, faint);
        }
    }

    fn distances(&self) -> impl Iterator<Item = f32> + use<> {
        multiples(round_step(self.length, 9.0), &(0.0..self.length))
    }
}

impl LapChart {
    /// `title` names the track, and `names` the two laps.
    pub fn new(comparison: Comparison, title: String, names: [String; 2]) -> Self {
        Self { sections: comparison.sections(), comparison, title, names }
    }

    /// Fills `room`, in the pen's units, right of its origin and below. The background should be dark.
    pub fn draw(&self, pen: &mut Pen, room: Vec2, units: Units) {
        self.draw_heading(pen, room);
        let left = MARGIN + FIGURES;
        let heights = room.y - HEADING - 4.0 * TITLE - FOOT - MARGIN / 2.0;
        let (length, mut bottom) = (self.last()[0].distance as f32, HEADING);
        let [speed, throttle, brake, gap] = HEIGHTS.map(|share| {
            let (corner, size) =
                (vec2(left, bottom + TITLE), vec2(PLOTS * room.x - left, share * heights));
            bottom = corner.y + size.y;
            Plot { corner, size, length, values: 0.0..100.0 }
        });
        let (factor, unit, _) = units.scale();
        let top = self.comparison.points().iter().flatten().map(|it| it.speed).fold(1.0, f32::max);
        let speed = Plot { values: 0.0..1.05 * factor * top, ..speed };
        speed.draw_frame(pen, &tr!("compare-speed", unit = unit), round_step(factor * top, 6.0));
        self.draw_both(pen, &speed, |point| factor * point.speed);
        throttle.draw_frame(pen, &tr!("compare-throttle"), 100.0);
        self.draw_both(pen, &throttle, |point| 100.0 * point.throttle);
        brake.draw_frame(pen, &tr!("compare-brake"), 100.0);
        self.draw_both(pen, &brake, |point| 100.0 * point.brake);
        self.draw_gap(pen, gap);
        let corner = vec2(PLOTS * room.x + 1.5 * MARGIN, HEADING + TITLE);
        self.draw_map(pen, Area::new(corner, room - MARGIN - corner), speed.distances());
    }

    fn last(&self) -> &[LapPoint; 2] {
        &self.comparison.points()[self.comparison.points().len() - 1]
    }

    fn draw_heading(&self, pen: &mut Pen, room: Vec2) {
        let colours = [pen.palette.accent, pen.palette.text];
        for (lap, (y, letter)) in [(28.0, "A"), (58.0, "B")].into_iter().enumerate() {
            let (bold, dark) = (pen.figures(26.0).coloured(colours[lap]), pen.palette.panel);
            pen.plate(vec2(MARGIN + 2.0, y - 12.0), vec2(32.0, 24.0), colours[lap]);
            pen.text(letter, vec2(MARGIN + 18.0, y), pen.figures(22.0).coloured(dark).centred());
            let time = Duration::from_millis((self.last()[lap].time * 1e3).round() as u64);
            pen.text(&LapTime(time).to_string(), vec2(MARGIN + 46.0, y), bold);
            let (at, style) = (vec2(MARGIN + 170.0, y), pen.words(19.0).coloured(colours[lap]));
            pen.text_within(&self.names[lap], at, PLOTS * room.x - at.x, style);
        }
        let (right, gap) = (room.x - MARGIN, self.last()[0].time - self.last()[1].time);
        let width = (1.0 - PLOTS) * room.x - 2.0 * MARGIN;
        pen.text_within(&self.title, vec2(right, 26.0), width, pen.label(22.0).right());
        let seconds = format!("{:.3}", gap.abs());
        let (verdict, colour) = match gap {
            0.0005.. => (tr!("compare-slower", seconds = seconds), pen.palette.slower),
            ..-0.0005 => (tr!("compare-quicker", seconds = seconds), pen.palette.faster),
            _ => (tr!("compare-level"), pen.palette.text),
        };
        pen.text(&verdict, vec2(right, 57.0), pen.figures(30.0).coloured(colour).right());
    }

    fn draw_both(&self, pen: &mut Pen, plot: &Plot, value: impl Fn(&LapPoint) -> f32) {
        for (lap, colour) in [(1, pen.palette.text.faded(0.85)), (0, pen.palette.accent)] {
            let place =
                |pair: &[LapPoint; 2]| plot.place(pair[0].distance as f32, value(&pair[lap]));
            stroke(pen, self.comparison.points().iter().map(place), 1.5, colour);
        }
    }

    fn draw_gap(&self, pen: &mut Pen, plot: Plot) {
        let points = self.comparison.points();
        let gaps: Vec<_> = (0..points.len()).map(|at| self.comparison.gap(at) as f32).collect();
        let (least, most) = gaps.iter().fold((0.0, 0.0), |(a, b), it| (it.min(a), it.max(b)));
        let pad = (0.08 * (most - least)).max(0.02);
        let plot = Plot { values: least - pad..most + pad, ..plot };
        plot.draw_frame(pen, &tr!("compare-gap"), round_step(most - least + 2.0 * pad, 5.0));
        let line = |cut: fn(f32) -> f32| {
            let pairs = points.iter().zip(&gaps);
            pairs
                .map(|(pair, &gap)| plot.place(pair[0].distance as f32, cut(gap)))
                .collect::<Vec<_>>()
        };
        for (side, lost) in [(line(|gap| gap.max(0.0)), 1.0), (line(|gap| gap.min(0.0)), -1.0)] {
            let outline = side.into_iter().chain([plot.place(plot.length, 0.0)]);
            let outline: Vec<_> = outline.map(|point| pen.pixel(point)).collect();
            pen.canvas.polygon(&outline, colour_of_loss(pen, lost).faded(0.4));
        }
        stroke(pen, line(|gap| gap), 1.6, pen.palette.text);
        for distance in plot.distances() {
            let at = plot.place(distance, plot.values.start) + Vec2::Y * 14.0;
            let figure = tr!("compare-metres", metres = format!("{distance:.0}"));
            pen.text(&figure, at, pen.label(14.0).centred());
        }
    }

    /// North is up. `marks` are the distances that the plots have lines at.
    fn draw_map(&self, pen: &mut Pen, area: Area, marks: impl Iterator<Item = f32>) {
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
            labels.put(pen, at, &format!("{:+.2}", section.lost), (19.0, colour));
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
