//! Props that are made from model files: how each is sized, stood and hit.
//!
//! This crate reads no model. Whoever loads a track gives it each model's shape, and a replay keeps
//! those shapes, so that its race can be run again with no files.

use std::collections::BTreeMap;
use std::sync::Arc;

use chicane_data::{Finding, nearest_name, quoted};
use glam::{Affine3A, IVec3, Vec3};
use serde::{Deserialize, Serialize};

use crate::format::{Anchor, Collider, PropSpec, Surface};
use crate::prop::Prop;

/// The longest side of a prop, in metres.
const SIZES: [f32; 2] = [0.02, 5000.0];
/// A model that is longer than this, in metres, is taken for the land that the road runs through.
const LONGEST_OBJECT: f32 = 100.0;
/// A flat model is taken to be this thick, as a share of its longest side.
const THINNEST: f32 = 1e-4;
/// The cosine of the steepest slope that wheels stand on: 60°.
const STEEPEST: f32 = 0.5;
/// A hull touches its model in each direction whose parts are whole numbers up to this.
const HULL_REACH: i32 = 3;

/// What a track needs of a model's geometry, in the model's own space.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ModelShape {
    /// The least and greatest corners of the box round what is seen.
    pub bounds: [[f32; 3]; 2],
    /// What there is to hit. Triangles run counter-clockwise from outside.
    pub positions: Vec<[f32; 3]>,
    /// Indices into `positions`.
    pub triangles: Vec<[u32; 3]>,
    /// Whether those were made for hitting, apart from what is seen.
    pub is_collider: bool,
}

/// A model as its reader found it.
#[derive(Clone, Debug, Default)]
pub struct ModelInfo {
    /// Its bounds, and what there is to hit.
    pub shape: Arc<ModelShape>,
    /// The pieces that are drawn.
    pub parts: usize,
    /// Their names, if they are known.
    pub animations: Option<Vec<String>>,
    /// What was missing or left out. Each becomes a warning of the track's.
    pub warnings: Vec<String>,
}

/// Reads the model that a track names, or says why not.
pub type ModelReader<'a> = &'a mut dyn FnMut(&str) -> Result<ModelInfo, String>;

/// How one entry of a track's `props`, or its theme's scenery, uses a model.
#[derive(Clone, Debug)]
pub struct PropModel {
    /// Its name, relative to the track's folder.
    pub file: String,
    /// The name of the one to play, or `none`. With none given, the model's usual ones play.
    pub animation: Option<String>,
    /// What cars hit of it: the file's choice, or else the default for its place.
    pub collider: Collider,
    /// Of an exact mesh, under wheels.
    pub surface: Surface,
    /// Shared by every entry that names the same file.
    pub shape: Arc<ModelShape>,
    /// From the model's space to a [`Prop`]'s, in which it fills a box of one metre a side.
    pub to_prop: Affine3A,
    pub(crate) size: Vec3,
    pub(crate) parts: usize,
    pub(crate) anchor: Anchor,
    pub(crate) y: Option<f32>,
    pub(crate) lift: f32,
    /// The layer of the theme's scenery that scatters it, if it is not one of the file's props.
    pub(crate) layer: Option<usize>,
}

/// An exact mesh in the world, parted into what wheels stand on and what stops a car.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct PropMesh {
    /// In world space, in metres.
    pub positions: Vec<Vec3>,
    /// Triangles that slope by under 60°, as indices into `positions`.
    pub ground: Vec<[u32; 3]>,
    /// Steeper triangles and overhangs, as indices into `positions`.
    pub walls: Vec<[u32; 3]>,
    /// Those of `ground` that stand clear of the model's base and are not among `walls`. Nothing
    /// else stops a car that comes at them from below.
    pub undersides: Vec<[u32; 3]>,
}

/// Asks for each file once, and reports its warnings once.
pub(crate) struct ModelCache<'a> {
    read: ModelReader<'a>,
    known: BTreeMap<String, Result<ModelInfo, String>>,
}

impl<'a> ModelCache<'a> {
    pub(crate) fn new(read: ModelReader<'a>) -> Self {
        Self { read, known: BTreeMap::new() }
    }

    /// Until the prop's place is known, its collider is only a guess.
    pub(crate) fn prop(
        &mut self,
        spec: &PropSpec,
        file: &str,
        path: &str,
        findings: &mut Vec<Finding>,
    ) -> Result<PropModel, Finding> {
        let (field, name) = (format!("{path}.model"), quoted(file));
        let info = self.known.entry(file.to_owned()).or_insert_with(|| {
            let info = (self.read)(file);
            let warnings = info.iter().flat_map(|info| &info.warnings);
            findings
                .extend(warnings.map(|why| Finding::warning(&field, format!("in {name}, {why}"))));
            info
        });
        let unloaded = |why| Finding::error(&field, format!("{name} was not loaded: {why}"));
        let info = info.as_ref().map_err(unloaded)?;
        findings.extend(unknown_animation(spec, info, path));

        let [low, high] = info.shape.bounds.map(Vec3::from);
        let own = (high - low).max(Vec3::splat(THINNEST * (high - low).max_element()));
        let wanted = [spec.width, spec.height, spec.depth];
        let fits = [0, 1, 2].map(|axis| wanted[axis].map(|metres| metres / own[axis]));
        let usual = fits.into_iter().flatten().next().unwrap_or(1.0);
        let size =
            own * Vec3::from(fits.map(|fit| fit.unwrap_or(usual))) * spec.scale.unwrap_or(1.0);
        let ([least, most], longest) = (SIZES, size.max_element());
        if !((least..=most).contains(&longest) && size.cmpgt(Vec3::ZERO).all()) {
            let message =
                format!("this would be {longest} m long, but must be from {least} to {most}");
            let help = "give its `width` or its `height` in metres";
            return Err(Finding::error(field, message).help(help));
        }
        // A model's front is +Z, and a prop's is -Z.
        let foot = low.midpoint(high).with_y(low.y);
        let to_prop = Affine3A::from_scale(Vec3::new(-1.0, 1.0, -1.0) / own)
            * Affine3A::from_translation(-foot);
        let usual = match (info.shape.is_collider, spec.knockable) {
            (true, Some(true)) => Collider::Hull,
            (true, _) => Collider::Mesh,
            (false, _) => Collider::Box,
        };
        Ok(PropModel {
            file: file.to_owned(),
            animation: spec.animation.clone(),
            collider: spec.collider.unwrap_or(usual),
            surface: spec.surface.unwrap_or(Surface::Tarmac),
            shape: info.shape.clone(),
            to_prop,
            size,
            parts: info.parts,
            anchor: spec.anchor.unwrap_or_default(),
            y: spec.y,
            lift: spec.lift.unwrap_or(0.0),
            layer: None,
        })
    }
}

fn unknown_animation(spec: &PropSpec, info: &ModelInfo, path: &str) -> Option<Finding> {
    let (name, known) = (spec.animation.as_ref()?, info.animations.as_ref()?);
    if name == "none" || known.contains(name) {
        return None;
    }
    let help = match nearest_name(name, known.iter().map(String::as_str)) {
        Some((nearest, _)) => {
            format!("the nearest is `{nearest}`, and `chicane check` on the model lists them")
        }
        None => "it has none; remove `animation`".to_owned(),
    };
    let message = format!("the model has no animation {}", quoted(name));
    Some(Finding::error(format!("{path}.animation"), message).help(help))
}

impl ModelShape {
    /// A few hundred of its points at most, whose hull is all but that of the whole.
    fn hull_points(&self) -> Vec<[f32; 3]> {
        let steps = || -HULL_REACH..=HULL_REACH;
        let ways = steps()
            .flat_map(|x| steps().flat_map(move |y| steps().map(move |z| IVec3::new(x, y, z))));
        if self.positions.len() <= ways.clone().count() {
            return self.positions.clone();
        }
        let size = (Vec3::from(self.bounds[1]) - Vec3::from(self.bounds[0])).max(Vec3::splat(1e-9));
        let farthest = |way: IVec3| {
            let (way, points) = (way.as_vec3() / size, self.positions.iter().enumerate());
            let reaches = points.map(|(index, &point)| (way.dot(point.into()), index));
            reaches.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, index)| index)
        };
        let mut kept: Vec<_> = ways.filter_map(farthest).collect();
        kept.sort_unstable();
        kept.dedup();
        kept.into_iter().map(|index| self.positions[index]).collect()
    }
}

impl PropModel {
    /// Whether its shadow can be taken for that of a convex solid. What is driven over or under is
    /// seldom convex, and nor is a whole landscape.
    pub fn is_roughly_convex(&self) -> bool {
        self.collider != Collider::Mesh && !self.is_landscape()
    }

    pub(crate) fn is_landscape(&self) -> bool {
        self.size.x.max(self.size.z) > LONGEST_OBJECT
    }

    /// Points whose convex hull is the prop's, in metres from the middle of its box.
    pub fn hull(&self) -> Vec<Vec3> {
        let place = |point: [f32; 3]| {
            (self.to_prop.transform_point3(point.into()) - Vec3::Y * 0.5) * self.size
        };
        self.shape.hull_points().into_iter().map(place).collect()
    }

    /// The triangles of one prop that is made from it.
    pub fn mesh(&self, prop: &Prop) -> PropMesh {
        let to_world =
            Affine3A::from_scale_rotation_translation(prop.scale, prop.rotation, prop.position);
        let own =
            self.shape.positions.iter().map(|&point| self.to_prop.transform_point3(point.into()));
        let own: Vec<_> = own.collect();
        let positions = own.iter().map(|&point| to_world.transform_point3(point)).collect();
        let mut mesh = PropMesh { positions, ..PropMesh::default() };
        for &triangle @ [first, second, third] in &self.shape.triangles {
            let [Some(&a), Some(&b), Some(&c)] = triangle.map(|n| mesh.positions.get(n as usize))
            else {
                continue;
            };
            let is_base =
                triangle.iter().all(|&corner| own[corner as usize].y * prop.scale.y < 0.01);
            match (b - a).cross(c - a).normalize_or_zero().y {
                up if up > STEEPEST => {
                    mesh.ground.push(triangle);
                    mesh.undersides.extend((!is_base).then_some(triangle));
                }
                up if up >= -STEEPEST => mesh.walls.push(triangle),
                _ if is_base && prop.scale.y > 0.05 => {}
                // It is a roof from below. It may also be a floor that was modelled upside down.
                _ => {
                    mesh.walls.push(triangle);
                    mesh.ground.push([first, third, second]);
                }
            }
        }
        mesh
    }
}

/// As much of each model as physics needs, by file.
pub(crate) fn shapes(models: &[PropModel]) -> BTreeMap<String, ModelShape> {
    let mut needs = BTreeMap::new();
    for model in models {
        let (_, most) = needs.entry(&model.file).or_insert((&model.shape, Collider::None));
        *most = model.collider.max(*most);
    }
    let trim = |(file, (shape, collider)): (&String, (&Arc<ModelShape>, Collider))| {
        let ModelShape { bounds, is_collider, .. } = **shape;
        let bare = ModelShape { bounds, is_collider, ..Default::default() };
        let shape = match collider {
            Collider::None | Collider::Box => bare,
            Collider::Hull => ModelShape { positions: shape.hull_points(), ..bare },
            Collider::Mesh => ModelShape::clone(shape),
        };
        (file.clone(), shape)
    };
    needs.into_iter().map(trim).collect()
}
