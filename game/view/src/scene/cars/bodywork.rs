//! A car's body: its design's parts, cut, stretched to its size and painted.

use std::collections::BTreeMap;

use chicane_engine::gfx::{Lod, Mesh, Model, ShadowHull, Vertex};
use chicane_physics::CarSpec;
use glam::{IVec3, Vec3};

use super::coats::{Coat, SHUTTERED};
use super::design::{Design, Fit, Part};
use super::facet::{Corner, Facet};
use super::paintwork::Paintwork;
use super::wear::Wear;
use super::{ERRORS, cutting, markings, solids};
use crate::scene::noise::{mix, smooth_step};
use crate::scene::shape::corners;

/// All that cars of one kind have in common.
pub(super) struct Bodywork {
    pub(super) spec: CarSpec,
    pub(super) design: &'static Design,
    pub(super) fit: Fit,
    /// The right half at each level of detail, at the design's own size.
    halves: [Vec<Facet>; ERRORS.len()],
}

impl Bodywork {
    pub(super) fn new(spec: &CarSpec) -> Self {
        let design = Design::of(spec.body.style());
        let fit = Fit::new(design, spec);
        let halves = std::array::from_fn(|level| {
            let parts = design.parts.iter().filter(|part| level <= part.lod);
            parts.flat_map(|part| shaped(part, spec, &fit, level)).collect()
        });
        Self { spec: spec.clone(), design, fit, halves }
    }

    /// `name` is the one that its lamps are registered under.
    pub(super) fn model(&self, paintwork: &Paintwork, wear: &Wear, name: &str) -> Model {
        let details = (0..ERRORS.len()).map(|level| self.detail(level, paintwork, wear, name));
        Model { details: details.collect(), shadows: self.shadows(wear) }
    }

    fn detail(&self, level: usize, paintwork: &Paintwork, wear: &Wear, name: &str) -> Lod {
        let side = |way: f32| {
            // Markings are laid on the dents, or they would sink into them.
            let half = wear.damaged(&self.halves[level], way, self.design.size);
            let pattern = markings::pattern(&half, paintwork.pattern, self.design);
            let all = half.into_iter().chain(pattern);
            all.map(move |facet| if way < 0.0 { facet.mirrored(0.0) } else { facet })
        };
        let mut facets: Vec<_> = side(-1.0).chain(side(1.0)).collect();
        if level < ERRORS.len() - 1 {
            facets.extend(markings::numbers(&facets, paintwork.number, self.design, level));
        }
        facets.sort_by_key(|facet| (facet.coat as u8, facet.layer));
        let mut meshes = BTreeMap::<_, Mesh>::new();
        for alike in facets.chunk_by(|a, b| (a.coat, a.layer) == (b.coat, b.layer)) {
            let coat = wear.broken(alike[0].coat);
            let mesh = meshes.entry(coat.material(alike[0].layer, level, name)).or_default();
            for facet in alike {
                let first = mesh.vertices.len() as u32;
                let vertex = |corner| self.vertex(corner, coat, paintwork, wear);
                mesh.vertices.extend(facet.corners.iter().map(vertex));
                let fan = first + 2..mesh.vertices.len() as u32;
                mesh.triangles.extend(fan.map(|third| [first, third - 1, third]));
            }
        }
        let named = |(material, mesh)| Mesh { material: Some(material), ..mesh };
        Lod { error: ERRORS[level], meshes: meshes.into_iter().map(named).collect() }
    }

    fn vertex(&self, corner: &Corner, coat: Coat, paintwork: &Paintwork, wear: &Wear) -> Vertex {
        let (position, body) = (self.fit.point(corner.position), &self.spec.body);
        // The road hides the sky from what is low and turned towards it.
        let low = smooth_step(body.clearance + 0.45, body.clearance, position.y);
        let shade = mix(1.0, 0.72, low * (1.0 - corner.normal.y.max(0.0)));
        let mut vertex = Vertex {
            normal: corner.normal / self.fit.scale,
            colour: (coat.colour(paintwork) * shade).extend(1.0),
            ..Vertex::at(position)
        };
        wear.stain(&mut vertex, coat, body);
        vertex
    }

    /// Where the headlamps and the tail lamps glow: one each side, just clear of the lenses.
    pub(super) fn lamps(&self) -> [Vec<Vec3>; 2] {
        [(Coat::Headlamp, -0.12), (Coat::TailLamp, 0.12)].map(|(coat, clear)| {
            let lenses = self.halves[SHUTTERED].iter().filter(|facet| facet.coat == coat);
            let weighed = lenses.map(|it| it.middle().extend(1.0) * it.area().length());
            let sum: glam::Vec4 = weighed.sum();
            let right = self.fit.point(sum.truncate() / sum.w) + Vec3::Z * clear;
            vec![right.with_x(-right.x), right]
        })
    }

    fn shadows(&self, wear: &Wear) -> Vec<ShadowHull> {
        let cast = |points| ShadowHull { points, softness: 0.1, density: 0.9, contact: false };
        let is_on = |part: &&Part| [-1.0, 1.0].iter().any(|&way| !wear.has_lost(part.lost, way));
        let parts = self.design.parts.iter().filter(|part| part.casts).filter(is_on).map(|part| {
            let facets = solids::facets(&part.solid, part.coat, SHUTTERED);
            let right = facets.iter().flat_map(Facet::points).map(|point| self.fit.point(point));
            outermost(&right.flat_map(|it| [it, it.with_x(-it.x)]).collect::<Vec<_>>())
        });
        let wheels = (0..4).filter(|_| self.design.wheels.open).map(|wheel| {
            let wheel = self.spec.wheel(wheel);
            let size = [wheel.width, 1.8 * wheel.radius, 1.6 * wheel.radius];
            corners(wheel.centre.with_y(0.0).into(), size)
        });
        let (body, cover) = (&self.spec.body, if self.design.wheels.open { 0.7 } else { 0.96 });
        let floor = corners([0.0; 3], [cover * body.width, 0.0, cover * body.length]);
        let contact = ShadowHull { points: floor, softness: 0.5, density: 0.62, contact: true };
        parts.chain(wheels).map(cast).chain([contact]).collect()
    }
}

fn shaped(part: &Part, spec: &CarSpec, fit: &Fit, level: usize) -> Vec<Facet> {
    let mut facets = solids::facets(&part.solid, part.coat, level);
    for cut in part.cuts.iter().filter(|cut| level <= cut.lod) {
        cutting::cut(&mut facets, cut, level);
    }
    for (arches, wheel) in part.arches.iter().flat_map(|arches| [(arches, 1), (arches, 3)]) {
        cutting::arch(&mut facets, arches, spec.wheel(wheel), fit, level);
    }
    if part.lined && level < SHUTTERED {
        let solid = facets.iter().filter(|facet| facet.coat != Coat::Glass).cloned();
        let lining: Vec<_> =
            solid.map(|it| Facet { coat: Coat::Lining, ..it.reversed() }).collect();
        facets.extend(lining);
    }
    for line in part.lines.iter().filter(|_| level == 0) {
        facets.extend(cutting::shut_line(&facets, line));
    }
    facets.iter_mut().for_each(|facet| facet.lost = part.lost);
    facets
}

/// The few points that stand out most: towards each corner of a box, and each end of its roof and nose.
fn outermost(points: &[Vec3]) -> Vec<Vec3> {
    let signs = (0..8).map(|bits| (IVec3::new(bits, bits >> 1, bits >> 2) & 1).as_vec3() - 0.5);
    let ways =
        signs.flat_map(|way| [way * Vec3::new(1.0, 3.0, 0.4), way * Vec3::new(0.6, 1.0, 2.0)]);
    let mut found = Vec::new();
    for way in ways {
        let farthest = points.iter().copied().max_by(|a, b| a.dot(way).total_cmp(&b.dot(way)));
        found.extend(farthest.filter(|it| found.iter().all(|other| it.distance(*other) > 0.05)));
    }
    found
}
