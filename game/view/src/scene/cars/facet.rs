//! The flat, convex pieces that bodywork is made of, and the splitting of them by planes.

use glam::{Vec2, Vec3, Vec4};
use rustc_hash::FxHashMap;

use super::coats::Coat;
use super::design::Zone;

/// A point this near a plane is on it, in metres.
pub(super) const TOUCHING: f32 = 1e-4;
/// The cosine of the sharpest edge that is shaded as if it were round.
const CREASE: f32 = 0.74;

#[derive(Clone, Copy)]
pub(super) struct Corner {
    pub(super) position: Vec3,
    pub(super) normal: Vec3,
}

#[derive(Clone)]
pub(super) struct Facet {
    /// Counter-clockwise from outside.
    pub(super) corners: Vec<Corner>,
    pub(super) coat: Coat,
    /// Among facets in one plane, the higher shows.
    pub(super) layer: u8,
    pub(super) lost: Option<Zone>,
}

impl Facet {
    /// None if it has no area.
    pub(super) fn flat(points: &[Vec3], coat: Coat) -> Option<Self> {
        let corner = |&position| Corner { position, normal: Vec3::ZERO };
        let mut facet =
            Self { corners: points.iter().map(corner).collect(), coat, layer: 0, lost: None };
        facet.corners.dedup_by(|a, b| a.position.abs_diff_eq(b.position, TOUCHING));
        let normal = facet.has_area().then(|| facet.area().normalize())?;
        facet.corners.iter_mut().for_each(|corner| corner.normal = normal);
        Some(facet)
    }

    pub(super) fn points(&self) -> impl Iterator<Item = Vec3> + Clone {
        self.corners.iter().map(|corner| corner.position)
    }

    pub(super) fn edges(&self) -> impl Iterator<Item = (Vec3, Vec3)> {
        self.points().zip(self.points().cycle().skip(1))
    }

    /// Along its normal.
    pub(super) fn area(&self) -> Vec3 {
        let first = self.points().next().unwrap_or_default();
        self.edges().map(|(from, to)| (from - first).cross(to - first)).sum::<Vec3>() / 2.0
    }

    pub(super) fn has_area(&self) -> bool {
        self.area().length_squared() > 1e-12
    }

    pub(super) fn middle(&self) -> Vec3 {
        self.points().sum::<Vec3>() / self.corners.len() as f32
    }

    pub(super) fn faces(&self, way: Vec3, least_cosine: f32) -> bool {
        self.area().normalize_or_zero().dot(way) > least_cosine
    }

    /// Its other side.
    pub(super) fn reversed(mut self) -> Self {
        self.corners.reverse();
        self.corners.iter_mut().for_each(|corner| corner.normal = -corner.normal);
        self
    }

    /// Its image in an upright mirror at `x`.
    pub(super) fn mirrored(&self, x: f32) -> Self {
        let image = |Corner { position, normal }: &Corner| Corner {
            position: position.with_x(2.0 * x - position.x),
            normal: normal.with_x(-normal.x),
        };
        Self { corners: self.corners.iter().rev().map(image).collect(), ..*self }
    }

    /// The part on the side that the plane's normal points to.
    fn clipped(&self, plane: Vec4) -> Option<Self> {
        let height = |corner: &Corner| plane.dot(corner.position.extend(1.0));
        let mut corners = Vec::with_capacity(self.corners.len() + 1);
        for (here, next) in self.corners.iter().zip(self.corners.iter().cycle().skip(1)) {
            let (from, to) = (height(here), height(next));
            if from > -TOUCHING {
                corners.push(*here);
            }
            if from.min(to) <= -TOUCHING && from.max(to) >= TOUCHING {
                let share = from / (from - to);
                corners.push(Corner {
                    position: here.position.lerp(next.position, share),
                    normal: here.normal.lerp(next.normal, share),
                });
            }
        }
        Some(Self { corners, ..*self }).filter(Self::has_area)
    }
}

/// A convex space: whatever is on the inner side of all its planes.
#[derive(Clone, Default)]
pub(super) struct Region(pub(super) Vec<Vec4>);

impl Region {
    /// All that lies behind or before an outline, whose points are along two axes.
    pub(super) fn through(outline: &[Vec2], [across, up]: [Vec3; 2]) -> Self {
        let middle = middle_of(outline);
        let plane = |(from, to): (&Vec2, &Vec2)| {
            let normal = (to - from).perp().try_normalize()?;
            let inwards = normal * normal.dot(middle - from).signum();
            Some((across * inwards.x + up * inwards.y).extend(-inwards.dot(*from)))
        };
        Self(outline.iter().zip(outline.iter().cycle().skip(1)).filter_map(plane).collect())
    }

    /// The part of it that is farther than `least` along `way`.
    pub(super) fn beyond(mut self, way: Vec3, least: f32) -> Self {
        self.0.push(way.extend(-least) / way.length());
        self
    }

    pub(super) fn between(self, way: Vec3, [least, most]: [f32; 2]) -> Self {
        self.beyond(way, least).beyond(-way, -most)
    }

    pub(super) fn inside(&self, facet: &Facet) -> Option<Facet> {
        let is_clear_of = |plane: &Vec4| facet.points().all(|it| plane.dot(it.extend(1.0)) < 0.0);
        if self.0.iter().any(is_clear_of) {
            return None;
        }
        self.0.iter().try_fold(facet.clone(), |rest, &plane| rest.clipped(plane))
    }

    pub(super) fn outside(&self, facet: Facet) -> Vec<Facet> {
        let mut pieces = Vec::new();
        self.0.iter().try_fold(facet, |rest, &plane| {
            let inner = rest.clipped(plane)?;
            let is_out = |it: Vec3| plane.dot(it.extend(1.0)) <= -TOUCHING;
            pieces.extend(rest.points().any(is_out).then(|| rest.clipped(-plane)).flatten());
            Some(inner)
        });
        pieces
    }
}

pub(super) fn middle_of(outline: &[Vec2]) -> Vec2 {
    outline.iter().sum::<Vec2>() / outline.len() as f32
}

/// The outline of a straight line with square ends.
pub(super) fn stroke(from: Vec2, to: Vec2, width: f32) -> [Vec2; 4] {
    let along = (to - from).normalize_or(Vec2::X) * width / 2.0;
    let (from, to, aside) = (from - along, to + along, along.perp());
    [from - aside, to - aside, to + aside, from + aside]
}

/// Rounds the shading over every shallow edge, and over the seam at `mirror`.
pub(super) fn smooth(facets: &mut [Facet], mirror: f32) {
    let key = |point: Vec3| (point / TOUCHING).round().as_ivec3();
    let mut meeting = FxHashMap::<_, Vec<Vec3>>::default();
    for corner in facets.iter().flat_map(|facet| &facet.corners) {
        let normals = meeting.entry(key(corner.position)).or_default();
        normals.push(corner.normal);
        if (corner.position.x - mirror).abs() < TOUCHING {
            normals.push(corner.normal.with_x(-corner.normal.x));
        }
    }
    for corner in facets.iter_mut().flat_map(|facet| &mut facet.corners) {
        let own = corner.normal;
        let alike = meeting[&key(corner.position)].iter().filter(|it| it.dot(own) > CREASE);
        corner.normal = alike.sum::<Vec3>().normalize_or(own);
    }
}

#[cfg(test)]
mod tests {
    use glam::{vec2, vec3};

    use super::*;

    #[test]
    fn a_region_parts_a_facet_with_nothing_lost_or_doubled() {
        let square = [(0.0, 0.0), (2.0, 0.0), (2.0, 2.0), (0.0, 2.0)].map(|(x, y)| vec3(x, y, 0.0));
        let facet = Facet::flat(&square, Coat::Paint).unwrap();
        let outline = [vec2(1.0, 0.5), vec2(3.0, 0.5), vec2(3.0, 1.5), vec2(1.0, 1.5)];
        let region = Region::through(&outline, [Vec3::X, Vec3::Y]);
        assert!((region.inside(&facet).unwrap().area().z - 1.0).abs() < 1e-5);
        let rest: f32 = region.outside(facet).iter().map(|piece| piece.area().z).sum();
        assert!((rest - 3.0).abs() < 1e-5, "{rest}");
    }
}
