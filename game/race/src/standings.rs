//! The order of a race.

use std::time::Duration;

use crate::Car;

/// Sorts `order`: finishers by their time, and then the rest by distance. Tells each car its place.
pub(crate) fn rank(order: &mut [usize], cars: &mut [Car]) {
    order.sort_unstable_by(|&a, &b| {
        let [time_a, time_b] = [a, b].map(|car| cars[car].timing.finish().unwrap_or(Duration::MAX));
        let distance = |car: &Car| if car.has_finished() { 0.0 } else { car.progress.distance() };
        time_a.cmp(&time_b).then(distance(&cars[b]).total_cmp(&distance(&cars[a]))).then(a.cmp(&b))
    });
    order.iter().enumerate().for_each(|(index, &car)| cars[car].place = index + 1);
}
