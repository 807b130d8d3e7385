//! Files that are cut, that lie, or that lack what they need.

use chicane_data::Files;

use crate::player::{Glb, samples_with};
use crate::samples::{self, MODELS, damaged};

fn refusal(files: Files, name: &str) -> String {
    Glb::of(files, name).err().unwrap_or_else(|| panic!("{name} was accepted")).to_string()
}

#[track_caller]
fn assert_refused(name: &str, bytes: &[u8], cause: &str) {
    let said = refusal(samples_with(&[(name, bytes)]), name);
    assert!(said.contains(cause), "{name}: {said}");
}

/// A sample with the 32-bit number at an offset replaced.
fn with_number(name: &str, offset: usize, number: u32) -> Vec<u8> {
    let mut bytes = samples::files()[name].to_vec();
    bytes[offset..offset + 4].copy_from_slice(&number.to_le_bytes());
    bytes
}

fn offset_of(name: &str, text: &str) -> usize {
    samples::files()[name].windows(text.len()).position(|it| it == text.as_bytes()).unwrap()
}

fn with_text(name: &str, old: &str, new: &str) -> Vec<u8> {
    String::from_utf8_lossy(&samples::files()[name]).replacen(old, new, 1).into_bytes()
}

#[test]
fn a_file_that_is_cut_anywhere_is_refused() {
    let files = samples::files();
    // An IQE that is cut at the end of a line may be a whole, smaller model.
    for name in MODELS.into_iter().filter(|it| !it.ends_with("iqe")).chain(["tag/mounts.tag"]) {
        let is_text = name.starts_with("md5");
        for length in (0..files[name].len() - 1).step_by(if is_text { 7 } else { 1 }) {
            let mut cut = files.clone();
            cut.insert(name.to_owned(), files[name][..length].into());
            let said = refusal(cut, name);
            assert!(
                length < 16 || said.contains(if is_text { "line " } else { "cut short" }),
                "{name}: {said}"
            );
        }
    }
}

#[test]
fn a_count_or_an_offset_that_lies_is_named() {
    let surface = offset_of("md3/post.md3", "Body") - 4;
    for (name, offset, number, cause) in [
        ("md2/post.md2", 4, 9, "it is MD2 version 9"),
        ("md2/post.md2", 40, i32::MAX as u32, "its frames would take 188978560936 bytes"),
        ("md2/post.md2", 24, 13, "a frame of 88 bytes cannot hold its 13 vertices"),
        ("md2/post.md2", 24, 11, "vertex 11 is used, but there are only 11"),
        ("kingpin/post.mdx", 64, u32::MAX, "its strips and fans would take"),
        ("md3/post.md3", 80, 1 << 30, "its tags would take"),
        ("md3/post.md3", 84, u32::MAX, "limit of 4096 meshes"),
        ("md3/post.md3", surface + 104, 0, "surface 0: it says that it is 0 bytes long"),
        ("md3/post.md3", surface + 72, 1, "`Body` has 1 frames, and the model 2"),
        ("tag/mounts.tag", 8, 3, "its tags would take 336 bytes from byte 16"),
        ("tag/mounts.tag", 80, f32::NAN.to_bits(), "byte 80, in its tags, holds NaN"),
        ("iqm/post.iqm", 48, u32::MAX, "its vertices would take"),
        ("iqm/post.iqm", 92, 1, "the animation `bend` runs to frame 2, but there are only 1"),
        ("mds/bend.mds", 80, 1 << 28, "its frames would take"),
        ("mdm/post.mdm", 100 + 176 + 20, 1 << 30, "surface 0: vertex 0: 1073741824 weights"),
        ("mdm/post.mdm", 100 + 176 + 24, 6, "another MDX with at least 7 bones"),
        ("mm3d/post.mm3d", 12 + 6 * 13 + 2, u32::MAX, "its vertices would take"),
    ] {
        assert_refused(name, &with_number(name, offset, number), cause);
    }
    for (name, old, new, cause) in [
        (
            "md5/post.md5mesh",
            "numverts 12",
            "numverts 13",
            "line 29: `numverts` is 13: expected `vert`, but found `numtris`",
        ),
        ("md5/post.md5mesh", "numtris 20", "numtris 4000000000", "limit of 1000000 triangles"),
        ("md5/post.md5mesh", "weight 0 0", "weight 0 3", "mesh 0: vertex 0: joint 3 is used"),
        (
            "md5/bend.md5anim",
            "numFrames 2",
            "numFrames 999999999",
            "limit of 1000000 frames times joints",
        ),
        ("md5/bend.md5anim", "0 16 0", "0 16 1", "the joint `elbow` reads past"),
        ("iqe/post.iqe", "fm 0", "fm 12", "triangle 0: vertex 12 is used"),
        ("iqe/post.iqe", "vt 0 1", "vt 0 one", "line 11: expected a number, but found `one`"),
        ("iqe/post.iqe", "vt 0 1", "", "12 `vp` lines, but 11 `vt`"),
        ("iqe/post.iqe", "pa 0 0 0 0 0 0\n", "", "frame 1 of `bend` has 2 poses"),
    ] {
        assert_refused(name, &with_text(name, old, new), cause);
    }
    assert_refused("a.mdx", b"MDLXVERS", "Warcraft's");
    assert_refused("a.md3", b"<html>", "it does not begin as");
    assert_refused("a.md3", b"", "the file is empty");
}

#[test]
fn a_cycle_of_joints_is_named() {
    let iqm_joints =
        u32::from_le_bytes(*samples::files()["iqm/post.iqm"][72..].first_chunk().unwrap()) as usize;
    let after_name = |name, field| with_number(name, offset_of(name, "root") + field, 1);
    for (name, bytes) in [
        ("iqm/post.iqm", with_number("iqm/post.iqm", iqm_joints + 4, 2)),
        ("mds/bend.mds", after_name("mds/bend.mds", 64)),
        ("mdm/bend.mdx", after_name("mdm/bend.mdx", 64)),
        ("mm3d/post.mm3d", after_name("mm3d/post.mm3d", 40)),
        ("md5/post.md5mesh", with_text("md5/post.md5mesh", "-1", "0")),
        ("md5/bend.md5anim", with_text("md5/bend.md5anim", "-1", "2")),
        ("iqe/post.iqe", with_text("iqe/post.iqe", "root -1", "root 2")),
    ] {
        assert_refused(name, &bytes, "its joints form a cycle");
    }
    let chain: String =
        (0..200).map(|number| format!("\njoint j{number} {}", number - 1)).collect();
    assert_refused(
        "a.iqe",
        format!("# Inter-Quake Export{chain}").as_bytes(),
        "`j190` is nested over the limit",
    );
}

#[test]
fn a_missing_companion_is_named() {
    for (name, gone, cause) in [
        (
            "md5/post_lod1.md5mesh",
            "md5/post.md5mesh",
            "from its base mesh: `post.md5mesh` is not there",
        ),
        ("md5/bend.md5anim", "md5/post.md5mesh", "no .md5mesh file with the same joints"),
        ("mdm/post.mdm", "mdm/bend.mdx", "its skeleton is missing: put `post.mdx`"),
        ("mdm/bend.mdx", "mdm/post.mdm", "no .mdm file"),
    ] {
        let mut files = samples::files();
        files.remove(gone);
        let said = refusal(files, name);
        assert!(said.contains(cause), "{said}");
    }
    let other = with_text("md5/bend.md5anim", "elbow", "knee");
    let said = refusal(samples_with(&[("md5/post.md5anim", &other)]), "md5/post.md5mesh");
    assert!(said.contains("in `post.md5anim`") && said.contains("`knee`"), "{said}");
}

#[test]
fn a_small_file_cannot_ask_for_much() {
    // 2,900 frames of 12 vertices need a weight for each frame in each frame.
    let md2 = &samples::files()["md2/post.md2"];
    let (start, frames) = (md2.len() - 4 - 2 * 88, 2900);
    let (head, last) =
        (&with_number("md2/post.md2", 40, frames)[..start + 88], &md2[start + 88..][..88]);
    let long = [head, &last.repeat(frames as usize)].concat();
    assert_refused("a.md2", &long, "limit of 8000000 frames times frames");
    let clips = "animation\n".repeat(5000);
    assert_refused(
        "a.iqe",
        format!("# Inter-Quake Export\n{clips}").as_bytes(),
        "limit of 4096 animations",
    );
}

#[test]
fn damage_never_causes_a_panic() {
    let (files, rng, mut counts) = (samples::files(), &mut fastrand::Rng::with_seed(1), [0; 2]);
    for name in MODELS.into_iter().cycle().take(6000) {
        let mut files = files.clone();
        files.insert(name.to_owned(), damaged(&files[name], rng).into());
        let outcome =
            Glb::of(files, name).map_err(|it| assert!(!it.to_string().contains(char::is_control)));
        counts[usize::from(outcome.is_ok())] += 1;
    }
    assert!(counts.iter().all(|&count| count > 1000), "{counts:?} refused and accepted");
}
