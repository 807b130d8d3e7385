//! The height of the land anywhere: it meets the road's rim, and is hillier further away.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::noise::{ridged, rolling};
use super::waters::{Waters, shore_ceiling};
use crate::format::{Landscape, Structure, ThemeLand};
use crate::layout::Layout;
use crate::road::profile::smoothstep;
use crate::road::{Road, Station, TUNNEL_HEIGHT};
use crate::site::Site;

/// Beyond this distance from its rim, in metres, the road no longer holds the land level.
const INFLUENCE: f32 = 55.0;
/// Rock over a tunnel's crown at its mouth.
pub(super) const TUNNEL_COVER: f32 = 1.8;

pub(super) struct HeightField<'t> {
    road: &'t Road,
    landscape: &'t Landscape,
    style: &'t ThemeLand,
    /// A few hundred points of the road, which stand for it from afar.
    outline: Vec<Vec3>,
    /// For each road's stations on a bridge or in a tunnel, the distance to the nearer end.
    depth_inside: Vec<Vec<f32>>,
    /// Between the points of the outline, in metres.
    spacing: f32,
    reach: f32,
    /// On a coast, the X beyond which the sea never comes.
    sea_limit: Option<f32>,
    pub(super) water: Option<f32>,
    site: Option<&'t Site>,
    waters: Option<Waters<'t>>,
}

pub(super) fn is_open(station: &Station) -> bool {
    matches!(station.structure, Structure::Ground | Structure::Crossing)
}

/// Several times quicker in a long loop than `f32::min`, which must look for NaN.
fn fast_min(a: f32, b: f32) -> f32 {
    if b < a { b } else { a }
}

impl<'t> HeightField<'t> {
    pub(super) fn new(layout: &Layout<'t>, site: Option<&'t Site>) -> Self {
        let (road, landscape) = (layout.road, &layout.file.landscape);
        let stride = (road.ring.count / 300).max(25);
        let stations = || road.network().flat_map(|part| &part.stations);
        let outline = Vec::from_iter(stations().step_by(stride).map(|row| row.centre));
        let depth_inside = |part: &Road| {
            // A stunt stands on the land as it is, and needs no valley under it.
            let inside =
                part.stations.iter().map(|it| if is_open(it) || it.stunt { 0.0 } else { 200.0 });
            part.ring.taper(&inside.collect::<Vec<_>>(), part.step, 0)
        };
        let rims = stations().flat_map(|station| [station.rim(0).y, station.rim(1).y]);
        let style = &layout.theme.land;
        // A map has its own waters, in place of the theme's.
        let is_wet = site.map_or(style.lakes || style.sea, |site| !site.coast.lines.is_empty());
        let usual_water = is_wet.then(|| rims.fold(f32::MAX, f32::min) - 4.0);
        let middle = outline.iter().map(|point| point.x).sum::<f32>() / outline.len() as f32;
        let field = Self {
            road,
            landscape,
            style,
            spacing: road.network().map(Road::length).sum::<f32>() / outline.len() as f32,
            outline,
            depth_inside: road.network().map(depth_inside).collect(),
            reach: road.reach(),
            sea_limit: (style.sea && site.is_none()).then_some(middle),
            water: landscape.water.or(usual_water),
            site,
            waters: None,
        };
        let waters = site.map(|site| Waters::new(site, field.water, |place| field.height(place)));
        Self { waters, ..field }
    }

    /// The distance to the centre line: exact nearby, and near enough from afar.
    pub(super) fn distance_to_road(&self, place: Vec2) -> f32 {
        let squares = self.outline.iter().map(|point| point.xz().distance_squared(place));
        self.refine_distance(place, squares.fold(f32::MAX, fast_min).sqrt())
    }

    /// `rough` is the distance to the nearest point of the outline.
    fn refine_distance(&self, place: Vec2, rough: f32) -> f32 {
        let spacing = self.spacing;
        // From three spacings away, that is within 1.5% already.
        if rough > (3.0 * spacing).min(90.0 + spacing) {
            return rough;
        }
        let near = self.road.all_near(place, rough.min(90.0));
        let squares = near.map(|station| station.plan().distance_squared(place));
        squares.fold(rough * rough, fast_min).sqrt()
    }

    /// How far a place is from the rim of any road that lies on the ground.
    pub(super) fn clearance(&self, place: Vec2) -> f32 {
        let open = self.road.all_near(place, self.reach + 8.0).filter(|station| is_open(station));
        open.map(|station| station.clearance(place)).fold(8.0, f32::min)
    }

    /// Whether a place is clear of every road, be it in the open or not.
    pub(super) fn is_beside_road(&self, place: Vec2) -> bool {
        self.road.all_near(place, self.reach + 3.0).all(|station| station.clearance(place) > 1.5)
    }

    /// The level of the map's lake that covers a point of the land.
    pub(super) fn lake_over(&self, point: Vec3) -> Option<f32> {
        let waters = self.waters.as_ref()?;
        self.site?.lake_at(point.xz())?;
        let level = waters.lake_level(point.xz(), self.graded(point.xz()).0)?;
        (level > point.y).then_some(level)
    }

    pub(super) fn height(&self, place: Vec2) -> f32 {
        let (land, [floor, ceiling]) = self.graded(place);
        let land = self.waters.as_ref().map_or(land, |waters| waters.carve(place, land));
        land.max(floor).min(ceiling)
    }

    /// The land as it meets the road, and the least and the most that tunnels and bridges allow.
    fn graded(&self, place: Vec2) -> (f32, [f32; 2]) {
        // A real tunnel has whatever hill is there.
        let (tunnel_hill, flank) = if self.site.is_some() { (0.5, 5.0) } else { (12.0, 1.0) };
        let (mut sum, mut weights, mut clearance) = (0.0, 0.0, INFLUENCE);
        let (mut floor, mut ceiling) = (f32::MIN, f32::MAX);
        let near = self.road.network().zip(&self.depth_inside).flat_map(|(road, depths)| {
            road.near(place, self.reach + INFLUENCE)
                .map(|(index, station)| (station, depths[index]))
        });
        for (station, inside) in near {
            let out = station.clearance(place).max(0.0);
            let [left, right] = [0, 1].map(|side| station.rim(side).y);
            let rim = if station.side_of(place) == 0 { left } else { right };
            let fade = (out - 4.0).max(0.0);
            let fade = fade * (0.35 + fade * 0.03);
            match station.structure {
                Structure::Tunnel => {
                    let cover = TUNNEL_HEIGHT + TUNNEL_COVER + (0.3 * inside).min(tunnel_hill);
                    floor = floor.max(left.max(right) + cover - flank * fade);
                }
                Structure::Bridge => {
                    ceiling = ceiling.min(left.min(right) - (1.0 + 0.4 * inside).min(6.5) + fade);
                }
                _ if out < INFLUENCE => {
                    let weight = (INFLUENCE - out) / ((out + 1.0) * (out + 1.0) * (out + 1.0));
                    (sum, weights) = (sum + rim * weight, weights + weight);
                    clearance = clearance.min(out);
                }
                _ => {}
            }
        }
        let measured = self.site.and_then(|site| site.height(place));
        let mut natural = measured.unwrap_or_else(|| self.natural_height(place));
        if let Some(site) = self.site {
            natural = natural.min(shore_ceiling(site, self.water, place));
        }
        let graded = if weights > 0.0 { sum / weights } else { natural };
        let blended = graded + (natural - graded) * smoothstep(0.0, INFLUENCE, clearance);
        (blended, [floor, ceiling])
    }

    /// The land as it would be with no road cut into it.
    fn natural_height(&self, place: Vec2) -> f32 {
        let (mut sum, mut weights, mut nearest, mut shore) = (0.0, 0.0, f32::MAX, f32::MAX);
        for point in &self.outline {
            let squared = point.xz().distance_squared(place);
            let weight = 1e8 / ((squared + 3600.0) * (squared + 3600.0));
            (sum, weights) = (sum + point.y * weight, weights + weight);
            nearest = fast_min(nearest, squared);
            shore = fast_min(shore, point.x + 1.1 * (point.z - place.y).abs());
        }
        let distance = self.refine_distance(place, nearest.sqrt());
        let ThemeLand { hill_height: height, hill_breadth: breadth, skyline, craggy, .. } =
            *self.style;
        let seed = self.landscape.seed.unwrap_or(0).wrapping_mul(16);
        let hills =
            height * (rolling(place / breadth, seed) + 0.4) * smoothstep(10.0, 120.0, distance);
        let peaks = match craggy {
            true => ridged(place / 1000.0, seed + 4),
            false => 0.5 + 0.6 * rolling(place / 620.0, seed + 4),
        };
        let far = skyline * peaks * smoothstep(200.0, 1700.0, distance);
        let mut land = sum / weights + (hills + far) * self.landscape.hills.unwrap_or(1.0);
        if let (Some(limit), Some(water)) = (self.sea_limit, self.water) {
            let seaward = shore.min(limit) - place.x + 25.0 * rolling(place / 110.0, seed + 8);
            land += (water - 14.0 - land) * smoothstep(0.0, 110.0 + 0.4 * distance, seaward);
        }
        for mound in &self.landscape.mounds {
            let from_middle = place.distance(Vec2::new(mound.x, mound.z));
            let rough = 1.0 + 0.25 * rolling(place / (mound.radius * 0.5), seed + 12);
            land += mound.height * smoothstep(mound.radius, 0.0, from_middle * rough);
        }
        land
    }
}
