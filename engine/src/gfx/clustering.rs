//! Sorts a mesh's triangles into compact clusters.

use super::Bounds;

/// The most triangles in a cluster.
pub(crate) const CLUSTER_SIZE: usize = 64;

pub(crate) struct BoundedTriangle {
    pub(crate) indices: [u32; 3],
    pub(crate) bounds: Bounds,
    /// Where it lies along the axis that is being cut.
    pub(crate) order: u32,
}

/// Hands each cluster to `emit`, with neighbouring triangles together in eights.
pub(crate) fn split(triangles: &mut [BoundedTriangle], emit: &mut impl FnMut(&[BoundedTriangle])) {
    if triangles.len() > CLUSTER_SIZE {
        order_along_longest_side(triangles);
        triangles.sort_unstable_by_key(|triangle| triangle.order);
        let (near, far) = triangles.split_at_mut(cheapest_cut(triangles));
        split(near, emit);
        split(far, emit);
    } else if !triangles.is_empty() {
        sort_into_packets(triangles);
        emit(triangles);
    }
}

fn sort_into_packets(triangles: &mut [BoundedTriangle]) {
    if triangles.len() > 8 {
        let middle = triangles.len().div_ceil(16) * 8;
        order_along_longest_side(triangles);
        triangles.select_nth_unstable_by_key(middle, |triangle| triangle.order);
        let (near, far) = triangles.split_at_mut(middle);
        sort_into_packets(near);
        sort_into_packets(far);
    }
}

fn order_along_longest_side(triangles: &mut [BoundedTriangle]) {
    let centres = Bounds::around(triangles.iter().map(|triangle| triangle.bounds.centre()));
    let axis = centres.size().max_position();
    for triangle in triangles {
        // The bits of positive floats sort as the floats do.
        triangle.order = (triangle.bounds.centre() - centres.min)[axis].to_bits();
    }
}

/// Where to cut so that the parts' surface areas, weighted by their packets, sum least. That tends
/// to fall in the gaps between separate objects.
fn cheapest_cut(triangles: &[BoundedTriangle]) -> usize {
    let cost_so_far = |all: &mut Bounds, (before, triangle): (usize, &BoundedTriangle)| {
        *all = all.union(triangle.bounds);
        let size = all.size();
        Some((size.x * size.y + size.y * size.z + size.z * size.x) * (before / 8 + 1) as f32)
    };
    let count = triangles.len();
    let heads = triangles.iter().enumerate().scan(Bounds::EMPTY, cost_so_far);
    let mut tails = Vec::with_capacity(count);
    tails.extend(triangles.iter().rev().enumerate().scan(Bounds::EMPTY, cost_so_far));
    // Keeping clear of the ends bounds the recursion and avoids crumbs.
    let margin = (count / 8).max(CLUSTER_SIZE / 3);
    let cuts = (1..=count - margin).zip(heads).skip(margin - 1);
    let totals = cuts.map(|(cut, head)| (cut, head + tails[count - cut - 1]));
    totals.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(count / 2, |(cut, _)| cut)
}
