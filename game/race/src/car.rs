//! One car in a race.

use std::sync::Arc;
use std::time::Duration;

use chicane_physics::{CarPose, CarSpec, CarState, Impact, Obstacle, TICK};
use glam::Vec3;

use crate::correction::CorrectionOffset;
use crate::{Damage, Drift, Entrant, Kit, Progress, Timing, Tyres};

/// A touch gentler than this, in m/s, is a car leaning on something and not a hit.
const SOFTEST_HIT: f32 = 0.15;
/// Touches within this many seconds of each other are one hit.
const SAME_HIT: f32 = 0.5;

/// A car's dealings with the pits.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Pits {
    pub(crate) stops: u32,
    /// The seconds for which the crew still holds the car.
    pub(crate) held_for: f32,
    /// Whether it has been counted, and been worked on, in this visit.
    pub(crate) is_counted: bool,
    pub(crate) is_served: bool,
}

/// A car in a race: its physical state, and its standing under the rules.
#[derive(Clone, Debug)]
pub struct Car {
    pub(crate) entrant: Entrant,
    pub(crate) state: CarState,
    /// The pose a tick ago.
    pub(crate) pose_was: CarPose,
    /// How far from its true place the car was shown a tick ago, and is now.
    pub(crate) correction: [CorrectionOffset; 2],
    pub(crate) progress: Progress,
    pub(crate) timing: Timing,
    pub(crate) place: usize,
    pub(crate) resets: u32,
    /// Resets, counting those after the finish too.
    pub(crate) teleports: u32,
    pub(crate) kit: Kit,
    pub(crate) reset_held: bool,
    /// In seconds.
    pub(crate) overturned_for: f32,
    /// The least time for which the car stays a ghost, in seconds, if it is one.
    pub(crate) ghost: Option<f32>,
    pub(crate) wall_hits: u32,
    off_walls_for: f32,
    /// Whether it pressed on a wall in the last tick.
    pub(crate) touches_wall: bool,
    /// Over the last tick, in m/s².
    pub(crate) acceleration: Vec3,
    /// On the grid, from 0 for pole.
    pub(crate) slot: usize,
    /// The tick of its own green light.
    pub(crate) start: u64,
    /// Whether it is a ghost that others need not heed: in qualifying, the pit lane or a rally's queue.
    pub(crate) is_apart: bool,
    pub(crate) tyres: Tyres,
    pub(crate) damage: Damage,
    pub(crate) drift: Drift,
    pub(crate) pits: Pits,
    pub(crate) penalty: Duration,
    pub(crate) mistakes: u32,
    pub(crate) is_erring: bool,
}

impl Car {
    pub(crate) fn new(entrant: Entrant, state: CarState, progress: Progress) -> Self {
        Self {
            entrant,
            pose_was: state.pose,
            correction: Default::default(),
            state,
            progress,
            timing: Timing::default(),
            place: 1,
            resets: 0,
            teleports: 0,
            kit: Kit::default(),
            reset_held: false,
            overturned_for: 0.0,
            ghost: None,
            wall_hits: 0,
            off_walls_for: SAME_HIT,
            touches_wall: false,
            acceleration: Vec3::ZERO,
            slot: 0,
            start: 0,
            is_apart: false,
            tyres: Tyres::default(),
            damage: Damage::default(),
            drift: Drift::default(),
            pits: Pits::default(),
            penalty: Duration::ZERO,
            mistakes: 0,
            is_erring: false,
        }
    }

    /// Who drives it.
    pub fn entrant(&self) -> &Entrant {
        &self.entrant
    }

    /// Its figures.
    pub fn spec(&self) -> &Arc<CarSpec> {
        &self.entrant.spec
    }

    /// As of the last tick.
    pub fn state(&self) -> &CarState {
        &self.state
    }

    /// Where to show the car, `alpha` of the way from the tick before the last to the last.
    pub fn pose_at(&self, alpha: f32) -> CarPose {
        let [before, now] = self.correction;
        before.shift(self.pose_was).lerp(&now.shift(self.state.pose), alpha)
    }

    /// How far it has come.
    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    /// Its laps and sectors.
    pub fn timing(&self) -> &Timing {
        &self.timing
    }

    /// Its item, and the effects that act on it.
    pub fn kit(&self) -> &Kit {
        &self.kit
    }

    /// In the standings, from 1.
    pub fn place(&self) -> usize {
        self.place
    }

    /// Where it started, from 1 for pole.
    pub fn grid_place(&self) -> usize {
        self.slot + 1
    }

    /// They only matter in a race with wear.
    pub fn tyres(&self) -> &Tyres {
        &self.tyres
    }

    /// There is only any in a race with damage.
    pub fn damage(&self) -> &Damage {
        &self.damage
    }

    /// It only has points in a drift event.
    pub fn drift(&self) -> &Drift {
        &self.drift
    }

    /// How often it was served in the pits.
    pub fn pit_stops(&self) -> u32 {
        self.pits.stops
    }

    /// The seconds until its crew lets it go, if it is being worked on.
    pub fn stop_left(&self) -> Option<f32> {
        Some(self.pits.held_for).filter(|&left| left > 0.0)
    }

    /// All that has been added to its times.
    pub fn penalty(&self) -> Duration {
        self.penalty
    }

    /// How many its rival has made. A player's are not counted.
    pub fn mistakes(&self) -> u32 {
        self.mistakes
    }

    /// Whether it has taken the flag, or is out of a knockout.
    pub fn has_finished(&self) -> bool {
        self.timing.finish().is_some()
    }

    /// Whether other cars pass through it: after a reset or a shield until it is clear, after a
    /// stage, in qualifying, in a pit lane, before its start in a rally, and while its driver is absent.
    pub fn is_ghost(&self) -> bool {
        self.ghost.is_some()
    }

    /// How often it was put back on the road, until the finish.
    pub fn resets(&self) -> u32 {
        self.resets
    }

    /// How often it hit a wall, until the finish. A scrape is one hit.
    pub fn wall_hits(&self) -> u32 {
        self.wall_hits
    }

    pub(crate) fn set_state(&mut self, state: &CarState) {
        self.pose_was = self.state.pose;
        (self.acceleration, self.touches_wall) =
            ((state.velocity - self.state.velocity) / TICK, false);
        self.state.clone_from(state);
        self.correction = [self.correction[1], self.correction[1].after_tick()];
        self.off_walls_for += TICK;
    }

    pub(crate) fn count_impact(&mut self, impact: &Impact) {
        self.touches_wall |= impact.obstacle == Obstacle::Wall;
        if impact.obstacle == Obstacle::Wall && impact.severity > SOFTEST_HIT {
            self.wall_hits += u32::from(self.off_walls_for >= SAME_HIT && !self.has_finished());
            self.off_walls_for = 0.0;
        }
    }
}
