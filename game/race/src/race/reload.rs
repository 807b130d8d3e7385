//! A change of track in the middle of a race.

use std::sync::Arc;

use chicane_physics::Pose;
use chicane_tracks::Track;
use glam::Vec3;

use super::{Race, Stewards};
use crate::course::{self, COURSE_MARGIN, pose_on};
use crate::whereabouts::Whereabouts;
use crate::{Car, Items, Progress};

impl Race {
    /// Changes the distance. A car that has done as many already finishes when it next ends a lap.
    pub fn set_laps(&mut self, laps: u32) {
        self.setup.laps = laps;
    }

    /// Swaps the track under the running race. Each car keeps its laps, and stays where it is, at
    /// the new road's height. A car that the road has moved away from is put back on it.
    pub fn change_track(&mut self, track: Arc<Track>) {
        self.world.replace_scenery(course::scenery(&track, self.setup.simulation));
        self.gate = course::gate(&track);
        self.items = Items::new(&track, self.rules(), self.setup.seed);
        self.stewards = Stewards::new(&self.setup);
        let old = std::mem::replace(&mut self.track, track.clone());
        let road = track.road();
        for index in 0..self.cars.len() {
            let Car { state, progress, timing, .. } = &self.cars[index];
            let (body, velocity) = (state.pose.body, state.velocity);
            let mut at = Whereabouts::anywhere(road, body.position);
            let (found, frame, has_taken_joker) = (at.position, at.frame, progress.has_taken_joker);
            let rise = progress.position().height.max(0.0) - found.height;
            let beside =
                (-frame.left_limit + 1.0..frame.right_limit - 1.0).contains(&found.lateral);

            // The share of the lap that was done says which side of the line the car is on.
            let length = f64::from(track.lap_length());
            let expected = progress.proven / f64::from(old.lap_length()) * length;
            let proven = if road.is_loop() {
                let lap = (expected / length).floor() * length;
                expected + f64::from(road.offset((expected - lap) as f32, found.distance))
            } else {
                f64::from(found.distance - track.start)
            };
            let lap_end = (timing.laps().len() + 1) as f64 * length;
            let proven = if proven > lap_end && road.is_loop() { proven - length } else { proven };

            if !beside || frame.gap {
                at.position.lateral = 0.0;
                let pose = pose_on(&frame, 0.0);
                self.place_car(index, pose, pose.forward() * velocity.length().min(15.0));
            } else if rise.abs() > COURSE_MARGIN / 20.0 {
                let position = body.position + frame.up * rise;
                let flat = |vector: Vec3| vector.reject_from_normalized(frame.up);
                let pose = Pose::facing(position, flat(body.forward()), frame.up);
                self.place_car(index, pose, flat(velocity));
            }
            self.world.set_ghost(index, self.cars[index].is_ghost());
            self.cars[index].progress = Progress::new(at, proven);
            self.cars[index].progress.has_taken_joker = has_taken_joker;
            self.cars[index].timing.clear_gate();
        }
        self.forecast();
        self.traffic.update(&self.cars);
    }
}
