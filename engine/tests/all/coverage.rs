//! The fast path against a plain reference, which casts a ray through each pixel in doubles.

use chicane_engine::gfx::{Instructions, Material, Projection, Texture, Transparency, Vertex};
use glam::{Affine3A, DVec2, DVec3, Quat, Vec2, Vec3, vec3};
use proptest::prelude::*;

use crate::studio::*;

/// Corners snap to a fine grid, so a pixel this near to an edge may fall on either side.
const DOUBT: f64 = 0.03;

struct Hit {
    distance: f64,
    triangle: usize,
    weights: DVec3,
}

/// The nearest triangle under a place on the screen. The camera is at the origin.
fn cast(studio: &Studio, triangles: &[[Vec3; 3]], pixel: DVec2) -> Option<Hit> {
    let size = DVec2::from(studio.size.map(f64::from));
    let place = (pixel - size / 2.0) * DVec2::new(1.0, -1.0) / size.y;
    let (start, way) = match studio.camera.projection {
        Projection::Perspective { fov_y } => {
            (DVec3::ZERO, (place * 2.0 * f64::from(fov_y / 2.0).tan()).extend(-1.0))
        }
        Projection::Parallel { height } => ((place * f64::from(height)).extend(0.0), DVec3::NEG_Z),
    };
    let hits = triangles.iter().enumerate().filter_map(|(triangle, corners)| {
        let [a, b, c] = corners.map(|corner| corner.as_dvec3() - start);
        let volumes = DVec3::new(way.dot(b.cross(c)), way.dot(c.cross(a)), way.dot(a.cross(b)));
        let weights = volumes / volumes.element_sum();
        let distance = -weights.dot(DVec3::new(a.z, b.z, c.z));
        let is_in_range = (studio.camera.near..studio.camera.far).contains(&(distance as f32));
        (volumes.max_element() < 0.0 && is_in_range).then_some(Hit { distance, triangle, weights })
    });
    hits.min_by(|a, b| a.distance.total_cmp(&b.distance))
}

/// Holds each pixel to `expected`, but for those whose triangle is in doubt.
fn compare(
    studio: &mut Studio,
    triangles: &[[Vec3; 3]],
    within: u8,
    expected: impl Fn(&Hit) -> [u8; 3],
) {
    studio.placement = Affine3A::IDENTITY;
    let frame = studio.draw();
    for (x, y) in (0..studio.size[1]).flat_map(|y| (0..studio.size[0]).map(move |x| (x, y))) {
        let centre = DVec2::new(x.into(), y.into()) + 0.5;
        let hit = cast(studio, triangles, centre);
        let (actual, wanted) = (frame.rgb(x, y), hit.as_ref().map_or(BLACK, &expected));
        if difference(actual, wanted) > within {
            let around = [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y]
                .map(|way| cast(studio, triangles, centre + way * DOUBT));
            let number = |hit: &Option<Hit>| hit.as_ref().map(|hit| hit.triangle);
            assert!(
                around.iter().any(|other| number(other) != number(&hit)),
                "({x}, {y}) is {actual:?}, not {wanted:?}"
            );
        }
    }
}

fn point(reach: f32) -> impl Strategy<Value = Vec3> {
    prop::array::uniform3(-reach..reach).prop_map(Vec3::from)
}

/// From specks to far larger than the view, and some through the near plane or behind the eye.
fn any_triangle() -> impl Strategy<Value = [Vec3; 3]> {
    let size = prop::sample::select(vec![0.05, 0.4, 2.0, 8.0, 400.0]);
    (point(4.0), size, prop::array::uniform3(point(1.0))).prop_map(|(middle, size, corners)| {
        corners.map(|corner| middle - Vec3::Z * 4.5 + corner * size)
    })
}

fn any_studio() -> impl Strategy<Value = ([u32; 2], bool, Instructions)> {
    ([1..200_u32, 1..150_u32], any::<bool>(), prop::sample::select(&BACKENDS[..]))
}

fn studio_of((size, is_parallel, instructions): ([u32; 2], bool, Instructions)) -> Studio {
    let mut studio = Studio { size, ..Studio::new() };
    studio.camera.far = 30.0;
    if is_parallel {
        studio.camera.projection = Projection::Parallel { height: 8.0 };
    }
    studio.settings.instructions = instructions;
    studio
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn each_pixel_shows_the_nearest_front_face(setup in any_studio(), triangles in prop::collection::vec(any_triangle(), 1..40)) {
        let mut studio = studio_of(setup);
        let colour = |number: usize| [40 + 5 * number as u8, 255 - (number % 7 * 30) as u8, (number % 3 * 100) as u8];
        let mut mesh = triangle(triangles[0]);
        let painted = |(number, corners): (usize, &[Vec3; 3])| {
            let colour = (Vec3::from(colour(number).map(f32::from)) / 255.0).extend(1.0);
            corners.map(|corner| Vertex { colour, ..Vertex::at(corner) })
        };
        mesh.vertices = triangles.iter().enumerate().flat_map(painted).collect();
        mesh.triangles = (0..triangles.len() as u32).map(|n| [3 * n, 3 * n + 1, 3 * n + 2]).collect();
        studio.add(mesh, unlit(0xffffff));
        compare(&mut studio, &triangles, 1, |hit| colour(hit.triangle));
    }

    #[test]
    fn vertex_colours_follow_perspective(setup in any_studio(), corners in any_triangle()) {
        let (mut studio, mut mesh) = (studio_of(setup), triangle(corners));
        for (vertex, colour) in mesh.vertices.iter_mut().zip(Vec3::AXES) {
            vertex.colour = colour.extend(1.0);
        }
        studio.add(mesh, unlit(0xffffff));
        compare(&mut studio, &[corners], 2, |hit| hit.weights.to_array().map(|weight| (weight * 255.0).round() as u8));
    }

    /// Red and green rise evenly across the middle of the texture, so that its levels agree there.
    #[test]
    fn textures_follow_perspective(turn in point(1.0), distance in 2.0..5.0_f32) {
        let mut studio = Studio::new();
        let place = Affine3A::from_rotation_translation(Quat::from_scaled_axis(turn * 0.8), Vec3::NEG_Z * distance);
        let corners = [vec3(-4.0, -3.0, 0.0), vec3(4.0, -3.0, 0.0), vec3(0.0, 4.0, 0.0)].map(|at| place.transform_point3(at));
        let (mut mesh, uvs) = (triangle(corners), [Vec2::new(0.2, 0.2), Vec2::new(0.8, 0.2), Vec2::new(0.5, 0.8)]);
        mesh.vertices.iter_mut().zip(uvs).for_each(|(vertex, uv)| vertex.uv = uv);
        studio.textured(mesh, Texture::painted(256, 256, |at| at.extend(1.0).extend(1.0)), unlit(0xffffff));
        compare(&mut studio, &[corners], 3, |hit| {
            let uv: DVec2 = (0..3).map(|corner| uvs[corner].as_dvec2() * hit.weights[corner]).sum();
            [(uv.x * 255.0) as u8, (uv.y * 255.0) as u8, 255]
        });
    }

    /// Half-clear glass shows a gap as black, and a double hit as brighter.
    #[test]
    fn shared_edges_leave_no_gap_and_no_double_hit(setup in any_studio(), turn in point(0.3), cells in 1..40_u32, seed: u64, is_snapped: bool) {
        let (mut studio, mut random) = (studio_of(setup), fastrand::Rng::with_seed(seed));
        // Seen in parallel at eight pixels a metre, snapped corners lie on pixel centres.
        (studio.size, studio.camera.far) = ([if is_snapped { 65 } else { studio.size[0].min(studio.size[1]) }, if is_snapped { 65 } else { studio.size[1] }], 1e4);
        let tilt = Quat::from_scaled_axis(if is_snapped { Vec3::ZERO } else { turn });
        let reach = if is_snapped { 12.0 } else { [30.0, 3000.0][seed as usize % 2] };
        if is_snapped {
            studio.camera.projection = Projection::Parallel { height: 65.0 / 8.0 };
        }
        let mesh = sheet(cells, |at| {
            let at = at + (Vec2::new(random.f32(), random.f32()) - 0.5) * 0.3 / cells as f32;
            let place = vec3(at.x - 0.5, 0.5 - at.y, 0.0) * 2.0 * reach;
            Vertex::at(tilt * if is_snapped { (place * 8.0).round() / 8.0 } else { place })
        });
        studio.add(mesh, Material { transparency: Transparency::Blended, opacity: 0.5, ..unlit(0xffffff) });
        for pixel in pixels(&studio.draw()) {
            assert_near(pixel, [128; 3], 2);
        }
    }
}

#[test]
fn more_layers_than_a_tile_has_room_for_still_leave_the_nearest() {
    let mut studio = Studio::new();
    for layer in 0..60 {
        // Each is nearer at the middle of the view than the last, though its own middle is farther.
        let shift = layer as f32;
        let corners = [
            vec3(-40.0, -20.0, 0.0),
            vec3(40.0, -20.0, 0.0),
            vec3(0.0, 400.0 + 100.0 * shift, -10.0 - 2.5 * shift),
        ];
        studio.add(
            triangle(corners.map(|at| at + Vec3::Z * (0.02 * shift - 1.0))),
            unlit(0x010000 * (4 * layer + 10)),
        );
    }
    assert_eq!(count(&studio.draw(), |pixel| pixel != [246, 0, 0]), 0);
}

#[test]
fn far_slivers_show_wherever_they_cross_a_row_of_pixels() {
    let (mut studio, mut random) = (Studio::new(), fastrand::Rng::with_seed(1));
    // Each is about five pixels long and a third of one high, and is a cluster of its own.
    let sliver = |_| {
        let middle = vec3(random.f32() - 0.5, random.f32() - 0.5, -1.0) * 100.0;
        [vec3(-2.0, 0.0, 0.0), vec3(2.0, 0.0, 0.0), vec3(0.0, 0.2, -0.1)].map(|at| middle + at)
    };
    let slivers: Vec<_> = (0..200).map(sliver).collect();
    for &corners in &slivers {
        studio.add(triangle(corners), unlit(0xffffff));
    }
    compare(&mut studio, &slivers, 0, |_| WHITE);
    assert!(count(&studio.draw(), |pixel| pixel == WHITE) > 50);
}

/// The sums of its edges would overflow, were they worked out as a smaller triangle's are.
#[test]
fn a_triangle_of_any_size_has_its_edge_in_the_right_place() {
    for reach in [1.0, 20.0, 25.0, 45.0, 90.0, 180.0] {
        let mut studio = Studio { size: [96, 64], ..Studio::new() };
        studio.camera.projection = Projection::Parallel { height: 64.0 / 30.0 };
        let corners = [vec3(-reach, -reach, -1.0), vec3(reach, -reach, -1.0), vec3(0.3, 0.4, -1.0)];
        studio.add(triangle(corners), unlit(0xffffff));
        compare(&mut studio, &[corners], 0, |_| WHITE);
    }
}
