//! A model as a car: turned to face forwards, scaled to the wheelbase, and with its parts placed.

use std::f32::consts::{FRAC_PI_2, PI};
use std::sync::Arc;

use chicane_data::{Finding, Folder, printable};
use chicane_engine::gfx::Bounds;
use chicane_physics::CarSpec;
use glam::{Affine3A, Vec3};

use super::Loaded;
use super::survey::Survey;
use super::tags::{End, Tag};

/// A car is drawn as one piece, so every copy of a mesh counts.
const MOST_TRIANGLES: usize = 1_000_000;
/// In metres.
pub(super) const WIDEST: f32 = 2.6;

/// All but `to_car` is in the car's own space.
pub struct CarModel {
    /// The file's content.
    pub model: Arc<Loaded>,
    /// From the model's space to the car's.
    pub to_car: Affine3A,
    /// Round all of it.
    pub bounds: Bounds,
    /// Empty if the model has none of its own.
    pub wheels: Vec<Wheel>,
    /// For each node, the wheel that it is part of.
    pub wheel_of: Vec<Option<usize>>,
    /// The wheels are only marked, so the usual ones are drawn.
    pub lacks_wheels: bool,
    /// Where they are, in the car's space.
    pub headlamps: Vec<Vec3>,
    /// Where they are, in the car's space.
    pub tail_lamps: Vec<Vec3>,
    /// Where they are, in the car's space.
    pub exhausts: Vec<Vec3>,
    /// Where the bonnet camera is.
    pub eye: Vec3,
    /// The material that takes each car's own colour.
    pub paint: Option<usize>,
    warnings: Vec<Finding>,
}

/// A wheel of the model's own.
pub struct Wheel {
    /// Its extent.
    pub bounds: Bounds,
    /// The number of the physical wheel that it moves with.
    pub follows: usize,
    /// It is both wheels of an axle in one piece, which can roll but not steer.
    pub is_axle: bool,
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
    pub fn of(car: &CarSpec) -> Option<Self> {
        Self::fit(car, &Folder::in_memory(car.files.clone()), car.model.as_ref()?).ok()
    }

    /// Loads `file`, and scales and turns it to suit the car.
    pub fn fit(car: &CarSpec, folder: &Folder, file: &str) -> Result<Self, Finding> {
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
        let survey = Survey { asset, pose: asset.rest_pose() };
        let (extents, whole) = (survey.extents(Affine3A::IDENTITY), asset.bounds());
        let mut wheels = survey.wheels(&given, &extents, whole)?;
        let turn = facing(&wheels, &extents, whole) - car.turn.unwrap_or(0.0).to_radians();
        let turn = Affine3A::from_rotation_y(turn);

        let (extents, whole) = (survey.extents(turn), asset.bounds_in(&survey.pose, turn));
        let hubs = Bounds::around(wheels.iter().map(|wheel| extents[wheel.0].centre()));
        let mut warnings: Vec<_> = asset
            .warnings()
            .iter()
            .map(|it| Finding::warning("model", format!("in `{name}`, {it}")))
            .collect();
        let (scale, middle) = if hubs.size().z > 0.2 * whole.size().z {
            (car.body.wheelbase / hubs.size().z, hubs.centre())
        } else {
            let help = "make each wheel an object with `wheel` in its name, or list them in `tags`";
            let message = format!("no wheels were found in `{name}`, so none turn");
            warnings.push(Finding::warning("model", message).help(help));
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
                2 * usize::from(centre.z > -0.2 * car.body.wheelbase) + usize::from(centre.x > 0.0);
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
                .unwrap_or_else(|| survey.over_the_nose(to_car, bounds)),
            paint: survey.paint(given.paint.as_ref())?,
            model: model.clone(),
            to_car,
            bounds,
            wheel_of,
            lacks_wheels,
            warnings,
        })
    }

    /// What was guessed or left out.
    pub fn warnings(&self) -> &[Finding] {
        &self.warnings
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
