//! What is drawn over a model to show how it is made.

use chicane_content::models::Summary;
use chicane_content::tr;
use chicane_content::words::figure;
use chicane_engine::Frame;
use chicane_engine::gfx::{Asset, Mesh, Pose, Projection, Stats, Viewport};
use chicane_engine::overlay::{Area, Canvas, Rgba, TextStyle};
use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles, vec2};

use super::ModelView;

/// The length of a normal, a tangent and a tag's axis, as a share of the model's radius.
const WHISKER: f32 = 0.05;
const MOST_TAGS: usize = 200;
/// How many lines below its node a name may go.
const MOST_PUSHED: f32 = 5.0;
const AXES: [(Vec3, u32); 3] = [(Vec3::X, 0xff4d4d), (Vec3::Y, 0x5fe05f), (Vec3::Z, 0x4da6ff)];
const WIRE: u32 = 0xffe14d;
const BONE: u32 = 0xff9a2e;
const MOST_JOINTS: usize = 2000;

/// Something drawn over a model, to inspect it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
pub enum Aid {
    /// The edges of the triangles that face the camera
    Wireframe,
    /// In blue
    Normals,
    /// In red, with bitangents in green
    Tangents,
    /// Each named node, with its axes
    Tags,
    /// The skeleton: each joint, and a bone to its parent
    Joints,
    /// Triangles, textures, size and animations
    Counts,
    /// The keys of the viewer
    #[cfg_attr(feature = "clap", value(skip))]
    Keys,
}

/// Puts points of the model on the frame.
struct Projector {
    to_view: Affine3A,
    viewport: Viewport,
    size: Vec2,
}

impl Projector {
    /// None for a point behind the camera.
    fn pixel(&self, point: Vec3) -> Option<Vec2> {
        let seen = self.to_view.transform_point3(point);
        let height = match self.viewport.camera.projection {
            Projection::Perspective { fov_y } => -2.0 * seen.z * (fov_y / 2.0).tan(),
            Projection::Parallel { height } => height,
        };
        let pixel = self.size / 2.0 + seen.xy() * vec2(1.0, -1.0) * (self.size.y / height);
        (-seen.z > self.viewport.camera.near && pixel.is_finite()).then_some(pixel)
    }

    /// A line one pixel wide. There may be millions, so it is not smoothed.
    fn line(&self, frame: &mut Frame, ends: [Vec3; 2], colour: u32) {
        let [Some(from), Some(to)] = ends.map(|end| self.pixel(end)) else { return };
        // The shares of the way at which it is within the frame.
        let (near, far) = ((-from) / (to - from), (self.size - from) / (to - from));
        let (first, last) =
            (near.min(far).max_element().max(0.0), near.max(far).min_element().min(1.0));
        if first > last {
            return;
        }
        let (from, to, width) = (from.lerp(to, first), from.lerp(to, last), frame.width() as usize);
        let steps = (to - from).abs().max_element().ceil().clamp(1.0, self.size.max_element());
        for at in (0..=steps as u32).map(|step| from.lerp(to, step as f32 / steps)) {
            if at.cmpge(Vec2::ZERO).all() && at.cmplt(self.size).all() {
                frame.pixels_mut()[at.y as usize * width + at.x as usize] = colour;
            }
        }
    }
}

pub(super) fn draw(view: &mut ModelView, viewport: &Viewport, stats: &Stats, frame: &mut Frame) {
    let (_, rotation, eye) = viewport.placement.to_scale_rotation_translation();
    let size = vec2(frame.width() as f32, frame.height() as f32);
    let projector = Projector {
        to_view: Affine3A::from_rotation_translation(rotation, eye).inverse(),
        viewport: *viewport,
        size,
    };
    let (asset, pose, aids) = (&view.model.asset, view.figure.current_pose(), &view.aids);
    let whisker = WHISKER * view.home.radius;
    if [Aid::Wireframe, Aid::Normals, Aid::Tangents].iter().any(|aid| aids.contains(aid)) {
        let has_tangents = aids.contains(&Aid::Tangents);
        asset.each_mesh(pose, has_tangents, |mesh| {
            draw_mesh(mesh, aids, whisker, &projector, frame)
        });
    }
    let named = asset.nodes().iter().zip(&pose.placements).filter(|it| !it.0.name.is_empty());
    let tags: Vec<_> = named.take(if aids.contains(&Aid::Tags) { MOST_TAGS } else { 0 }).collect();
    for ((_, placement), (axis, colour)) in tags.iter().flat_map(|tag| AXES.map(|axis| (tag, axis)))
    {
        let (origin, way) = (Vec3::from(placement.translation), placement.transform_vector3(axis));
        projector.line(frame, [origin, origin + way.normalize_or_zero() * 2.0 * whisker], colour);
    }

    let (canvas, line) = (&mut view.overlay.on(frame), (size.y / 38.0).max(14.0));
    let style = TextStyle::new(0.8 * line, Rgba::WHITE).shadowed();
    if aids.contains(&Aid::Joints) {
        draw_joints(asset, pose, &projector, canvas);
    }
    let mut labels = Vec::<Area>::new();
    for (node, placement) in tags {
        let Some(at) = projector.pixel(placement.translation.into()) else { continue };
        let mut label = Area::new(
            at + vec2(6.0, -line / 2.0),
            vec2(canvas.text_width(&node.name, style), line),
        );
        // Nodes often share a place, and their names then go one under another.
        while labels
            .iter()
            .any(|it| it.min.cmplt(label.max - 0.5).all() && label.min.cmplt(it.max - 0.5).all())
        {
            label = Area::new(label.min + Vec2::Y * line, label.size());
        }
        canvas.disc(at, 3.0, Rgba::WHITE);
        // One that has been pushed a long way, or over the keys, would only mislead.
        if label.min.y > at.y + MOST_PUSHED * line || label.max.y > size.y - 1.5 * line {
            continue;
        }
        canvas.line(&[at, vec2(label.min.x, label.centre().y)], 1.0, Rgba::WHITE.faded(0.6));
        canvas.fill(label, Rgba::rgb(0).faded(0.35));
        canvas.text(&node.name, vec2(label.min.x, label.centre().y), style);
        labels.push(label);
    }
    if aids.contains(&Aid::Counts) {
        let mut lines = Summary::of(asset).counts();
        lines.push(tr!("viewer-in-view", count = stats.triangles));
        let playing = view.clips.iter().take(4).map(|&clip| &asset.clips()[clip]);
        lines.extend(playing.map(|it| {
            let [at, length] =
                [view.seconds % it.length.max(1e-6), it.length].map(|time| figure(time, 1));
            tr!("viewer-playing", name = &it.name, at = at, length = length)
        }));
        panel(canvas, &lines, line, style);
    }
    if aids.contains(&Aid::Keys) {
        let keys = tr!("viewer-keys");
        let keys = canvas.shorten(&keys, size.x - line, style);
        canvas.text(&keys, vec2(size.x / 2.0, size.y - line), style.centred());
    }
}

fn draw_mesh(mesh: &Mesh, aids: &[Aid], whisker: f32, projector: &Projector, frame: &mut Frame) {
    let mut is_seen = vec![false; mesh.vertices.len()];
    for triangle in &mesh.triangles {
        let corners = triangle.map(|index| mesh.vertices[index as usize].position);
        let [Some(a), Some(b), Some(c)] = corners.map(|corner| projector.pixel(corner)) else {
            continue;
        };
        // The frame's Y runs down, so a front runs clockwise.
        if (b - a).perp_dot(c - a) > 0.0 {
            continue;
        }
        triangle.iter().for_each(|&index| is_seen[index as usize] = true);
        for side in (0..3).filter(|_| aids.contains(&Aid::Wireframe)) {
            projector.line(frame, [corners[side], corners[(side + 1) % 3]], WIRE);
        }
    }
    for (vertex, _) in mesh.vertices.iter().zip(is_seen).filter(|it| it.1) {
        let tangent = vertex.tangent.truncate();
        let bitangent = vertex.normal.cross(tangent) * vertex.tangent.w;
        let ways =
            [(tangent, Aid::Tangents), (bitangent, Aid::Tangents), (vertex.normal, Aid::Normals)];
        for ((way, _), (_, colour)) in
            ways.into_iter().zip(AXES).filter(|it| aids.contains(&it.0.1))
        {
            projector.line(frame, [vertex.position, vertex.position + way * whisker], colour);
        }
    }
}

fn draw_joints(asset: &Asset, pose: &Pose, projector: &Projector, canvas: &mut Canvas) {
    let joints = asset.joints();
    let pixel = |node: usize| projector.pixel(pose.placements[node].translation.into());
    let seen = || joints.iter().take(MOST_JOINTS).filter_map(|&node| Some((node, pixel(node)?)));
    for (node, at) in seen() {
        let parent = asset.nodes()[node].parent.filter(|parent| joints.contains(parent));
        if let Some(from) = parent.and_then(pixel) {
            canvas.line(&[from, at], 2.0, Rgba::rgb(BONE));
        }
    }
    for (_, at) in seen() {
        canvas.disc(at, 5.0, Rgba::rgb(0).faded(0.6));
        canvas.disc(at, 3.5, Rgba::rgb(BONE));
    }
}

fn panel(canvas: &mut Canvas, lines: &[String], line: f32, style: TextStyle) {
    let width = lines.iter().map(|text| canvas.text_width(text, style)).fold(0.0, f32::max);
    let area =
        Area::new(Vec2::splat(line / 2.0), vec2(width + line, line * (lines.len() as f32 + 0.6)));
    canvas.panel(area, line / 3.0, Rgba::rgb(0x10141c).faded(0.7));
    for (row, text) in lines.iter().enumerate() {
        canvas.text(text, area.min + vec2(line / 2.0, line * (row as f32 + 0.8)), style);
    }
}
