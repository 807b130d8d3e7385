//! Each term and switch of a material.

use std::collections::BTreeSet;

use chicane_engine::gfx::{Beam, Fog, Material, Shading, Sky, Texture, Transparency, rgb};
use glam::{Affine3A, Vec3};

use crate::studio::*;

const MIDDLE: [f32; 3] = [0.0, 0.0, 1.0];

/// A ball under a sun from behind the camera.
fn sunlit(material: Material, cells: u32) -> Studio {
    let mut studio = Studio { size: [800, 600], ..Studio::new() };
    studio.look([0.0, 0.0, 3.0], [0.0; 3]);
    studio.add(ball(cells), material);
    studio.light(Beam::Directional, Vec3::ONE, [0.0, 0.0, 1.0]);
    studio
}

#[test]
fn ambient_returns_its_share_of_the_skys_light() {
    for (ambient, expected) in [(1.0, 255), (0.25, 128), (0.0, 0)] {
        let mut studio = Studio::new();
        (studio.scene.environment.sky_light, studio.scene.environment.ground_light) =
            (Vec3::ONE, Vec3::ONE);
        studio.add(ball(24), Material { ambient, ..Material::default() });
        let frame = studio.picture(&format!("ambient {ambient}"));
        assert_near(studio.at(&frame, MIDDLE), [expected; 3], 2);
    }
}

#[test]
fn diffuse_follows_the_cosine_of_the_light() {
    for diffuse in [1.0_f32, 0.25] {
        let mut studio = sunlit(Material { diffuse, ..Material::default() }, 48);
        let frame = studio.picture(&format!("diffuse {diffuse}"));
        for (x, cosine) in [(0.0, 1.0_f32), (0.6, 0.8), (0.8, 0.6)] {
            assert_near(
                studio.at(&frame, [x, 0.0, cosine]),
                [(255.0 * (diffuse * cosine).sqrt()) as u8; 3],
                4,
            );
        }
    }
}

#[test]
fn specular_adds_a_highlight_that_shininess_tightens() {
    let area = |specular, shininess| {
        let material =
            Material { colour: rgb(0x800000), specular, shininess, ..Material::default() };
        count(
            &sunlit(material, 64).picture(&format!("specular {specular} {shininess}")),
            |[_, green, _]| green > 100,
        )
    };
    let [none, broad, tight] = [area(0.0, 8.0), area(1.0, 8.0), area(1.0, 60.0)];
    assert!(none == 0 && tight > 10 && broad > 4 * tight, "{none}, {broad}, {tight}");
}

#[test]
fn emissive_shows_in_the_dark() {
    let mut studio = Studio::new();
    studio.add(ball(24), Material { emissive: rgb(0x20c060), ..Material::default() });
    let frame = studio.picture("emissive");
    assert_near(studio.at(&frame, MIDDLE), [0x20, 0xc0, 0x60], 1);
}

#[test]
fn flat_shading_has_a_colour_a_face_gouraud_blends_and_unlit_has_one() {
    let shades = |shading| {
        let frame = sunlit(Material { shading, ..Material::default() }, 8)
            .picture(&format!("shading {shading:?}"));
        pixels(&frame).filter(|&pixel| pixel != BLACK).collect::<BTreeSet<_>>().len()
    };
    let [unlit, flat, gouraud] = [Shading::Unlit, Shading::Flat, Shading::Gouraud].map(shades);
    assert!(unlit == 1 && (3..20).contains(&flat) && gouraud > 60, "{unlit}, {flat}, {gouraud}");
}

#[test]
fn vertex_colours_and_the_actors_tint_multiply_the_materials() {
    let (mut studio, mut mesh) = (Studio::new(), wall([0.0; 3], 2.0));
    mesh.vertices.iter_mut().for_each(|vertex| vertex.colour.x = vertex.uv.x);
    let actor = studio.add(mesh, unlit(0xff80ff));
    studio.scene[actor].tint.z = 0.25;
    let frame = studio.picture("vertex colours");
    assert_near(studio.at(&frame, [-1.0, 0.0, 0.0]), [64, 128, 64], 3);
    assert_near(studio.at(&frame, [1.0, 0.0, 0.0]), [191, 128, 64], 3);
}

#[test]
fn a_cut_out_has_holes_and_its_solid_parts_hide_what_is_behind() {
    let mut studio = Studio::new();
    let disc = Texture::painted(64, 64, |at| Vec3::ONE.extend(1.0 - 2.0 * (at - 0.5).length()));
    studio.textured(
        wall([0.0; 3], 2.0),
        disc,
        Material { transparency: Transparency::CutOut(0.5), ..unlit(0xffffff) },
    );
    studio.add(
        wall([0.0, 0.0, -1.0], 2.0),
        Material { transparency: Transparency::Blended, ..unlit(0xff0000) },
    );
    let frame = studio.picture("cut out");
    assert_near(studio.at(&frame, [0.9, 0.0, 0.0]), WHITE, 1);
    assert_near(studio.at(&frame, [1.1, 0.0, 0.0]), [255, 0, 0], 1);
}

#[test]
fn blended_surfaces_mix_from_far_to_near_and_stay_behind_solid_ones() {
    let mut studio = Studio::new();
    let glass =
        |colour| Material { transparency: Transparency::Blended, opacity: 0.5, ..unlit(colour) };
    studio.add(wall([0.5, 0.0, 1.0], 1.0), glass(0x0000ff));
    studio.add(wall([-0.5, 0.0, 0.0], 1.5), glass(0xff0000));
    studio.add(wall([0.0, 0.6, 2.0], 0.3), unlit(0x00ff00));
    let frame = studio.picture("blended");
    assert_near(studio.at(&frame, [0.0; 3]), [64, 0, 128], 2);
    assert_near(studio.at(&frame, [0.0, 0.6, 2.0]), [0, 255, 0], 1);
}

#[test]
fn a_back_face_shows_only_if_it_is_two_sided_and_is_lit_from_its_own_side() {
    for (two_sided, expected) in [(false, BLACK), (true, WHITE)] {
        let mut studio = Studio::new();
        let actor = studio.add(wall([0.0; 3], 1.5), Material { two_sided, ..Material::default() });
        studio.scene[actor].transform = Affine3A::from_rotation_y(std::f32::consts::PI);
        studio.light(Beam::Directional, Vec3::ONE, [0.0, 0.0, 1.0]);
        let frame = studio.picture(&format!("two-sided {two_sided}"));
        assert_near(studio.at(&frame, [0.0; 3]), expected, 1);
    }
}

#[test]
fn paint_mirrors_the_sky_and_more_so_at_a_glance() {
    let blues = |reflection| {
        let mut studio = Studio::new();
        studio.scene.environment.sky = Sky { zenith: Vec3::Z, ..Sky::plain(rgb(0xff00ff)) };
        studio.add(ball(48), Material { reflection, ..Material::default() });
        let frame = studio.picture(&format!("reflection {reflection}"));
        [[0.0, 0.1, 0.99], [0.0, 0.7, 0.71], [0.0, 0.94, 0.34], [0.0, -0.7, 0.71]]
            .map(|point| studio.at(&frame, point))
    };
    assert_eq!(blues(0.0), [BLACK; 4]);
    let [ahead, above, glancing, below] = blues(1.0);
    assert!(
        ahead[0] > 20 && above[0] < 5 && above[2] > 60,
        "{ahead:?} and {above:?} are not the horizon and the zenith"
    );
    assert!(glancing[2] > above[2] + 40 && below[2] < above[2] / 2, "{glancing:?}, {below:?}");
}

#[test]
fn fog_half_hides_a_surface_at_its_distance_unless_the_material_ignores_it() {
    for (fog, expected) in [(1.0, [128, 0, 128]), (0.0, [255, 0, 0])] {
        let mut studio = Studio::new();
        studio.scene.environment.sky = Sky::plain(Vec3::Z);
        studio.scene.environment.fog = Some(Fog { start: 5.0, half: 50.0 });
        studio.add(wall([0.0, 0.0, -50.0], 6.0), Material { fog, ..unlit(0xff0000) });
        let frame = studio.picture(&format!("fog {fog}"));
        assert_near(studio.at(&frame, [0.0; 3]), expected, 3);
    }
}
