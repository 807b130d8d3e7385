//! Trades sharpness for frame rate.

use std::time::Duration;

use super::Stats;

/// Frames that are judged together. Their median ignores a stall that was not the renderer's.
const WINDOW: usize = 31;
const LOWEST: f32 = 0.25;
/// Enlarging takes time of its own, so a scale above this saves nothing.
const HIGHEST_REDUCED: f32 = 0.9;
/// The share of the budget that a change aims for, so that it is not undone at once.
const AIM: f32 = 0.9;

/// Chooses [`Settings::scale`](super::Settings::scale) so that drawing keeps within a budget.
#[derive(Clone, Debug)]
pub struct DynamicResolution {
    scale: f32,
    recent: [Stats; WINDOW],
    count: usize,
}

impl Default for DynamicResolution {
    fn default() -> Self {
        Self { scale: 1.0, recent: [Stats::default(); WINDOW], count: 0 }
    }
}

impl DynamicResolution {
    /// The scale at which to draw the next frame, from 0.25 to 1.
    pub fn scale(&self) -> f32 {
        self.scale
    }

    /// Takes a frame that was drawn at [`Self::scale`], and how long drawing may take.
    pub fn record(&mut self, stats: &Stats, budget: Duration) {
        self.recent[self.count] = *stats;
        self.count = (self.count + 1) % WINDOW;
        if self.count > 0 {
            return;
        }
        self.recent.sort_unstable_by_key(Stats::total);
        let typical = self.recent[WINDOW / 2];
        let (total, tiles) = (typical.total().as_secs_f32(), typical.tiles.as_secs_f32().max(1e-6));
        let budget = budget.as_secs_f32();
        // Only the tiles' time follows the number of pixels.
        let fitting = self.scale * ((AIM * budget - (total - tiles)).max(0.0) / tiles).sqrt();
        let at_full_size =
            (typical.cull + typical.geometry).as_secs_f32() + tiles / self.scale.powi(2);
        if self.scale < 1.0 && at_full_size < 0.95 * budget {
            self.scale = 1.0;
        } else if total > budget || (self.scale < 1.0 && fitting > 1.04 * self.scale) {
            self.scale = fitting.max(0.7 * self.scale).clamp(LOWEST, HIGHEST_REDUCED);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BUDGET: Duration = Duration::from_millis(12);

    /// Runs a machine whose tiles take so long at full size, and returns its last frame.
    fn run(resolution: &mut DynamicResolution, mut full_ms: impl FnMut(usize) -> f32) -> Stats {
        let mut stats = Stats { geometry: Duration::from_millis(2), ..Stats::default() };
        for frame in 0..300 {
            stats.tiles =
                Duration::from_secs_f32(full_ms(frame) * resolution.scale().powi(2) / 1e3);
            resolution.record(&stats, BUDGET);
        }
        stats
    }

    #[test]
    fn a_slow_machine_settles_just_inside_the_budget_and_recovers() {
        let mut resolution = DynamicResolution::default();
        let settled = run(&mut resolution, |_| 40.0).total();
        assert!(settled <= BUDGET && settled > BUDGET * 3 / 4, "{settled:?}");
        run(&mut resolution, |_| 8.0);
        assert_eq!(resolution.scale(), 1.0);
    }

    #[test]
    fn stalls_cost_no_sharpness() {
        let mut resolution = DynamicResolution::default();
        run(&mut resolution, |frame| if frame % 4 == 0 { 200.0 } else { 8.0 });
        assert_eq!(resolution.scale(), 1.0);
    }
}
