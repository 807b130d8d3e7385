//! The cameras that follow a car. They move with the race's ticks, so their path is the same at
//! any frame rate, and they have no roll: a view is an eye and a target under world Y. Only in
//! a stunt does that give way to the road's own up.

mod chase;
mod history;
mod spectator;
mod stunt;
#[cfg(test)]
mod tests;

use chase::Chase;
use chicane_physics::{CarSpec, Pose, TICK};
use chicane_race::{Event, Race};
use chicane_tracks::{Structure, Track};
use glam::Vec3;
use history::History;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
pub use spectator::Spectator;
use stunt::StuntView;

/// The vertical field of view at rest, and what speed adds to it, in radians.
const FIELD: f32 = 0.92;
const WIDENING: f32 = 0.24;
/// The speed at which the field has widened half way, in m/s.
const HALF_WIDE: f32 = 50.0;
/// Where the trail camera rides: behind and above the old position, in metres.
const TRAIL: [f32; 2] = [6.0, 2.6];
/// The far camera's boom is so many times as long as the chase camera's.
const FAR: f32 = 1.6;
/// How far the cockpit camera looks down for each metre ahead, and how much wider it sees.
const COCKPIT_DIP: f32 = 0.075;
const COCKPIT_FIELD: f32 = 1.06;
/// A look for each mode, and then the one back.
const LOOKS: usize = 6;
/// An eye keeps this far from anything solid, in metres.
const STAND_OFF: f32 = 0.45;

/// Where a camera is, and what it looks at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CameraPose {
    /// In the world.
    pub eye: Vec3,
    /// The point in the middle of the picture.
    pub target: Vec3,
    /// In radians.
    pub fov_y: f32,
    /// What is upwards in the picture.
    pub up: Vec3,
}

impl CameraPose {
    /// With a level horizon.
    pub fn level(eye: Vec3, target: Vec3, fov_y: f32) -> Self {
        Self { eye, target, fov_y, up: Vec3::Y }
    }

    /// A view that shows what a track is like: from over the road, into its most winding stretch
    /// in the open.
    pub fn of_place(track: &Track) -> Self {
        /// From one look at the road to the next, in metres, and the looks that a stretch takes.
        const STEP: f32 = 20.0;
        const STRETCH: usize = 8;
        let road = track.road();
        let frames: Vec<_> = (0..=(road.length() / STEP) as usize)
            .map(|it| road.frame_at(it as f32 * STEP))
            .collect();
        let worth = |stretch: &&[chicane_tracks::RoadFrame]| {
            let bend = |it: &chicane_tracks::RoadFrame| match it.structure {
                Structure::Tunnel => -1.0,
                _ => it.curvature.abs().min(0.02),
            };
            let ahead = stretch[0]
                .forward
                .dot((stretch[STRETCH - 1].centre - stretch[0].centre).normalize_or_zero());
            stretch.iter().map(bend).sum::<f32>() + 0.08 * ahead
        };
        let best = frames.windows(STRETCH).max_by(|a, b| worth(a).total_cmp(&worth(b)));
        let stretch = best.unwrap_or(&frames);
        let eye = stretch[0].centre + Vec3::Y * 13.0;
        let way =
            (stretch[stretch.len() / 2].centre - eye).with_y(0.0).normalize_or(stretch[0].forward);
        Self::level(eye, eye + way - Vec3::Y * 0.13, 0.8)
    }
}

/// A player's view of their car.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum CameraMode {
    /// On a boom behind the car
    #[default]
    Chase,
    /// From where the car was half a second ago
    Trail,
    /// From the foot of the windscreen
    Bonnet,
    /// On a longer, higher boom
    Far,
    /// From the driver's seat, with dials and a mirror
    Cockpit,
}

impl CameraMode {
    /// The one that the camera key goes on to.
    pub fn next(self) -> Self {
        match self {
            Self::Chase => Self::Far,
            Self::Far => Self::Cockpit,
            Self::Cockpit => Self::Bonnet,
            Self::Bonnet => Self::Trail,
            Self::Trail => Self::Chase,
        }
    }
}

/// How the player likes the camera.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tuning {
    /// These multiply the boom and the field of view.
    pub distance: f32,
    /// Multiplies the field of view.
    pub field: f32,
    /// In frames.
    pub lag: usize,
    /// Whether the field of view grows with speed.
    pub widens_with_speed: bool,
}

impl Default for Tuning {
    fn default() -> Self {
        Self { distance: 1.0, field: 1.0, lag: history::LAG, widens_with_speed: true }
    }
}

/// How far it is from one point towards another until something solid, if anything is between.
type Sight<'a> = &'a dyn Fn(Vec3, Vec3) -> Option<f32>;

/// An eye and its target.
type Look = [Vec3; 2];

/// Follows a car from its position of some frames ago, with no roll.
pub struct FollowCamera {
    /// Which view it gives.
    pub mode: CameraMode,
    /// The player's settings.
    pub tuning: Tuning,
    /// Whether the player is holding the key to look back.
    pub looks_back: bool,
    car: usize,
    history: History,
    chase: Chase,
    far: Chase,
    stunt: StuntView,
    /// In the cockpit and on the bonnet, in the car's own space.
    eyes: [Vec3; 2],
    /// Smoothed, in m/s.
    speed: f32,
    /// For each mode and for looking back, after the tick before the last and after the last.
    looks: [[Look; LOOKS]; 2],
    fields: [f32; 2],
    ups: [Vec3; 2],
}

impl FollowCamera {
    /// Starts behind the car.
    pub fn new(race: &Race, car: usize, tuning: Tuning) -> Self {
        let (spec, body) = (race.cars()[car].spec(), race.cars()[car].state().pose.body);
        Self { car, ..Self::behind(spec, body, tuning, &|from, to| race.line_of_sight(from, to)) }
    }

    fn behind(spec: &CarSpec, body: Pose, tuning: Tuning, sight: Sight) -> Self {
        let mut camera = Self {
            mode: CameraMode::default(),
            tuning,
            looks_back: false,
            car: 0,
            history: History::filled(body),
            chase: Chase::new(spec, body),
            far: Chase::new(spec, body),
            eyes: crate::scene::eyes(spec),
            speed: 0.0,
            looks: Default::default(),
            fields: [FIELD; 2],
            ups: [Vec3::Y; 2],
            stunt: StuntView::default(),
        };
        camera.looks = [camera.aim(body, sight); 2];
        camera
    }

    /// Call this after every tick.
    pub fn after_tick(&mut self, race: &Race) {
        let car = &race.cars()[self.car];
        if race.events().contains(&Event::Reset { car: self.car }) {
            self.reset(race, self.car);
        } else {
            self.stunt.after_tick(race.track(), car, self.tuning.distance);
            self.follow(car.pose_at(1.0).body, car.state().velocity.length(), &|from, to| {
                race.line_of_sight(from, to)
            });
        }
    }

    /// Refills the buffer with where a car now is, and follows that one.
    pub fn reset(&mut self, race: &Race, car: usize) {
        *self = Self { mode: self.mode, ..Self::new(race, car, self.tuning) };
    }

    /// Shows a change of tuning without waiting for a tick.
    pub fn retune(&mut self, race: &Race) {
        let body = race.cars()[self.car].state().pose.body;
        self.looks = [self.aim(body, &|from, to| race.line_of_sight(from, to)); 2];
    }

    fn follow(&mut self, body: Pose, speed: f32, sight: Sight) {
        self.history.record(body);
        self.speed += (speed - self.speed) * 3.0 * TICK;
        let wide = self.speed.powi(2) / (self.speed.powi(2) + HALF_WIDE.powi(2));
        self.fields = [self.fields[1], FIELD + WIDENING * wide];
        self.looks = [self.looks[1], self.aim(body, sight)];
        self.ups = [self.ups[1], self.stunt.up()];
    }

    fn aim(&mut self, body: Pose, sight: Sight) -> [Look; LOOKS] {
        let (old, share) = (self.history.delayed(self.tuning.lag), self.stunt.share());
        if share == 1.0 {
            self.chase.line_up(body);
            self.far.line_up(body);
        }
        let chase = self.chase.aim(body, old, self.tuning.distance, sight);
        let far = self.far.aim(body, old, FAR * self.tuning.distance, sight);

        let (foot, back) = (old.position + Vec3::Y, -self.chase.heading());
        let trail =
            short_of_walls(foot, old.position + back * TRAIL[0] + Vec3::Y * TRAIL[1], sight);

        let [seat, bonnet] = self.eyes.map(|eye| body.point(eye));
        // Straight up or down there would be no way to tell where the horizon is.
        let level = body.forward().with_y(0.0).normalize_or(self.chase.heading());
        let ahead = level + Vec3::Y * (body.forward().y - 0.04).clamp(-0.8, 0.8);
        let middle = body.position + Vec3::Y;
        let front = short_of_walls(middle, middle + ahead * 6.0 + Vec3::Y * 1.7, sight);
        // The car's own dials must stay where they are in the picture.
        let facing = body.forward() - body.up() * COCKPIT_DIP;
        let cockpit = [seat, seat + facing * 10.0];
        let usual = [
            chase,
            [trail, middle],
            [bonnet, bonnet + ahead * 10.0],
            far,
            cockpit,
            [front, middle - ahead * 4.0],
        ];
        if share == 0.0 {
            return usual;
        }
        let [behind, ahead] = self.stunt.looks;
        let over_bonnet = [bonnet, bonnet + (body.forward() + body.up() * 0.1) * 10.0];
        let riding = [behind, behind, over_bonnet, behind, cockpit, ahead];
        std::array::from_fn(|view| {
            [0, 1].map(|end| usual[view][end].lerp(riding[view][end], share))
        })
    }

    /// `alpha` of the way from the tick before the last to the last.
    pub fn pose_at(&self, alpha: f32) -> CameraPose {
        let look = if self.looks_back { LOOKS - 1 } else { self.mode as usize };
        let [before, after] = self.looks.map(|looks| looks[look]);
        let widened = self.fields[0] + (self.fields[1] - self.fields[0]) * alpha;
        let steady = FIELD + WIDENING / 3.0;
        let field = match self.mode {
            // The dashboard would swell and shrink.
            CameraMode::Cockpit => COCKPIT_FIELD * steady,
            _ if self.tuning.widens_with_speed => widened,
            _ => steady,
        };
        CameraPose {
            eye: before[0].lerp(after[0], alpha),
            target: before[1].lerp(after[1], alpha),
            up: self.ups[0].lerp(self.ups[1], alpha),
            fov_y: self.tuning.field * field,
        }
    }
}

/// The share of the way from `from` to `to` that an eye can go.
fn clear_share(from: Vec3, to: Vec3, sight: Sight) -> f32 {
    let (way, length) = (to - from).normalize_and_length();
    sight(from, to + way * STAND_OFF)
        .map_or(1.0, |hit| ((hit - STAND_OFF) / length).clamp(0.02, 1.0))
}

fn short_of_walls(from: Vec3, to: Vec3, sight: Sight) -> Vec3 {
    from.lerp(to, clear_share(from, to, sight))
}
