//! A bot's camera. Its picture depends on the race's present state alone, so one camera serves any
//! number of races on a track. It therefore shows no smoke, skid marks or dirt.

use chicane_engine::Frame;
use chicane_engine::gfx::{Labels, Layers, Renderer};
use chicane_race::Race;
use glam::Vec3;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{RaceView, classes, eyes};
use crate::Quality;
use crate::camera_pose::CameraPose;

/// A picture of more pixels than this is worth smooth edges and longer views.
const SMALL: usize = 200 * 200;
/// An eye keeps this far from anything solid, in metres.
const STAND_OFF: f32 = 0.4;
/// The view from above is from so many metres up, and centred so many ahead of the car.
const ABOVE: [f32; 2] = [70.0, 20.0];

/// Where a bot's camera is. It moves rigidly with the car.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Mount {
    /// Over the bonnet, with none of the car in view
    #[default]
    Bonnet,
    /// Behind the car
    Chase,
    /// Straight down, with the car heading up the picture
    Top,
}

/// What a bot sees, row after row from the top.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Picture {
    /// Red, green and blue for each pixel.
    pub pixels: Vec<u8>,
    /// In metres along the camera's axis, up to [`Self::FAR`]. Empty unless layers are asked for.
    pub depths: Vec<f32>,
    /// Each a place in [`CLASSES`](classes::CLASSES). Likewise.
    pub classes: Vec<u8>,
}

impl Picture {
    /// The depth of the sky, and of anything further, in metres.
    pub const FAR: f32 = 1000.0;
}

/// Takes pictures on the calling thread.
pub struct Sensor {
    view: RaceView,
    frame: Frame,
    labels: Labels,
}

impl Mount {
    fn pose(self, race: &Race, car: usize) -> CameraPose {
        let (spec, body) = (race.cars()[car].spec(), race.cars()[car].state().pose.body);
        let is_in_stunt = race.cars()[car].progress().frame().stunt;
        let up = if is_in_stunt { body.up() } else { Vec3::Y };
        match self {
            Self::Bonnet => {
                let eye = body.point(eyes(spec)[1]) + body.up() * 0.4;
                let target = eye + body.forward() - body.up() * 0.15;
                CameraPose { eye, target, fov_y: 1.15, up: body.up() }
            }
            Self::Chase => {
                let pivot = body.position + up * spec.body.height;
                let boom = up * 2.0 - body.forward() * (3.0 + spec.body.length);
                let room = race.line_of_sight(pivot, pivot + boom).map(|hit| hit - STAND_OFF);
                let eye = pivot + room.map_or(boom, |room| boom.clamp_length_max(room.max(0.1)));
                CameraPose { eye, target: pivot + body.forward() * 3.0, fov_y: 1.0, up }
            }
            Self::Top => {
                let ahead = body.forward().with_y(0.0).normalize_or(Vec3::NEG_Z);
                let target = body.position + ahead * ABOVE[1];
                CameraPose { eye: target + Vec3::Y * ABOVE[0], target, fov_y: 0.9, up: ahead }
            }
        }
    }
}

impl Sensor {
    /// For any race with this track and these cars.
    pub fn new(race: &Race) -> Self {
        let mut view = RaceView::new(race, Quality::Low);
        view.track.renderer = Renderer::with_threads(Quality::Low.settings(), 1);
        let labels = classes::labels(&view.track.scene, race.track(), &view.cars);
        Self { view, frame: Frame::new(1, 1), labels }
    }

    /// Draws what a car's camera sees at a width and a height, with depths and classes if `has_layers`.
    pub fn take(
        &mut self,
        (race, car): (&Race, usize),
        (mount, [width, height]): (Mount, [u32; 2]),
        has_layers: bool,
        picture: &mut Picture,
    ) {
        let Self { view, frame, labels } = self;
        if (frame.width(), frame.height()) != (width, height) {
            *frame = Frame::new(width, height);
        }
        // As after a long gap, so that nothing is left of the last picture.
        view.update(race, 1.0, f32::MAX);
        for (number, actors) in view.cars.iter().enumerate() {
            view.track.scene[actors.group].visible = number != car || mount != Mount::Bonnet;
            view.track.scene[actors.group].supersampled = false;
            let class = if number == car { classes::OWN_CAR } else { classes::RIVAL };
            labels.set_actor(actors.group, class);
        }
        view.track.renderer.layers = has_layers.then(|| Layers::new(std::mem::take(labels)));
        let quality = if frame.pixels().len() > SMALL { Quality::Medium } else { Quality::Low };
        view.draw_at((quality, quality.settings()), &mount.pose(race, car), frame);

        picture.pixels.resize(3 * frame.pixels().len(), 0);
        for (rgb, pixel) in picture.pixels.as_chunks_mut().0.iter_mut().zip(frame.pixels()) {
            let [_, colour @ ..] = pixel.to_be_bytes();
            *rgb = colour;
        }
        if let Some(layers) = view.track.renderer.layers.take() {
            (*labels, picture.classes, picture.depths) =
                (layers.labels, layers.mask, layers.depths);
            picture.depths.iter_mut().for_each(|depth| *depth = depth.min(Picture::FAR));
        }
    }
}
