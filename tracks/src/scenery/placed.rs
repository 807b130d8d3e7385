//! A prop's place on the map, before its height is known.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::format::{Collider, PropKind, Structure};
use crate::models::PropModel;
use crate::road::{Road, SHOULDER, SIGNS, Station};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Placed {
    pub(super) kind: PropKind,
    pub(super) place: Vec2,
    /// The unit direction in which its front looks.
    pub(super) facing: Vec2,
    pub(super) scale: Vec3,
    /// The height of its base, where it stands on the road's own works and not on the land.
    pub(super) height: Option<f32>,
    pub(super) knockable: Option<bool>,
    /// The range of its light, where that is not the usual one.
    pub(super) range: Option<f32>,
    /// Its index in the file's `props`, if it is from there.
    pub(super) entry: Option<usize>,
    /// Its place among the track's models, if it is made from one.
    pub(super) model: Option<usize>,
}

/// One of the objects that the file itself places, as a map shows it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct AuthoredProp {
    /// Its index in the file's `props`, which a row shares. A lamp has none.
    pub entry: Option<usize>,
    /// What it is. A lamp is a [`PropKind::LampPost`].
    pub kind: PropKind,
    /// X and Z.
    pub place: Vec2,
    /// The direction in which its front looks.
    pub facing: Vec2,
    /// Multiplies [`PropKind::size`].
    pub scale: Vec3,
}

impl Placed {
    pub(crate) fn on_map(&self) -> AuthoredProp {
        let Self { entry, kind, place, facing, scale, .. } = *self;
        AuthoredProp { entry, kind, place, facing, scale }
    }

    /// Whether it is a fixed model, which cars can hit, within `room` metres of a place.
    pub(crate) fn is_model_near(&self, models: &[PropModel], place: Vec2, room: f32) -> bool {
        let is_solid =
            |model: &PropModel| model.collider != Collider::None && !model.is_landscape();
        self.model.is_some_and(|model| is_solid(&models[model]))
            && !self.is_knockable()
            && self.nearest_to(self.scale, place).distance(place) < room
    }

    pub(super) fn new(kind: PropKind, place: Vec2, facing: Vec2, scale: f32) -> Self {
        let scale = Vec3::splat(scale);
        let (height, knockable, range, entry, model) = Default::default();
        Self { kind, place, facing, scale, height, knockable, range, entry, model }
    }

    /// Behind the barrier, with `gap` metres to spare. There is no such place in a tunnel, and
    /// on a bridge only a pole finds a footing.
    pub(super) fn beside(
        kind: PropKind,
        station: &Station,
        side: usize,
        gap: f32,
        scale: f32,
    ) -> Option<Self> {
        let (outward, size) = (station.outward(side), kind.size() * scale);
        let (facing, depth) = match kind.faces_traffic() {
            true => (outward.perp() * SIGNS[side], size.x),
            false => (-outward, size.z),
        };
        let behind = station.rim(side).xz() + outward * (gap + depth / 2.0);
        let placed = Self::new(kind, behind, facing, scale);
        match station.structure {
            Structure::Tunnel => None,
            _ if station.stunt && gap < 5.0 => None,
            _ if station.stunt => Some(placed),
            Structure::Bridge if matches!(kind, PropKind::LampPost | PropKind::Flag) => {
                let foot = station.beside(side, station.sides[side].limit + SHOULDER / 2.0);
                Some(Self { place: foot.xz(), height: Some(foot.y), ..placed })
            }
            Structure::Bridge if gap < 5.0 => None,
            _ => Some(placed),
        }
    }

    /// On the road, `lateral` metres right of its centre, or astride it if it is of that kind.
    pub(super) fn on_road(kind: PropKind, station: &Station, lateral: f32, scale: f32) -> Self {
        let facing = station.outward(1).perp();
        if !kind.spans_road() {
            let foot = station.beside(1, lateral);
            return Self { height: Some(foot.y), ..Self::new(kind, foot.xz(), facing, scale) };
        }
        let (left, right, size) = (station.rim(0), station.rim(1), kind.size());
        let width = left.xz().distance(right.xz()) / 0.8;
        let height = size.y * scale + (left.y - right.y).abs();
        Self {
            scale: Vec3::new(width / size.x, height / size.y, scale),
            height: Some(left.y.min(right.y)),
            ..Self::new(kind, left.midpoint(right).xz(), facing, scale)
        }
    }

    pub(super) fn size(&self) -> Vec3 {
        self.kind.size() * self.scale
    }

    /// How far on the map a point of its own space, at scale 1, lies from its place.
    pub(super) fn offset(&self, point: Vec3) -> Vec2 {
        self.facing.perp() * (point.x * self.scale.x) - self.facing * (point.z * self.scale.z)
    }

    /// The corners of a footprint of the given size.
    pub(super) fn corners(&self, size: Vec3) -> [Vec2; 4] {
        let (across, deep) = (self.facing.perp() * size.x / 2.0, self.facing * size.z / 2.0);
        [across + deep, across - deep, -across - deep, deep - across].map(|by| self.place + by)
    }

    /// The point of a footprint of the given size that is nearest to a place.
    pub(super) fn nearest_to(&self, size: Vec3, place: Vec2) -> Vec2 {
        let along = |axis: Vec2, extent: f32| {
            axis * (place - self.place).dot(axis).clamp(-extent / 2.0, extent / 2.0)
        };
        self.place + along(self.facing.perp(), size.x) + along(self.facing, size.z)
    }

    /// The least `gap` between a footprint and any station that is not underground. It is only
    /// sure to be the least where it is under `within` metres from the centre line.
    pub(super) fn least_gap(
        &self,
        road: &Road,
        size: Vec3,
        within: f32,
        gap: impl Fn(&Station, Vec2) -> f32,
    ) -> f32 {
        let near = road.all_near(self.place, size.xz().length() / 2.0 + within);
        let open = near.filter(|station| station.structure != Structure::Tunnel);
        let gaps = open.map(|station| gap(station, self.nearest_to(size, station.plan())));
        gaps.fold(f32::MAX, f32::min)
    }

    pub(super) fn is_knockable(&self) -> bool {
        self.knockable.unwrap_or(self.kind.loose_mass().is_some())
    }
}
