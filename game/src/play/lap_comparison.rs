//! The player's best lap of a time trial, against the lap that they were chasing.

use chicane_content::tr;
use chicane_race::{Comparison, Ghost, LapTrace};
use chicane_view::LapChart;
use chicane_view::hud::medal_name;

use super::RaceScreen;

impl RaceScreen {
    /// Whether there is a lap to compare.
    pub(crate) fn has_trial_lap(&self) -> bool {
        let has_lap = !self.race().cars()[0].timing().laps().is_empty();
        self.scoring.is_trial() && has_lap && !self.scoring.has_changed
    }

    /// Where the ghost is that very lap, the next medal's takes its place.
    pub(crate) fn lap_chart(&self) -> Option<LapChart> {
        let (replay, track) = (self.session.simulation.recording()?, self.race().track());
        let lap = replay.best_lap(0)?;
        let own = replay.lap_trace(track, 0, lap)?;
        let ghosts = self.session.view.ghost().cloned().into_iter().chain(self.scoring.ghosts());
        let traced = |ghost: Ghost| Some((ghost.trace(track, lap)?, ghost));
        let is_another = |(trace, _): &(LapTrace, Ghost)| trace.time() != own.time();
        let (other, ghost) = ghosts.filter_map(traced).find(is_another)?;
        let name = match ghost.medal() {
            Some(medal) => medal_name(medal, &chicane_content::words::Words::current()),
            None => tr!("compare-ghost"),
        };
        let names = [tr!("compare-lap", who = replay.driver(0), lap = lap + 1), name];
        Some(LapChart::new(Comparison::new(&own, &other)?, track.name.clone(), names))
    }
}
