//! Sorts a mesh's triangles into compact clusters.

use super::Bounds;

/// The most triangles in a cluster.
pub(crate) const CLUSTER_SIZE: usize = 64;

pub(crate) struct Placed {
    pub(crate) indices: [u32; 3],
    pub(crate) bounds: Bounds,
}

/// Hands each cluster to `emit`, with neighbouring triangles together in eights.
pub(crate) fn split(triangles: &mut [Placed], emit: &mut impl FnMut(&[Placed])) {
    if triangles.len() > CLUSTER_SIZE {
        sort_along_longest_side(triangles);
        let (near, far) = triangles.split_at_mut(cheapest_cut(triangles));
        split(near, emit);
        split(far, emit);
    } else if !triangles.is_empty() {
        sort_into_packets(triangles);
        emit(triangles);
    }
}

fn sort_into_packets(triangles: &mut [Placed]) {
    if triangles.len() > 8 {
        sort_along_longest_side(triangles);
        let (near, far) = triangles.split_at_mut(triangles.len().div_ceil(16) * 8);
        sort_into_packets(near);
        sort_into_packets(far);
    }
}

fn sort_along_longest_side(triangles: &mut [Placed]) {
    let centres = Bounds::around(triangles.iter().map(|triangle| triangle.bounds.centre()));
    let axis = centres.size().max_position();
    let key = |triangle: &Placed| triangle.bounds.min[axis] + triangle.bounds.max[axis];
    triangles.sort_unstable_by(|a, b| key(a).total_cmp(&key(b)));
}

/// Where to cut so that the parts' surface areas, weighted by their clusters' worth of packets,
/// sum least. That tends to fall in the gaps between separate objects.
fn cheapest_cut(triangles: &[Placed]) -> usize {
    let cost = |bounds: Bounds, count: usize| {
        let size = bounds.size();
        (size.x * size.y + size.y * size.z + size.z * size.x) * count.div_ceil(8) as f32
    };
    let grow = |all: &mut Bounds, triangle: &Placed| {
        *all = all.union(triangle.bounds);
        Some(*all)
    };
    let count = triangles.len();
    let heads: Vec<Bounds> = triangles.iter().scan(Bounds::EMPTY, grow).collect();
    let tails: Vec<Bounds> = triangles.iter().rev().scan(Bounds::EMPTY, grow).collect();
    let total = |cut: usize| cost(heads[cut - 1], cut) + cost(tails[count - cut - 1], count - cut);
    // Keeping clear of the ends bounds the recursion and avoids crumbs.
    let margin = (count / 8).max(CLUSTER_SIZE / 3);
    (margin..=count - margin).min_by(|&a, &b| total(a).total_cmp(&total(b))).unwrap_or(count / 2)
}
