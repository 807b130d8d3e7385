//! Triangles, props and lamps. The same pieces become the colliders and the meshes.

mod barriers;
mod markings;
mod mesher;
mod roadway;
mod rows;
mod structures;

use glam::{Quat, Vec2, Vec3};

pub(crate) use mesher::Mesher;
pub(crate) use structures::TUNNEL_HEIGHT;

use crate::format::{Barrier, PropKind, Surface};
use crate::scenery;
use crate::terrain::Ground;
use crate::track::Track;

/// About how much road goes into one piece, in metres.
const CHUNK: f32 = 120.0;

/// What a piece is, which says how to paint it. `v` is metres along the road, unless stated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PieceKind {
    /// `u` runs from 0 at the left edge to 1 at the right.
    Road(Surface),
    /// `u` runs from 0 at the road to 1 at the verge.
    Kerb,
    /// Run-off and other unmarked ground. `u` and `v` are X and Z.
    Verge(Surface),
    /// `u` runs from 0 at the ground to 1 at the top.
    Barrier(Barrier),
    /// See-through mesh above a wall, with a face each way. `u` runs from 0 up to 1.
    CatchFence,
    /// The inside of a tunnel. `u` runs from 0 at the left foot, over the roof, to 1.
    Tunnel,
    /// Bare concrete: decks, piers and portals. `u` and `v` are metres.
    Structure,
    /// The land. `u` and `v` are X and Z.
    Terrain,
    /// Lakes and sea. `u` and `v` are X and Z.
    Water,
    /// A chequered line just above the road. `u` and `v` count squares.
    StartLine,
    /// White paint just above the road.
    Paint,
}

/// How a piece behaves when it is touched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Solid {
    Ground(Surface),
    Wall,
}

/// A chunk of triangles in world space, counter-clockwise seen from outside.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Piece {
    pub kind: PieceKind,
    pub solid: Option<Solid>,
    pub positions: Vec<Vec3>,
    pub normals: Vec<Vec3>,
    pub uvs: Vec<Vec2>,
    pub indices: Vec<[u32; 3]>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PropBody {
    /// Out of reach of cars, or astride the road: it has no collider.
    Scenery,
    Fixed,
    /// Its mass is in kilograms.
    Knockable {
        mass: f32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Prop {
    pub kind: PropKind,
    /// The middle of its base.
    pub position: Vec3,
    /// About Y, but for a model that leans with the road that it stands on.
    pub rotation: Quat,
    /// Multiplies [`PropKind::size`].
    pub scale: Vec3,
    /// A number to choose its colour or shape by.
    pub variant: u8,
    pub body: PropBody,
    /// For a [`PropKind::Model`], its place in [`Track::prop_models`].
    pub model: Option<usize>,
}

impl Prop {
    /// The half extents of its box collider, whose centre is `half.y` above `position`.
    pub fn collider(&self) -> Option<Vec3> {
        (self.body != PropBody::Scenery).then(|| self.kind.solid_size() * self.scale / 2.0)
    }
}

/// A fixed light.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Lamp {
    pub position: Vec3,
    /// The distance at which it has faded to nothing.
    pub range: f32,
    /// Whether it is on a tunnel's roof, and burns by day too.
    pub in_tunnel: bool,
}

#[derive(Debug)]
pub struct Geometry {
    pub pieces: Vec<Piece>,
    pub props: Vec<Prop>,
    pub lamps: Vec<Lamp>,
    ground: Ground,
}

impl Geometry {
    pub(crate) fn new(track: &Track) -> Self {
        let road = track.road();
        let rows = rows::choose(road);
        let ground = Ground::new(track, &rows);
        let mut mesher = Mesher::default();
        let mut first = 0;
        while first + 1 < rows.len() {
            let within = rows[first..].partition_point(|&row| (row - rows[first]) as f32 <= CHUNK);
            let chunk = &rows[first..first + within];
            roadway::build(&mut mesher, road, chunk);
            barriers::build(&mut mesher, road, chunk);
            structures::build(&mut mesher, road, chunk, &ground);
            mesher.end_chunk();
            first += within - 1;
        }
        markings::build(&mut mesher, track);
        ground.build_pieces(&mut mesher);
        let (props, mut lamps) = scenery::dress(track, &ground);
        lamps.extend(structures::tunnel_lamps(road));
        Self { pieces: mesher.into_pieces(), props, lamps, ground }
    }

    /// The height of the land at a place on the map (X and Z); over a tunnel, of the hill.
    pub fn ground_height(&self, place: Vec2) -> f32 {
        self.ground.height(place)
    }

    /// The height of lakes and the sea, if the track has any.
    pub fn water_level(&self) -> Option<f32> {
        self.ground.water
    }
}
