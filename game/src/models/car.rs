//! A model as a car: turned to face forwards, scaled to the wheelbase, and with its parts found.

use std::f32::consts::{FRAC_PI_2, PI};
use std::sync::Arc;

use chicane_engine::Folder;
use chicane_engine::gfx::{Asset, Bounds, Posture};
use chicane_physics::{CarSpec, Paint, Tags};
use chicane_tracks::{Finding, nearest_name, printable};
use glam::{Affine3A, Vec3};
use serde_json::Value;

use super::Loaded;
use super::tags::{self, End, Tag};

/// Of each kind of tag, only so many are used.
const MOST_TAGS: usize = 16;
/// A car is drawn as one piece, so every copy of a mesh counts.
const MOST_TRIANGLES: usize = 1_000_000;
/// In metres.
const WIDEST: f32 = 2.6;
/// A wheel seen from the side is at most this many times as long as it is high.
const ROUND: f32 = 1.35;

/// All but `to_car` is in the car's own space.
pub(crate) struct CarModel {
    pub(crate) model: Arc<Loaded>,
    pub(crate) to_car: Affine3A,
    /// Round all of it.
    pub(crate) bounds: Bounds,
    pub(crate) wheels: Vec<Wheel>,
    /// For each node, the wheel that it is part of.
    pub(crate) wheel_of: Vec<Option<usize>>,
    /// The wheels are only marked, so the usual ones are drawn.
    pub(crate) lacks_wheels: bool,
    pub(crate) headlamps: Vec<Vec3>,
    pub(crate) tail_lamps: Vec<Vec3>,
    pub(crate) exhausts: Vec<Vec3>,
    pub(crate) eye: Vec3,
    /// The material that takes each car's own colour.
    pub(crate) paint: Option<usize>,
    warnings: Vec<Finding>,
}

pub(crate) struct Wheel {
    pub(crate) bounds: Bounds,
    /// The number of the physical wheel that it moves with.
    pub(crate) follows: usize,
    /// It is both wheels of an axle in one piece, which can roll but not steer.
    pub(crate) is_axle: bool,
}

/// A model's nodes at rest.
struct Survey<'a> {
    asset: &'a Asset,
    posture: Posture,
}

impl Survey<'_> {
    /// For each node, the box round it and its descendants after a transform.
    fn extents(&self, transform: Affine3A) -> Vec<Bounds> {
        let nodes = self.asset.nodes();
        let own =
            (0..nodes.len()).map(|node| self.asset.node_bounds(&self.posture, node, transform));
        let mut extents: Vec<_> = own.collect();
        for (number, node) in nodes.iter().enumerate().rev() {
            node.parent.into_iter().for_each(|it| extents[it] = extents[it].union(extents[number]));
        }
        // A node with no mesh marks a point.
        for (extent, placement) in extents.iter_mut().zip(&self.posture.placements) {
            if extent.is_empty() {
                *extent =
                    Bounds::around([transform.transform_point3(placement.translation.into())]);
            }
        }
        extents
    }

    fn named(&self, names: &[String], key: &str) -> Result<Vec<usize>, Finding> {
        let known = || self.asset.nodes().iter().map(|node| node.name.as_str());
        let find = |(index, name): (usize, &String)| {
            find(known(), name, "node", &format!("tags.{key}[{index}]"))
        };
        names.iter().enumerate().map(find).collect()
    }

    /// The nodes that `is_wanted` takes, without those within them.
    fn outermost(&self, is_wanted: impl Fn(usize) -> bool) -> Vec<usize> {
        let (mut is_taken, mut found) = (Vec::<bool>::new(), Vec::new());
        for (number, node) in self.asset.nodes().iter().enumerate() {
            let is_within = node.parent.is_some_and(|parent| is_taken[parent]);
            found.extend((!is_within && is_wanted(number)).then_some(number));
            is_taken.push(is_within || found.last() == Some(&number));
        }
        found
    }

    fn tagged(&self, names: Option<&[String]>, key: &str, tag: Tag) -> Result<Vec<usize>, Finding> {
        let nodes = self.asset.nodes();
        let is_tagged = |it: usize| tags::tag_of(&nodes[it].name) == Some(tag);
        let usual = || self.outermost(is_tagged).into_iter().take(MOST_TAGS).collect();
        names.map_or_else(|| Ok(usual()), |names| self.named(names, key))
    }

    /// Each wheel's node, and its end of the car if that is said.
    fn wheels(
        &self,
        given: &Tags,
        extents: &[Bounds],
        whole: Bounds,
    ) -> Result<Vec<(usize, Option<End>)>, Finding> {
        let nodes = self.asset.nodes();
        let could_roll = |node: usize| {
            let (size, low) = (extents[node].size(), extents[node].min.y);
            let is_round =
                [size.x, size.z].iter().any(|&it| it <= ROUND * size.y && size.y <= ROUND * it);
            let is_low =
                low < whole.min.y + if size.y > 0.0 { 0.5 * size.y } else { whole.size().y };
            // A group of all four is round in neither direction, and a spare is off the ground.
            is_round && is_low && size.y < whole.size().y
        };
        let usual = self
            .outermost(|it| tags::tag_of(&nodes[it].name) == Some(Tag::Wheel) && could_roll(it));
        let end = |node: usize| {
            let line = std::iter::successors(Some(node), |&it| nodes[it].parent);
            (node, line.take(2).find_map(|it| tags::end_of(&nodes[it].name)))
        };
        let mut wheels: Vec<_> = usual.into_iter().take(2 * MOST_TAGS).map(end).collect();
        let lists = [
            (&given.front_wheels, "front_wheels", End::Front),
            (&given.rear_wheels, "rear_wheels", End::Rear),
        ];
        for (names, key, end) in lists {
            let Some(names) = names else { continue };
            let named = self.named(names, key)?;
            wheels.retain(|wheel| wheel.1 != Some(end) && !named.contains(&wheel.0));
            wheels.extend(named.into_iter().map(|node| (node, Some(end))));
        }
        if given.front_wheels.is_some() && given.rear_wheels.is_some() {
            wheels.retain(|wheel| wheel.1.is_some());
        }
        Ok(wheels)
    }

    /// The textureless material named as paint that has the most triangles' area.
    fn paint(&self, given: Option<&String>) -> Result<Option<usize>, Finding> {
        let materials = self.asset.materials();
        if let Some(name) = given {
            return find(materials.iter().map(|it| it.0.as_str()), name, "material", "tags.paint")
                .map(Some);
        }
        let areas = self.asset.material_areas();
        let is_paint =
            |&it: &usize| tags::is_paint(&materials[it].0) && materials[it].1.texture.is_none();
        Ok((0..materials.len()).filter(is_paint).max_by(|&a, &b| areas[a].total_cmp(&areas[b])))
    }
}

fn find<'a>(
    known: impl Iterator<Item = &'a str> + Clone,
    name: &str,
    what: &str,
    field: &str,
) -> Result<usize, Finding> {
    known.clone().position(|it| it == name).ok_or_else(|| {
        let nearest = nearest_name(name, known.filter(|it| !it.is_empty()));
        let help = nearest.map_or(format!("none of its {what}s has a name"), |it| {
            format!("the nearest is `{}`", it.0)
        });
        Finding::error(field, format!("the model has no {what} `{}`", printable(name))).help(help)
    })
}

/// The turn about Y that brings a model's front to -Z. Without wheels to say which end that is,
/// it is +Z, as glTF has it, or +X for a model that lies that way.
fn facing(wheels: &[(usize, Option<End>)], extents: &[Bounds], whole: Bounds) -> f32 {
    let middle = |is_wanted: &dyn Fn(Option<End>) -> bool| {
        let wanted = wheels.iter().filter(|it| is_wanted(it.1));
        Bounds::around(wanted.map(|it| extents[it.0].centre())).centre()
    };
    let ahead = [End::Front, End::Rear]
        .map(|end| middle(&|it| it == Some(end)) - middle(&|it| it != Some(end)));
    let lengthwise = if whole.size().x > whole.size().z { Vec3::X } else { Vec3::Z };
    let choices = [ahead[0], -ahead[1]].into_iter();
    let ahead =
        choices.filter_map(|it| it.with_y(0.0).try_normalize()).next().unwrap_or(lengthwise);
    match ahead.x.abs() > ahead.z.abs() {
        true => FRAC_PI_2.copysign(ahead.x),
        false => PI * f32::from(ahead.z > 0.0),
    }
}

impl CarModel {
    /// That of a car in a race. A replay may not have kept the files.
    pub(crate) fn of(car: &CarSpec) -> Option<Self> {
        Self::fit(car, &Folder::in_memory(car.files.clone()), car.model.as_ref()?).ok()
    }

    pub(crate) fn fit(car: &CarSpec, folder: &Folder, file: &str) -> Result<Self, Finding> {
        let name = printable(file);
        let fault =
            |why: String| Finding::error("model", format!("`{name}` was not loaded: {why}"));
        let model = super::load(folder, file).map_err(fault)?;
        if model.counts.triangles > MOST_TRIANGLES {
            return Err(fault(format!(
                "it has more than a car's limit of {MOST_TRIANGLES} triangles"
            )));
        }
        let (asset, given) = (&*model.asset, car.tags.clone().unwrap_or_default());
        let survey = Survey { asset, posture: asset.rest() };
        let (extents, whole) = (survey.extents(Affine3A::IDENTITY), asset.bounds());
        let mut wheels = survey.wheels(&given, &extents, whole)?;
        let turn = facing(&wheels, &extents, whole) - car.turn.unwrap_or(0.0).to_radians();
        let turn = Affine3A::from_rotation_y(turn);

        let (extents, whole) = (survey.extents(turn), asset.bounds_in(&survey.posture, turn));
        let hubs = Bounds::around(wheels.iter().map(|wheel| extents[wheel.0].centre()));
        let mut warnings: Vec<_> = asset
            .warnings()
            .iter()
            .map(|it| Finding::warning("model", format!("in `{name}`, {it}")))
            .collect();
        let (scale, middle) = if hubs.size().z > 0.2 * whole.size().z {
            (car.wheelbase() / hubs.size().z, hubs.centre())
        } else {
            let help = "make each wheel an object with `wheel` in its name, or list them in `tags`";
            warnings.push(
                Finding::warning(
                    "model",
                    format!("no wheels were found in `{name}`, so none turn"),
                )
                .help(help),
            );
            wheels.clear();
            (car.body.length / whole.size().z, whole.centre())
        };
        if !scale.is_normal() || whole.size().max_element() * scale > 50.0 {
            return Err(fault("it is not the shape of a car; check `turn` and `tags`".to_owned()));
        }
        let lacks_wheels =
            !wheels.is_empty() && wheels.iter().all(|it| extents[it.0].size().y == 0.0);
        let ground = match wheels.iter().map(|it| extents[it.0].min.y).reduce(f32::min) {
            Some(hub) if lacks_wheels => hub - car.front.radius / scale,
            lowest => lowest.unwrap_or(whole.min.y),
        };
        let fit = Affine3A::from_scale(Vec3::splat(scale))
            * Affine3A::from_translation(-middle.with_y(ground));
        let (bounds, to_car) = (whole.transformed(&fit), fit * turn);
        if bounds.size().x > WIDEST + 0.1 {
            let message = format!(
                "`{name}` comes to {:.1} m wide, but cars collide as at most {WIDEST} m",
                bounds.size().x
            );
            let key = if wheels.is_empty() { "length" } else { "wheelbase" };
            warnings.push(
                Finding::warning("model", message).help(format!("give a shorter `body.{key}`")),
            );
        }
        let extent = |node: usize| extents[node].transformed(&fit);

        let mut wheel_of = Vec::<Option<usize>>::new();
        for (number, node) in asset.nodes().iter().enumerate() {
            let own = wheels.iter().position(|wheel| wheel.0 == number);
            wheel_of.push(own.or(node.parent.and_then(|parent| wheel_of[parent])));
        }
        let wheel = |&(node, _): &(usize, _)| {
            let (bounds, centre) = (extent(node), extent(node).centre());
            let follows =
                2 * usize::from(centre.z > -0.2 * car.wheelbase()) + usize::from(centre.x > 0.0);
            Wheel { bounds, follows, is_axle: bounds.min.x < -0.3 && bounds.max.x > 0.3 }
        };
        let places = |names: &Option<Vec<String>>, key, tag, end: f32| {
            let nodes = survey.tagged(names.as_deref(), key, tag)?;
            Ok(nodes.into_iter().flat_map(|node| outlets(extent(node), end)).collect())
        };
        let camera = given.camera.as_ref().map(std::slice::from_ref);
        let eyes =
            survey.tagged(camera, "camera", Tag::Camera)?.into_iter().map(|it| extent(it).centre());
        // A scene's own camera, such as Blender's first, stands well outside the car.
        let is_aboard =
            |eye: &Vec3| camera.is_some() || eye.clamp(bounds.min, bounds.max).distance(*eye) < 1.0;
        Ok(Self {
            wheels: wheels.iter().map(wheel).collect(),
            headlamps: places(&given.headlamps, "headlamps", Tag::Headlamp, -1.0)?,
            tail_lamps: places(&given.tail_lamps, "tail_lamps", Tag::TailLamp, 1.0)?,
            exhausts: places(&given.exhausts, "exhausts", Tag::Exhaust, 1.0)?,
            eye: eyes
                .into_iter()
                .find(is_aboard)
                .unwrap_or_else(|| over_the_nose(&survey, to_car, bounds)),
            paint: survey.paint(given.paint.as_ref())?,
            model: model.clone(),
            to_car,
            bounds,
            wheel_of,
            lacks_wheels,
            warnings,
        })
    }

    pub(crate) fn warnings(&self) -> &[Finding] {
        &self.warnings
    }

    /// Gives the car the model's size, wheels and colour wherever its own `file` is silent, so that
    /// what is seen is what is hit.
    pub(crate) fn measure(&self, car: &mut CarSpec, file: &Value) {
        // To the centimetre, so that a car's records outlast a rounding in the fit.
        let take = |slot: &mut f32, pointer: &str, value: f32, [least, most]: [f32; 2]| {
            if file.pointer(pointer).is_none() {
                *slot = ((value * 100.0).round() / 100.0).min(most).max(least);
            }
        };
        let (size, body) = (self.bounds.size(), &mut car.body);
        if !self.wheels.is_empty() {
            take(&mut body.length, "/body/length", size.z, [body.wheelbase.max(2.2), 6.0]);
        }
        let given =
            ["/front/track", "/rear/track"].map(|it| file.pointer(it).and_then(Value::as_f64));
        let narrowest = given.into_iter().flatten().fold(1.0, f64::max) as f32;
        take(&mut body.width, "/body/width", size.x, [narrowest, WIDEST]);
        take(
            &mut body.height,
            "/body/height",
            self.bounds.max.y,
            [body.centre_height.max(0.7), 3.0],
        );
        if let Some(paint) = self.paint.filter(|_| file.pointer("/body/paint").is_none()) {
            let colour = self.model.asset.materials()[paint].1.colour;
            body.paint = Paint(colour.to_array().map(|channel| (channel * 255.0).round() as u8));
        }
        let radii = [car.front.radius, car.rear.radius];
        for (end, (name, axle)) in
            [("front", &mut car.front), ("rear", &mut car.rear)].into_iter().enumerate()
        {
            let own = self.wheels.iter().filter(|wheel| wheel.follows / 2 == end);
            let wheel = own.max_by(|a, b| a.bounds.size().y.total_cmp(&b.bounds.size().y));
            let track = wheel.map_or(axle.track, |it| match it.is_axle {
                true => it.bounds.size().x - axle.width,
                false => 2.0 * it.bounds.centre().x.abs(),
            });
            take(&mut axle.track, &format!("/{name}/track"), track, [0.8, car.body.width]);
            let Some(size) = wheel.map(|it| it.bounds.size()).filter(|_| !self.lacks_wheels) else {
                continue;
            };
            if wheel.is_some_and(|wheel| !wheel.is_axle) {
                take(&mut axle.width, &format!("/{name}/width"), size.x, [0.08, 0.6]);
            }
            take(&mut axle.radius, &format!("/{name}/radius"), size.y / 2.0, [0.12, 0.8]);
            // A larger wheel needs more torque for the same pull, and weighs the same at its rim.
            let growth = axle.radius / radii[end];
            axle.brake = (axle.brake * growth).clamp(10.0, 30_000.0);
            axle.handbrake = (axle.handbrake * growth).min(30_000.0);
            axle.inertia = (axle.inertia * growth * growth).clamp(0.05, 30.0);
        }
        let driven = |[front, rear]: [f32; 2]| rear + (front - rear) * car.gearbox.front_drive;
        let growth = driven([car.front.radius, car.rear.radius]) / driven(radii);
        car.gearbox.final_drive = (car.gearbox.final_drive * growth).clamp(1.0, 10.0);
    }
}

/// Where a lamp or a pipe faces the car's `end`, which is -1 for the front. One mesh that spans the
/// car is a pair.
fn outlets(bounds: Bounds, end: f32) -> Vec<Vec3> {
    let face = bounds.centre() + Vec3::Z * end * bounds.size().z / 2.0;
    match bounds.min.x < -0.3 && bounds.max.x > 0.3 {
        true => [bounds.min.x + 0.12, bounds.max.x - 0.12].map(|x| face.with_x(x)).into(),
        false => vec![face],
    }
}

/// A place for the bonnet camera, clear of all that is ahead of it.
fn over_the_nose(survey: &Survey, to_car: Affine3A, bounds: Bounds) -> Vec3 {
    let (z, mut top) = (bounds.min.z + 0.25 * bounds.size().z, 0.5_f32);
    survey.asset.each_mesh(&survey.posture, false, |mesh| {
        for triangle in &mesh.triangles {
            let corners =
                triangle.map(|it| to_car.transform_point3(mesh.vertices[it as usize].position));
            for (from, to) in [0, 1, 2].map(|side| (corners[side], corners[(side + 1) % 3])) {
                if from.z <= z {
                    let cut =
                        if to.z > z { from.lerp(to, (z - from.z) / (to.z - from.z)) } else { to };
                    top = top.max(from.y).max(cut.y);
                }
            }
        }
    });
    Vec3::new(0.0, top + 0.3, z)
}
