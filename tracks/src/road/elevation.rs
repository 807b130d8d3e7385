//! The road's height, by distance on the map.

use super::profile::Profile;
use crate::format::PointSpec;

/// Road that is added to a stage levels out over this many metres.
const LEVELLING: f64 = 40.0;

pub(super) struct Elevation {
    profile: Profile,
    /// On a loop, the distance at which the profile begins, and the lap's length.
    lap: Option<[f64; 2]>,
    /// For each end that the road goes on beyond: its distance, the way out, and the slope that way.
    ends: Vec<[f64; 3]>,
}

impl Elevation {
    pub(super) fn plain(profile: Profile) -> Self {
        Self { profile, lap: None, ends: Vec::new() }
    }

    /// Through the points that give a height. `distances` has one more than `points` on a loop.
    /// `added` says whether the first and the last point are a stage's run-up and run-out.
    pub(super) fn blended(points: &[PointSpec], distances: &[f64], added: [bool; 2]) -> Self {
        let own = usize::from(added[0])..points.len() - usize::from(added[1]);
        let given = own.filter_map(|index| Some((distances[index], points[index].y?)));
        let (mut knots, heights): (Vec<_>, Vec<_>) = given.unzip();
        let length = distances[distances.len() - 1];
        if heights.len() < 2 {
            let level = heights.first().copied().unwrap_or(0.0);
            return Self::plain(Profile::new(&[0.0, length], [level; 2]));
        }
        if distances.len() > points.len() {
            knots.push(knots[0] + length);
            return Self {
                lap: Some([knots[0], length]),
                ..Self::plain(Profile::new(&knots, heights))
            };
        }
        let profile = Profile::new(&knots, heights);
        let ends = [(knots[0], -1.0), (knots[knots.len() - 1], 1.0)];
        let slope = |end: f64, way: f64| (profile.at(end) - profile.at(end - 0.01 * way)) / 0.01;
        let ends = ends.map(|(end, way)| [end, way, slope(end, way)]).to_vec();
        Self { profile, lap: None, ends }
    }

    pub(super) fn at(&self, distance: f64) -> f64 {
        let within = match self.lap {
            Some([first, length]) if distance < first => distance + length,
            _ => distance,
        };
        self.ends.iter().fold(self.profile.at(within), |height, [end, way, slope]| {
            let beyond = ((distance - end) * way).clamp(0.0, LEVELLING);
            height + slope * beyond * (1.0 - beyond / (2.0 * LEVELLING))
        })
    }
}
