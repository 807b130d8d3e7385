//! MDS, MDM and MDX. Three more bones lie on the elbow and share its weight, so its ring has five.

use super::{Out, POINTS, elbow_share, from_elbow, laid_out, out, point, triangles, uv};

const RIGHT_ANGLE: i16 = 0x4000;
const NONE: usize = usize::MAX;
/// Each with its parent and its length. The tag comes before its parent, which the formats allow.
const BONES: [(&str, usize, f32); 6] = [
    ("root", NONE, 0.0),
    ("tag_tip", 2, 4.0),
    ("elbow", 0, 4.0),
    ("a", 2, 0.0),
    ("b", 2, 0.0),
    ("c", 2, 0.0),
];

#[derive(Clone, Copy, Default)]
pub(crate) struct Variant {
    /// Its angles are as the games take them, and not as the descriptions do.
    pub(crate) is_transposed: bool,
    /// The bent frame comes first, so that the first is not the pose that the mesh was bound in.
    pub(crate) starts_bent: bool,
    /// Moves each of the root's weights on the elbow's ring by this much along Y, by turns to the left
    /// and the right, so that they agree with the others in no pose.
    pub(crate) disagreement: f32,
}

fn bones(tag_name: &str) -> Out {
    out().each(BONES, |out, (name, parent, length)| {
        let is_tag = name == "tag_tip";
        out.name(if is_tag { tag_name } else { name }, 64)
            .ints([parent])
            .floats([0.0, length])
            .ints([is_tag.into()])
    })
}

/// A positive pitch tilts X down, and so Z forwards.
fn frames(variant: Variant) -> Out {
    out().each([variant.starts_bent, !variant.starts_bent], |out, is_bent| {
        let (pitch, up) = (if is_bent { RIGHT_ANGLE } else { 0 }, -RIGHT_ANGLE);
        let elbow = [if variant.is_transposed { -pitch } else { pitch }, 0, 0, 0, up, 0];
        let angles = [[0; 6], [pitch, 0, 0, 0, up + pitch, 0], elbow, elbow, elbow, elbow];
        let greatest = if is_bent { [4.0, 1.0, 5.0] } else { [1.0, 1.0, 8.0] };
        out.floats([-1.0, -1.0, 0.0])
            .floats(greatest)
            .floats([0.0; 7])
            .shorts(angles.as_flattened())
    })
}

/// The elbow's ring collapses onto the foot's.
fn surface(is_mds: bool, variant: Variant) -> Out {
    let vertices = out().each(0..POINTS, |out, it| {
        let (share, mut own) = (elbow_share(it), point(0, it));
        own[1] += if share == 0.5 { variant.disagreement * [1.0, -1.0][it % 2] } else { 0.0 };
        let weights =
            (2..6).map(|bone| (bone, share / 4.0, from_elbow(it))).chain([(0, 1.0 - share, own)]);
        let weights: Vec<_> = weights.filter(|weight| weight.1 > 0.0).collect();
        let header = out
            .floats([0.0, 0.0, 1.0])
            .floats(uv(it))
            .ints([weights.len()])
            .ints(&[0; 2][..2 * usize::from(is_mds)]);
        header.each(weights, |out, (bone, share, offset)| {
            out.ints([bone]).floats([share]).floats(offset)
        })
    });
    let map = out().ints([0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 3]);
    let parts = [vertices, out().each(triangles(), Out::ints), map, out().ints([0, 2, 3, 4, 5])];
    let ([vertices_at, faces_at, map_at, references_at], end, body) = laid_out(176, parts);
    let header = out()
        .ints([if is_mds { 8 } else { 9 }])
        .name("Body", 64)
        .name("models/post/paint", 64)
        .ints([0, 8, 0]);
    header
        .ints([POINTS, vertices_at, triangles().len(), faces_at, map_at, 5, references_at, end])
        .bytes(body)
}

pub(crate) fn mds(variant: Variant) -> Out {
    let tag = out().name("tag_tip", 64).floats([0.0]).ints([1]);
    let ([frames_at, bones_at, surface_at, tag_at], end, body) =
        laid_out(120, [frames(variant), bones("tag_tip"), surface(true, variant), tag]);
    let header = out().bytes("MDSW").ints([4]).name("post", 64).floats([1.0, 0.0]);
    header.ints([2, BONES.len(), frames_at, bones_at, 0, 1, surface_at, 1, tag_at, end]).bytes(body)
}

/// Its tag hangs on the elbow.
pub(super) fn mdm() -> Out {
    let tag = out()
        .name("tag_tip", 64)
        .floats([1., 0., 0., 0., 1., 0., 0., 0., 1.])
        .ints([2])
        .floats([0.0, 0.0, 4.0]);
    let tag = tag.ints([2, 128, 136, 0, 2]);
    let ([surface_at, tag_at], end, body) =
        laid_out(100, [surface(false, Variant::default()), tag]);
    out()
        .bytes("MDMW")
        .ints([3])
        .name("post", 64)
        .floats([0.0, 1.0])
        .ints([1, surface_at, 1, tag_at, end])
        .bytes(body)
}

pub(crate) fn mdx(variant: Variant) -> Out {
    let ([frames_at, bones_at], end, body) = laid_out(96, [frames(variant), bones("finger")]);
    out()
        .bytes("MDXW")
        .ints([2])
        .name("bend", 64)
        .ints([2, BONES.len(), frames_at, bones_at, 0, end])
        .bytes(body)
}
