//! Two laps by distance: speed, pedals and the gap, beside a map of where the time went.

mod map;

use std::ops::Range;
use std::time::Duration;

use chicane_content::tr;
use chicane_content::words;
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
            let figure = words::figure(value, decimals as usize);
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
        for (lap, (y, letter)) in [(24.0, "A"), (58.0, "B")].into_iter().enumerate() {
            let (bold, dark) = (pen.figures(26.0).coloured(colours[lap]), pen.palette.panel);
            stroke(
                pen,
                [4.0, 32.0].map(|x| vec2(MARGIN + x, y + 15.0)),
                [3.0, 1.1][lap],
                colours[lap],
            );
            pen.plate(vec2(MARGIN + 2.0, y - 12.0), vec2(32.0, 24.0), colours[lap]);
            pen.text(letter, vec2(MARGIN + 18.0, y), pen.figures(22.0).coloured(dark).centred());
            let time = Duration::from_millis((self.last()[lap].time * 1e3).round() as u64);
            pen.text_within(&LapTime(time).to_string(), vec2(MARGIN + 46.0, y), 114.0, bold);
            let (at, style) = (vec2(MARGIN + 170.0, y), pen.words(19.0).coloured(colours[lap]));
            pen.text_within(&self.names[lap], at, PLOTS * room.x - at.x, style);
        }
        let (right, gap) = (room.x - MARGIN, self.last()[0].time - self.last()[1].time);
        let width = (1.0 - PLOTS) * room.x - 2.0 * MARGIN;
        pen.text_within(&self.title, vec2(right, 26.0), width, pen.label(22.0).right());
        let seconds = words::figure(gap.abs(), 3);
        let (verdict, colour) = match gap {
            0.0005.. => (tr!("compare-slower", seconds = seconds), pen.palette.slower),
            ..-0.0005 => (tr!("compare-quicker", seconds = seconds), pen.palette.faster),
            _ => (tr!("compare-level"), pen.palette.text),
        };
        pen.text_within(
            &verdict,
            vec2(right, 57.0),
            width,
            pen.figures(30.0).coloured(colour).right(),
        );
    }

    fn draw_both(&self, pen: &mut Pen, plot: &Plot, value: impl Fn(&LapPoint) -> f32) {
        // A is the bolder, so that colour is not all that tells them apart.
        for (lap, width, colour) in [(0, 3.0, pen.palette.accent), (1, 1.1, pen.palette.text)] {
            let place =
                |pair: &[LapPoint; 2]| plot.place(pair[0].distance as f32, value(&pair[lap]));
            stroke(pen, self.comparison.points().iter().map(place), width, colour);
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
}
