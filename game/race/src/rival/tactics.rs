//! Racing among other cars: when to pass, where to leave room, and how close to follow.

use chicane_physics::TICK;
use chicane_tracks::{RoadFrame, StuntKind};

use super::bearings::{Bearings, Course};
use super::line::{self, LinePoint};
use super::route::Route;
use super::strategy::Stop;
use crate::traffic::Neighbour;
use crate::{Car, Race};

/// Room left beside another car, and behind it at a standstill, in metres.
const SIDE_ROOM: f32 = 0.75;
const FOLLOWING_ROOM: f32 = 1.2;
/// More room behind another car for each m/s, in seconds.
const HEADWAY: f32 = 0.1;
/// A pass begins this many seconds before the car ahead would be reached.
const PASS_LEAD: f32 = 2.2;
/// How fast a car moves between the racing line and a lane, in 1/s.
const LANE_RATE: f32 = 0.8;
/// How far ahead a neighbour's sideways motion is foreseen, in seconds.
const LOOK_AHEAD: f32 = 0.5;
/// A lane is held for this many seconds after the reason for it has gone.
const LANE_MEMORY: f32 = 0.6;
/// A car that is slower by this many m/s is foreseen for more seconds, and passed by more metres.
const FAR_SLOWER: f32 = 10.0;
const WIDE_BERTH: [f32; 2] = [0.6, 0.5];
/// A close pass is at most this many m/s or this share faster than the other car, and each spare
/// metre between them allows this many m/s more.
const CLOSE_PASS: [f32; 2] = [4.0, 0.3];
const PASS_PER_METRE: f32 = 2.5;
/// A slick is seen this many seconds ahead, and passed this many metres from its middle.
const OIL_SIGHT: f32 = 2.0;
const OIL_ROOM: f32 = 2.7;
/// Cars fall into line this many metres before a corkscrew. The one behind goes this many m/s slower.
const SINGLE_FILE: f32 = 260.0;
const DROPPING_BACK: f32 = 3.0;
/// On a branch, cars that are near may be this many times as far apart by the main road.
const SHORTCUT_SIGHT: f32 = 3.0;

#[derive(Clone, Default)]
pub(super) struct Tactics {
    /// As a [`Route`] takes it.
    pub(super) side: f32,
    wanted_side: f32,
    hold_for: f32,
    /// The car that is being passed.
    overtaking: Option<usize>,
}

/// The line and the speed that the traffic allows.
pub(super) struct FreeSpace {
    pub(super) line: LinePoint,
    /// In m/s.
    pub(super) speed: f32,
    /// Whether something that is not moving is in the way.
    pub(super) is_blocked: bool,
}

/// A car's bounding box and velocity in the road's frame. Lengths are in metres and speeds in m/s.
struct Body {
    lateral: f32,
    speed: f32,
    /// To the right.
    drift: f32,
    /// Half of what it takes up along and across the road, however it is turned.
    half_length: f32,
    half_width: f32,
}

impl Body {
    fn of(car: &Car, at: &Bearings) -> Self {
        let (state, size, frame) = (&car.state, &car.spec().body, &at.frame);
        let across = state.pose.body.forward().dot(frame.right).abs().min(1.0);
        let along = (1.0 - across * across).sqrt();
        Self {
            lateral: at.position.lateral,
            speed: state.velocity.dot(frame.forward),
            drift: state.velocity.dot(frame.right),
            half_length: (size.length * along + size.width * across) / 2.0,
            half_width: (size.length * across + size.width * along) / 2.0,
        }
    }

    /// The least and the greatest lateral place of its middle over the next `time` seconds.
    fn sweep(&self, time: f32) -> [f32; 2] {
        let later = self.lateral + self.drift * time;
        [self.lateral.min(later), self.lateral.max(later)]
    }
}

/// One neighbour, measured from the car that is deciding.
struct NearbyCar {
    index: usize,
    other: Body,
    /// From nose to tail: negative when they overlap or it is behind.
    gap: f32,
    is_ahead: bool,
    is_alongside: bool,
    /// From 0 for a car of its own pace to 1 for a far slower one, which is given a wide berth.
    caution: f32,
    /// How far apart their middles must be to pass.
    clearance: f32,
}

impl Tactics {
    /// `braking` is how hard the car can slow, in m/s².
    pub(super) fn decide(
        &mut self,
        (race, car): (&Race, usize),
        (route, at): (&Route, &Bearings),
        braking: f32,
        stop: Option<Stop>,
    ) -> FreeSpace {
        let own_car = &race.cars()[car];
        let (frame, course) = (&at.frame, route.course());
        let (own, distance) = (Body::of(own_car, at), at.position.distance);
        let sight = 25.0 + own.speed * (0.5 + own.speed / (2.0 * braking));
        let measure = |mut near: Neighbour| {
            let theirs = course.bearings(race.track(), near.car)?;
            near.ahead = course.road(race.track()).offset(distance, theirs.position.distance);
            let other = Body::of(near.car, &theirs);
            let length = own.half_length + other.half_length;
            // A faster car from behind is given its room a moment early.
            let coming = 0.25 * (other.speed - own.speed).clamp(0.0, 10.0);
            Some(NearbyCar {
                index: near.index,
                gap: near.ahead - length,
                is_ahead: near.ahead > 0.0,
                is_alongside: (-length - 0.5 - coming..length + 0.5).contains(&near.ahead),
                caution: ((own.speed - other.speed) / FAR_SLOWER).clamp(0.0, 1.0),
                clearance: own.half_width + other.half_width + SIDE_ROOM,
                other,
            })
        };
        let edges = line::bounds(frame, own_car.spec().body.width);
        let (mut corridor, mut speed, mut is_blocked) = ([f32::MIN, f32::MAX], f32::MAX, false);
        let (mut alongside, mut overtaking) = (0.0, None);
        let is_single_file = nears_corkscrew(race, own_car);
        let is_on_main = matches!(course, Course::Main);
        let reach =
            [12.0, sight].map(|metres| if is_on_main { metres } else { SHORTCUT_SIGHT * metres });
        let nearby = race.around(car, reach).filter(|near| near.car.progress.on_course);
        for near in nearby.filter_map(measure) {
            let apart = own.lateral - near.other.lateral;
            if is_single_file && near.is_ahead && near.gap < 2.0 * FOLLOWING_ROOM {
                speed = speed.min(near.other.speed - DROPPING_BACK);
            }
            if near.is_alongside && apart.abs() > near.clearance - SIDE_ROOM - 0.6 {
                alongside += apart.signum() / apart.abs().max(2.0);
                keep_clear(&mut corridor, &near, apart.signum());
            } else if near.is_ahead
                && overtaking.is_none()
                && (!is_single_file || near.caution == 1.0)
                && self.should_pass(&own, &near, route, distance)
            {
                let side = self.passing_side(&own, &near, edges);
                overtaking = Some((near.index, side));
                if side != 0.0 {
                    keep_clear(&mut corridor, &near, side);
                }
            }
            speed = speed.min(passing_speed(apart, &near, braking));
            if near.is_ahead
                && let Some(most) = following_speed(&own, &near, braking)
            {
                is_blocked |= most < 1.0 && near.other.speed.abs() < 1.0;
                speed = speed.min(most);
            }
        }
        self.overtaking = overtaking.map(|(car, _)| car);
        let passing = overtaking.map_or(0.0, |(_, side)| side);
        let fits = |side: f32| own.speed < 1.02 * route.limit(distance + 0.3 * own.speed, side);
        speed = stop.map_or(speed, |stop| speed.min(stop.speed));
        self.take_side(match alongside {
            0.0 if let Some(stop) = stop => stop.side,
            0.0 if passing != 0.0 && (passing == self.wanted_side || fits(passing)) => passing,
            0.0 => 0.0,
            _ => f32::signum(alongside),
        });
        if alongside == 0.0 && own_car.kit.shield == 0.0 && is_on_main {
            avoid_oil(race, (&own, distance), edges, &mut corridor);
        }
        let line = confine(route.line(distance, self.side), corridor, edges, &own, frame);
        FreeSpace { line, speed, is_blocked }
    }

    fn should_pass(&self, own: &Body, near: &NearbyCar, route: &Route, distance: f32) -> bool {
        let closing = own.speed - near.other.speed;
        let hysteresis = if self.overtaking == Some(near.index) { 1.5 } else { 1.0 };
        let reach = 3.0 + 1.3 * HEADWAY * own.speed + PASS_LEAD * closing.max(0.0);
        let line = route.line(distance + near.gap.max(0.0), self.side).offset;
        let in_the_way =
            [own.lateral, line].iter().any(|at| (at - near.other.lateral).abs() < near.clearance);
        near.gap < hysteresis * reach && (in_the_way || self.overtaking == Some(near.index))
    }

    /// −1 to pass on the left, 1 on the right, and 0 if there is no room.
    fn passing_side(&self, own: &Body, near: &NearbyCar, edges: [f32; 2]) -> f32 {
        let [left, right] = near.other.sweep(LOOK_AHEAD);
        let room = [left - near.clearance - edges[0], edges[1] - right - near.clearance];
        let bias = if self.overtaking == Some(near.index) { 2.0 * self.wanted_side } else { 0.0 };
        let leaning = (own.lateral - near.other.lateral) + 0.3 * (room[1] - room[0]) + bias;
        match room.map(|room| room > -0.4) {
            [true, true] => leaning.signum(),
            [true, false] => -1.0,
            [false, true] => 1.0,
            [false, false] => 0.0,
        }
    }

    fn take_side(&mut self, side: f32) {
        self.hold_for -= TICK;
        if side != 0.0 {
            (self.wanted_side, self.hold_for) = (side, LANE_MEMORY);
        } else if self.hold_for <= 0.0 {
            self.wanted_side = 0.0;
        }
        self.side += (self.wanted_side - self.side).clamp(-LANE_RATE * TICK, LANE_RATE * TICK);
    }
}

/// Off its middle a corkscrew flings a car outwards, so there is no room in it for two abreast.
fn nears_corkscrew(race: &Race, car: &Car) -> bool {
    let road = race.track().road();
    road.stunts().iter().filter(|stunt| stunt.kind == StuntKind::Corkscrew).any(|stunt| {
        let past = road.offset(stunt.from, car.progress.position().distance);
        (-SINGLE_FILE..0.7 * stunt.length).contains(&past)
    })
}

/// Narrows the corridor to the nearer side of the next slick that there is room to pass.
fn avoid_oil(race: &Race, (own, distance): (&Body, f32), edges: [f32; 2], corridor: &mut [f32; 2]) {
    let ahead = |slick: &&crate::Slick| race.track().road().offset(distance, slick.distance);
    let in_sight = -2.0..OIL_SIGHT * own.speed;
    let seen = race.items().slicks.iter().filter(|slick| in_sight.contains(&ahead(slick)));
    let Some(slick) = seen.min_by(|a, b| ahead(a).total_cmp(&ahead(b))) else { return };
    let [left, right] = [slick.lateral - OIL_ROOM, slick.lateral + OIL_ROOM];
    if left < edges[0] || (own.lateral > slick.lateral && right < edges[1]) {
        corridor[0] = corridor[0].max(right);
    } else {
        corridor[1] = corridor[1].min(left);
    }
}

/// Narrows the corridor to one `side` of a neighbour.
fn keep_clear(corridor: &mut [f32; 2], near: &NearbyCar, side: f32) {
    let [left, right] = near.other.sweep(LOOK_AHEAD / 2.0 + WIDE_BERTH[0] * near.caution);
    let clearance = near.clearance + WIDE_BERTH[1] * near.caution;
    if side > 0.0 {
        corridor[0] = corridor[0].max(right + clearance);
    } else {
        corridor[1] = corridor[1].min(left - clearance);
    }
}

/// The line, held inside the corridor and on the road.
fn confine(
    line: LinePoint,
    corridor: [f32; 2],
    edges: [f32; 2],
    own: &Body,
    frame: &RoadFrame,
) -> LinePoint {
    let offset = match corridor {
        [left, right] if left <= right => line.offset.clamp(left, right),
        [left, right] => left.midpoint(right).clamp(own.lateral - 0.5, own.lateral + 0.5),
    };
    let offset = offset.clamp(edges[0].min(line.offset), edges[1].max(line.offset));
    // Held well off its line, a car runs parallel with the road.
    let curvature = frame.curvature / (1.0 - frame.curvature * offset).max(0.3);
    let parallel = LinePoint { offset, slant: 0.0, curvature };
    LinePoint { offset, ..line.mix(parallel, ((offset - line.offset).abs() / 2.0).min(1.0)) }
}

/// The most speed at which a moving car ahead may be come up to, in case it swerves.
fn passing_speed(apart: f32, near: &NearbyCar, braking: f32) -> f32 {
    let other = near.other.speed;
    if near.gap <= 0.0 || other < 3.0 {
        return f32::MAX;
    }
    let spare = (apart.abs() - near.clearance).max(0.0);
    let passing = other + CLOSE_PASS[0].max(CLOSE_PASS[1] * other) + PASS_PER_METRE * spare;
    (passing * passing + 1.2 * braking * (near.gap - 6.0).max(0.0)).sqrt()
}

/// The most speed from which the car can stay behind a neighbour that it would otherwise hit.
fn following_speed(own: &Body, near: &NearbyCar, braking: f32) -> Option<f32> {
    let closing = own.speed - near.other.speed;
    let time = (near.gap.max(0.0) / closing.max(1.0)).min(1.0);
    let width = near.clearance - SIDE_ROOM + if near.gap > 0.0 { 0.3 } else { -0.3 };
    let [own_later, other_later] = [own, &near.other].map(|body| body.lateral + body.drift * time);
    let (now, later) = (own.lateral - near.other.lateral, own_later - other_later);
    // Far off, only where the cars will be counts; near by, where they are counts too.
    let is_far = near.gap > 2.0 + 0.8 * closing;
    if later.abs() > width && (is_far || (now.abs() > width && now * later > 0.0)) {
        return None;
    }
    let ahead = near.other.speed.max(0.0);
    let room = near.gap - FOLLOWING_ROOM - HEADWAY * own.speed - 0.25 * closing.max(0.0);
    let most =
        if room > 0.0 { (ahead * ahead + 1.2 * braking * room).sqrt() } else { ahead + room };
    Some(most.max(0.0))
}
