//! One figure in every format, written from the formats' descriptions. The program's tests use it too.
//!
//! It is a square post, 2 wide and 8 tall, in Quake's axes: X ahead, Y to the left and Z up. Its
//! animation `bend` has two frames: straight, and bent forwards by a right angle at an elbow half way
//! up. `tag_tip` is on its top.

mod frames;
mod mm3d;
mod skeletal;
pub(crate) mod wolfenstein;

use chicane_data::Files;

pub(crate) const ELBOW: [f32; 3] = [0.0, 0.0, 4.0];
/// In each frame.
pub(crate) const TIP: [[f32; 3]; 2] = [[0.0, 0.0, 8.0], [4.0, 0.0, 4.0]];
pub(crate) const POINTS: usize = 12;
/// The first points of the rings of four: at the foot, the top and the elbow.
const RINGS: [usize; 3] = [0, 4, 8];

/// Worked out by hand. The bend takes (x, y, z) about the elbow to (z, y, -x), and the elbow's ring
/// goes half way there.
pub(crate) fn point(frame: usize, number: usize) -> [f32; 3] {
    let [x, y] = [[1.0, -1.0], [1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0]][number % 4];
    match (frame, number / 4) {
        (0, ring) | (_, ring @ 0) => [x, y, [0.0, 8.0, 4.0][ring]],
        (_, 1) => [4.0, y, 4.0 - x],
        _ => [x / 2.0, y, 4.0 - x / 2.0],
    }
}

/// How much of a point follows the elbow.
fn elbow_share(number: usize) -> f32 {
    [0.0, 1.0, 0.5][number / 4]
}

/// A point as the elbow sees it.
fn from_elbow(number: usize) -> [f32; 3] {
    let [x, y, z] = point(0, number);
    [x, y, z - ELBOW[2]]
}

pub(crate) fn uv(number: usize) -> [f32; 2] {
    [(number % 4) as f32 / 4.0, 1.0 - point(0, number)[2] / 8.0]
}

/// Clockwise from outside: a strip round each half, and a fan on each end.
fn strips() -> [Vec<usize>; 2] {
    let [foot, top, elbow] = RINGS;
    [(foot, elbow), (elbow, top)]
        .map(|(low, high)| (0..5).flat_map(|step| [low + step % 4, high + step % 4]).collect())
}
const FANS: [[usize; 4]; 2] = [[0, 1, 2, 3], [7, 6, 5, 4]];

/// Clockwise from outside.
fn triangles() -> Vec<[usize; 3]> {
    let quads = strips().map(|strip| {
        Vec::from_iter(strip.windows(4).step_by(2).map(|it| [it[0], it[1], it[3], it[2]]))
    });
    quads.iter().flatten().chain(&FANS).flat_map(|&[a, b, c, d]| [[a, b, c], [a, c, d]]).collect()
}

/// Little-endian bytes.
#[derive(Clone, Default)]
pub(crate) struct Out(pub(crate) Vec<u8>);

impl Out {
    pub(crate) fn bytes(mut self, bytes: impl AsRef<[u8]>) -> Self {
        self.0.extend(bytes.as_ref());
        self
    }

    /// The greatest stands for -1.
    pub(crate) fn ints(self, numbers: impl AsRef<[usize]>) -> Self {
        numbers.as_ref().iter().fold(self, |out, &it| out.bytes((it as u32).to_le_bytes()))
    }

    fn shorts(self, numbers: impl AsRef<[i16]>) -> Self {
        numbers.as_ref().iter().fold(self, |out, it| out.bytes(it.to_le_bytes()))
    }

    fn floats(self, numbers: impl AsRef<[f32]>) -> Self {
        numbers.as_ref().iter().fold(self, |out, it| out.bytes(it.to_le_bytes()))
    }

    fn name(self, name: &str, field: usize) -> Self {
        self.bytes(name).bytes(vec![0; field - name.len()])
    }

    fn each<T>(self, items: impl IntoIterator<Item = T>, write: impl Fn(Self, T) -> Self) -> Self {
        items.into_iter().fold(self, write)
    }
}

impl AsRef<[u8]> for Out {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

fn out() -> Out {
    Out::default()
}

/// Parts one after another from `start`: their offsets, where they end, and their bytes.
fn laid_out<const N: usize>(start: usize, parts: [Out; N]) -> ([usize; N], usize, Out) {
    let mut all = out();
    let offsets = parts.map(|part| {
        all.0.extend(&part.0);
        start + all.0.len() - part.0.len()
    });
    (offsets, start + all.0.len(), all)
}

/// The file to open for each format, which is named `bend` where that names the animation.
pub(crate) const MODELS: [&str; 13] = [
    "md2/post.md2",
    "kingpin/post.mdx",
    "md3/post.md3",
    "md5/post.md5mesh",
    "md5/post_lod1.md5mesh",
    "md5/bend.md5anim",
    "iqm/post.iqm",
    "iqm/old.iqm",
    "iqe/post.iqe",
    "mds/bend.mds",
    "mdm/post.mdm",
    "mdm/bend.mdx",
    "mm3d/post.mm3d",
];

pub(crate) fn files() -> Files {
    let files = [
        ("md2/post.md2", frames::md2().0),
        ("kingpin/post.mdx", frames::kingpin().0),
        ("md3/post.md3", frames::md3().0),
        ("tag/mounts.tag", frames::tags().0),
        ("car/car.md3", frames::car().0),
        ("md5/post.md5mesh", skeletal::md5_mesh(false).into()),
        ("md5/post_lod1.md5mesh", skeletal::md5_mesh(true).into()),
        ("md5/bend.md5anim", skeletal::MD5_ANIMATION.into()),
        ("iqm/post.iqm", skeletal::iqm(2).0),
        ("iqm/old.iqm", skeletal::iqm(1).0),
        ("iqe/post.iqe", skeletal::iqe().into()),
        ("mds/bend.mds", wolfenstein::mds(Default::default()).0),
        ("mdm/post.mdm", wolfenstein::mdm().0),
        ("mdm/bend.mdx", wolfenstein::mdx(Default::default()).0),
        ("mm3d/post.mm3d", mm3d::post(true).0),
        ("mm3d/plain.mm3d", mm3d::post(false).0),
    ];
    files.into_iter().map(|(name, bytes)| (name.to_owned(), bytes.into())).collect()
}

/// A file with a few of its bytes or its 32-bit numbers changed, or cut short.
pub(crate) fn damaged(file: &[u8], rng: &mut fastrand::Rng) -> Vec<u8> {
    let mut bytes = file.to_vec();
    for _ in 0..rng.u8(1..4) {
        let at = rng.usize(..bytes.len() - 3);
        let numbers = [
            0,
            1,
            2,
            rng.u32(..300),
            u32::MAX,
            i32::MAX as u32,
            3e38_f32.to_bits(),
            1e-40_f32.to_bits(),
        ];
        match rng.u8(..4) {
            0 => bytes[at] = rng.u8(..),
            1 => bytes[at] = rng.choice(*b"0123456789-. \n").unwrap(),
            _ => bytes[at & !3..][..4].copy_from_slice(&rng.choice(numbers).unwrap().to_le_bytes()),
        }
    }
    bytes.truncate(if rng.u8(..10) == 0 { rng.usize(..bytes.len()) } else { bytes.len() });
    bytes
}
