//! The lap that a car is held to when it leaves the road: the best rival's plan for it.

use chicane_physics::CarSpec;
use chicane_tracks::Track;

use crate::{RacingLine, SpeedPlan};

/// An expert takes this many times as long as its plan.
const DRIVEN: f32 = 1.025;
/// A difference in speed is worked off over about this many metres.
const FADING: f32 = 300.0;

pub(crate) struct Par {
    line: RacingLine,
    plan: SpeedPlan,
    /// From the first node to each, and on to the first again, in seconds.
    times: Vec<f32>,
}

impl Par {
    pub(crate) fn new(track: &Track, car: &CarSpec, wetness: f32) -> Self {
        let line = RacingLine::new(track, car.body.width);
        let plan = SpeedPlan::best((track.road(), wetness), car, line.points());
        let (points, speeds, mut times) = (line.points(), plan.speeds(), vec![0.0]);
        for node in 0..points.len() {
            let next = (node + 1) % points.len();
            let speed = speeds[node].midpoint(speeds[next]).max(1.0);
            times.push(times[node] + DRIVEN * points[node].distance(points[next]) / speed);
        }
        Self { line, plan, times }
    }

    /// The seconds from one distance along the road to another, within a lap.
    pub(super) fn time(&self, from: f32, to: f32) -> f32 {
        let [start, end] = [from, to].map(|distance| {
            let (node, _, share) = self.line.between(distance);
            self.times[node] + (self.times[node + 1] - self.times[node]) * share
        });
        let goes_round = end < start && to > from;
        end - start + if goes_round { self.times[self.times.len() - 1] } else { 0.0 }
    }

    /// The seconds that a car at this speed will gain, or lose, within so many metres and before it
    /// must next brake.
    pub(super) fn gain_ahead(&self, distance: f32, speed: f32, mut metres: f32) -> f32 {
        let (speeds, limits, first) =
            (self.plan.speeds(), self.plan.limits(), self.line.between(distance).0);
        let (mut surplus, mut gain) = (speed * speed - speeds[first] * speeds[first], 0.0);
        for node in (first..first + speeds.len()).map(|node| node % speeds.len()) {
            let (par, time) = (speeds[node], self.times[node + 1] - self.times[node]);
            metres -= par * time;
            if metres < 0.0 || par >= limits[node] && speeds[(node + 1) % speeds.len()] < par {
                break;
            }
            gain += time
                * (1.0 - par / (par * par + surplus).max(4.0).sqrt().min(limits[node].max(2.0)));
            surplus *= 1.0 - par * time / FADING;
        }
        gain
    }
}
