//! The order of a race.

use std::time::Duration;

use crate::Car;

/// Sorts `order`: finishers by their time, and then the rest by distance. Tells each car its place.
pub(crate) fn rank(order: &mut [usize], cars: &mut [Car]) {
    order.sort_unstable_by(|&a, &b| {
        let [time_a, time_b] = [a, b].map(|car| cars[car].timing.finish().unwrap_or(Duration::MAX));
        let further = || cars[b].progress.distance().total_cmp(&cars[a].progress.distance());
        let settled = cars[a].has_finished();
        time_a
            .cmp(&time_b)
            .then_with(|| if settled { a.cmp(&b) } else { further().then(a.cmp(&b)) })
    });
    order.iter().enumerate().for_each(|(index, &car)| cars[car].place = index + 1);
}
