//! How long frames take: over a whole race for the report, and by stage for the overlay.

use std::time::Duration;

use chicane_content::words::figure;
use chicane_content::{rounded, tr};
use chicane_engine::overlay::{Area, Face};
use chicane_view::hud::Pen;
use glam::vec2;
use serde::Serialize;

/// Frame times are counted in buckets this wide, up to a second.
const BUCKET: Duration = Duration::from_micros(100);
const BUCKETS: usize = 10_000;
/// The share of each new frame in the overlay's averages.
const SMOOTHING: f32 = 0.06;
/// The overlay's full bar: a frame at 60 fps, in milliseconds.
const BUDGET: f32 = 1000.0 / 60.0;

pub(super) struct FrameTimes {
    counts: Vec<u32>,
    total: Duration,
    /// Of the same frames, without their waits.
    busy: Duration,
    scale_sum: f64,
    /// Smoothed, in milliseconds.
    stages: Vec<(&'static str, f32)>,
    interval: f32,
}

#[derive(Serialize)]
pub(crate) struct FrameReport {
    pub(crate) frames: u32,
    pub(crate) fps: f64,
    pub(crate) frame_p99_ms: f64,
    pub(crate) draw_ms: f64,
    pub(crate) render_scale: f64,
}

impl FrameTimes {
    pub(super) fn new() -> Self {
        Self {
            counts: vec![0; BUCKETS],
            total: Duration::ZERO,
            busy: Duration::ZERO,
            scale_sum: 0.0,
            stages: Vec::new(),
            interval: BUDGET,
        }
    }

    /// Counts a frame of the race that came `interval` after the one before, and took `busy`.
    pub(super) fn count(&mut self, interval: Duration, busy: Duration, render_scale: f32) {
        self.counts[(interval.div_duration_f32(BUCKET) as usize).min(BUCKETS - 1)] += 1;
        self.total += interval;
        self.busy += busy;
        self.scale_sum += f64::from(render_scale);
    }

    /// The wall time of the frames that were counted.
    pub(super) fn total(&self) -> Duration {
        self.total
    }

    pub(super) fn report(&self) -> FrameReport {
        let frames: u32 = self.counts.iter().sum();
        let mut slower = 0;
        let p99 = self.counts.iter().rposition(|count| {
            slower += count;
            slower > frames / 100
        });
        FrameReport {
            frames,
            fps: rounded(f64::from(frames) / self.total.as_secs_f64().max(1e-9), 2),
            frame_p99_ms: p99
                .map_or(0.0, |bucket| rounded((bucket + 1) as f64 * BUCKET.as_secs_f64() * 1e3, 1)),
            draw_ms: rounded(self.busy.as_secs_f64() * 1e3 / f64::from(frames.max(1)), 3),
            render_scale: if frames == 0 {
                1.0
            } else {
                rounded(self.scale_sum / f64::from(frames), 3)
            },
        }
    }

    /// Takes one frame's stages, which come in the same order every time.
    pub(super) fn smooth(
        &mut self,
        interval: Duration,
        stages: impl Iterator<Item = (&'static str, Duration)>,
    ) {
        let ease = |mean: &mut f32, time: Duration| {
            *mean += (time.as_secs_f32() * 1e3 - *mean) * SMOOTHING
        };
        ease(&mut self.interval, interval);
        for (index, (name, time)) in stages.enumerate() {
            if index == self.stages.len() {
                self.stages.push((name, 0.0));
            }
            ease(&mut self.stages[index].1, time);
        }
    }

    /// The pen's origin is the middle of the picture.
    pub(super) fn draw(&self, pen: &mut Pen, render_scale: f32) {
        const ROW: f32 = 19.0;
        let corner = vec2(-170.0, -340.0);
        let size = vec2(340.0, ROW * (self.stages.len() + 2) as f32);
        pen.panel(corner, size, 5.0, pen.shade());
        let style = pen.words(15.0).face(Face::Mono);
        let heading = tr!(
            "hud-frame-times",
            rate = format!("{:.0}", 1e3 / self.interval),
            time = figure(self.interval, 1),
            scale = figure(render_scale, 2)
        );
        pen.text(&heading, corner + vec2(12.0, ROW * 0.9), style.coloured(pen.palette.accent));
        for (row, (name, time)) in self.stages.iter().enumerate() {
            let at = corner + vec2(12.0, ROW * (row as f32 + 2.0));
            pen.text(&format!("{name:<12}{time:>6.2}"), at, style);
            let bar = vec2(160.0 * (time / BUDGET).min(1.0), 9.0) * pen.unit;
            pen.canvas.fill(Area::new(pen.pixel(at + vec2(156.0, -4.0)), bar), pen.palette.faster);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_report_gives_the_mean_rate_and_the_99th_percentile() {
        let mut times = FrameTimes::new();
        for (count, micros) in [(980, 9_950), (10, 24_950), (10, 99_950)] {
            let interval = Duration::from_micros(micros);
            (0..count).for_each(|_| times.count(interval, interval / 2, 0.5));
        }
        let FrameReport { frames, fps, frame_p99_ms, draw_ms, render_scale } = times.report();
        assert_eq!((frames, fps, frame_p99_ms, render_scale), (1000, 90.91, 25.0, 0.5));
        assert_eq!(draw_ms, 5.5);
    }
}
