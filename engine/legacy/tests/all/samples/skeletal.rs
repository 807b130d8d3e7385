//! MD5, IQM and IQE. Their joints are `root`, `elbow` and `tag_tip`.

use std::f32::consts::FRAC_1_SQRT_2;

use super::{Out, POINTS, elbow_share, from_elbow, laid_out, out, point, triangles, uv};

/// The foot is red, and the rest white.
fn colour(number: usize) -> [f32; 4] {
    if number < 4 { [1.0, 0.0, 0.0, 1.0] } else { [1.0; 4] }
}

fn words(numbers: &[impl ToString]) -> String {
    Vec::from_iter(numbers.iter().map(ToString::to_string)).join(" ")
}

fn lines<T>(items: impl IntoIterator<Item = T>, line: impl Fn(usize, T) -> String) -> String {
    items.into_iter().enumerate().map(|(number, item)| line(number, item) + "\n").collect()
}

/// Version 11, with colours. A level of detail has no joints.
pub(super) fn md5_mesh(is_level: bool) -> String {
    let joints = "numJoints 3\nnumMeshes 1\njoints {\n\"root\" -1 ( 0 0 0 ) ( 0 0 0 ) // the floor\n\
        \"elbow\" 0 ( 0 0 4 ) ( 0 0 0 )\n\"tag_tip\" 1 ( 0 0 8 ) ( 0 0 0 )\n}";
    let joints = if is_level { "numJoints 0\nnumMeshes 1\njoints {\n}" } else { joints };
    let vertices = lines(0..POINTS, |it, _| {
        format!("vert {it} ( {} ) {} 2 ( {} )", words(&uv(it)), 2 * it, words(&colour(it)))
    });
    let faces = lines(triangles(), |number, it| format!("tri {number} {}", words(&it)));
    let weights = (0..POINTS).flat_map(|it| {
        [(0, 1.0 - elbow_share(it), point(0, it)), (1, elbow_share(it), from_elbow(it))]
    });
    let weights = lines(weights, |it, (joint, share, offset)| {
        format!("weight {it} {joint} {share} ( {} )", words(&offset))
    });
    format!(
        "MD5Version 11\ncommandline \"-game \"x\"\"\n{joints}\nmesh {{\nname \"Body\"\nshader \"models/post/paint\"\n\
        flags {{\nvertexColor\n}}\nnumverts 12\n{vertices}numtris 20\n{faces}numweights 24\n{weights}}}\n"
    )
}

/// Only the Y of the elbow's rotation moves. Its W is negative, so a forward bend has a negative Y.
pub(super) const MD5_ANIMATION: &str = "MD5Version 10\ncommandline \"\"\nnumFrames 2\nnumJoints 3\nframeRate 24\n\
    numAnimatedComponents 1\nhierarchy {\n\"root\" -1 0 0\n\"elbow\" 0 16 0\n\"tag_tip\" 1 0 0\n}\n\
    bounds {\n( -1 -1 0 ) ( 1 1 8 )\n( -1 -1 0 ) ( 4 1 5 )\n}\n\
    baseframe {\n( 0 0 0 ) ( 0 0 0 )\n( 0 0 4 ) ( 0 0 0 )\n( 0 0 4 ) ( 0 0 0 )\n}\n\
    frame 0 {\n0\n}\nframe 1 {\n-0.70710678\n}\n";

/// It has each way of writing a pose.
pub(super) fn iqe() -> String {
    let vertices = lines(0..POINTS, |it, _| {
        let (share, [place, uv, colour]) =
            (elbow_share(it), [&point(0, it)[..], &uv(it), &colour(it)].map(words));
        format!("vp {place}\n\tvt {uv}\n\tvc {colour}\n\tvb 0 {} 1 {share}", 1.0 - share)
    });
    let faces = lines(triangles(), |_, it| format!("fm {}", words(&it)));
    format!(
        "# Inter-Quake Export\njoint root -1\npq 0 0 0 0 0 0\njoint \"elbow\" 0\npq 0 0 4 0 0 0 1 1 1 1\njoint tag_tip 1\npa 0 0 4 0 0 0\n\
        mesh Body\nmaterial \"models/post/paint\"\n{vertices}{faces}\
        animation bend\nframerate 10\nloop\nframe\npq 0 0 0 0 0 0\npq 0 0 4 0 0 0\npq 0 0 4 0 0 0\n\
        frame\npa 0 0 0 0 0 0\npm 0 0 4 0 0 1 0 1 0 -1 0 0\npq 0 0 4 0 0 0\n\
        comment\nvp is not a command here\n"
    )
}

/// Its texture coordinates are halves, and its tangents all point up.
pub(super) fn iqm(version: usize) -> Out {
    let text = "\0Body\0models/post/paint\0root\0elbow\0tag_tip\0bend\0";
    let at = |name: &str| text.find(name).unwrap();
    let rest = |joint: usize| {
        [0.0, 0.0, if joint > 0 { 4.0 } else { 0.0 }, 0.0, 0.0, 0.0, 1.0, 1.0, 1.0, 1.0]
    };
    // Version 1 has no W, and takes it to be negative.
    let channels = |all: [f32; 10]| match version {
        1 => [&all[..4], &[-all[4], all[5]], &all[7..]].concat(),
        _ => all.to_vec(),
    };
    let (mask, frames) =
        if version == 1 { (0b1_0000, &[0, -1][..]) } else { (0b101_0000, &[0, 0, -1, -1][..]) };
    let joints = out()
        .each(["root", "elbow", "tag_tip"].into_iter().enumerate(), |out, (it, name)| {
            out.ints([at(name), it.wrapping_sub(1)]).floats(channels(rest(it)))
        });
    // The elbow's Y and W each go through the whole range of a short.
    let scales = [0.0, 0.0, 0.0, 0.0, FRAC_1_SQRT_2, 0.0, FRAC_1_SQRT_2 - 1.0, 0.0, 0.0, 0.0]
        .map(|it| it / 65535.0);
    let poses = out().each(0..3_usize, |out, it| {
        out.ints([it.wrapping_sub(1), if it == 1 { mask } else { 0 }])
            .floats(channels(rest(it)))
            .floats(channels(scales))
    });
    let column = |write: &dyn Fn(Out, usize) -> Out| out().each(0..POINTS, write);
    let as_half = |number: f32| [0, 0x3400, 0x3800, 0x3a00, 0x3c00][(4.0 * number) as usize];
    let parts = [
        out().bytes(text),
        out().ints([at("Body"), at("models"), 0, POINTS, 0, triangles().len()]),
        out().each(triangles(), Out::ints),
        joints,
        poses,
        out().ints([at("bend"), 0, 2]).floats([10.0]).ints([1]),
        out().shorts(frames),
        column(&|out, it| out.floats(point(0, it))),
        column(&|out, it| out.shorts(uv(it).map(as_half))),
        column(&|out, it| out.floats([point(0, it)[0], point(0, it)[1], 0.0])),
        column(&|out, _| out.floats([0.0, 0.0, 1.0, 1.0])),
        column(&|out, _| out.bytes([0, 1, 0, 0])),
        column(&|out, it| {
            out.bytes(
                [1.0 - elbow_share(it), elbow_share(it), 0.0, 0.0].map(|it| (it * 254.0) as u8),
            )
        }),
        column(&|out, it| out.bytes(colour(it).map(|it| (it * 255.0) as u8))),
    ];
    let (
        [text_at, mesh_at, faces_at, joints_at, poses_at, clip_at, frames_at, columns @ ..],
        end,
        body,
    ) = laid_out(124 + 7 * 20, parts);
    let formats = [[7, 3], [6, 2], [7, 3], [7, 4], [1, 4], [1, 4], [1, 4]];
    let header = out().bytes("INTERQUAKEMODEL\0").ints([
        version,
        end,
        0,
        text.len(),
        text_at,
        1,
        mesh_at,
        7,
        POINTS,
        124,
    ]);
    let header = header
        .ints([
            triangles().len(),
            faces_at,
            0,
            3,
            joints_at,
            3,
            poses_at,
            1,
            clip_at,
            2,
            version,
            frames_at,
        ])
        .ints([0; 5]);
    header
        .each(0..7, |out, kind| out.ints([kind, 0]).ints(formats[kind]).ints([columns[kind]]))
        .bytes(body)
}
