//! What each format keeps, against poses that were worked out by hand.

use chicane_data::Folder;
use chicane_legacy::Options;
use glam::{Quat, Vec3, Vec4};

use crate::player::{Glb, gap, list, samples_with, y_up};
use crate::samples::wolfenstein::{self, Variant};
use crate::samples::{self, MODELS, POINTS, TIP, point, uv};

fn post(frame: usize) -> Vec<Vec3> {
    (0..POINTS).map(|number| y_up(point(frame, number))).collect()
}

#[test]
fn the_post_stands_and_bends_alike_in_every_format() {
    for name in MODELS {
        let glb = Glb::sample(name);
        assert_eq!((glb.clips()[0], &glb.notes), (("bend", 2), &Vec::new()), "{name}");
        for (moment, frame) in [(None, 0), (Some(("bend", 0)), 0), (Some(("bend", 1)), 1)] {
            assert!(gap(&glb.corners(moment), &post(frame)) < 1e-3, "{name} at {moment:?}");
        }
        // Faces that all look outwards enclose its whole volume.
        let volume: f32 =
            glb.corners(None).chunks(3).map(|it| it[0].dot(it[1].cross(it[2])) / 6.0).sum();
        assert!((volume - 32.0).abs() < 0.01, "{name}: {volume}");
        assert!(glb.textures[0].replace('\\', "/").starts_with("models/post/paint"), "{name}");
    }
}

#[test]
fn every_vertex_keeps_its_texture_coordinates_and_gets_a_normal_and_a_tangent() {
    for name in MODELS {
        let glb = Glb::sample(name);
        let [points, normals] = ["POSITION", "NORMAL"].map(|it| glb.vectors(glb.attribute(it)));
        let [uvs, tangents] = ["TEXCOORD_0", "TANGENT"].map(|it| glb.numbers(glb.attribute(it)));
        for (vertex, (point, normal)) in points.into_iter().zip(normals).enumerate() {
            let number = post(0).iter().position(|it| it.distance(point) < 1e-3).unwrap();
            assert_eq!(uvs[2 * vertex..][..2], uv(number), "{name}");
            assert!(normal.dot(point - 4.0 * Vec3::Y) > 0.9, "{name}: {normal} at {point}");
            let tangent = Vec3::from_slice(&tangents[4 * vertex..]);
            assert!(tangent.is_normalized() && tangent.dot(normal).abs() < 1e-4, "{name}");
        }
    }
}

#[test]
fn a_made_tangent_runs_with_u_and_a_files_own_is_kept() {
    let sail =
        "# Inter-Quake Export\nvp 0 0 0\nvt 0 1\nvp 0 0 1\nvt 0 0\nvp 0 1 0\nvt 1 1\nfa 0 1 2\n";
    let tangent = |text: &str| {
        let glb = Glb::of(samples_with(&[("a.iqe", text.as_bytes())]), "a.iqe").unwrap();
        Vec4::from_slice(&glb.numbers(glb.attribute("TANGENT")))
    };
    assert_eq!(tangent(sail), Vec4::new(1.0, 0.0, 0.0, 1.0));
    assert_eq!(tangent(&(sail.to_owned() + &"vx 0 1 0 0 0 1\n".repeat(3))), tangent(sail));
    assert_eq!(
        tangent(&(sail.to_owned() + &"vx 0 0 1 1\n".repeat(3))),
        Vec4::new(0.0, 1.0, 0.0, 1.0)
    );
    let iqm = Glb::sample("iqm/post.iqm");
    assert!(iqm.numbers(iqm.attribute("TANGENT")).chunks(4).all(|it| it == [0.0, 1.0, 0.0, 1.0]));
}

#[test]
fn a_tag_moves_and_turns_with_the_tip() {
    for name in &MODELS[2..] {
        let glb = Glb::sample(name);
        for (frame, ahead) in [Vec3::Z, Vec3::NEG_Y].into_iter().enumerate() {
            let tag = glb.tag("tag_tip", Some(("bend", frame)));
            assert!(tag.w_axis.truncate().abs_diff_eq(y_up(TIP[frame]), 1e-3), "{name}: {tag}");
            assert!(tag.z_axis.truncate().abs_diff_eq(ahead, 1e-3), "{name}: {tag}");
        }
    }
    let alone = Glb::sample("tag/mounts.tag");
    assert!(
        alone
            .tag("tag_front", None)
            .transform_point3(Vec3::Z)
            .abs_diff_eq(Vec3::new(0.0, 3.0, 4.0), 1e-5)
    );
    assert!(alone.notes[0].contains("a small pointer marks each tag"));
}

#[test]
fn vertex_colours_are_kept() {
    for name in ["md5/post.md5mesh", "iqm/post.iqm", "iqe/post.iqe"] {
        let glb = Glb::sample(name);
        for (point, colour) in glb
            .vectors(glb.attribute("POSITION"))
            .iter()
            .zip(glb.numbers(glb.attribute("COLOR_0")).chunks(4))
        {
            assert_eq!(
                colour,
                if point.y < 1.0 { [1.0, 0.0, 0.0, 1.0] } else { [1.0; 4] },
                "{name}"
            );
        }
    }
}

#[test]
fn mm3d_has_frames_beside_its_skeleton_and_a_point_may_follow_two_joints() {
    let glb = Glb::sample("mm3d/post.mm3d");
    assert_eq!(glb.clips(), [("bend", 2), ("sway", 5), ("morph", 2)]);
    assert!(gap(&glb.corners(Some(("morph", 1))), &post(1)) < 1e-5);
    assert!(
        glb.tag("tag_tip", Some(("morph", 1)))
            .abs_diff_eq(glb.tag("tag_tip", Some(("bend", 1))), 1e-5)
    );
    // Half way between a unit ahead of the elbow and a unit below it, and tilted by half the bend.
    let shared = glb.tag("tag_mid", Some(("bend", 1)));
    assert!(shared.w_axis.abs_diff_eq(Vec4::new(0.0, 3.5, 0.5, 1.0), 1e-5), "{shared}");
    assert!(
        shared.z_axis.truncate().abs_diff_eq(Vec3::new(0.0, -1.0, 1.0).normalize(), 1e-5),
        "{shared}"
    );
}

#[test]
fn wolfenstein_is_posed_rightly_whichever_way_its_bones_turn_and_whatever_its_first_frame() {
    for (is_transposed, starts_bent) in [(false, true), (true, false), (true, true)] {
        let variant = Variant { is_transposed, starts_bent, ..Variant::default() };
        let (mds, mdx) = (wolfenstein::mds(variant), wolfenstein::mdx(variant));
        for name in ["mds/bend.mds", "mdm/post.mdm"] {
            let glb =
                Glb::of(samples_with(&[("mds/bend.mds", &mds.0), ("mdm/bend.mdx", &mdx.0)]), name)
                    .unwrap();
            for frame in 0..2 {
                let (moment, pose) = (Some(("bend", frame)), frame ^ usize::from(starts_bent));
                assert!(
                    gap(&glb.corners(moment), &post(pose)) < 1e-3,
                    "{name} {is_transposed} {starts_bent}"
                );
                let ahead = glb.tag("tag_tip", moment).z_axis.truncate();
                assert!(ahead.abs_diff_eq([Vec3::Z, Vec3::NEG_Y][pose], 1e-3), "{name}: {ahead}");
            }
            assert_eq!(
                list(&glb.json["skins"][0]["joints"]).len(),
                6,
                "the pose that it was bound in was not found"
            );
            assert!(glb.attribute("WEIGHTS_1").is_number());
        }
    }
}

#[test]
fn weights_that_agree_in_no_pose_still_put_their_vertex_where_the_game_does() {
    let mds = wolfenstein::mds(Variant { disagreement: 0.5, ..Variant::default() });
    let glb = Glb::of(samples_with(&[("bend.mds", &mds.0)]), "bend.mds").unwrap();
    for frame in 0..2 {
        let mut wanted = post(frame);
        wanted[8..]
            .iter_mut()
            .zip([0.25, -0.25, 0.25, -0.25])
            .for_each(|(point, shift)| point.x += shift);
        assert!(gap(&glb.corners(Some(("bend", frame))), &wanted) < 1e-3);
    }
}

#[test]
fn a_collapse_map_gives_levels_of_detail_down_to_its_authors_least() {
    for name in ["mds/bend.mds", "mdm/post.mdm"] {
        let glb = Glb::sample(name);
        let meshes = list(&glb.json["meshes"]);
        let counts = meshes.iter().map(|it| glb.numbers(&it["primitives"][0]["indices"]).len() / 3);
        // Each vertex that goes takes two triangles with it: three go, and then the fourth.
        assert_eq!(Vec::from_iter(counts), [20, 14, 12]);
        let finest = list(&glb.json["nodes"]).iter().find(|it| it["mesh"] == 0).unwrap();
        assert_eq!(list(&finest["extensions"]["MSFT_lod"]["ids"]).len(), 2);
    }
}

#[test]
fn a_turn_and_a_scale_reach_frames_joints_and_tags() {
    let mut options = Options::default();
    (options.scale, options.turn) = (0.5, Quat::from_rotation_z(std::f32::consts::FRAC_PI_2));
    let moved = |point: Vec3| options.turn * point * 0.5;
    for name in &MODELS[2..] {
        let glb = Glb::convert(&Folder::in_memory(samples::files()), name, &options).unwrap();
        let (bent, wanted) = (Some(("bend", 1)), Vec::from_iter(post(1).into_iter().map(moved)));
        assert!(gap(&glb.corners(bent), &wanted) < 1e-3, "{name}");
        assert!(
            glb.tag("tag_tip", bent).w_axis.truncate().abs_diff_eq(moved(y_up(TIP[1])), 1e-3),
            "{name}"
        );
    }
}
