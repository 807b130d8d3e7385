//! Gives the land the edges of what a map shows, so that shores, roads and woods are sharp.

use glam::{Vec2, Vec3};

use super::height_field::HeightField;
use super::{Handle, Terrain};
use crate::format::Cover;
use crate::site::Site;
use crate::site::outline::{closed, right_of, subdivided};

/// How far from the road each kind of edge is kept, in metres.
const SHORES: f32 = 2000.0;
const AREAS: f32 = 400.0;
const ROADS: f32 = 260.0;
/// The longest edge, in metres: too short to reach across the road.
const SPACING: f32 = 12.0;
/// From the top of a bank to its foot, in metres on the map.
const BANK: f32 = 0.8;
/// The most points of all lines that are looked at.
const MOST_POINTS: usize = 150_000;

impl Terrain {
    /// Call this once the rims are joined, since an edge that would cross another is left out.
    pub(super) fn trace_map(&mut self, site: &Site, field: &HeightField) {
        let outlines = |is_wanted: fn(Cover) -> bool| {
            site.areas.iter().filter(move |it| is_wanted(it.kind)).map(|it| closed(&it.outline))
        };
        let shores = site.coast.lines.iter().cloned().chain(outlines(|it| it == Cover::Water));
        let dry = outlines(|it| !matches!(it, Cover::Water | Cover::Marina));
        let lines = shores
            .map(|line| (line, BANK, SHORES))
            .chain(site.roads.iter().map(|(line, width)| (line.clone(), *width, ROADS)))
            .chain(dry.map(|line| (line, 0.0, AREAS)));
        let mut left = MOST_POINTS;
        for (line, width, reach) in lines {
            let points: Vec<_> = subdivided(&line, SPACING).take(left).collect();
            left -= points.len();
            for side in [-0.5, 0.5].into_iter().take(if width > 0.0 { 2 } else { 1 }) {
                let edge =
                    (0..points.len()).map(|i| points[i] + right_of(&points, i) * side * width);
                self.add_edge(edge, reach, field);
            }
        }
    }

    fn add_edge(&mut self, places: impl Iterator<Item = Vec2>, reach: f32, field: &HeightField) {
        let mut last: Handle = None;
        for place in places {
            let distance = field.distance_to_road(place);
            let fits = distance < reach && field.is_beside_road(place);
            let position = || Vec3::new(place.x, field.height(place), place.y);
            let next = if fits { self.add(position(), None, distance) } else { None };
            if let (Some(from), Some(to)) = (last, next)
                && from != to
            {
                self.mesh.try_add_constraint(from, to);
            }
            last = next;
        }
    }
}
