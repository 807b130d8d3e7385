//! Where each car is put, in an episode that does not begin on the grid.

use chicane_tracks::Track;
use glam::Vec3Swizzles;

use super::{Start, Venue};
use crate::{FlyingStart, reset};

/// Cars follow each other by so many metres, and so many seconds more.
const GAP: [f32; 2] = [12.0, 0.5];
/// No car that is placed by chance has more than this share of the best rival's speed there.
const PACE: f32 = 0.75;
/// Such a car's middle is at least this many metres inside the edge, and clear of any model.
const MARGIN: f32 = 2.0;
/// It heads at most this many radians off the road's direction.
const ASKEW: f32 = 0.1;
/// No car begins within this many metres of a stage's finish.
const RUN_IN: f32 = 40.0;
/// A search for a clear place gives up after so many steps.
const TRIES: usize = 100;

/// One for each car, or none for the grid.
pub(super) fn draw(
    venue: &Venue,
    start: Start,
    grip: f32,
    rng: &mut fastrand::Rng,
) -> Vec<FlyingStart> {
    let (track, cars) = (&**venue.track(), venue.race.cars());
    let (road, length) = (track.road(), track.lap_length());
    let pace =
        |raced: f32| PACE * grip.min(1.0).sqrt() * venue.pace(road.wrap(track.start + raced));
    let room = |raced: f32| (road.frame_at(track.start + raced).half_width - MARGIN).max(0.0);
    let mut by_chance = || {
        let distance = reset::with_run_up(road, track.start + rng.f32() * length) - track.start;
        let [lateral, heading] = [room(distance), ASKEW].map(|most| most * (2.0 * rng.f32() - 1.0));
        FlyingStart { distance, lateral, heading, speed: pace(distance) * rng.f32() }
    };
    let mut own = match start {
        Start::Grid => return Vec::new(),
        Start::At(start) => start,
        Start::Random => {
            let found = (0..TRIES).map(|_| by_chance()).find(|start| is_clear(track, start));
            found.unwrap_or_default()
        }
    };
    // A lap counts from the line, so on a loop a car begins before it.
    own.distance = match road.is_loop() {
        true => -(-own.distance).rem_euclid(length),
        false => own.distance.min(length - RUN_IN).max(0.0),
    };

    let first = venue.learners[0];
    let gap = (GAP[0] + GAP[1] * own.speed).min(length / (2 * cars.len()) as f32).max(GAP[0] / 2.0);
    let mut others: Vec<_> = (0..cars.len()).filter(|&car| car != first).collect();
    others.sort_by_key(|&car| cars[car].slot.abs_diff(cars[first].slot));
    // The places taken so far behind the learner, and ahead of it.
    let (mut starts, mut taken) = (vec![own; cars.len()], [0.0; 2]);
    for car in others {
        let mut side = usize::from(cars[car].slot < cars[first].slot);
        for _ in 0..TRIES {
            taken[side] += 1.0;
            let distance = own.distance + [-gap, gap][side] * taken[side];
            let lateral = [-0.5, 0.5][cars[car].slot % 2] * room(distance);
            let speed = own.speed.min(pace(distance));
            starts[car] = FlyingStart { distance, lateral, heading: 0.0, speed };
            if !is_on_road(track, distance) {
                side = 1 - side;
            } else if is_clear(track, &starts[car]) {
                break;
            }
        }
    }
    starts
}

/// Whether so many metres past the start line are between a stage's ends.
fn is_on_road(track: &Track, raced: f32) -> bool {
    let ends = 2.0 * MARGIN - track.start..track.lap_length() - RUN_IN;
    track.road().is_loop() || ends.contains(&raced)
}

fn is_clear(track: &Track, start: &FlyingStart) -> bool {
    let frame_at = |ahead: f32| track.road().frame_at(track.start + start.distance + ahead);
    let place = frame_at(0.0).centre + frame_at(0.0).right * start.lateral;
    is_on_road(track, start.distance)
        && [-4.0, 0.0, 4.0].map(frame_at).iter().all(|frame| !frame.gap && !frame.stunt)
        && !track.has_model_near(place.xz(), 2.0 * MARGIN)
}
