//! The order of a race.

use std::cmp::Reverse;
use std::time::Duration;

use chicane_tracks::LARGEST_FIELD;

use crate::Car;

/// Sorts `order` by the laps that each car will have at the flag, then finishers by their time, and
/// then the rest by distance. Tells each car its place.
pub(crate) fn rank(order: &mut [usize], cars: &mut [Car]) {
    let is_flag_out = cars.iter().any(Car::has_finished);
    order.sort_unstable_by(|&a, &b| {
        let result = |car: &Car| match car.timing.finish() {
            Some(time) => (Reverse(car.timing.laps().len()), time),
            None => (Reverse(car.timing.laps().len() + 1), Duration::MAX),
        };
        let results = || result(&cars[a]).cmp(&result(&cars[b]));
        let distance = |car: &Car| if car.has_finished() { 0.0 } else { car.progress.distance() };
        let by_result = if is_flag_out { results() } else { std::cmp::Ordering::Equal };
        by_result.then(distance(&cars[b]).total_cmp(&distance(&cars[a]))).then(a.cmp(&b))
    });
    assign_places(order, cars);
}

/// The same for a staggered start: by how far each is behind the best time to its latest checkpoint,
/// or to the finish.
pub(crate) fn rank_by_time(order: &mut [usize], cars: &mut [Car]) {
    let mut deficits = [f32::MAX; LARGEST_FIELD];
    for (deficit, car) in deficits.iter_mut().zip(&*cars) {
        let behind = cars.iter().filter_map(|other| car.timing.behind(&other.timing));
        *deficit = behind.reduce(f32::max).unwrap_or(f32::MAX);
    }
    let deficit = |car: usize| deficits.get(car).copied().unwrap_or(f32::MAX);
    order.sort_unstable_by(|&a, &b| {
        deficit(a).total_cmp(&deficit(b)).then(cars[a].slot.cmp(&cars[b].slot))
    });
    assign_places(order, cars);
}

/// Those that still run by distance, and then the others by how long they lasted.
pub(crate) fn rank_by_survival(order: &mut [usize], cars: &mut [Car]) {
    let lasted = |car: usize| cars[car].timing.finish().unwrap_or(Duration::MAX);
    let distance = |car: usize| cars[car].progress.distance();
    order.sort_unstable_by(|&a, &b| {
        lasted(b).cmp(&lasted(a)).then(distance(b).total_cmp(&distance(a))).then(a.cmp(&b))
    });
    assign_places(order, cars);
}

pub(crate) fn rank_by_points(order: &mut [usize], cars: &mut [Car]) {
    order.sort_unstable_by_key(|&car| (Reverse(cars[car].drift.points()), cars[car].slot));
    assign_places(order, cars);
}

fn assign_places(order: &[usize], cars: &mut [Car]) {
    order.iter().enumerate().for_each(|(index, &car)| cars[car].place = index + 1);
}
