//! What a car can do, estimated from its figures without driving it.

use crate::spec::Tyre;
use crate::{AIR_DENSITY, CarSpec, GRAVITY, Ground, RPM};

/// The step between the speeds at which the engine's pull is tabled, in m/s, and their number.
const SPEED_STEP: f32 = 1.0;
const SPEEDS: usize = 160;

/// A car's limits, in m/s². In each, `weight` is how hard the road presses the car as a multiple of
/// level ground's: more in a dip or on banking, less over a crest.
#[derive(Clone, Debug)]
pub struct Envelope {
    tyres: [Tyre; 2],
    /// The shares of the weight, the downforce and the drive on the front and rear axles.
    weight: [f32; 2],
    downforce: [f32; 2],
    drive: [f32; 2],
    /// The height of the centre of mass over the wheelbase, and over the track.
    pitch_lever: f32,
    roll_lever: f32,
    /// In m/s² for each (m/s)².
    lift: f32,
    drag: f32,
    /// What the brakes could do with unlimited grip.
    brakes: f32,
    /// What the engine could do with unlimited grip, at each tabled speed.
    pull: Vec<f32>,
}

impl Envelope {
    /// Estimates the limits of a car with a full tank.
    pub fn new(spec: &CarSpec) -> Self {
        let (body, mass) = (&spec.body, spec.mass());
        let shares = |front: f32| [front, 1.0 - front];
        let axles = [&spec.front, &spec.rear];
        Self {
            tyres: axles.map(|axle| axle.tyre),
            weight: shares(body.front_weight),
            downforce: shares(spec.aero.front_share),
            drive: shares(spec.gearbox.front_drive),
            pitch_lever: body.centre_height / body.wheelbase,
            roll_lever: 2.0 * body.centre_height / (spec.front.track + spec.rear.track),
            lift: 0.5 * AIR_DENSITY * spec.aero.downforce_area / mass,
            drag: 0.5 * AIR_DENSITY * spec.aero.drag_area / mass,
            brakes: axles.iter().map(|axle| 2.0 * axle.brake / axle.radius).sum::<f32>() / mass,
            pull: (0..SPEEDS).map(|i| best_pull(spec, i as f32 * SPEED_STEP)).collect(),
        }
    }

    /// The most sideways acceleration: what the weaker axle allows, short of tipping over.
    pub fn cornering(&self, speed: f32, ground: &Ground, weight: f32) -> f32 {
        let loads = self.loads(speed, weight);
        let by_axle = [0, 1].map(|axle| {
            let tyre = &self.tyres[axle];
            let grip = tyre.lateral.peak_grip * tyre.grip_on(ground);
            let half = loads[axle] / 2.0;
            let shift = (grip * loads[axle] * self.roll_lever).min(half);
            grip * (useful(tyre, half + shift) + useful(tyre, half - shift)) / self.weight[axle]
        });
        by_axle[0].min(by_axle[1]).min(0.45 * (loads[0] + loads[1]) / self.roll_lever)
    }

    /// The most that the tyres and brakes can slow the car, without [`Self::resistance`].
    pub fn braking(&self, speed: f32, ground: &Ground, weight: f32) -> f32 {
        let [front, rear] = self.loads(speed, weight);
        let tyres = |front, rear| self.traction(0, front, ground) + self.traction(1, rear, ground);
        let transfer = (tyres(front, rear) * self.pitch_lever).min(rear);
        tyres(front + transfer, rear - transfer).min(self.brakes)
    }

    /// The most drive that the tyres can take, whatever the engine.
    pub fn driving_grip(&self, speed: f32, ground: &Ground, weight: f32) -> f32 {
        let [front, rear] = self.loads(speed, weight);
        let with_shift = |shift: f32| {
            let axles = [(0, (front - shift).max(0.0)), (1, rear + shift)];
            let driven = axles.into_iter().filter(|&(axle, _)| self.drive[axle] > 0.0);
            driven.map(|(axle, load)| self.traction(axle, load, ground)).sum::<f32>()
        };
        with_shift(0.85 * with_shift(0.0) * self.pitch_lever)
    }

    /// The most drive that the engine can give in its best gear, whatever the tyres.
    pub fn pull(&self, speed: f32) -> f32 {
        let place = (speed / SPEED_STEP).clamp(0.0, SPEEDS as f32 - 1.001);
        let (low, high) = (self.pull[place as usize], self.pull[place as usize + 1]);
        low + (high - low) * place.fract()
    }

    /// How fast the air and the ground slow a coasting car.
    pub fn resistance(&self, speed: f32, ground: &Ground) -> f32 {
        self.drag * speed * speed + ground.drag * (GRAVITY + self.lift * speed * speed)
    }

    /// On each axle, in N for each kg of car.
    fn loads(&self, speed: f32, weight: f32) -> [f32; 2] {
        let downforce = self.lift * speed * speed;
        [0, 1].map(|axle| {
            (GRAVITY * weight * self.weight[axle] + downforce * self.downforce[axle]).max(0.0)
        })
    }

    fn traction(&self, axle: usize, load: f32, ground: &Ground) -> f32 {
        let tyre = &self.tyres[axle];
        2.0 * useful(tyre, load / 2.0) * tyre.longitudinal.peak_grip * tyre.grip_on(ground)
    }
}

fn useful(tyre: &Tyre, load_per_kg: f32) -> f32 {
    tyre.useful_load(load_per_kg, GRAVITY / 4.0)
}

fn best_pull(spec: &CarSpec, speed: f32) -> f32 {
    let (engine, gearbox, radius) = (&spec.engine, &spec.gearbox, spec.driven_radius());
    let wheels = 2.0 * (spec.front.inertia + spec.rear.inertia) / (radius * radius);
    let in_gear = |(index, ratio): (usize, &f32)| {
        let leverage = ratio * gearbox.final_drive / radius;
        let rpm = speed * leverage / RPM;
        // In first, a slipping clutch keeps the revs up.
        let torque =
            engine.torque_at(if index == 0 { rpm.max(0.6 * engine.limit_rpm) } else { rpm });
        let mass = spec.mass() + wheels + engine.inertia * leverage * leverage;
        if rpm > engine.limit_rpm { 0.0 } else { torque * leverage * gearbox.efficiency / mass }
    };
    gearbox.ratios.iter().enumerate().map(in_gear).fold(0.0, f32::max)
}
