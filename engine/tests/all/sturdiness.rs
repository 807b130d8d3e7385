//! Any input and any size, the same picture everywhere, and no allocation.

use chicane_engine::gfx::{
    Beam, Material, Model, Particle, Projection, Renderer, Settings, Shading, ShadowHull,
    Transparency, Viewport,
};
use chicane_engine::{Frame, Rect};
use glam::{Affine3A, Vec3};
use proptest::prelude::*;

use crate::studio::*;

fn hostile() -> impl Strategy<Value = f32> {
    let extremes = vec![
        0.0,
        -0.0,
        1e-40,
        1e-20,
        4.8,
        5.0,
        1e6,
        -1e9,
        1e19,
        f32::MAX,
        f32::MIN,
        f32::INFINITY,
        f32::NEG_INFINITY,
        f32::NAN,
    ];
    prop_oneof![3 => -6.0..6.0_f32, 1 => prop::sample::select(extremes)]
}

fn hostile_point() -> impl Strategy<Value = Vec3> {
    prop::array::uniform3(hostile()).prop_map(Vec3::from)
}

/// Draws into the middle of a larger frame, which must keep its margin.
fn draw_inset(studio: &mut Studio, [width, height]: [u32; 2]) {
    const UNTOUCHED: u32 = 0xdead_beef;
    let mut frame = Frame::new(width + 5, height + 4);
    frame.pixels_mut().fill(UNTOUCHED);
    let viewport =
        Viewport::new(studio.camera, studio.placement, Rect { x: 3, y: 2, width, height });
    Renderer::with_threads(studio.settings, 2).draw(&mut studio.scene, &viewport, &mut frame);
    for (y, row) in (0..).zip(frame.pixels().chunks(width as usize + 5)) {
        for (x, &pixel) in (0..).zip(row) {
            let is_inside = (3..width + 3).contains(&x) && (2..height + 2).contains(&y);
            assert!(is_inside != (pixel == UNTOUCHED), "({x}, {y}) of {width}x{height}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn hostile_triangles_stay_inside_the_viewport(
        points in prop::collection::vec(prop::array::uniform3(hostile_point()), 1..12),
        size in [1..140_u32, 1..100_u32],
        kind in 0..12_usize,
        instructions in prop::sample::select(&BACKENDS[..]),
    ) {
        let mut studio = Studio::showcase();
        studio.look([0.0, 0.0, 5.0], [0.0; 3]);
        studio.settings.instructions = instructions;
        for (&corners, &looks) in points.iter().zip(points.iter().rev()) {
            let mut mesh = triangle(corners);
            for (vertex, value) in mesh.vertices.iter_mut().zip(looks) {
                (vertex.uv, vertex.normal, vertex.colour) = (value.truncate(), value, value.extend(0.7));
            }
            mesh.triangles.extend([[0, 0, 1], [2, 1, 99]]);
            let transparency = [Transparency::Opaque, Transparency::Blended, Transparency::CutOut(0.5)][kind % 3];
            let material = Material { transparency, two_sided: true, shading: [Shading::Ground, Shading::Flat][kind / 6], ..Material::default() };
            studio.textured(mesh.clone(), chequers(16, 4), material.clone());
            let shadows = vec![ShadowHull { points: [corners, looks].concat(), softness: looks[0].x, density: looks[0].y, contact: kind < 4 }];
            studio.add(Model { shadows, ..mesh.into() }, material);
            studio.scene.particles.push(Particle { stretch: corners[1], ..Particle::at(corners[0], corners[2].x, looks[0]) });
        }
        draw_inset(&mut studio, size);
    }

    #[test]
    fn hostile_cameras_lights_and_transforms_stay_inside_it_too(values in prop::array::uniform6(hostile_point()), is_parallel: bool) {
        let (mut studio, [lens, eye, scale, place, lamp, colour]) = (Studio::showcase(), values);
        studio.camera.projection = if is_parallel { Projection::Parallel { height: lens.x } } else { Projection::Perspective { fov_y: lens.x } };
        (studio.camera.near, studio.camera.far, studio.placement.translation) = (lens.y, lens.z * 10.0, eye.into());
        studio.settings.scale = colour.x;
        let ball = studio.add(casting_ball(false), Material::default());
        studio.scene[ball].transform = Affine3A::from_translation(place) * Affine3A::from_scale(scale);
        studio.light(Beam::Spot { range: lamp.x, inner: lamp.y, outer: lamp.z }, colour, place.into());
        draw_inset(&mut studio, [90, 70]);
    }
}

#[test]
fn every_size_from_one_pixel_to_8k_is_filled() {
    let mut studio = Studio::showcase();
    for size in
        [[1, 1], [2, 1], [1, 2], [63, 65], [64, 64], [129, 3], [8192, 1], [1, 8192], [7680, 4320]]
    {
        for scale in [1.0, 0.37] {
            studio.settings.scale = scale;
            draw_inset(&mut studio, size);
        }
    }
}

#[test]
fn a_viewport_that_leaves_the_frame_is_cut_off() {
    let (mut studio, mut frame) = (Studio::showcase(), Frame::new(40, 30));
    let mut renderer = Renderer::new(studio.settings);
    for (x, y, drawn) in [(40, 0, 0), (u32::MAX, u32::MAX, 0), (30, 20, 100)] {
        let viewport = Viewport::new(
            studio.camera,
            studio.placement,
            Rect { x, y, width: u32::MAX, height: 500 },
        );
        renderer.draw(&mut studio.scene, &viewport, &mut frame);
        assert!(count(&frame, |pixel| pixel != BLACK).abs_diff(drawn) <= drawn / 2);
    }
}

#[test]
fn the_picture_is_the_same_on_any_instructions_and_any_number_of_threads() {
    let mut studio = Studio::showcase();
    // The last ends part of the way through a block, across and down.
    for (size, scale) in [([700, 500], 1.0), ([700, 500], 0.7), ([333, 201], 1.0)] {
        (studio.size, studio.settings.scale) = (size, scale);
        let expected = studio.picture(&format!("everything at {scale} of {}", size[0]));
        for (instructions, threads) in BACKENDS.into_iter().zip([2, 1, 7]) {
            let mut renderer =
                Renderer::with_threads(Settings { instructions, ..studio.settings }, threads);
            assert!(
                studio.draw_with(&mut renderer).0 == expected,
                "{instructions:?} on {threads} threads"
            );
        }
    }
}

/// Only this thread's allocations are counted, and with one thread it does all of the work.
#[test]
fn a_steady_frame_allocates_nothing() {
    let (mut studio, mut frame) = (Studio::showcase(), Frame::new(320, 200));
    let mover = studio.add(ball(8), Material::default());
    for threads in [1, 3] {
        let mut renderer = Renderer::with_threads(studio.settings, threads);
        let mut draw = |step: u32| {
            renderer.settings.scale = [1.0, 0.5, 0.8][step as usize % 3];
            studio.scene[mover].pre_transform(Affine3A::from_rotation_y(0.1));
            studio.placement = Affine3A::from_rotation_y(0.2) * studio.placement;
            renderer.draw(
                &mut studio.scene,
                &Viewport::new(studio.camera, studio.placement, frame.rect()),
                &mut frame,
            );
        };
        (0..2).for_each(&mut draw);
        assert_eq!(allocation_counter::measure(|| (2..40).for_each(draw)).count_total, 0);
    }
}
