//! Where and when a car is put back on the road.

use chicane_physics::TICK;
use chicane_tracks::{Branch, Road, RoadPosition, Stunt, StuntKind, Track};
use glam::Vec3Swizzles;

use crate::Car;
use crate::course::pose_on;
use crate::whereabouts::{Whereabouts, past_fork};

/// A car that is put down within this distance of a jump's gap goes back this far, in metres.
const RUN_UP: f32 = 170.0;
/// The same before a loop or a corkscrew, the least that may do, and the same before a fork.
const STUNT_RUN_UP: f32 = 380.0;
const SHORTEST_RUN_UP: f32 = 250.0;
const FORK_RUN_UP: f32 = 80.0;
/// A car is put down at least this far past a gap, in metres, so that it stands on the road.
const GAP_MARGIN: f32 = 5.0;
/// No other car is this near a car that is put down, in metres.
const CLEARANCE: f32 = 7.0;
/// The step by which the search for a place moves back, in metres.
const STEP: f32 = 2.0;
/// A car is reset unasked after this many seconds off the course, or lying on its side or roof.
const MISSED_TIME: f32 = 4.0;
const OVERTURNED_TIME: f32 = 2.5;
/// A car that was reset is a ghost for at least this many seconds.
pub(crate) const GHOST_TIME: f32 = 2.5;

/// Whether `car` is to be reset in this tick, given whether its reset control is held.
pub(crate) fn is_due(car: &mut Car, held: bool) -> bool {
    let pressed = held && !car.reset_held;
    car.reset_held = held;
    let lies_still = car.state.pose.body.up().y < 0.3 && car.state.velocity.length() < 3.0;
    car.overturned_for = if lies_still { car.overturned_for + TICK } else { 0.0 };
    pressed || car.overturned_for > OVERTURNED_TIME || car.progress.missed_for > MISSED_TIME
}

/// A clear place that is no further on than the car has been, on the road that it was on. A car
/// that has gone past the fork of a branch which it `must_take` goes back before that.
pub(crate) fn find_place(
    track: &Track,
    cars: &[Car],
    car: usize,
    must_take: Option<&Branch>,
) -> Whereabouts {
    let (main, was) = (track.road(), cars[car].progress.at);
    let is_clear = |place: &Whereabouts| {
        let point = pose_on(&place.frame, place.position.lateral).position;
        let mut others = cars.iter().enumerate().filter(|&(index, _)| index != car);
        others.all(|(_, other)| other.state.pose.body.position.distance(point) > CLEARANCE)
            && !track.has_model_near(point.xz(), CLEARANCE / 2.0)
    };
    let abreast = |road: &Road, distance: f32| {
        let side =
            (road.frame_at(distance).half_width - 2.0).max(0.0).copysign(was.position.lateral);
        [0.0, side, -side].map(|lateral| RoadPosition { distance, lateral, height: 0.0 })
    };
    let backwards = |from: f32| (0..60).map(move |steps| from - steps as f32 * STEP);
    let on_branch = was.branch.and_then(|on| {
        let branch = &main.branches()[on.number];
        let distances = backwards(on.distance).filter(|distance| branch.apart.contains(distance));
        let places = distances.flat_map(|distance| abreast(branch.road(), distance));
        places.map(|place| Whereabouts::on_branch(main, on.number, place)).find(is_clear)
    });
    on_branch.unwrap_or_else(|| {
        let distance = was.position.distance;
        let is_past =
            |it: &&Branch| (-FORK_RUN_UP..it.span()).contains(&past_fork(main, it, distance));
        let fork = was.branch.map(|on| &main.branches()[on.number]).or(must_take.filter(is_past));
        let first = with_run_up(main, fork.map_or(distance, |branch| branch.from - FORK_RUN_UP));
        let places =
            backwards(first).flat_map(|distance| abreast(main, with_run_up(main, distance)));
        let fallback = RoadPosition { distance: first, ..RoadPosition::default() };
        let found = places.map(|place| Whereabouts::on_main(main, place)).find(is_clear);
        found.unwrap_or_else(|| Whereabouts::on_main(main, fallback))
    })
}

/// `distance`, or a place before it from which the next jump or stunt can be cleared.
pub(crate) fn with_run_up(road: &Road, distance: f32) -> f32 {
    let mut place = before_any_gap(road, distance);
    // A run-up may hold another stunt, but a lap that is full of them must not be undone.
    for _ in 0..3 {
        let needs_speed = |stunt: &&Stunt| {
            let past = road.offset(stunt.at, place) + stunt.length / 2.0;
            (-run_up(road, stunt)..stunt.length + GAP_MARGIN).contains(&past)
        };
        let Some(stunt) = road.stunts().iter().find(needs_speed) else { break };
        let mut back = stunt.from - run_up(road, stunt) - 1.0;
        // Sooner than go back through the stunt before, make do with the road after it.
        let ends = road.stunts().iter().map(|other| other.from + other.length + 2.0 * GAP_MARGIN);
        let nearest = ends.filter_map(|end| road.ahead(end, stunt.from)).fold(f32::MAX, f32::min);
        let is_enough = (SHORTEST_RUN_UP..run_up(road, stunt)).contains(&nearest);
        if is_enough {
            back = stunt.from - nearest;
        }
        let back = before_any_gap(road, back);
        if road.offset(back, distance) < 0.0 {
            break;
        }
        place = back;
        if is_enough {
            break;
        }
    }
    place
}

/// In metres.
fn run_up(road: &Road, stunt: &Stunt) -> f32 {
    let wanted = if stunt.kind == StuntKind::WallRide { RUN_UP } else { STUNT_RUN_UP };
    wanted.min(road.length() / 4.0)
}

/// `distance`, or a place before it from which the next jump can be cleared.
fn before_any_gap(road: &Road, mut distance: f32) -> f32 {
    let within_ends = |distance: f32| match road.is_loop() {
        true => road.wrap(distance),
        false => distance.clamp(GAP_MARGIN, road.length() - GAP_MARGIN),
    };
    // Jumps may come in a row, and the run-up to one may hold another.
    for _ in 0..8 {
        let mut ahead = (-GAP_MARGIN as i32..RUN_UP as i32).map(|metres| distance + metres as f32);
        let Some(mut gap) = ahead.find(|&at| road.frame_at(at).gap) else { break };
        while road.frame_at(gap - 1.0).gap && distance - gap < RUN_UP {
            gap -= 1.0;
        }
        if distance - (gap - RUN_UP) > road.length() / 3.0 {
            return within_ends(gap - road.length() / 4.0);
        }
        distance = gap - RUN_UP - 1.0;
    }
    within_ends(distance)
}

/// Whether a ghost can turn solid with no other car inside it or about to be.
pub(crate) fn is_clear(cars: &[Car], car: usize) -> bool {
    let own = &cars[car].state;
    cars.iter().enumerate().filter(|&(index, _)| index != car).all(|(_, other)| {
        let apart = other.state.pose.body.position - own.pose.body.position;
        let soon = apart + (other.state.velocity - own.velocity) * 0.5;
        apart.length() > CLEARANCE && soon.length() > CLEARANCE
    })
}
