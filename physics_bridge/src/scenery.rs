//! Everything solid that is not a car.

use glam::Vec3;
use rapier3d::parry::shape::{SharedShape, TriMesh, TriMeshFlags};

use crate::{Gate, Ground, Pose};

/// A solid box: a building, a tyre stack, a cone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Block {
    /// Of the box's middle.
    pub pose: Pose,
    /// Half its width, height and depth, in metres.
    pub half_extents: Vec3,
    /// In kg, for a box that can be knocked about.
    pub mass: Option<f32>,
}

/// A convex shape, which any number of blocks may share.
#[derive(Clone, Debug)]
pub struct Hull(pub(crate) SharedShape);

impl Hull {
    /// The least that holds the points. There is none if they enclose no space.
    pub fn around(points: &[Vec3]) -> Option<Self> {
        let is_sound = points.len() > 3
            && points.iter().all(|point| point.abs().cmplt(Vec3::splat(1e6)).all());
        let shape = SharedShape::convex_hull(Some(points).filter(|_| is_sound)?)?;
        // In m³. A flat body could not be given an inertia.
        (shape.mass_properties(1.0).mass() > 1e-6).then_some(Self(shape))
    }
}

/// The description from which a `World` builds its colliders.
#[derive(Clone, Debug, Default)]
pub struct Scenery {
    pub(crate) ground: TriangleSoup,
    /// One for each triangle of `ground`.
    pub(crate) kinds: Vec<Ground>,
    pub(crate) walls: TriangleSoup,
    pub(crate) blocks: Vec<(Block, Option<Hull>)>,
    pub(crate) gate: Option<Gate>,
}

impl Scenery {
    /// Adds triangles that wheels can stand on, counter-clockwise from above.
    pub fn add_ground(&mut self, positions: &[Vec3], triangles: &[[u32; 3]], kind: Ground) {
        self.ground.add(positions, triangles);
        self.kinds.resize(self.ground.triangles.len(), kind);
    }

    /// Adds triangles that stop a car from either side.
    pub fn add_wall(&mut self, positions: &[Vec3], triangles: &[[u32; 3]]) {
        self.walls.add(positions, triangles);
    }

    /// A `hull`, about the block's middle, takes the place of its box.
    pub fn add_block(&mut self, block: Block, hull: Option<Hull>) {
        self.blocks.push((block, hull));
    }

    /// Puts up the lap gate, in place of any other.
    pub fn set_gate(&mut self, gate: Gate) {
        self.gate = Some(gate);
    }

    /// A level square of `kind` about the origin, 20 km a side: a proving ground.
    pub fn plain(kind: Ground) -> Self {
        // Small enough for the arithmetic of a ray to stay good to a fraction of a millimetre.
        const TILE: f32 = 500.0;
        let mut scenery = Self::default();
        for (column, row) in (-20..20).flat_map(|column| (-20..20).map(move |row| (column, row))) {
            let corners = [(0, 0), (0, 1), (1, 1), (1, 0)]
                .map(|(x, z)| Vec3::new((column + x) as f32, 0.0, (row + z) as f32) * TILE);
            scenery.add_ground(&corners, &[[0, 1, 2], [0, 2, 3]], kind);
        }
        scenery
    }
}

/// Triangles on their way to being one mesh.
#[derive(Clone, Debug, Default)]
pub(crate) struct TriangleSoup {
    positions: Vec<Vec3>,
    triangles: Vec<[u32; 3]>,
}

impl TriangleSoup {
    /// Leaves out any triangle that has no area, or a corner that is missing or not finite.
    fn add(&mut self, positions: &[Vec3], triangles: &[[u32; 3]]) {
        let first = self.positions.len() as u32;
        let has_area = |triangle: &&[u32; 3]| match triangle.map(|i| positions.get(i as usize)) {
            [Some(&a), Some(&b), Some(&c)] => {
                (1e-10..f32::MAX).contains(&(b - a).cross(c - a).length_squared())
            }
            _ => false,
        };
        self.triangles.extend(triangles.iter().filter(has_area).map(|t| t.map(|i| first + i)));
        self.positions.extend(positions);
    }

    /// One mesh, so that a sliding body meets no seam between pieces. Triangles keep their order.
    pub(crate) fn into_shape(self, flags: TriMeshFlags) -> Option<SharedShape> {
        TriMesh::with_flags(self.positions, self.triangles, flags).ok().map(SharedShape::new)
    }
}
