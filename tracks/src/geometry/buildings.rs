//! Stands a map's buildings on the land, and cuts them back from the road.

use glam::{Vec2, Vec3};

use crate::format::{BuildingKind, Structure};
use crate::road::{Road, SHOULDER, Station, TUNNEL_HEIGHT};
use crate::site::outline::{bounds, closed, contains, signed_area, simplified, subdivided};
use crate::site::{Footprint, Site};
use crate::terrain::{Terrain, noise::hash};

/// Between the road's rim and a wall, in metres.
const PAVEMENT: f32 = 1.2;
/// Between the corners of a wall that must follow the road or the land, in metres.
const SPACING: f32 = 3.4;
/// How far walls go on down into the ground, in metres.
const FOOTING: f32 = 1.5;
const STOREY: f32 = 3.1;
/// Where there is no barrier, a building this near to the road is solid, in metres.
const WITHIN_REACH: f32 = 60.0;

/// A building from a map, where it finally stands. Lengths are in metres.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Building {
    /// What it is. Grandstands are among the props instead.
    pub kind: BuildingKind,
    /// The foot of each corner, under the ground, anticlockwise seen from above.
    pub corners: Vec<Vec3>,
    /// The mean height of the ground round it.
    pub floor: f32,
    /// The height of its eaves.
    pub top: f32,
    /// Its footprint as triangles that face up, by their indices into `corners`.
    pub roof: Vec<[u32; 3]>,
    /// From its nearest corner to the centre line, up to 200.
    pub from_road: f32,
    /// Whether cars can reach it, and so hit it.
    pub is_solid: bool,
}

impl Building {
    /// Its walls, as positions and triangles.
    pub fn walls(&self) -> (Vec<Vec3>, Vec<[u32; 3]>) {
        let positions = self.corners.iter().flat_map(|&foot| [foot, foot.with_y(self.top)]);
        let count = 2 * self.corners.len() as u32;
        let wall = |foot: u32| {
            let next = (foot + 2) % count;
            [[foot, next, next + 1], [foot, next + 1, foot + 1]]
        };
        (positions.collect(), (0..count).step_by(2).flat_map(wall).collect())
    }
}

pub(super) fn raise(site: &Site, road: &Road, ground: &Terrain) -> Vec<Building> {
    let builder = Builder { site, road, ground, reach: road.reach() + PAVEMENT + 2.0 };
    let wanted = site.footprints.iter().filter(|it| it.kind != BuildingKind::Grandstand);
    wanted.filter_map(|footprint| builder.build(footprint)).collect()
}

struct Builder<'t> {
    site: &'t Site,
    road: &'t Road,
    ground: &'t Terrain,
    reach: f32,
}

fn is_tunnel(station: &Station) -> bool {
    station.structure == Structure::Tunnel
}

impl Builder<'_> {
    fn build(&self, footprint: &Footprint) -> Option<Building> {
        let [low, high] = bounds(footprint.outline.iter().copied());
        let radius = low.distance(high) / 2.0;
        let near: Vec<_> = self.road.all_near(footprint.middle, radius + self.reach).collect();
        let outline = match near.is_empty() {
            true => footprint.outline.clone(),
            false => self.cut_back(footprint, &near)?,
        };
        let heights: Vec<_> = outline.iter().map(|&place| self.ground.height(place)).collect();
        let sea = self.ground.water.unwrap_or(f32::MIN);
        let floor = heights.iter().map(|it| it.max(sea)).sum::<f32>() / heights.len() as f32;
        let highest = heights.iter().copied().fold(sea, f32::max);
        let along_walls = subdivided(&closed(&outline), 6.0)
            .map(|it| self.ground.height(it))
            .fold(f32::MAX, f32::min);
        let top = match footprint.kind {
            BuildingKind::Pier => self.ground.water? + footprint.height.unwrap_or(1.2),
            // On a hillside, most of a building still shows from the street above it.
            _ => floor.max(highest - 2.0 * STOREY) + self.height(footprint),
        };
        let top = if footprint.kind == BuildingKind::Pier { top } else { top.max(highest + 2.0) };
        let foot = |&place: &Vec2| {
            let under =
                near.iter().filter(|it| is_tunnel(it) && it.clearance(place) < SPACING + 1.0);
            let crown = under.map(|it| it.centre.y + TUNNEL_HEIGHT + 0.3).fold(f32::MIN, f32::max);
            // Over a tunnel a wall stops at the crown, and beside one it follows the hill down.
            let foot = crown.min(self.ground.height(place) - 0.5).max(along_walls - FOOTING);
            Vec3::new(place.x, foot, place.y)
        };
        let corners: Vec<_> = outline.iter().map(foot).collect();
        if corners.iter().any(|corner| corner.y >= top) {
            return None;
        }
        let within = |reach: f32| self.road.all_near(footprint.middle, radius + reach);
        let gap = |station: &Station| {
            outline.iter().map(|it| it.distance(station.plan())).fold(f32::MAX, f32::min)
        };
        Some(Building {
            kind: footprint.kind,
            roof: triangles(&outline),
            from_road: within(200.0).step_by(3).map(gap).fold(200.0, f32::min),
            is_solid: within(WITHIN_REACH).any(Station::is_unfenced),
            corners,
            floor,
            top,
        })
    }

    /// Most maps give no height. Large footprints in a crowded district are the tall ones.
    fn height(&self, footprint: &Footprint) -> f32 {
        let crowding = (self.site.built_share(footprint.middle) / 0.25).min(1.0);
        let chance = hash(footprint.middle.x as i32, footprint.middle.y as i32, 5);
        // The very largest are halls, and not towers.
        let bulk = (footprint.area / 450.0).min(1.0) * (2500.0 / footprint.area).clamp(0.4, 1.0);
        let storeys = match footprint.kind {
            BuildingKind::Shed => 1.0 + bulk,
            BuildingKind::House => 2.0,
            BuildingKind::Monument => 3.0 + 3.0 * (footprint.area / 900.0).min(1.0),
            _ if footprint.area < 40.0 => 1.0,
            _ => 2.0 + crowding * crowding * (1.0 + bulk * (2.0 + 10.0 * chance * chance)),
        };
        footprint.height.unwrap_or(storeys.round() * STOREY)
    }

    /// The nearest road in the open that a place is within `margin` of.
    fn intruded(&self, place: Vec2, margin: f32) -> Option<&Station> {
        let open = self.road.all_near(place, self.reach).filter(|it| !is_tunnel(it));
        let near = open.filter(|station| station.clearance(place) < margin);
        near.min_by(|a, b| a.clearance(place).total_cmp(&b.clearance(place)))
    }

    /// The footprint with its walls clear of the road, or none if the road runs through it.
    fn cut_back(&self, footprint: &Footprint, near: &[&Station]) -> Option<Vec<Vec2>> {
        let sideways = |place: Vec2, station: &Station| {
            let side = station.side_of(footprint.middle);
            let out = station.sides[side].limit + SHOULDER + PAVEMENT + 0.1;
            let outward = station.outward(side);
            place + outward * (out - (place - station.plan()).dot(outward)).max(0.3)
        };
        let inwards = |place: Vec2, _: &Station| place.move_towards(footprint.middle, 1.0);
        let dense: Vec<_> = subdivided(&closed(&footprint.outline), SPACING).collect();
        let is_over_tunnel = near
            .iter()
            .any(|it| is_tunnel(it) && dense.iter().any(|&at| it.clearance(at) < SPACING));
        [&sideways as &dyn Fn(Vec2, &Station) -> Vec2, &inwards].into_iter().find_map(|shift| {
            let cleared = |&(mut place): &Vec2| {
                for _ in 0..40 {
                    let Some(station) = self.intruded(place, PAVEMENT) else { break };
                    place = shift(place, station);
                }
                place
            };
            let mut line = simplified(&dense.iter().map(cleared).collect::<Vec<_>>(), 0.3);
            let is_clear = subdivided(&line, 1.0).all(|place| self.intruded(place, 0.4).is_none());
            if is_over_tunnel {
                line = subdivided(&line, SPACING).collect();
            }
            line.pop();
            let is_crossed = near.iter().any(|it| !is_tunnel(it) && contains(&line, it.plan()));
            (is_clear && !is_crossed && -signed_area(&line) > 0.25 * footprint.area).then_some(line)
        })
    }
}

fn triangles(outline: &[Vec2]) -> Vec<[u32; 3]> {
    let mut indices = Vec::<u32>::new();
    let places = outline.iter().map(|it| it.as_dvec2().to_array());
    earcut::Earcut::new().earcut(places, &[], &mut indices);
    let facing_up = |&[a, b, c]: &[u32; 3]| {
        let is_clockwise = signed_area(&[a, b, c].map(|it| outline[it as usize])) > 0.0;
        if is_clockwise { [a, c, b] } else { [a, b, c] }
    };
    indices.as_chunks().0.iter().map(facing_up).collect()
}
