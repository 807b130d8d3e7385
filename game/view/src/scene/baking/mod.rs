//! How much sky, sun and lamp light reaches any point of a track. Vertices ask once, and cars as they go.

mod floodlights;

use chicane_engine::gfx::BakedLight;
use chicane_tracks::{Lamp, Prop, Structure, Track};
use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use rustc_hash::FxHashMap;

use super::noise::smooth_step;
use super::skyline::Skyline;

/// The side of a cell of the look-up grid, in metres.
const CELL: f32 = 20.0;
/// Metres of road between samples of what is overhead.
const STEP: f32 = 2.0;
/// From the road to just above a tunnel's crown, in metres.
const TUNNEL_TOP: f32 = 6.9;
/// Daylight dies away over this many metres of tunnel.
const TWILIGHT: f32 = 16.0;
/// Smaller props shade nothing that vertices could show, in metres of height.
const LEAST_BULK: f32 = 4.0;
/// A lamp with a longer range than this, in metres, spreads its light wide.
const FLOODLIGHT: f32 = 45.0;
/// Of props, and of lamps. So many have long since done all they can, and a heap must still load.
const MOST_IN_CELL: usize = 96;

/// A short stretch of tunnel, or of bridge over something else.
struct Roof {
    centre: Vec3,
    forward: Vec3,
    up: Vec3,
    /// To the left and right of the centre, in metres.
    sides: [f32; 2],
    /// In a tunnel, how far it is to the nearer mouth.
    depth: Option<f32>,
}

/// A tree or a building, as an upright cylinder.
#[derive(Clone, Copy)]
struct Occluder {
    foot: Vec3,
    radius: f32,
    height: f32,
}

#[derive(Default)]
struct Cell {
    roofs: Vec<usize>,
    bulks: Vec<Occluder>,
    lamps: Vec<Lamp>,
}

pub(super) struct Baker {
    pub(super) skyline: Skyline,
    /// Floodlights that are drawn besides the track's own props.
    pub(super) masts: Vec<Prop>,
    /// The track's lamps, and those of the masts.
    pub(super) lamps: Vec<Lamp>,
    cells: FxHashMap<IVec2, Cell>,
    roofs: Vec<Roof>,
}

fn cell_of(place: Vec2) -> IVec2 {
    (place / CELL).floor().as_ivec2()
}

impl Baker {
    pub(super) fn new(track: &Track, towards_sun: Vec3) -> Self {
        let (geometry, skyline) = (track.geometry(), Skyline::new(track, towards_sun));
        let (masts, lamps) = floodlights::for_bankings(track);
        let mut baker = Self {
            skyline,
            masts,
            lamps: Vec::new(),
            cells: FxHashMap::default(),
            roofs: Vec::new(),
        };
        let steps = track.road().network().flat_map(|road| {
            (0..(road.length() / STEP) as usize).map(move |step| (road, step as f32 * STEP))
        });
        for (road, distance) in steps {
            let frame = road.frame_at(distance);
            let is_open =
                |offset: f32| road.frame_at(distance + offset).structure != Structure::Tunnel;
            let depth = match frame.structure {
                Structure::Tunnel => {
                    let mut depths = (0..TWILIGHT as u32).map(|metres| metres as f32);
                    Some(
                        depths.find(|&depth| is_open(depth) || is_open(-depth)).unwrap_or(TWILIGHT),
                    )
                }
                // A deck that stands on its side is no roof.
                Structure::Bridge if frame.up.y > 0.7 => None,
                _ => continue,
            };
            let (sides, number) = ([frame.left_limit, frame.right_limit], baker.roofs.len());
            baker
                .around(frame.centre, sides[0].max(sides[1]) + 5.0, |cell| cell.roofs.push(number));
            baker.roofs.push(Roof {
                centre: frame.centre,
                forward: frame.forward,
                up: frame.up,
                sides,
                depth,
            });
        }
        for prop in geometry.props.iter().filter(|prop| {
            !prop.kind.spans_road()
                && prop.model.is_none_or(|it| track.prop_models()[it].is_roughly_convex())
        }) {
            let size = prop.kind.size() * prop.scale;
            let bulk =
                Occluder { foot: prop.position, radius: 0.45 * size.x.min(size.z), height: size.y };
            if size.y > LEAST_BULK && bulk.radius > 1.2 {
                baker.around(bulk.foot, 2.2 * bulk.radius, |cell| {
                    cell.bulks.extend(Some(bulk).filter(|_| cell.bulks.len() < MOST_IN_CELL));
                });
            }
        }
        for lamp in &lamps {
            baker.around(lamp.position, lamp.range, |cell| {
                cell.lamps.extend(Some(*lamp).filter(|_| cell.lamps.len() < MOST_IN_CELL));
            });
        }
        Self { lamps, ..baker }
    }

    fn around(&mut self, centre: Vec3, reach: f32, mut add: impl FnMut(&mut Cell)) {
        let (low, high) = (cell_of(centre.xz() - reach), cell_of(centre.xz() + reach));
        for x in low.x..=high.x {
            (low.y..=high.y).for_each(|y| add(self.cells.entry(IVec2::new(x, y)).or_default()));
        }
    }

    /// The light on a surface that faces along `normal`. A zero normal faces every way.
    pub(super) fn light(&self, point: Vec3, normal: Vec3) -> BakedLight {
        self.light_under(self.cover(point), point, normal)
    }

    /// Likewise, with the [`Self::cover`] given.
    pub(super) fn light_under(&self, cover: f32, point: Vec3, normal: Vec3) -> BakedLight {
        let sun = self.skyline.sunlight(point) * smooth_step(0.9, 0.6, cover);
        let Some(cell) = self.cells.get(&cell_of(point.xz())) else {
            return BakedLight { sun, ..BakedLight::default() };
        };
        let hidden = cell.bulks.iter().map(|bulk| {
            let beside = smooth_step(2.2, 0.4, flat_distance(point, bulk.foot) / bulk.radius);
            0.42 * beside * smooth_step(bulk.height, 0.0, point.y - bulk.foot.y)
        });
        let open = hidden.fold(1.0, |open, hidden| open * (1.0 - hidden)).max(0.45);
        let lamps = cell.lamps.iter().map(|lamp| {
            let offset = lamp.position - point;
            let distance = offset.length_squared().sqrt().max(0.1);
            let falloff = (1.0 - (distance / lamp.range).powi(2)).max(0.0).powi(2);
            let facing = if normal == Vec3::ZERO {
                0.5
            } else {
                0.06 + 0.94 * (normal.dot(offset) / distance).max(0.0)
            };
            // A street lamp's shade throws its light down, into a pool.
            let downwards = (offset.y / distance).max(0.0);
            let falloff = if lamp.in_tunnel {
                falloff
            } else if lamp.range > FLOODLIGHT {
                falloff * (0.06 + 1.1 * downwards.powi(2))
            } else {
                falloff * (0.025 + 1.5 * downwards.powi(4))
            };
            let reaches = if lamp.in_tunnel { 0.8 * cover } else { smooth_step(1.0, 0.7, cover) };
            falloff * facing * reaches
        });
        let lamp: f32 = lamps.sum();
        BakedLight {
            sky: open * (1.0 - 0.88 * cover),
            lamp: lamp / (1.0 + 0.5 * lamp).max(lamp),
            sun,
        }
    }

    /// How much of the sky a tunnel or a bridge hides, from 0 to 1.
    pub(super) fn cover(&self, point: Vec3) -> f32 {
        let roofs = self.cells.get(&cell_of(point.xz())).map_or(&[][..], |cell| &cell.roofs);
        let covers = roofs.iter().map(|&number| {
            let roof = &self.roofs[number];
            let offset = point - roof.centre;
            let (along, across) =
                (offset.dot(roof.forward), offset.dot(roof.forward.cross(roof.up)));
            let (beyond, height) =
                (across.abs() - roof.sides[usize::from(across > 0.0)], offset.dot(roof.up));
            match roof.depth {
                _ if along.abs() > 1.5 * STEP => 0.0,
                Some(depth) if beyond < 1.0 && (-1.0..TUNNEL_TOP).contains(&height) => {
                    smooth_step(-4.0, TWILIGHT, depth)
                }
                None if height < -2.0 => {
                    0.68 * smooth_step(4.0, -2.0, beyond) * smooth_step(-30.0, -8.0, height)
                }
                _ => 0.0,
            }
        });
        covers.fold(0.0, f32::max)
    }
}

fn flat_distance(a: Vec3, b: Vec3) -> f32 {
    a.xz().distance_squared(b.xz()).sqrt()
}
