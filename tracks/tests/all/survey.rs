//! Measures a track's finished triangles and props, knowing nothing of how they were made.

use std::collections::HashMap;

use chicane_tracks::{Geometry, Piece, PieceKind, PropKind, RoadFrame, Solid, Structure, Track};
use glam::{Vec2, Vec3, Vec3Swizzles, vec3};

const CELL: f32 = 8.0;

/// Triangles, filed by where they are on the map.
pub(crate) struct Probe(HashMap<[i32; 2], Vec<(PieceKind, [Vec3; 3])>>);

impl Probe {
    pub(crate) fn new(geometry: &Geometry, wanted: impl Fn(&Piece) -> bool) -> Self {
        let mut cells = HashMap::<_, Vec<_>>::new();
        for piece in geometry.pieces.iter().filter(|piece| wanted(piece)) {
            for [a, b, c] in piece.indices.iter().map(|it| it.map(|i| piece.positions[i as usize]))
            {
                let [low, high] = [a.min(b).min(c), a.max(b).max(c)]
                    .map(|it| (it.xz() / CELL).floor().as_ivec2());
                for key in (low.x..=high.x).flat_map(|x| (low.y..=high.y).map(move |z| [x, z])) {
                    cells.entry(key).or_default().push((piece.kind, [a, b, c]));
                }
            }
        }
        Self(cells)
    }

    /// What a plumb line through a place meets, and at what heights.
    pub(crate) fn plumb(&self, place: Vec2) -> impl Iterator<Item = (PieceKind, f32)> {
        let triangles = self.0.get(&(place / CELL).floor().as_ivec2().to_array());
        triangles.into_iter().flatten().filter_map(move |&(kind, [a, b, c])| {
            let (ab, ac, to) = ((b - a).xz(), (c - a).xz(), place - a.xz());
            let (u, v) = (to.perp_dot(ac) / ab.perp_dot(ac), ab.perp_dot(to) / ab.perp_dot(ac));
            (u.min(v) >= -1e-3 && u + v <= 1.001)
                .then_some((kind, a.y + u * (b.y - a.y) + v * (c.y - a.y)))
        })
    }
}

/// Whether a stunt is too steep here for a plumb line to tell what is over the road.
fn is_too_steep(frame: &RoadFrame) -> bool {
    frame.stunt && frame.up.y < 0.9
}

/// Everything that is wrong with a built track, in words.
pub(crate) fn flaws(track: &Track) -> Vec<String> {
    let (road, geometry) = (track.road(), track.geometry());
    let solid =
        Probe::new(geometry, |piece| piece.solid.is_some() || piece.kind == PieceKind::Structure);
    let ground = Probe::new(geometry, |piece| matches!(piece.solid, Some(Solid::Ground(_))));
    let mut flaws = Vec::new();
    for distance in (1..(road.length() / 1.7) as usize).map(|n| n as f32 * 1.7) {
        let frame = road.frame_at(distance);
        if is_too_steep(&frame) || (-1..=1).any(|by| road.frame_at(distance + by as f32).gap) {
            continue;
        }
        for across in [-0.95, -0.5, 0.0, 0.5, 0.95] {
            let point = frame.centre + frame.right * (across * frame.half_width);
            if !ground.plumb(point.xz()).any(|(_, y)| (y - point.y).abs() < 0.06) {
                flaws.push(format!("no road at {distance:.0} m"));
            }
            let is_in_the_way = |&(_, y): &(_, f32)| (0.16..3.0).contains(&(y - point.y));
            let obstacle = solid.plumb(point.xz()).find(is_in_the_way);
            flaws.extend(
                obstacle.map(|(kind, _)| format!("{kind:?} over the road at {distance:.0} m")),
            );
        }
        for out in [
            -frame.left_limit - 0.6,
            -frame.left_limit - 3.0,
            frame.right_limit + 0.6,
            frame.right_limit + 3.0,
        ] {
            if ground.plumb((frame.centre + frame.right * out).xz()).next().is_none() {
                flaws.push(format!("a hole in the land at {distance:.0} m"));
            }
        }
    }
    let paving = Probe::new(geometry, |piece| matches!(piece.kind, PieceKind::Road(_)));
    let on_road = |point: Vec3, below: f32, above: f32| {
        paving.plumb(point.xz()).any(|(_, y)| (-below..above).contains(&(y - point.y)))
    };
    let walls = geometry.pieces.iter().filter(|it| matches!(it.kind, PieceKind::Barrier(_)));
    for &corner in walls.flat_map(|piece| &piece.positions).filter(|&&it| on_road(it, 2.0, 0.5)) {
        let distance = road.locate_anywhere(corner).distance;
        // A stage's ends are walled off.
        let is_open = road.is_loop() || (2.0..road.length() - 2.0).contains(&distance);
        if is_open && !is_too_steep(&road.frame_at(distance)) {
            flaws.push(format!("a barrier on the road at {distance:.0} m"));
        }
    }
    let works = Probe::new(geometry, |it| {
        matches!(it.solid, Some(Solid::Ground(_))) && it.kind != PieceKind::Terrain
    });
    for prop in geometry.props.iter().filter(|prop| !prop.kind.spans_road()) {
        let (kind, size) = (prop.kind, prop.kind.size() * prop.scale);
        let spots =
            [-0.5, 0.0, 0.5].into_iter().flat_map(|x| [-0.5, 0.0, 0.5].map(|z| vec3(x, 0.0, z)));
        let mut footprint = spots.map(|spot| prop.position + prop.rotation * (spot * size));
        let is_loose = matches!(prop.body, chicane_tracks::PropBody::Knockable { .. });
        if !is_loose && footprint.any(|spot| on_road(spot, 4.0, size.y)) {
            flaws.push(format!("{kind:?} on the road at {}", prop.position));
        }
        let place = prop.position.xz();
        let water = geometry.water_level().filter(|_| kind == PropKind::Boat);
        let mut footings =
            works.plumb(place).map(|it| it.1).chain([geometry.ground_height(place)]).chain(water);
        let sunk = if kind == PropKind::Boat { 1.0 } else { (0.62 * size.y).max(0.8) };
        if !footings.any(|y| (-0.12..sunk).contains(&(y - prop.position.y))) {
            flaws.push(format!("{kind:?} floats or is buried at {}", prop.position));
        }
    }
    for distance in (0..road.length() as usize).step_by(5).map(|metres| metres as f32) {
        let frame = road.frame_at(distance);
        let is_deep = [-4.0, 0.0, 4.0]
            .iter()
            .all(|by| road.frame_at(distance + by).structure == Structure::Tunnel);
        if is_deep && geometry.ground_height(frame.centre.xz()) < frame.centre.y + 6.5 {
            flaws.push(format!("the tunnel has no hill over it at {distance:.0} m"));
        }
    }
    flaws.dedup();
    flaws.truncate(8);
    flaws
}
