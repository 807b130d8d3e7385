//! Carries a map's tunnels, bridges, surfaces and names over to the line that was made from it.

use std::collections::BTreeSet;

use chicane_data::json::number;
use serde_json::{Value, json};

use super::fit;
use super::line::Line;
use super::osm::{Course, Feature, FeatureKind};
use super::projection::Projection;
use crate::format::Structure;

/// A tunnel or a bridge that is shorter than this, in metres, is an arch or a culvert.
const SHORTEST_STRUCTURE: f64 = 15.0;
const MOST_STRETCHES: usize = 2000;

pub(super) struct Features<'c> {
    /// None for a line that is not from a map.
    pub(super) course: Option<(&'c Course, Projection)>,
    pub(super) scale: f64,
}

impl Features<'_> {
    /// The map's features that pass `test`, each with its first sample and its count of them.
    fn located(
        &self,
        line: &Line,
        test: fn(&Feature) -> bool,
    ) -> Vec<(&FeatureKind, usize, usize)> {
        let Some((course, plane)) = self.course else { return Vec::new() };
        let wanted = course.features.iter().filter(|it| test(it)).take(MOST_STRETCHES);
        let located = wanted.map(|feature| {
            let middle = line.nearest(plane.place(feature.middle), feature.heading);
            let half = ((feature.length * self.scale / 2.0) as usize).min(line.ring.count / 2);
            let first = line.ring.step(middle, -(half as isize));
            let last = line.ring.step(middle, half as isize);
            (&feature.kind, first, if line.ring.is_loop { 2 * half } else { last - first })
        });
        located.collect()
    }

    fn is_stretch(feature: &Feature) -> bool {
        !matches!(feature.kind, FeatureKind::Name(_)) && feature.length >= SHORTEST_STRUCTURE
    }

    pub(super) fn structures(&self, line: &Line) -> Vec<Structure> {
        let mut structures = vec![Structure::Ground; line.ring.count];
        for (kind, first, count) in self.located(line, Self::is_stretch) {
            if let FeatureKind::Structure(structure) = *kind {
                line.ring.around(first, 0, count).for_each(|index| structures[index] = structure);
            }
        }
        structures
    }

    pub(super) fn stretches(&self, line: &Line) -> Vec<Value> {
        // The built road may be a little shorter than the line.
        let end = line.distance_to(line.ring.count).floor() - 3.0;
        let stretch = |(kind, first, count): (&FeatureKind, usize, usize)| {
            let last = if count + 3 >= line.ring.count && line.ring.is_loop {
                first
            } else {
                line.ring.step(first, count as isize)
            };
            let [from, to] = [first, last].map(|at| number(line.distance_to(at).min(end), 0));
            match kind {
                _ if count < 8 => None,
                FeatureKind::Structure(it) => {
                    Some(json!({ "from": from, "to": to, "structure": it }))
                }
                FeatureKind::Surface(it) => Some(json!({ "from": from, "to": to, "surface": it })),
                FeatureKind::Name(_) => None,
            }
        };
        self.located(line, Self::is_stretch).into_iter().filter_map(stretch).collect()
    }

    pub(super) fn name_corners(&self, line: &Line, road: &mut fit::Road) {
        let mut used = BTreeSet::new();
        for (kind, first, count) in self.located(line, |it| matches!(it.kind, FeatureKind::Name(_)))
        {
            let middle = line.ring.step(first, count as isize / 2);
            let free = (0..road.points.len()).filter(|&it| road.points[it].get("name").is_none());
            let nearest = free.map(|it| (line.ring.apart(road.samples[it], middle), it)).min();
            if let (FeatureKind::Name(name), Some((apart, point))) = (kind, nearest)
                && apart < count / 2 + 40
                && used.insert(name)
            {
                road.points[point]["name"] = name.as_str().into();
            }
        }
    }
}
