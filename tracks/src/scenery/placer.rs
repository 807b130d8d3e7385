//! Stands props on the land, and rejects those that do not fit.

use glam::{Quat, Vec2, Vec3, Vec3Swizzles};

use super::Placed;
use crate::format::{Anchor, Collider, Cover, PropKind};
use crate::models::PropModel;
use crate::prop::{Lamp, Prop, PropBody};
use crate::road::grid::Grid;
use crate::road::{Road, Station};
use crate::terrain::Terrain;

/// Where there is no barrier, scenery this near to the road is solid, in metres.
const WITHIN_REACH: f32 = 60.0;
/// A landmark is kept in sight from this many times its height, for drivers who head this nearly
/// towards it, as a cosine.
const SIGHT: f32 = 7.0;
const AHEAD: f32 = 0.87;

pub(super) struct Placer<'t> {
    pub(super) road: &'t Road,
    pub(super) ground: &'t Terrain,
    pub(super) random: fastrand::Rng,
    pub(super) props: Vec<Prop>,
    pub(super) lamps: Vec<Lamp>,
    placed: Vec<Placed>,
    taken: Grid,
    seed: u32,
    reach: f32,
    is_fenced: bool,
}

impl<'t> Placer<'t> {
    pub(super) fn new(road: &'t Road, ground: &'t Terrain, seed: u32) -> Self {
        Self {
            road,
            ground,
            random: fastrand::Rng::with_seed(seed.into()),
            props: Vec::new(),
            lamps: Vec::new(),
            placed: Vec::new(),
            taken: Grid::new(24.0, []),
            seed,
            reach: road.reach(),
            is_fenced: !road.network().flat_map(|part| &part.stations).any(Station::is_unfenced),
        }
    }

    /// Reseeds the generator for one decision, so that an edit elsewhere does not reshuffle it.
    pub(super) fn reseed(&mut self, purpose: u32, number: usize) {
        let key = u64::from(purpose) << 32 | number as u64;
        let spread = key.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        self.random.seed(spread ^ u64::from(self.seed).wrapping_mul(0xbf58_476d_1ce4_e5b9));
    }

    pub(super) fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.random.f32()
    }

    /// Adds one of the file's props, wherever it is.
    pub(super) fn place(&mut self, placed: Placed) {
        let size = placed.size();
        let body = match placed.kind.loose_mass() {
            _ if placed.kind.spans_road() => PropBody::Scenery,
            _ if !placed.is_knockable() => PropBody::Fixed,
            Some(mass) => PropBody::Knockable { mass: mass * placed.scale.element_product() },
            None => {
                PropBody::Knockable { mass: (10.0 * size.element_product()).clamp(5.0, 2000.0) }
            }
        };
        let (low, high) = self.footing(&placed);
        // What can move must not start inside the ground; what cannot must not hover above it.
        let base = if placed.is_knockable() { high } else { low };
        let afloat = self.ground.water.filter(|_| placed.kind == PropKind::Boat);
        self.add(placed, afloat.map_or(base, |level| base.max(level - 0.4)), body);
    }

    /// The same for one that is made from a model.
    pub(super) fn place_model(&mut self, placed: Placed, model: &PropModel) {
        self.place(placed);
        let Some(prop) = self.props.last_mut() else { return };
        if model.collider == Collider::None {
            prop.body = PropBody::Scenery;
        }
        if model.anchor == Anchor::Origin {
            let origin = Vec3::from(model.to_prop.translation);
            let land = || self.ground.height(placed.place + placed.offset(origin));
            let level = model.y.or(placed.height).unwrap_or_else(land);
            prop.position.y = level - origin.y * placed.scale.y;
        } else if let Some(y) = model.y {
            prop.position.y = y;
        } else if placed.height.is_some() {
            // A ramp on a slope must meet the road with its whole edge.
            let up = self.road.frame_at(self.road.locate_anywhere(prop.position).distance).up;
            prop.rotation =
                (Quat::from_rotation_arc(Vec3::Y, up.normalize()) * prop.rotation).normalize();
        }
        prop.position.y += model.lift;
    }

    /// Adds a prop if it is clear of roads, water and other props, on ground that is level enough.
    pub(super) fn try_place(&mut self, placed: impl Into<Option<Placed>>) -> bool {
        let Some(placed) = placed.into() else { return false };
        let size = placed.size();
        let on_structure = placed.height.is_some();
        if self.is_crowded(&placed)
            || !on_structure && self.is_taken_on_map(&placed)
            || !on_structure
                && placed.least_gap(self.road, size, self.reach + 1.0, Station::clearance) < 0.2
        {
            return false;
        }
        let (low, high) = self.footing(&placed);
        let base = match (placed.kind, self.ground.water) {
            _ if on_structure => low,
            (PropKind::Boat, Some(level)) if high < level - 2.0 => level - 0.4,
            (PropKind::Boat, _) => return false,
            (_, Some(level)) if low < level + 0.4 => return false,
            (PropKind::Rock | PropKind::Mesa, _) if high - low < 0.6 * size.y => low,
            _ if high - low > (0.2 * size.y).clamp(0.7, 4.0) => return false,
            _ => low,
        };
        let in_reach = !self.is_fenced
            && !placed.kind.spans_road()
            && placed.kind != PropKind::Bush
            && self.road.all_near(placed.place, WITHIN_REACH).any(Station::is_unfenced);
        self.add(placed, base, if in_reach { PropBody::Fixed } else { PropBody::Scenery });
        true
    }

    /// Keeps later props from hiding a landmark from the road that leads towards it.
    pub(super) fn keep_in_sight(&mut self, landmark: &Placed) {
        let size = landmark.size();
        let viewpoints = self.road.near(landmark.place, (SIGHT * size.y).min(450.0));
        for (_, station) in viewpoints.filter(|(index, _)| index % 30 == 0) {
            let way = (landmark.place - station.plan()).normalize_or_zero();
            if way.dot(station.forward.xz()) > AHEAD {
                // The lane goes on behind it, so that it stands against the sky.
                let ends = [station.plan(), landmark.place + way * (1.5 * size.y).min(250.0)];
                let scale = Vec3::new(0.4 * size.x, 1.0, ends[0].distance(ends[1]));
                // A crate is a cube of one metre.
                let lane = Placed::new(PropKind::Crate, ends[0].midpoint(ends[1]), way, 1.0);
                self.take_room(Placed { scale, ..lane });
            }
        }
    }

    /// The lowest and highest ground under a prop.
    fn footing(&self, placed: &Placed) -> (f32, f32) {
        if let Some(height) = placed.height.filter(|_| !placed.kind.spans_road()) {
            return (height, height);
        }
        let corners = placed.corners(placed.kind.solid_size() * placed.scale);
        let edges = [0, 1, 2, 3].map(|i| corners[i].midpoint(corners[(i + 1) % 4]));
        let is_large = corners[0].distance(corners[2]) > 3.0;
        let places =
            corners.into_iter().chain(edges.into_iter().chain([placed.place]).filter(|_| is_large));
        let heights = places.map(|place| self.ground.height(place));
        let (low, high) =
            heights.fold((f32::MAX, f32::MIN), |(low, high), y| (low.min(y), high.max(y)));
        (low.min(placed.height.unwrap_or(low)), high)
    }

    /// Whether a prop would stand in a map's building or lake, or a plant on one of its roads.
    fn is_taken_on_map(&self, placed: &Placed) -> bool {
        let Some(site) = &self.ground.site else { return false };
        let corners = placed.corners(0.8 * room(placed));
        let mut places = corners.into_iter().chain([placed.place]);
        places.any(|place| site.is_built_on(place) || site.lake_at(place).is_some())
            || is_tree(placed) && site.cover(placed.place) == Some(Cover::Tarmac)
    }

    fn is_crowded(&self, placed: &Placed) -> bool {
        let size = room(placed);
        self.taken.near(placed.place, size.xz().length() / 2.0).any(|index| {
            let other = &self.placed[index];
            // Two boxes overlap unless the side of one of them parts them.
            let parts = |axis: Vec2| {
                let extent = |&Placed { facing, .. }: &Placed, size: Vec3| {
                    axis.perp_dot(facing).abs() * size.x + axis.dot(facing).abs() * size.z
                };
                2.0 * axis.dot(other.place - placed.place).abs()
                    >= extent(placed, size) + extent(other, room(other))
            };
            ![placed.facing, other.facing].into_iter().any(|axis| parts(axis) || parts(axis.perp()))
        })
    }

    fn add(&mut self, placed: Placed, base: f32, body: PropBody) {
        let Placed { kind, place, facing, mut scale, .. } = placed;
        if let Some(road_height) = placed.height.filter(|_| kind.spans_road()) {
            scale.y += (road_height - base) / kind.size().y;
        }
        // On a slope a building shows some of its footings, and does not bury its ground floor.
        let plinth = match kind.footings() * scale.y {
            depth if depth == 0.0 || placed.is_knockable() => 0.0,
            depth => (self.ground.height(place) - base).clamp(0.0, depth),
        };
        let position = Vec3::new(place.x, base + plinth, place.y);
        let rotation = Quat::from_rotation_y(libm::atan2f(-facing.x, -facing.y));
        let (variant, model) = (self.random.u8(..), placed.model);
        self.props.push(Prop { kind, position, rotation, scale, variant, body, model });
        let light = match kind {
            PropKind::LampPost => Some((Vec3::new(0.0, 8.7, -2.0), 32.0)),
            PropKind::Floodlight => Some((Vec3::new(0.0, 23.0, -1.0), 85.0)),
            _ => None,
        };
        self.lamps.extend(light.map(|(bulb, range)| Lamp {
            position: position + rotation * (bulb * scale),
            range: placed.range.unwrap_or(range),
            in_tunnel: false,
        }));
        self.take_room(placed);
    }

    fn take_room(&mut self, placed: Placed) {
        self.taken.insert(self.placed.len(), placed.place, room(&placed).xz().length() / 2.0);
        self.placed.push(placed);
    }
}

/// The space that a prop keeps to itself. The crowns of trees may mingle.
fn room(placed: &Placed) -> Vec3 {
    placed.size() * if is_tree(placed) { 0.75 } else { 1.0 }
}

fn is_tree(placed: &Placed) -> bool {
    placed.kind.solid_size() != placed.kind.size()
}
