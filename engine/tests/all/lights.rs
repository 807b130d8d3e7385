//! Each kind of light, baked light, and shadows.

use chicane_engine::gfx::{
    BakedLight, Beam, Material, Shading, ShadowBand, Sunlight, Texture, Transparency, Vertex,
};
use glam::{Affine3A, Vec3, vec3};

use crate::studio::*;

/// A white floor from above. `Ground` needs only two triangles to show a pool of light.
fn yard(shading: Shading) -> Studio {
    let mut studio = Studio::new();
    studio.add(
        floor(8.0, if shading == Shading::Ground { 1 } else { 64 }),
        Material { shading, ..Material::default() },
    );
    studio.look([0.0, 9.0, 5.0], [0.0; 3]);
    studio
}

#[test]
fn directional_lights_have_colours_and_add_up() {
    let mut studio = Studio { size: [800, 600], ..Studio::new() };
    studio.add(ball(32), Material::default());
    studio.light(Beam::Directional, Vec3::X, [-1.0, 0.0, 0.5]);
    studio.light(Beam::Directional, Vec3::Z, [1.0, 0.0, 0.5]);
    let frame = studio.picture("directional");
    assert_near(studio.at(&frame, [-0.8, 0.0, 0.6]), [253, 0, 0], 5);
    assert_near(studio.at(&frame, [0.8, 0.0, 0.6]), [0, 0, 253], 5);
    assert_near(studio.at(&frame, [0.0, 0.0, 1.0]), [170, 0, 170], 8);
}

#[test]
fn a_point_light_falls_off_to_nothing_at_its_range() {
    for shading in [Shading::Gouraud, Shading::Ground] {
        let mut studio = yard(shading);
        studio.light(Beam::Point { range: 4.0 }, vec3(1.0, 0.25, 0.0), [0.0, 1.0, 0.0]);
        let frame = studio.picture(&format!("point on {shading:?}"));
        let [under, near, far, beyond] =
            [0.0, 1.5, 3.0, 4.3].map(|x| studio.at(&frame, [x, 0.0, 0.0]));
        assert_near(under, [239, 120, 0], 5);
        assert!(
            near[0] < under[0] - 50 && far[0] < near[0] - 50 && far[0] > 20 && beyond == BLACK,
            "{near:?}, {far:?}, {beyond:?}"
        );
    }
}

#[test]
fn a_spot_light_is_full_in_its_inner_cone_and_dark_past_its_outer() {
    for shading in [Shading::Gouraud, Shading::Ground] {
        let mut studio = yard(shading);
        studio.light(
            Beam::Spot { range: 100.0, inner: 0.25, outer: 0.55 },
            Vec3::ONE,
            [0.0, 5.0, 0.0],
        );
        let frame = studio.picture(&format!("spot on {shading:?}"));
        let [inside, between, outside] =
            [1.0, 2.3, 3.5].map(|x| studio.at(&frame, [x, 0.0, 0.0])[0]);
        assert!(
            inside > 245 && (60..190).contains(&between) && outside == 0,
            "{inside}, {between}, {outside}"
        );
    }
}

#[test]
fn strong_lights_do_not_bleach_what_faces_them() {
    for shading in [Shading::Gouraud, Shading::Ground] {
        let mut studio = Studio::new();
        studio.add(
            wall([0.0; 3], 1.0),
            Material { shading, colour: vec3(0.8, 0.4, 0.2), ..Material::default() },
        );
        for x in [-1.0, 1.0] {
            studio.light(Beam::Point { range: 50.0 }, Vec3::splat(8.0), [x, 0.0, 3.0]);
        }
        assert_near(studio.draw().rgb(100, 75), [204, 102, 51], 2);
    }
}

#[test]
fn a_light_out_of_view_still_lights_textured_ground_that_is_in_view() {
    let mut studio = Studio::new();
    let ground = Material { shading: Shading::Ground, ..Material::default() };
    studio.textured(floor(8.0, 1), Texture::painted(4, 4, |_| Vec3::Y.extend(1.0)), ground);
    studio.look([0.0, 3.0, 0.1], [0.0; 3]);
    studio.light(Beam::Point { range: 5.0 }, Vec3::ONE, [4.0, 1.5, 0.0]);
    let frame = studio.picture("light out of view");
    let [near, far] = [1.8, -1.8].map(|x| studio.at(&frame, [x, 0.0, 0.0]));
    assert!(near[1] > 100 && near[0] == 0 && far == BLACK, "{near:?}, {far:?}");
}

#[test]
fn the_sky_lights_what_faces_up_and_the_ground_what_faces_down() {
    let mut studio = Studio::new();
    (studio.scene.environment.sky_light, studio.scene.environment.ground_light) =
        (Vec3::Z, Vec3::Y);
    studio.add(ball(32), Material::default());
    let frame = studio.picture("sky and ground light");
    assert_near(studio.at(&frame, [0.0, 0.8, 0.6]), [0, 81, 242], 8);
    assert_near(studio.at(&frame, [0.0, -0.8, 0.6]), [0, 242, 81], 8);
}

#[test]
fn baked_sky_and_lamp_light_take_their_colours_from_the_environment() {
    let (mut studio, mut mesh) = (Studio::new(), floor(8.0, 16));
    for vertex in &mut mesh.vertices {
        vertex.light = BakedLight {
            sun: 1.0,
            sky: f32::from(vertex.position.x < 0.0),
            lamp: f32::from(vertex.position.z < 0.0),
        };
    }
    studio.add(mesh, Material::default());
    studio.look([0.0, 9.0, 5.0], [0.0; 3]);
    studio.light(Beam::Directional, Vec3::Y, [0.0, 1.0, 0.0]);
    (studio.scene.environment.sky_light, studio.scene.environment.lamp_light) = (Vec3::Z, Vec3::X);
    let places = [[-3.0, 0.0, 2.0], [3.0, 0.0, 2.0], [3.0, 0.0, -3.0], [-3.0, 0.0, -3.0]];
    // By day the lamps in the open are off, and those under cover burn on.
    for (outdoor_lamps, lamp_in_the_open) in [(1.0, WHITE), (0.0, [0, 255, 255])] {
        studio.scene.environment.outdoor_lamps = outdoor_lamps;
        let frame = studio.picture(&format!("baked with outdoor lamps at {outdoor_lamps}"));
        for (place, expected) in
            places.into_iter().zip([[0, 255, 255], BLACK, [255, 0, 0], lamp_in_the_open])
        {
            assert_near(studio.at(&frame, place), expected, 2);
        }
    }
}

#[test]
fn an_actor_takes_the_light_where_it_stands() {
    let mut studio = Studio::new();
    let actor = studio.add(wall([0.0; 3], 1.5), Material::default());
    studio.light(Beam::Directional, Vec3::Y, [0.0, 0.0, 1.0]);
    studio.scene.environment.lamp_light = Vec3::X;
    for (sky, lamp, sunlight, expected) in
        [(1.0, 0.0, 1.0, [0, 255, 0]), (0.25, 1.0, 1.0, [255, 128, 0]), (1.0, 0.0, 0.0, BLACK)]
    {
        (studio.scene[actor].light, studio.scene[actor].sunlight) = (
            BakedLight { sky, lamp, sun: 1.0 },
            Some(Sunlight { share: sunlight, at: Vec3::ZERO, slope: Vec3::ZERO }),
        );
        let frame = studio.draw();
        assert_near(studio.at(&frame, [0.0; 3]), expected, 2);
    }
}

fn ball_over_ground(contact: bool) -> Studio {
    let mut studio = yard(Shading::Ground);
    studio.scene.environment.sky_light = Vec3::splat(0.25);
    studio.light(Beam::Directional, Vec3::ONE, [-1.0, 1.0, 0.0]);
    let ball = studio.add(casting_ball(contact), unlit(0xff0000));
    studio.scene[ball].transform = Affine3A::from_translation(Vec3::Y * 3.0);
    studio.scene[ball].shadow_band = ShadowBand { above: 0.0, below: 4.0 };
    studio
}

#[test]
fn a_shadow_falls_away_from_the_sun_in_its_casters_shape_and_keeps_the_skys_light() {
    let mut studio = ball_over_ground(false);
    let frame = studio.picture("shadow");
    let grey = |x, z| studio.at(&frame, [x, 0.0, z])[1];
    assert!((120..150).contains(&grey(3.0, 0.0)) && grey(3.9, 0.0) < 150, "{}", grey(3.0, 0.0));
    assert!(
        [grey(-3.0, 0.0), grey(0.0, 0.0), grey(3.0, 1.3), grey(4.2, 0.9)]
            .iter()
            .all(|&it| it > 240)
    );
    studio.settings.shadow_distance = 0.0;
    let frame = studio.draw();
    assert!(studio.at(&frame, [3.0, 0.0, 0.0])[1] > 240);
}

#[test]
fn a_contact_shadow_falls_straight_down() {
    let mut studio = ball_over_ground(true);
    let frame = studio.picture("contact shadow");
    assert!(studio.at(&frame, [0.0; 3])[1] < 40 && studio.at(&frame, [3.0, 0.0, 0.0])[1] > 240);
}

#[test]
fn a_shadow_falls_on_decals_and_on_supersampled_ground() {
    for is_decal in [true, false] {
        let mut studio = ball_over_ground(false);
        studio.settings.smooth_edges = true;
        let transparency = if is_decal { Transparency::Blended } else { Transparency::Opaque };
        let (shading, colour) = (Shading::Ground, Vec3::Y);
        let paint = Material { shading, colour, transparency, layer: 1, ..Material::default() };
        let mark = studio.add(floor(6.0, 2), paint);
        studio.scene[mark].supersampled = !is_decal;
        studio.scene[mark].transform.translation.y = if is_decal { 0.0 } else { 0.05 };
        let frame = studio.picture(&format!("shadow on paint {is_decal}"));
        assert_near(studio.at(&frame, [3.0, 0.0, 0.0]), [0, 140, 0], 12);
        assert_near(studio.at(&frame, [-3.0, 0.0, 0.0]), [0, 249, 0], 4);
    }
}

#[test]
fn supersampled_actors_shade_what_is_behind_them_but_not_themselves() {
    let draw = |casting: bool| {
        let mut studio = Studio::new();
        studio.settings.smooth_edges = true;
        studio.settings.shadow_distance = if casting { 150.0 } else { 0.0 };
        studio.scene.environment.sky_light = Vec3::splat(0.25);
        studio.light(Beam::Directional, Vec3::ONE, [-1.0, 0.5, 0.0]);
        studio.look([0.0, 3.0, 6.0], [0.0; 3]);
        for place in [vec3(-1.2, 0.6, 0.0), vec3(1.2, -0.6, 0.0)] {
            let ball = studio.add(casting_ball(false), Material::default());
            let ball = &mut studio.scene[ball];
            (ball.transform, ball.supersampled) = (Affine3A::from_translation(place), true);
            ball.shadow_band = ShadowBand { above: 4.0, below: 4.0 };
        }
        let frame = studio.picture(&format!("two balls {casting}"));
        [[-1.8, 1.3, 0.4], [0.6, 0.1, 0.4]].map(|sunny_side| studio.at(&frame, sunny_side)[1])
    };
    let ([first, second], [first_unshaded, second_unshaded]) = (draw(true), draw(false));
    assert_eq!(first, first_unshaded);
    assert!(second < second_unshaded - 80, "{second}, and {second_unshaded} in the sun");
}

#[test]
fn a_caster_out_of_view_still_casts() {
    let mut studio = ball_over_ground(false);
    studio.look([3.0, 2.0, 0.1], [3.0, 0.0, 0.0]);
    let frame = studio.draw();
    assert!(
        studio.at(&frame, [3.0, 0.0, 0.0])[1] < 150
            && count(&frame, |[red, green, _]| red > green.saturating_add(50)) == 0
    );
}

#[test]
fn the_edge_of_a_shadow_can_cross_an_actor() {
    let mut studio = Studio::new();
    studio.light(Beam::Directional, Vec3::ONE, [0.0, 0.0, 5.0]);
    let mesh = sheet(16, |at| Vertex::at(Vec3::new(4.0 * at.x - 2.0, 2.0 - 4.0 * at.y, 0.0)));
    let actor = studio.add(mesh, Material::default());
    studio.scene[actor].sunlight =
        Some(Sunlight { share: 0.25, at: Vec3::X * 0.5, slope: Vec3::X * 0.25 });
    studio.look([2.0, 1.0, 5.0], [0.0; 3]);
    let frame = studio.picture("shadow's edge");
    for (x, level) in [(-1.5, 0), (0.5, 128), (1.5, 180)] {
        assert_near(studio.at(&frame, [x, 0.0, 0.0]), [level; 3], 12);
    }
}
