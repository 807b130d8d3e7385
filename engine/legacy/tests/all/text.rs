//! The text formats: however they are saved, and IQE's many ways to say a thing.

use glam::Vec3;

use crate::player::{Glb, gap, samples_with};
use crate::samples;

fn iqe(body: &str) -> Glb {
    Glb::of(samples_with(&[("a.iqe", format!("# Inter-Quake Export\n{body}").as_bytes())]), "a.iqe")
        .unwrap()
}

#[test]
fn a_mark_other_line_ends_and_utf_16_change_nothing() {
    for name in ["iqe/post.iqe", "md5/post.md5mesh", "md5/bend.md5anim"] {
        let text = String::from_utf8(samples::files()[name].to_vec()).unwrap();
        let windows = format!("\u{feff}{}", text.replace('\n', " \r\n"));
        let wide = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for saved in [
            windows.into_bytes(),
            text.replace('\n', "\r")
                .replace(' ', "\t")
                .replace("Inter-Quake\t", "Inter-Quake ")
                .replace("#\t", "# ")
                .into_bytes(),
            wide,
        ] {
            assert!(
                Glb::of(samples_with(&[(name, &saved)]), name).unwrap().bytes
                    == Glb::sample(name).bytes,
                "{name}"
            );
        }
    }
}

#[test]
fn faces_may_be_polygons_count_backwards_or_be_left_out() {
    let square = "vp 0 0 0\nvp 0 0 1\nvp 0 1 1\nvp 0 1\n";
    let plain = iqe(&format!("{square}fa 0 1 2\nfa 0 2 3")).corners(None);
    for other in [
        format!("vp 9 9 9\nmesh a\n{square}fm 0 1 2 3"),
        format!("{square}fa -4 -3 -2 -1 # a square"),
        "mesh a\nvp 0 0 0\nvp 0 0 1\nvp 0 1 1\nmesh b\nvp\nvp 0 1 1\nvp 0 1".to_owned(),
    ] {
        assert_eq!(iqe(&other).corners(None), plain, "{other}");
    }
}

#[test]
fn each_rule_of_smoothing_can_keep_an_edge_sharp() {
    // Two triangles that meet at a right angle, each with its own vertices.
    let points = "vp 0 0 0\nvp 0 0 1\nvp 0 1 0\nvp 0 0 0\nvp 1 0 0\nvp 0 0 1\n";
    let is_smooth = |before: &str, between: &str| {
        let glb = iqe(&format!("{points}{before}\nfa 0 1 2\n{between}\nfa 3 4 5"));
        glb.vectors(glb.attribute("NORMAL"))[0].abs().max_element() < 0.9
    };
    let seam = "vt 0 0\nvt 0 0\nvt 0 0\nvt 1 0\nvt 1 0\nvt 1 0\n";
    assert!(
        is_smooth("", "")
            && is_smooth("smoothangle 90", "")
            && is_smooth(seam, "")
            && is_smooth("", "fs 1 0 0")
    );
    assert!(
        !is_smooth("smoothangle 80", "")
            && !is_smooth("", "smoothgroup 1")
            && !is_smooth("", "fs 0 1 1")
    );
    assert!(
        !is_smooth(&format!("{seam}smoothuv 1"), "")
            && !is_smooth("vs 0\nvs 1\nvs 2\nvs 3\nvs 4\nvs 5", "")
    );
}

#[test]
fn a_joint_may_scale_and_a_vertex_may_follow_none() {
    let glb = iqe("joint a\nvp 1 0 0\nvb 0 1\nvp 0 1 0\nvb 0 2 0 2\nvp 0 0 1\nvb\nfa 0 1 2\n\
        animation grow\nframe\npa 0 0 5 0 0 1.5707963 2 3 1");
    let wanted = [Vec3::new(2.0, 5.0, 0.0), Vec3::new(0.0, 5.0, -3.0), Vec3::Y];
    assert!(gap(&glb.corners(Some(("grow", 0))), &wanted) < 1e-5);
}

#[test]
fn a_fan_of_very_many_triangles_gets_the_tangents_that_a_small_one_does() {
    for count in [5, 30_000] {
        let corner = |step| {
            let (y, z) = (step as f32 / count as f32 * 3.0).sin_cos();
            format!("vp 0 {y} {z}\nvt {y} {}\n", -z)
        };
        let (corners, indices): (String, String) =
            (0..count).map(|it| (corner(it), format!(" {}", it + 1))).unzip();
        let glb = iqe(&format!("vp\nvt\n{corners}fa 0{indices}"));
        let tangents = glb.numbers(glb.attribute("TANGENT"));
        assert!(tangents.chunks(4).all(|it| it[0] > 0.99 && it[3] == 1.0), "{count}");
    }
}
