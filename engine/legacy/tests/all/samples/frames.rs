//! The formats that store every vertex in every frame, and TAG.

use super::{FANS, Out, POINTS, TIP, laid_out, out, point, strips, triangles, uv};

/// Ahead, left and up, in each frame.
const TIP_AXES: [[f32; 9]; 2] =
    [[1., 0., 0., 0., 1., 0., 0., 0., 1.], [0., 0., -1., 0., 1., 0., 1., 0., 0.]];
const FRAME_SIZE: usize = 40 + 4 * POINTS;

/// In steps of a half, from -1.
fn packed_frames() -> Out {
    out().each(0..2, |out, frame| {
        let header =
            out.floats([0.5; 3]).floats([-1.0; 3]).name(&format!("bend0{}", frame + 1), 16);
        header.each(0..POINTS, |out, it| {
            out.bytes(point(frame, it).map(|at| (2.0 * at + 2.0) as u8)).bytes([0])
        })
    })
}

pub(super) fn md2() -> Out {
    let uvs = out().each(0..POINTS, |out, it| {
        out.shorts([(uv(it)[0] * 64.0) as i16, (uv(it)[1] * 32.0) as i16])
    });
    let faces = out().each(triangles(), |out, it| {
        out.shorts([it, it].map(|it| it.map(|it| it as i16)).as_flattened())
    });
    let (offsets, end, body) = laid_out(
        68,
        [out().name("models/post/paint.pcx", 64), uvs, faces, packed_frames(), out().ints([0])],
    );
    let counts = [8, 64, 32, FRAME_SIZE, 1, POINTS, POINTS, triangles().len(), 1, 2];
    out().bytes("IDP2").ints(counts).ints(offsets).ints([end]).bytes(body)
}

pub(super) fn kingpin() -> Out {
    let command = |out: Out, count: isize, corners: &[usize]| {
        out.ints([count as usize, 0]).each(corners, |out, &it| out.floats(uv(it)).ints([it]))
    };
    let commands = out().each(strips(), |out, strip| command(out, 10, &strip));
    let commands = commands.each(FANS, |out, fan| command(out, -4, &fan)).ints([0]);
    let faces =
        out().each(triangles(), |out, it| out.shorts(it.map(|it| it as i16)).shorts([0; 3]));
    let counts =
        [4, 64, 32, FRAME_SIZE, 1, POINTS, triangles().len(), commands.0.len() / 4, 2, 0, 0, 1];
    let parts = [
        out().name("models/post/paint.tga", 64),
        faces,
        packed_frames(),
        commands,
        out().ints([1; POINTS]),
    ];
    let (offsets, end, body) = laid_out(92, parts);
    out().bytes("IDPX").ints(counts).ints(offsets).ints([end; 5]).bytes(body)
}

/// With one surface, whose points are placed by their frame and number.
fn md3_of(frames: usize, tags: Out, place: impl Fn(usize, usize) -> [f32; 3]) -> Out {
    let vertices = out().each(0..frames * POINTS, |out, it| {
        // Level, and away from the middle: an eighth of a turn to the right, and on round by quarters.
        let normal = [64, [223, 32, 96, 159][it % 4]];
        out.shorts(place(it / POINTS, it % POINTS).map(|at| (at * 64.0) as i16)).bytes(normal)
    });
    let (faces, uvs) =
        (out().each(triangles(), Out::ints), out().each((0..POINTS).map(uv), Out::floats));
    let (offsets, end, body) =
        laid_out(108, [faces, out().name("models/post/paint", 68), uvs, vertices]);
    let header =
        out().bytes("IDP3").name("Body", 64).ints([0, frames, 1, POINTS, triangles().len()]);
    let surface = header.ints(offsets).ints([end]).bytes(body);
    let counts = [0, frames, tags.0.len() / 112 / frames, 1, 0];
    let names =
        out().each(0..frames, |out, it| out.floats([0.0; 10]).name(&format!("bend_{it}"), 16));
    let (offsets, end, body) = laid_out(108, [names, tags, surface]);
    out()
        .bytes("IDP3")
        .ints([15])
        .name("post", 64)
        .ints(counts)
        .ints(offsets)
        .ints([end])
        .bytes(body)
}

pub(super) fn md3() -> Out {
    let tags =
        out().each(0..2, |out, it| out.name("tag_tip", 64).floats(TIP[it]).floats(TIP_AXES[it]));
    md3_of(2, tags, point)
}

/// The post laid along X as a body 64 long, with a tag for each wheel. They are 40 by 24 apart.
pub(super) fn car() -> Out {
    let wheels =
        [("fl", 20.0, 12.0), ("fr", 20.0, -12.0), ("rl", -20.0, 12.0), ("rr", -20.0, -12.0)];
    let tags = out().each(wheels, |out, (name, x, y)| {
        out.name(&format!("tag_wheel{name}"), 64).floats([x, y, 5.0]).floats(TIP_AXES[0])
    });
    md3_of(1, tags, |_, number| {
        let [x, y, z] = point(0, number);
        [8.0 * z - 32.0, 10.0 * y, 9.0 - 5.0 * x]
    })
}

/// The tip as it is in each frame, as two tags.
pub(super) fn tags() -> Out {
    let names = ["tag_top", "tag_front"];
    let header = out().bytes("TAG1").ints([1, 2, 16 + 2 * 112]);
    header.each(0..2, |out, it| out.name(names[it], 64).floats(TIP[it]).floats(TIP_AXES[it]))
}
