//! Who is near whom. Cars are kept in their order round the road, so that each looks only at its
//! neighbours, and the cost grows linearly with the field.

use chicane_tracks::Road;

use crate::Car;

/// A wake is this long, and this wide to each side, in metres.
const WAKE_LENGTH: f32 = 40.0;
const WAKE_WIDTH: f32 = 2.2;
/// Slower than this, in m/s, a car leaves no wake.
const WAKE_SPEED: f32 = 15.0;

#[derive(Clone, Debug)]
pub(crate) struct Traffic {
    /// Cars by rising distance along the road, whatever their lap.
    order: Vec<usize>,
    /// Each car's place in `order`.
    slots: Vec<usize>,
}

#[derive(Clone, Copy)]
pub(crate) struct Neighbour<'a> {
    pub(crate) index: usize,
    pub(crate) car: &'a Car,
    /// From middle to middle along the road, in metres: negative behind.
    pub(crate) ahead: f32,
}

impl Traffic {
    pub(crate) fn new(cars: &[Car]) -> Self {
        let mut traffic = Self { order: (0..cars.len()).collect(), slots: vec![0; cars.len()] };
        traffic.update(cars);
        traffic
    }

    pub(crate) fn update(&mut self, cars: &[Car]) {
        let distance = |car: usize| cars[car].progress.position().distance;
        self.order.sort_unstable_by(|&a, &b| distance(a).total_cmp(&distance(b)).then(a.cmp(&b)));
        self.order.iter().enumerate().for_each(|(slot, &car)| self.slots[car] = slot);
    }

    /// The other cars within so many metres behind and ahead: those ahead first, nearest first.
    pub(crate) fn around<'a>(
        &'a self,
        (road, cars): (&'a Road, &'a [Car]),
        car: usize,
        [behind, ahead]: [f32; 2],
    ) -> impl Iterator<Item = Neighbour<'a>> + Clone {
        let (count, slot) = (self.order.len(), self.slots[car]);
        let here = cars[car].progress.position().distance;
        let at = move |slot: usize| {
            let index = self.order[slot % count];
            let ahead = road.offset(here, cars[index].progress.position().distance);
            Neighbour { index, car: &cars[index], ahead }
        };
        let in_front = (1..count).map(move |step| at(slot + step));
        let following = (1..count).map(move |step| at(slot + count - step));
        in_front
            .take_while(move |other| (0.0..=ahead).contains(&other.ahead))
            .chain(following.take_while(move |other| (-behind..=0.0).contains(&other.ahead)))
    }

    /// How deep a car is in the wake of those ahead, from 0 to 1.
    pub(crate) fn slipstream(&self, road: &Road, cars: &[Car], car: usize) -> f32 {
        let lateral = cars[car].progress.position().lateral;
        let depth = |other: Neighbour| {
            let aside = (other.car.progress.position().lateral - lateral).abs();
            (1.0 - other.ahead / WAKE_LENGTH) * (1.0 - aside / WAKE_WIDTH).max(0.0)
        };
        let leading = self.around((road, cars), car, [0.0, WAKE_LENGTH]);
        let leading =
            leading.filter(|near| !near.car.is_ghost() && near.car.state.speed > WAKE_SPEED);
        let leading =
            leading.filter(|near| near.car.progress.branch() == cars[car].progress.branch());
        leading.map(depth).fold(0.0, f32::max)
    }
}
