//! MM3D, whose axes are glTF's and whose triangles run counter-clockwise.

use std::f32::consts::FRAC_PI_2;

use super::{ELBOW, Out, POINTS, TIP, elbow_share, laid_out, out, point, triangles, uv};

const NONE: usize = usize::MAX;

fn y_up([x, y, z]: [f32; 3]) -> [f32; 3] {
    [y, z, x]
}

/// A section whose records have one size.
fn uniform(records: impl IntoIterator<Item = Out>) -> Out {
    let records = Vec::from_iter(records);
    out().shorts([0]).ints([records.len(), records[0].0.len()]).each(records, Out::bytes)
}

fn varied<const N: usize>(records: [Out; N]) -> Out {
    out().shorts([0]).ints([N]).each(records, |out, it| out.ints([it.0.len()]).bytes(it))
}

/// A record that begins with flags, of which none is set.
fn record() -> Out {
    out().shorts([0])
}

/// It has `bend` on its joints, and `morph` with the same poses as frames. `sway` loops through five
/// frames, with keys on only two. `tag_mid`, a unit ahead of the elbow, may have two weights.
pub(super) fn post(has_shared_tag: bool) -> Out {
    let faces = || triangles().into_iter().map(|[a, b, c]| [a, c, b]);
    let joint =
        |name, parent, place| record().name(name, 40).ints([parent]).floats([0.0; 3]).floats(place);
    let tag =
        |name, place| record().name(name, 40).ints([0, 1]).floats([0.0; 3]).floats(y_up(place));
    let influence = |kind: u8, target, joint, weight: f32| {
        out().bytes([kind]).ints([target, joint]).bytes([0, weight as u8])
    };
    let weights =
        (0..POINTS).flat_map(|it| [(it, 0, 1.0 - elbow_share(it)), (it, 1, elbow_share(it))]);
    let on_vertices = weights
        .filter(|it| it.2 > 0.0)
        .map(|(it, joint, share)| influence(0, it, joint, 80.0 * share));
    let on_tags = [(0, 1), (1, 1), (1, 0)].into_iter().take(2 + usize::from(has_shared_tag));
    let on_tags = on_tags.map(|(tag, joint)| influence(2, tag, joint, 100.0));
    let clip = |loops: i16, name: &str, frames| {
        out().shorts([loops]).bytes(name).bytes([0]).floats([10.0]).ints([frames])
    };
    let turn = |out: Out, joint, angles: [f32; 3]| out.ints([joint]).bytes([0]).floats(angles);
    let bend = clip(0, "bend", 2)
        .each([0.0, FRAC_PI_2], |out, angle| turn(out.ints([1]), 1, [angle, 0.0, 0.0]));
    let sway = turn(turn(clip(1, "sway", 5).ints([0, 2]), 1, [0.3, 0.5, -0.4]), 0, [0.0, 0.2, 0.1])
        .ints([0, 2]);
    let sway =
        turn(sway, 1, [-0.6, 0.1, 0.7]).ints([1]).bytes([1]).floats([0.5, 1.0, -0.25]).ints([0]);
    let morph = clip(0, "morph", 2)
        .each(0..2 * POINTS, |out, it| out.floats(y_up(point(it / POINTS, it % POINTS))));
    let moving_tags = record().ints([0, 2]).each([0, 1], |out, frame| {
        let angles = [frame as f32 * FRAC_PI_2, 0.0, 0.0];
        out.floats(angles).floats(y_up(TIP[frame])).floats([0.0; 3]).floats([0.0, 4.0, 1.0])
    });
    let uvs = faces().enumerate().map(|(number, it)| {
        record().ints([number]).floats(it.map(|it| uv(it)[0])).floats(it.map(|it| 1.0 - uv(it)[1]))
    });
    let sections = [
        (0x8001_u16, uniform((0..POINTS).map(|it| record().floats(y_up(point(0, it)))))),
        (0x8021, uniform(faces().map(|it| record().ints(it)))),
        (
            0x0101,
            varied([record()
                .bytes("Body\0")
                .ints([20])
                .ints(Vec::from_iter(0..20))
                .bytes([255])
                .ints([0])]),
        ),
        (
            0x0161,
            varied([record()
                .ints([0])
                .bytes("paint\0")
                .floats([[1.0; 8], [0.0; 8]].as_flattened())
                .floats([0.0])]),
        ),
        (0x0142, varied([record().bytes("models\\post\\paint.tga\0")])),
        (0x8121, uniform(uvs)),
        (0x8041, uniform([joint("root", NONE, [0.0; 3]), joint("elbow", 0, y_up(ELBOW))])),
        (0x8061, uniform([tag("tag_tip", TIP[0]), tag("tag_mid", [1.0, 0.0, 4.0])])),
        (0x8146, uniform(on_vertices.chain(on_tags))),
        (0x0301, varied([bend, sway])),
        (0x0321, varied([morph])),
        (0x0326, varied([moving_tags])),
        (0x3fff, out()),
    ];
    let (offsets, _, body) = laid_out(12 + 6 * sections.len(), sections.clone().map(|it| it.1));
    let header = out().bytes("MISFIT3D").bytes([1, 7, 0, sections.len() as u8]);
    header
        .each(sections.iter().zip(offsets), |out, (it, offset)| {
            out.bytes(it.0.to_le_bytes()).ints([offset])
        })
        .bytes(body)
}
