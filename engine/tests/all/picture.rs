//! Levels of detail, edges, particles, decals, depth and the resolution scale.

use chicane_engine::gfx::{
    Decals, Lod, Material, Model, Particle, Shading, Sky, Transparency, Vertex,
};
use glam::{Affine3A, Vec3, vec3};

use crate::studio::*;

#[test]
fn a_coarser_level_takes_over_only_once_the_change_is_under_a_pixel() {
    let mut studio = Studio::new();
    let details =
        [(0.0, 32), (0.08, 8)].map(|(error, cells)| Lod { error, meshes: vec![ball(cells)] });
    studio.add(Model { details: details.into(), shadows: Vec::new() }, unlit(0xffffff));
    // A pixel is 0.08 m across at 11 m, and the ball's bounds reach 1.7 m nearer than its middle.
    for (distance, triangles) in [(12.0, 2048), (13.5, 128)] {
        studio.look([0.0, 0.0, distance], [0.0; 3]);
        assert_eq!(studio.triangles_in_view(), triangles);
    }
}

#[test]
fn an_actor_shrinks_away_towards_its_draw_distance() {
    let mut studio = Studio::new();
    let actor = studio.add(ball(16), unlit(0xffffff));
    let areas = [100.0, 4.0, 3.7, 3.4, 3.2].map(|limit| {
        studio.scene[actor].draw_distance = limit;
        count(&studio.draw(), |pixel| pixel == WHITE)
    });
    assert!(areas.is_sorted_by(|a, b| a > b) && areas[4] == 0, "{areas:?}");
}

/// Each of the triangle's edges also crosses from one tile to another.
#[test]
fn smoothed_edges_come_close_to_the_true_coverage() {
    let mut studio = Studio::new();
    studio.add(
        triangle([vec3(-3.0, -2.0, 0.0), vec3(3.0, -1.2, 0.0), vec3(-2.2, 2.3, 0.0)]),
        unlit(0xffffff),
    );
    studio.size = SIZE.map(|side| side * 8);
    let fine = studio.draw();
    studio.size = SIZE;
    let mut far_off = |smooth_edges| {
        studio.settings.smooth_edges = smooth_edges;
        let frame = studio.picture(&format!("smooth edges {smooth_edges}"));
        let truth = |x: u32, y: u32| {
            (0..64).map(|n| u32::from(fine.rgb(8 * x + n % 8, 8 * y + n / 8)[0])).sum::<u32>() / 64
        };
        (0..)
            .zip(pixels(&frame))
            .filter(|&(n, pixel)| truth(n % SIZE[0], n / SIZE[0]).abs_diff(pixel[0].into()) > 40)
            .count()
    };
    let [rough, smooth] = [false, true].map(&mut far_off);
    assert!(rough > 200 && smooth < 6, "{rough} and {smooth}");
}

#[test]
fn particles_are_soft_hide_behind_surfaces_and_can_glow_or_streak() {
    let mut studio = Studio::new();
    studio.scene.environment.sky = Sky::plain(Vec3::Z);
    studio.add(wall([-2.0, 1.0, 1.0], 0.5), unlit(0x00ff00));
    let puff = |x, y| Particle::at(vec3(x, y, 0.0), 0.8, Vec3::X);
    let streak = Particle { radius: 0.1, stretch: Vec3::X, hardness: 0.9, ..puff(0.0, -1.5) };
    studio.scene.particles.extend([
        puff(0.0, 0.0),
        puff(-2.0, 1.0),
        Particle { glowing: true, ..puff(2.0, 0.0) },
        streak,
    ]);
    let frame = studio.picture("particles");
    let at = |x, y| studio.at(&frame, [x, y, 0.0]);
    assert_near(at(0.0, 0.0), [255, 0, 0], 4);
    assert_near(at(0.4, 0.0), [143, 0, 112], 16);
    assert_near(at(2.0, 0.0), [255, 0, 255], 4);
    assert_near(at(-2.1, 1.0), [0, 255, 0], 1);
    assert!(at(0.6, -1.5)[0] > 200 && at(0.0, -1.3)[0] == 0);
}

#[test]
fn decals_lie_on_a_surface_and_the_newest_replace_the_oldest() {
    let mut studio = Studio::new();
    studio.add(floor(8.0, 3), unlit(0xffffff));
    studio.look([0.0, 4.0, 5.0], [0.0; 3]);
    let mark = studio
        .scene
        .registry
        .add("mark", Material { transparency: Transparency::Blended, layer: 1, ..unlit(0xff0000) });
    let quad = |x: f32| {
        [(-0.5, 0.5), (0.5, 0.5), (0.5, -0.5), (-0.5, -0.5)]
            .map(|(a, b)| Vertex::at(vec3(x + a, 0.0, b)))
    };
    studio.scene.decals.push(Decals::new(mark, 32));
    studio.scene.decals[0].add(quad(-2.0));
    let frame = studio.picture("decal");
    assert_near(studio.at(&frame, [-2.0, 0.0, 0.0]), [255, 0, 0], 1);
    (0..32).for_each(|_| studio.scene.decals[0].add(quad(2.0)));
    let frame = studio.draw();
    assert_eq!(studio.at(&frame, [-2.0, 0.0, 0.0]), WHITE);
    assert_near(studio.at(&frame, [2.0, 0.0, 0.0]), [255, 0, 0], 1);
}

#[test]
fn nothing_fights_at_a_kilometre() {
    for (gap, layer) in [(0.02, 0), (0.0, 1)] {
        let mut studio = Studio::new();
        let place = Affine3A::from_translation(Vec3::Z * -1000.0)
            * Affine3A::from_rotation_y(0.5)
            * Affine3A::from_rotation_x(-0.6);
        let behind = sheet(7, |at| Vertex::at(vec3(at.x - 0.5, 0.5 - at.y, 0.0) * 400.0));
        for (mesh, material) in [
            (behind, unlit(0xff0000)),
            (wall([0.0, 0.0, gap], 230.0), Material { layer, ..unlit(0x00ff00) }),
        ] {
            let actor = studio.add(mesh, material);
            studio.scene[actor].transform = place;
        }
        studio.size = [1280, 720];
        let frame = studio.draw();
        assert_eq!(count(&frame, |[red, ..]| red > 0), 0, "{gap} m apart");
        assert!(count(&frame, |[_, green, _]| green > 0) > 10_000);
    }
}

#[test]
fn the_sky_runs_from_horizon_to_zenith_with_a_glow_round_the_sun() {
    let mut studio = Studio::new();
    studio.scene.environment.sky = Sky {
        zenith: Vec3::Z,
        horizon: Vec3::Y,
        glow: Vec3::X,
        glow_direction: vec3(-1.0, 0.0, -1.0),
    };
    studio.look([0.0; 3], [0.0, 0.3, -1.0]);
    let frame = studio.picture("sky");
    let [left, right, high] = [[-0.6, 0.0, -1.0], [0.6, 0.0, -1.0], [0.0, 0.9, -1.0]]
        .map(|point| studio.at(&frame, point));
    assert!(
        left[0] > right[0] + 100 && right[1] > 240 && high[2] > 240 && high[1] < 15,
        "{left:?}, {right:?}, {high:?}"
    );
}

#[test]
fn a_reduced_scale_draws_the_same_view_more_softly() {
    let mut studio = Studio { size: [640, 480], ..Studio::showcase() };
    let full = studio.draw();
    studio.settings.scale = 0.6;
    let error: usize =
        pixels(&studio.draw()).zip(pixels(&full)).map(|(a, b)| usize::from(difference(a, b))).sum();
    let mean = error as f32 / full.pixels().len() as f32;
    assert!((0.2..4.0).contains(&mean), "{mean}");
}

/// The mean error of the pixels that an edge cuts, of 255, against a picture eight times as fine.
fn edge_error(studio: &mut Studio) -> f32 {
    (studio.size, studio.settings.smooth_edges) = (SIZE.map(|side| side * 8), false);
    let fine = studio.draw();
    (studio.size, studio.settings.smooth_edges) = (SIZE, true);
    let frame = studio.draw();
    let error = |(n, pixel): (u32, [u8; 3])| {
        let [x, y] = [n % SIZE[0], n / SIZE[0]].map(|it| 8 * it);
        let truth =
            (0..64).map(|n| f32::from(fine.rgb(x + n % 8, y + n / 8)[0])).sum::<f32>() / 64.0;
        (1.0..254.0).contains(&truth).then_some((truth - f32::from(pixel[0])).abs())
    };
    let errors: Vec<_> = (0..).zip(pixels(&frame)).filter_map(error).collect();
    assert!(errors.len() > 80);
    errors.iter().sum::<f32>() / errors.len() as f32
}

#[test]
fn an_edge_is_followed_through_slivers() {
    let mut studio = Studio::new();
    // The two strips at its top are each a third of a pixel high.
    let rows =
        [-9.0, 0.0, 0.012, 0.024].map(|y| [vec3(-9.0, y - 1.0, 0.0), vec3(9.0, y + 1.0, 0.0)]);
    let vertices =
        rows.as_flattened().iter().map(|&at| chicane_engine::gfx::Vertex::at(at)).collect();
    let triangles =
        [0, 2, 4].into_iter().flat_map(|n| [[n, n + 1, n + 3], [n, n + 3, n + 2]]).collect();
    studio.add(chicane_engine::gfx::Mesh { material: None, vertices, triangles }, unlit(0xffffff));
    let error = edge_error(&mut studio);
    assert!(error < 8.0, "{error}");
}

#[test]
fn the_line_where_two_surfaces_cross_is_smooth() {
    let mut studio = Studio::new();
    let sheet = |tilt: f32| {
        triangle(
            [(-40.0, -20.0), (40.0, -20.0), (0.0, 30.0)]
                .map(|(x, y)| vec3(x, y, tilt * (y - 0.13 * x))),
        )
    };
    studio.add(sheet(0.1), unlit(0xffffff));
    studio.add(sheet(-0.1), unlit(0x000000));
    let error = edge_error(&mut studio);
    assert!(error < 8.0, "{error}");
}

#[test]
fn a_hair_fades_out_and_does_not_break_into_dots() {
    let brightest = |width: f32| {
        let mut studio = Studio::new();
        studio.settings.smooth_edges = true;
        // It keeps to one column of tiles.
        let ends = [vec3(-0.6, -1.5, 0.0), vec3(-0.6 + width, -1.5, 0.0), vec3(0.3, 2.5, 0.0)];
        studio.add(triangle(ends), unlit(0xffffff));
        pixels(&studio.draw()).map(|pixel| pixel[0]).max().unwrap()
    };
    let [hair, rod] = [0.01, 0.1].map(brightest);
    assert!(hair < 32 && rod == 255, "{hair} and {rod}");
}

/// Each of its samples is the centre of a pixel in a picture four times as fine.
#[test]
fn supersampling_gives_the_mean_of_four_places_in_each_pixel() {
    let mut studio = Studio::new();
    let mut spokes = Vec::new();
    for spoke in 0..60 {
        let (sine, cosine) = (0.1 * spoke as f32).sin_cos();
        // They cross a black wall, and each other.
        let (tip, side) = (vec3(cosine, sine, sine * 0.2) * 2.5, vec3(-sine, cosine, 0.0) * 0.4);
        let colour = [0xffffff, 0x800000, 0x000000][spoke % 3];
        spokes.push(studio.add(triangle([-0.1 * tip, tip, tip + side]), unlit(colour)));
    }
    studio.add(wall([0.0, 0.0, -0.3], 9.0), unlit(0x000000));
    studio.size = SIZE.map(|side| 4 * side);
    let fine = studio.draw();
    (studio.size, studio.settings.smooth_edges) = (SIZE, true);
    let wrong = [false, true].map(|supersampled| {
        spokes.iter().for_each(|&spoke| studio.scene[spoke].supersampled = supersampled);
        let frame = studio.picture(&format!("supersampled {supersampled}"));
        let is_wrong = |&(n, pixel): &(u32, [u8; 3])| {
            let sample = |(x, y)| fine.rgb(n % SIZE[0] * 4 + x, n / SIZE[0] * 4 + y)[0];
            let sum: u32 = [(1, 0), (3, 1), (2, 3), (0, 2)].map(sample).map(u32::from).iter().sum();
            (sum / 4).abs_diff(pixel[0].into()) > 2
        };
        (0..).zip(pixels(&frame)).filter(is_wrong).count()
    });
    assert!(wrong[0] > 2000 && wrong[1] < wrong[0] / 30, "{wrong:?}");
}

#[test]
fn smoothing_leaves_a_texture_alone_where_the_grounds_triangles_meet() {
    let mut studio = Studio::new();
    let ground = Material { shading: Shading::Ground, emissive: Vec3::ONE, ..Material::default() };
    studio.textured(floor(40.0, 60), chequers(64, 4), ground);
    studio.look([0.3, 3.0, 1.0], [0.0; 3]);
    let rough = studio.draw();
    studio.settings.smooth_edges = true;
    assert!(count(&rough, |[red, ..]| red > 200) > 5000);
    assert!(pixels(&studio.draw()).eq(pixels(&rough)));
}
