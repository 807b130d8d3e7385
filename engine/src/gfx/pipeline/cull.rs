//! Frustum culling and LOD selection: walks the actor tree, and lists what is in view in the
//! order to draw it.

use std::ops::Range;
use std::sync::LazyLock;

use glam::{Affine3A, Vec3, Vec4};

use super::lights::Lights;
use super::view::{View, rows};
use crate::gfx::bounds::length;
use crate::gfx::mipmaps::Mipmaps;
use crate::gfx::prepared::{PreparedMesh, PreparedModel};
use crate::gfx::scene::Child;
use crate::gfx::simd::Simd;
use crate::gfx::{
    Actor, BakedLight, Id, Labels, Material, Role, Scene, Settings, Shading, ShadowBand,
    ShadowHull, Transparency,
};

static PLAIN: LazyLock<Material> = LazyLock::new(Material::default);
/// Room for a busy frame.
const RESERVED: usize = 1 << 15;
/// A sort key is a [`Pass`] above so many bits of order within it.
const ORDER_BITS: u32 = 29;

/// What has a draw distance also ends where its radius on the screen is this share of the error
/// that detail is allowed. That matters only in small pictures.
const LEAST_RADIUS: f32 = 0.7;

/// When a mesh is drawn.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Pass {
    Opaque,
    /// Blended, and in the plane of what is opaque, so the edges of that are smoothed after it.
    Decal,
    CutOut,
    Msaa,
    Blended,
}

/// One mesh of one actor.
pub(super) struct Draw<'a> {
    pub(super) mesh: &'a PreparedMesh,
    pub(super) material: &'a Material,
    pub(super) pass: Pass,
    pub(super) mipmaps: Option<&'a Mipmaps>,
    /// Its normal map and its glow map.
    pub(super) maps: [Option<&'a Mipmaps>; 2],
    pub(super) to_view: [Vec4; 3],
    /// Its transform turns it inside out, so its front faces run clockwise.
    pub(super) mirrored: bool,
    pub(super) tint: Vec3,
    pub(super) light: BakedLight,
    /// [`Sunlight`](crate::gfx::Sunlight), as a plane in view space.
    pub(super) sunlight: Vec4,
    pub(super) group: Option<Group>,
    /// In a mask.
    pub(super) label: u8,
}

/// The topmost supersampled actor above a mesh or a caster. Groups shade each other, but not themselves.
pub(super) type Group = Id<Actor>;

impl Draw<'_> {
    /// Whether the top byte of its opaque pixels says how much a shadow would darken them.
    #[inline(always)]
    pub(super) fn receives_shadows(&self) -> bool {
        (self.material.shading == Shading::Ground) | (self.pass == Pass::Msaa)
    }

    /// Readies a packet to be shaded.
    #[inline(always)]
    pub(super) fn prefetch<S: Simd>(&self, packet: u32) {
        self.mesh.prefetch_corners::<S>(packet);
        for attributes in &self.mesh.attributes[packet as usize] {
            if self.mipmaps.is_some() {
                S::prefetch(&attributes.uv);
            }
            S::prefetch(&attributes.colour);
            if self.material.shading != Shading::Unlit {
                S::prefetch(&attributes.light);
            }
        }
    }

    /// Whether each pixel is lit on its own.
    #[inline(always)]
    pub(super) fn is_mapped(&self) -> bool {
        self.maps[0].is_some() | self.maps[1].is_some()
    }
}

#[derive(Clone, Copy)]
pub(super) struct ClusterInView {
    pub(super) draw: u32,
    cluster: u32,
    packets: [u32; 2],
    /// A bit for each local light that may reach it.
    pub(super) lights: u32,
}

impl ClusterInView {
    pub(super) fn packets(&self) -> Range<u32> {
        self.packets[0]..self.packets[1]
    }
}

pub(super) struct Caster<'a> {
    pub(super) hulls: &'a [ShadowHull],
    pub(super) to_view: Affine3A,
    pub(super) band: ShadowBand,
    /// A sphere round it, in view space.
    pub(super) centre: Vec3,
    pub(super) radius: f32,
    /// Falls to 0 at the distance where shadows end.
    pub(super) strength: f32,
    pub(super) group: Option<Group>,
}

#[derive(Default)]
pub(super) struct DrawList<'a> {
    pub(super) draws: Vec<Draw<'a>>,
    pub(super) casters: Vec<Caster<'a>>,
    pub(super) lights: Lights,
    pub(super) triangles: usize,
    clusters: Vec<ClusterInView>,
    /// For each cluster, a sort key above its number.
    order: Vec<u64>,
}

/// What an actor passes to its children.
#[derive(Clone, Copy)]
struct Inherited {
    to_view: Affine3A,
    /// The most that `to_view` lengthens anything.
    stretch: f32,
    material: Option<Id<Material>>,
    tint: Vec3,
    light: BakedLight,
    sunlight: Vec4,
    group: Option<Group>,
    draw_distance: f32,
    label: Option<u8>,
}

/// Where the sphere round an actor is, in view space.
struct Place {
    centre: Vec3,
    radius: f32,
    distance: f32,
    draw_distance: f32,
    /// The distance at which it is no longer drawn.
    end: f32,
    seen: bool,
    may_cast: bool,
}

struct Culler<'a, 'w> {
    list: &'w mut DrawList<'a>,
    scene: &'a Scene,
    view: &'w View,
    settings: &'w Settings,
    labels: Option<&'w Labels>,
    /// How many of its own radii away something is too small to draw.
    reach: f32,
}

impl<'a> DrawList<'a> {
    /// With room for a busy frame. The default list has no memory.
    pub(super) fn reserved() -> Self {
        Self {
            draws: Vec::with_capacity(RESERVED),
            casters: Vec::with_capacity(RESERVED / 4),
            clusters: Vec::with_capacity(RESERVED),
            order: Vec::with_capacity(RESERVED),
            ..Self::default()
        }
    }

    /// An empty list for another scene, in the same memory: `collect` reuses a vector in place.
    pub(super) fn recycled<'b>(mut self) -> DrawList<'b> {
        self.clusters.clear();
        self.order.clear();
        let draws = self.draws.into_iter().map_while(|_| None).collect();
        let casters = self.casters.into_iter().map_while(|_| None).collect();
        let Self { lights, clusters, order, .. } = self;
        DrawList { draws, casters, lights, triangles: 0, clusters, order }
    }

    pub(super) fn fill(
        &mut self,
        scene: &'a Scene,
        view: &View,
        settings: &Settings,
        labels: Option<&Labels>,
    ) {
        self.lights.begin(&scene.environment, view);
        let world = Inherited {
            to_view: view.to_view,
            stretch: 1.0,
            material: None,
            tint: Vec3::ONE,
            light: BakedLight::default(),
            sunlight: Vec4::W,
            group: None,
            draw_distance: f32::INFINITY,
            label: None,
        };
        let reach = view.focal.y / (LEAST_RADIUS * settings.detail_error.max(0.0));
        let mut culler = Culler { list: self, scene, view, settings, labels, reach };
        culler.visit(&scene.top(), &world);
        scene.decals.iter().for_each(|decals| culler.add_mesh(&decals.mesh, &world));
        self.lights.finish();
        if !self.lights.local.is_empty() {
            self.find_lights();
        }
        self.order.sort_unstable();
    }

    fn find_lights(&mut self) {
        for listed in &mut self.clusters {
            let draw = &self.draws[listed.draw as usize];
            let bounds = draw.mesh.clusters[listed.cluster as usize].bounds;
            let (centre, half) = (bounds.centre().extend(1.0), bounds.size().extend(0.0) / 2.0);
            let reach = length(draw.to_view.map(|row| row.abs().dot(half)).into());
            listed.lights =
                self.lights.reaching(draw.to_view.map(|row| row.dot(centre)).into(), reach);
        }
    }

    /// One of so many shares of the opaque clusters or, for the number after them, all the others.
    pub(super) fn share(
        &self,
        number: usize,
        shares: usize,
    ) -> impl Iterator<Item = &ClusterInView> {
        let opaque = self.order.partition_point(|key| key >> (32 + ORDER_BITS) == 0);
        let keys = match number < shares {
            true => &self.order[opaque * number / shares..opaque * (number + 1) / shares],
            false => &self.order[opaque..],
        };
        keys.iter().map(|&key| &self.clusters[key as u32 as usize])
    }
}

impl<'a> Culler<'a, '_> {
    #[inline(always)]
    fn visit(&mut self, child: &Child, parent: &Inherited) {
        let Some((centre, radius)) = child.sphere else { return };
        let (centre, radius) = (parent.to_view.transform_point3(centre), radius * parent.stretch);
        let distance = length(centre) - radius;
        let draw_distance =
            parent.draw_distance.min(child.draw_distance * self.settings.draw_distance);
        let end = match draw_distance.is_finite() && self.view.perspective {
            true => draw_distance.min(radius * self.reach),
            false => draw_distance,
        };
        let seen = self.view.in_frustum(centre, radius);
        let shadow_distance = self.settings.shadow_distance;
        let may_cast = (distance < shadow_distance) & (shadow_distance > 0.0);
        if (distance > end) | !(seen | may_cast) {
            return;
        }
        let place = Place { centre, radius, distance, draw_distance, end, seen, may_cast };
        self.enter(child.id, place, parent);
    }

    fn enter(&mut self, id: Id<Actor>, place: Place, parent: &Inherited) {
        let Place { centre, radius, distance, draw_distance, end, seen, may_cast } = place;
        let (node, shadow_distance) = (&self.scene.nodes[id.key], self.settings.shadow_distance);
        let actor = &node.actor;
        let to_view = parent.to_view * actor.transform;
        let axes = [to_view.matrix3.x_axis, to_view.matrix3.y_axis, to_view.matrix3.z_axis];
        let skew = (0..3).map(|axis| axes[axis].dot(axes[(axis + 1) % 3]).abs()).sum::<f32>();
        let longest = axes.iter().fold(0.0, |most, axis| axis.length_squared().max(most));
        let mut own = Inherited {
            to_view,
            stretch: (longest + skew).sqrt(),
            material: actor.material.or(parent.material),
            tint: parent.tint * actor.tint,
            light: BakedLight {
                sky: parent.light.sky * actor.light.sky,
                lamp: parent.light.lamp + actor.light.lamp,
                sun: parent.light.sun * actor.light.sun,
            },
            sunlight: actor.sunlight.map_or(parent.sunlight, |sun| sun.plane(&to_view)),
            group: parent.group.or(actor.supersampled.then_some(id)),
            draw_distance,
            label: self.labels.and_then(|it| it.actors.get(id.key).copied()).or(parent.label),
        };
        node.children.iter().for_each(|child| self.visit(child, &own));
        match actor.role {
            Role::Light(light) if seen => self.list.lights.add(light, &to_view),
            Role::Model(model) => {
                let Some(model) = self.scene.registry.models.items.get(model.key) else { return };
                let size = 5.0 * (1.0 - distance / end);
                if size < 1.0 {
                    own.to_view.matrix3 *= size;
                    own.stretch *= size;
                }
                if may_cast && !model.shadows.is_empty() {
                    let strength = (3.0 * (1.0 - distance / shadow_distance)).min(1.0);
                    let (hulls, to_view, band) =
                        (&model.shadows[..], own.to_view, actor.shadow_band);
                    let caster =
                        Caster { hulls, to_view, band, centre, radius, strength, group: own.group };
                    self.list.casters.push(caster);
                }
                if seen {
                    self.add_model(model, &own, distance);
                }
            }
            _ => {}
        }
    }

    /// Picks the coarsest level of detail (LOD) whose error on screen is within the setting.
    fn add_model(&mut self, model: &'a PreparedModel, own: &Inherited, distance: f32) {
        let pixel = self.view.divisor(distance.max(0.0)) / (self.view.focal.y * own.stretch);
        let allowed = self.settings.detail_error * pixel;
        let coarsest = model.details.iter().rfind(|detail| detail.error <= allowed);
        if let Some(detail) = coarsest.or(model.details.first()) {
            detail.meshes.iter().for_each(|mesh| self.add_mesh(mesh, own));
        }
    }

    fn add_mesh(&mut self, mesh: &'a PreparedMesh, own: &Inherited) {
        let registry = &self.scene.registry;
        let id = mesh.material.or(own.material);
        let bound = id.and_then(|id| registry.materials.items.get(id.key));
        // A mask needs one surface in each pixel.
        let may_supersample = self.settings.smooth_edges && self.labels.is_none();
        let material = bound.map_or_else(|| &*PLAIN, |bound| &bound.material);
        let pass = match material.transparency {
            Transparency::Opaque if own.group.is_some() && may_supersample => Pass::Msaa,
            Transparency::Opaque => Pass::Opaque,
            Transparency::CutOut(_) => Pass::CutOut,
            Transparency::Blended if material.layer > 0 && own.group.is_none() => Pass::Decal,
            Transparency::Blended => Pass::Blended,
        };
        let (list, to_view) = (&mut *self.list, rows(&own.to_view));
        let (before, draw) = (list.clusters.len(), list.draws.len() as u32);
        for (number, cluster) in mesh.clusters.iter().enumerate() {
            let centre = own.to_view.transform_point3(cluster.bounds.centre());
            let radius = cluster.radius * own.stretch;
            if cluster.triangles == 0 || !self.view.in_frustum(centre, radius) {
                continue;
            }
            list.triangles += cluster.triangles as usize;
            let half = cluster.bounds.size() / 2.0;
            if pass == Pass::Msaa || !self.view.is_between_rows(centre, radius, (&to_view, half)) {
                // The bits of positive floats sort as the floats do.
                let distance = (centre.z - self.view.near).max(0.0).to_bits() >> 2;
                let order = match pass {
                    Pass::Decal => u32::from(material.layer),
                    Pass::Blended => (1 << ORDER_BITS) - 1 - distance,
                    _ => distance,
                };
                let key = (pass as u32) << ORDER_BITS | order;
                let packets = [cluster.packets.start, cluster.packets.end];
                list.order.push(u64::from(key) << 32 | list.clusters.len() as u64);
                list.clusters.push(ClusterInView {
                    draw,
                    cluster: number as u32,
                    packets,
                    lights: 0,
                });
            }
        }
        if list.clusters.len() > before {
            let find =
                |id: Option<Id<_>>| registry.textures.items.get(id?.key).map(|(mips, _)| mips);
            let [mipmaps, maps @ ..] = bound.map_or([None; 3], |bound| bound.maps.map(find));
            let label = self.labels.map_or(0, |labels| {
                own.label.or_else(|| labels.materials.get(id?.key).copied()).unwrap_or(labels.other)
            });
            list.draws.push(Draw {
                label,
                mesh,
                material,
                pass,
                mipmaps,
                maps,
                to_view,
                mirrored: own.to_view.matrix3.determinant() < 0.0,
                tint: own.tint,
                light: own.light,
                sunlight: own.sunlight,
                group: own.group,
            });
        }
    }
}
