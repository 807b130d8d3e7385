//! When to change tyres, and for which: the way to the flag that costs the least time.

use chicane_tracks::Track;

use crate::tyres::{COMPOUNDS, Compound};

/// The share of a lap's time that each share of lost grip costs.
const TIME_PER_GRIP: f32 = 0.4;
/// No plan has more stops, and none looks further ahead for its next one, in laps.
const MOST_STOPS: u32 = 4;
const HORIZON: u32 = 25;

/// All that the cost of a stint depends on. Lengths are in metres and times in seconds.
pub(super) struct Outlook<'t> {
    pub(super) track: &'t Track,
    pub(super) laps: u32,
    pub(super) wetness: f32,
    pub(super) lap_time: f32,
    /// What the driver takes a stop to cost.
    pub(super) stop: f32,
}

impl Outlook<'_> {
    /// The time lost over a stint, against new soft tyres on a dry road.
    fn stint(&self, compound: Compound, wear: f32, metres: f32) -> f32 {
        const STEPS: u8 = 12;
        let used = metres / compound.life(self.track, self.laps, self.wetness);
        let grip = |step: u8| {
            compound.grip(wear + used * (f32::from(step) + 0.5) / f32::from(STEPS), self.wetness)
        };
        let lost = (0..STEPS).map(|step| grip(step).recip() - 1.0).sum::<f32>() / f32::from(STEPS);
        TIME_PER_GRIP * lost * self.lap_time * metres / self.track.lap_length()
    }

    /// The best kind to fit for the rest of the race, and the time lost with it and any later stops.
    pub(super) fn on_new_tyres(&self, metres: f32) -> (Compound, f32) {
        let most = if self.track.supplies.pit.is_some() { MOST_STOPS } else { 0 };
        let plans = (0..=most).flat_map(|stops| {
            let stints = stops as f32 + 1.0;
            COMPOUNDS.map(|kind| {
                (kind, stints * self.stint(kind, 0.0, metres / stints) + stops as f32 * self.stop)
            })
        });
        plans.min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default()
    }

    /// Whether to stop now, so many metres from the flag, sooner than on a later lap or never.
    /// Besides its tyres, the car loses the share `handicap` of its time until it does.
    pub(super) fn should_stop(
        &self,
        (compound, wear): (Compound, f32),
        handicap: f32,
        metres: f32,
    ) -> bool {
        let stay = |metres: f32| {
            self.stint(compound, wear, metres)
                + handicap * self.lap_time * metres / self.track.lap_length()
        };
        let stop_after = |on: f32| stay(on) + self.stop + self.on_new_tyres(metres - on).1;
        let later = (1..=HORIZON)
            .map(|laps| laps as f32 * self.track.lap_length())
            .take_while(|&on| on < metres);
        stop_after(0.0) < later.map(stop_after).fold(stay(metres), f32::min)
    }
}
