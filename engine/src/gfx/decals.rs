//! Marks that are laid on surfaces while the game runs.

use super::clustering::CLUSTER_SIZE;
use super::prepared::PreparedMesh;
use super::{Id, Material, Vertex};

const QUADS_PER_CLUSTER: usize = CLUSTER_SIZE / 2;

/// A fixed number of quads in world space, in which new ones replace the oldest.
///
/// Give their material a `layer` above zero, and they can lie exactly on what they mark.
pub struct Decals {
    pub(crate) mesh: PreparedMesh,
    next: usize,
}

impl Decals {
    /// With room for `capacity` quads, rounded up to a multiple of 32.
    pub fn new(material: Id<Material>, capacity: usize) -> Self {
        let mut mesh = PreparedMesh { material: Some(material), ..PreparedMesh::default() };
        for _ in 0..capacity.div_ceil(QUADS_PER_CLUSTER).max(1) {
            mesh.add_cluster(CLUSTER_SIZE / 8);
        }
        Self { mesh, next: 0 }
    }

    /// Adds a quad whose corners run counter-clockwise, unless one is not finite.
    pub fn add(&mut self, [a, b, c, d]: [Vertex; 4]) {
        if [a, b, c, d].iter().all(|corner| corner.position.is_finite()) {
            let (cluster, quad) = (self.next / QUADS_PER_CLUSTER, self.next % QUADS_PER_CLUSTER);
            self.mesh.set_triangle(cluster, 2 * quad, &[a, b, c]);
            self.mesh.set_triangle(cluster, 2 * quad + 1, &[a, c, d]);
            self.next = (self.next + 1) % (self.mesh.clusters.len() * QUADS_PER_CLUSTER);
        }
    }

    /// Removes every quad, and keeps the memory.
    pub fn clear(&mut self) {
        self.next = 0;
        self.mesh.clusters.iter_mut().for_each(|cluster| cluster.triangles = 0);
    }
}
