//! Chooses the stations at which meshes have a row of vertices: few on a level straight, and
//! many where the road bends, twists or changes.

use crate::format::Structure;
use crate::road::{Road, Station};

/// The longest span, in stations: short enough for light that is baked into vertices.
const LONGEST: usize = 7;
/// How far a span's middle may stray from the true road, in metres: sideways, and in height.
const SIDEWAYS: f32 = 0.035;
const IN_HEIGHT: f32 = 0.003;

/// Rising station numbers. On a loop the last is one lap on from the first.
pub(super) fn choose(road: &Road) -> Vec<usize> {
    let last = road.ring.count - usize::from(!road.is_loop());
    let mut rows = vec![0];
    let mut from = 0;
    while from < last {
        let mut to = from + 1;
        while to < last && to - from < LONGEST && !must_break(road, to) && fits(road, from, to + 1)
        {
            to += 1;
        }
        rows.push(to);
        from = to;
    }
    rows
}

fn must_break(road: &Road, row: usize) -> bool {
    let [earlier, before, here, after] =
        [-2, -1, 0, 1].map(|by| &road.stations[road.ring.step(row, by)]);
    let style = |station: &Station| {
        (station.surface, station.structure, station.sides.map(|side| (side.verge, side.barrier)))
    };
    let kerb_bends = |side: usize| {
        (before.sides[side].kerb + after.sides[side].kerb - 2.0 * here.sides[side].kerb).abs() > 0.1
    };
    // The land needs a row just inside each portal, from which to rise over the roof.
    let in_tunnel = |station: &Station| station.structure == Structure::Tunnel;
    style(before) != style(here)
        || (before.gap || here.gap)
        || (before.in_junction || here.in_junction)
        || (kerb_bends(0) || kerb_bends(1))
        || in_tunnel(here) && !(in_tunnel(earlier) && in_tunnel(after))
}

fn fits(road: &Road, from: usize, to: usize) -> bool {
    let (a, b) = (road.row(from), road.row(to));
    // A twisted quad folds along its diagonal, by a quarter of the twist across its width.
    let fold = (b.right - a.right).dot(a.up).abs() * a.half_width / 2.0 / 4.0;
    fold <= IN_HEIGHT
        && (from + 1..to).all(|row| {
            let (here, t) = (road.row(row), (row - from) as f32 / (to - from) as f32);
            (0..2).all(|side| {
                let edge_error = a.edge(side).lerp(b.edge(side), t) - here.edge(side);
                let rim_error = a.rim(side).lerp(b.rim(side), t) - here.rim(side);
                edge_error.dot(here.up).abs() <= IN_HEIGHT
                    && edge_error.dot(here.right).abs() <= SIDEWAYS
                    && rim_error.dot(here.right).abs() <= 2.0 * SIDEWAYS
            })
        })
}

/// Splits rows into runs of spans with the same key, leaving out those with none.
pub(super) fn runs<'r, K: PartialEq>(
    road: &Road,
    rows: &'r [usize],
    key: impl Fn(&Station, &Station) -> Option<K>,
) -> Vec<(K, &'r [usize])> {
    let key_of = |span: usize| key(road.row(rows[span]), road.row(rows[span + 1]));
    let (mut runs, mut first) = (Vec::new(), 0);
    for end in 1..rows.len() {
        if end + 1 == rows.len() || key_of(end) != key_of(first) {
            runs.extend(key_of(first).map(|key| (key, &rows[first..=end])));
            first = end;
        }
    }
    runs
}
