//! Racing among other cars: which lane to take, where to leave room, and how close to follow.

use chicane_tracks::StuntKind;

use super::bearings::Course;
use super::corridor::Corridor;
use super::nearby::{Body, FOLLOWING_ROOM, NearbyCar, SIDE_ROOM, SpeedCap};
use super::passing::{Chance, has_lost_corner};
use super::racecraft::Approach;
use super::rates::{LOOK_TIME, MOVE_TIME};
use super::route::Route;
use super::situation::Situation;
use crate::traffic::Neighbour;
use crate::{Car, Driver, Race};

/// It tries harder within this many seconds of the car ahead, and then has this share of its aggression.
const CHASE: [f32; 2] = [0.9, 0.3];
/// Once passed, it waits this many seconds before it tries again, unless it is held up.
const BEATEN: f32 = 12.0;
/// How fast aggression rises and falls, in 1/s.
const MOOD_RATES: [f32; 2] = [1.5, 0.3];
/// The start lasts this many seconds.
const OPENING: f64 = 25.0;
/// Among so many cars, at the start and after, from so many metres behind to so many ahead, it keeps
/// its lane for a slow corner within so many metres, and in a bend of this curvature.
const CROWD: [usize; 2] = [2, 6];
const CROWD_REACH: [f32; 2] = [14.0, 25.0];
const CROWD_SIGHT: f32 = 260.0;
const BEND: f32 = 0.012;
/// It gives a corner up with at least this share of the speed that its lane allows.
const CONCEDING: f32 = 0.85;
/// How fast a car moves between the racing line and a lane, in 1/s, and at most in m/s.
const LANE_RATE: f32 = 0.8;
const SWERVE: f32 = 4.0;
/// A lane is held for this many seconds after the reason for it has gone.
const LANE_MEMORY: f32 = 0.6;
/// Cars fall into line this many metres before a corkscrew. The one behind goes this many m/s slower.
const SINGLE_FILE: f32 = 260.0;
const DROPPING_BACK: f32 = 3.0;
/// On a precarious climb it leaves this many metres and this many seconds more, so as never to stop.
const HILL_ROOM: [f32; 2] = [10.0, 1.8];
/// Beyond so many metres and seconds, only a slower car matters.
const FAR: [f32; 2] = [30.0, 0.5];
/// On a branch, cars that are near may be this many times as far apart by the main road.
const SHORTCUT_SIGHT: f32 = 3.0;
/// A slow player is forgotten in this many seconds.
const FORGETTING: f32 = 8.0;
/// A car that stands in the way for this many seconds is backed away from.
const PATIENCE: f32 = 2.5;

#[derive(Clone, Default)]
pub(super) struct Tactics {
    /// As a [`Route`] takes it.
    side: f32,
    wanted_side: f32,
    hold_for: f32,
    /// The car that is being passed.
    overtaking: Option<usize>,
    /// From 0 to 1 in an attack.
    pub(super) aggression: f32,
    blocked_for: f32,
    /// The caution that it last had of a player. It fades, since in a hairpin every car is slow.
    wariness: f32,
    /// The seconds for which it lets be, having been passed.
    beaten_for: f32,
    place: usize,
}

/// The room and the speed that the traffic allows.
#[derive(Clone, Copy)]
pub(super) struct FreeSpace {
    pub(super) corridor: Corridor,
    pub(super) cap: SpeedCap,
    /// Whether something that is not moving is in the way.
    pub(super) is_blocked: bool,
    /// Whether no car is beside this one, or just ahead or behind.
    pub(super) has_room: bool,
}

/// What a look round finds.
struct Survey {
    free: FreeSpace,
    /// Towards the side that cars alongside leave free; 0 with none.
    alongside: f32,
    /// A car to pass, and the side.
    pass: Option<(NearbyCar, f32)>,
    /// The speed at which to drop behind a car that has won the corner.
    conceding: Option<f32>,
    crowd: usize,
    is_chasing: bool,
    /// The most caution that a player calls for.
    wariness: f32,
}

impl Tactics {
    /// Goes one move's worth towards the lane that it has chosen, and returns where it is.
    pub(super) fn change_lanes(&mut self, route: &Route, distance: f32) -> f32 {
        if self.side != self.wanted_side {
            let lane = if self.side == 0.0 { self.wanted_side } else { self.side.signum() };
            let apart =
                (route.line(distance, lane).offset - route.line(distance, 0.0).offset).abs();
            let step = LANE_RATE.min(SWERVE / apart) * MOVE_TIME;
            self.side += (self.wanted_side - self.side).clamp(-step, step);
        }
        self.side
    }

    /// Call this once in [`LOOK_TIME`].
    pub(super) fn decide(
        &mut self,
        (race, index): (&Race, usize),
        situation: &Situation,
    ) -> FreeSpace {
        let &Situation { route, at, effort, stop, corner, .. } = situation;
        let (car, distance) = (&race.cars()[index], at.position.distance);
        let own = Body::of(car, at);
        let is_single_file = situation.precariousness > 0.5
            || nears_corkscrew(race, car)
            || route.narrows_within(distance, 15.0 + 3.0 * own.speed);
        let Survey { mut free, alongside, pass, conceding, crowd, is_chasing, wariness } =
            self.survey((race, index), &own, situation, is_single_file);
        self.wariness = (wariness - LOOK_TIME / FORGETTING).max(0.0);

        // Weaving in a pack would bring it to a halt.
        let is_slow_corner = |it: Approach| it.needs_braking() && it.to_entry < CROWD_SIGHT;
        let is_crowded = crowd >= CROWD[usize::from(race.clock() > OPENING)]
            && !is_single_file
            && (corner.is_some_and(is_slow_corner) || at.frame.curvature.abs() > BEND);
        if let Some(speed) = conceding.filter(|_| crowd <= CROWD[0] && !is_crowded) {
            let least =
                CONCEDING * route.limit(distance, self.side, effort).min(own.speed + DROPPING_BACK);
            free.cap = free.cap.min(SpeedCap::steady(speed.max(least)));
        }
        let pass = pass.filter(|(near, _)| !is_crowded || near.caution == 1.0);
        self.overtaking = pass.as_ref().map(|(near, _)| near.index);
        let passing = pass.as_ref().map_or(0.0, |&(_, side)| side);
        pass.iter()
            .filter(|_| passing != 0.0)
            .for_each(|(near, side)| free.corridor.keep_clear(near, *side));

        let is_attacking = passing != 0.0 || alongside != 0.0 && self.aggression > CHASE[1];
        self.update_mood(
            race,
            car,
            if is_attacking { 1.0 } else { CHASE[1] * f32::from(is_chasing) },
        );
        let middle = free.corridor.edges[0].midpoint(free.corridor.edges[1]);
        let own_lane = if self.wanted_side == 0.0 {
            (own.lateral - middle).signum()
        } else {
            self.wanted_side
        };
        let fits = |side: f32| {
            side == self.wanted_side
                || own.speed < 1.02 * route.limit(distance + 0.3 * own.speed, side, effort)
        };
        self.take_side(match alongside {
            0.0 if let Some(stop) = stop => stop.side,
            0.0 if passing != 0.0 && fits(passing) => passing,
            0.0 if is_crowded && fits(own_lane) => own_lane,
            0.0 if situation.side != 0.0 && fits(situation.side) => situation.side,
            0.0 => 0.0,
            _ => f32::signum(alongside),
        });
        if alongside == 0.0 && car.kit.shield == 0.0 && matches!(route.course(), Course::Main) {
            free.corridor.avoid_oil(race, &own, distance);
        }
        self.blocked_for = if free.is_blocked { self.blocked_for + LOOK_TIME } else { 0.0 };
        free.is_blocked = self.blocked_for > PATIENCE;
        if let Some(stop) = stop {
            free.cap = free.cap.min(SpeedCap { speed: stop.speed, slowing: stop.slowing });
        }
        free
    }

    fn survey(
        &self,
        (race, index): (&Race, usize),
        own: &Body,
        situation: &Situation,
        is_single_file: bool,
    ) -> Survey {
        let &Situation { route, at, braking, corner, .. } = situation;
        let (course, distance) = (route.course(), at.position.distance);
        let (road, width) = (course.road(race.track()), race.cars()[index].spec().body.width);
        let mut wariness = 0.0_f32;
        let measure = |near: Neighbour| {
            let theirs = course.bearings(race.track(), near.car)?;
            let ahead = road.offset(distance, theirs.position.distance);
            let mut seen = NearbyCar::new(own, near.index, Body::of(near.car, &theirs), ahead);
            if near.car.entrant.driver == Driver::Player {
                seen.beware_below(route.limit(theirs.position.distance, 0.0, situation.effort));
                seen.caution = seen.caution.max(self.wariness);
                wariness = wariness.max(seen.caution);
            }
            Some(seen)
        };
        let corridor =
            Corridor::between(route.clearway().bounds(road, (distance, &at.frame), width));
        let mut free =
            FreeSpace { corridor, cap: SpeedCap::NONE, is_blocked: false, has_room: true };
        let (mut alongside, mut pass, mut conceding, mut crowd, mut is_chasing) =
            (0.0, None, None::<f32>, 0, false);
        let sight = 25.0
            + own.speed
                * (0.5 + HILL_ROOM[1] * situation.precariousness + own.speed / (2.0 * braking));
        let scale = if matches!(course, Course::Main) { 1.0 } else { SHORTCUT_SIGHT };
        let nearby = race.around(index, [scale * CROWD_REACH[0], scale * sight]);
        let far = FAR[0] + (FAR[1] + HILL_ROOM[1] * situation.precariousness) * own.speed;
        let matters = |near: &Neighbour| {
            let is_leaving =
                near.ahead > scale * far && near.car.state.speed > own.speed - DROPPING_BACK;
            near.car.progress.on_course && !is_leaving
        };
        for near in nearby.filter(matters).filter_map(measure) {
            let (apart, is_ahead, speed) =
                (own.lateral - near.other.lateral, near.ahead > 0.0, near.other.speed);
            crowd += usize::from((-CROWD_REACH[0]..CROWD_REACH[1]).contains(&near.ahead));
            is_chasing |= (0.0..CHASE[0] * own.speed).contains(&near.gap);
            free.has_room &= near.ahead.abs() > 5.0 + 0.15 * own.speed;
            free.cap = free.cap.min(near.passing_cap(own, braking));
            if is_ahead && let Some(following) = near.following_cap(own, braking) {
                free.is_blocked |= following.speed < 1.0 && speed.abs() < 1.0;
                free.cap = free.cap.min(following);
            }
            let is_straight = f32::from(at.frame.curvature.abs() < BEND);
            let spacing = 2.0 * FOLLOWING_ROOM
                + is_straight * situation.precariousness * (HILL_ROOM[0] + HILL_ROOM[1] * speed);
            if is_single_file && is_ahead && near.gap < spacing && speed > 1.0 {
                let drop = DROPPING_BACK.min(0.3 * speed).min(1.0 + 0.2 * (spacing - near.gap));
                free.cap = free.cap.min(SpeedCap::steady(speed - drop));
            }
            if near.is_alongside && apart.abs() > near.clearance - SIDE_ROOM - 0.6 {
                alongside += apart.signum() / apart.abs().max(2.0);
                free.corridor.keep_clear(&near, apart.signum());
                if free.corridor.is_closing(own) {
                    free.cap = free.cap.min(near.backing_out_cap(own, braking));
                }
                if near.gap < 0.5 && corner.is_some_and(|it| has_lost_corner(own, &near, it)) {
                    conceding = Some(conceding.unwrap_or(f32::MAX).min(speed - DROPPING_BACK));
                }
            } else if is_ahead
                && pass.is_none()
                && (!is_single_file || near.caution == 1.0 || speed < 1.0)
            {
                let begun = (self.overtaking == Some(near.index)).then_some(self.wanted_side);
                let chance = Chance { own, near: &near, situation, begun };
                let side = chance
                    .is_ripe(self.side, self.beaten_for > 0.0)
                    .then(|| chance.side(corridor.edges));
                pass = side.filter(|&side| chance.is_worth_a_lane(side)).map(|side| (near, side));
            }
        }
        Survey { free, alongside, pass, conceding, crowd, is_chasing, wariness }
    }

    fn update_mood(&mut self, race: &Race, car: &Car, aggression: f32) {
        self.aggression += (aggression - self.aggression)
            .clamp(-MOOD_RATES[1] * LOOK_TIME, MOOD_RATES[0] * LOOK_TIME);
        let was_passed =
            std::mem::replace(&mut self.place, car.place) < car.place && race.clock() > OPENING;
        self.beaten_for = if was_passed { BEATEN } else { self.beaten_for - LOOK_TIME };
    }

    fn take_side(&mut self, side: f32) {
        self.hold_for -= LOOK_TIME;
        if side != 0.0 {
            (self.wanted_side, self.hold_for) = (side, LANE_MEMORY);
        } else if self.hold_for <= 0.0 {
            self.wanted_side = 0.0;
        }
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
