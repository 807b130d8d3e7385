//! An engine's voice. Each cylinder fires a pulse down an exhaust pipe, which rings at its own
//! length and ends in a muffler, while air rushes in at the intake.

use chicane_engine::platform::Voice;
use chicane_physics::{BodyStyle, CarSpec};

use super::synth::{Filter, Parameters, glide, white};

/// Longer than any pipe's echo, in samples. A power of two.
const PIPE: usize = 4096;
/// The parameters are taken up once in so many samples.
const BLOCK: usize = 32;
/// In hot exhaust gas, in m/s.
const SOUND_SPEED: f32 = 480.0;
/// How often the limiter cuts the sparks, in hertz.
pub(super) const STUTTER: f32 = 15.0;
/// The mean of a pulse over its own width.
const PULSE_MEAN: f32 = 8.0 / 15.0;

/// Revolutions a minute, load from 0 to 1, how hard the limiter cuts, and the left and right gains.
pub(super) type MotorParameters = Parameters<5>;

/// The left and right gains that the parameters come to.
pub(super) fn loudness([_, load, _, left, right]: [f32; 5]) -> [f32; 2] {
    [left, right].map(|gain| gain * (0.42 + 0.58 * load))
}

/// The parameters' settings, or silence once the game has let go of them.
pub(super) fn goals(parameters: &MotorParameters) -> [f32; 5] {
    let mut goals = parameters.get();
    if parameters.is_abandoned() {
        goals[3..].fill(0.0);
    }
    goals
}

/// What sets one engine's voice apart from another's.
struct Build {
    /// How hard each cylinder fires, in firing order. Their differences are the growl.
    cylinders: Vec<f32>,
    /// There and back down the pipe, in seconds.
    echo: f32,
    /// The share of a pulse that comes back.
    ring: f32,
    /// Multiplies the pitch at which the muffler closes.
    rasp: f32,
    /// The chance that a pulse on a closed throttle is a bang.
    crackle: f32,
}

impl Build {
    fn of(car: &CarSpec) -> Self {
        // The pipe as a share of the car's length, then the unevenness, and as in `Build`.
        let (pipe, uneven, ring, rasp, crackle) = match car.body.style() {
            BodyStyle::Coupe => (0.62, 0.24, 0.42, 1.25, 0.004),
            BodyStyle::Rally => (0.7, 0.5, 0.45, 1.45, 0.02),
            BodyStyle::Racer => (0.22, 0.3, 0.52, 2.0, 0.008),
            BodyStyle::Kart => (0.3, 0.0, 0.6, 1.9, 0.012),
            BodyStyle::Muscle => (0.75, 0.7, 0.5, 0.8, 0.01),
            BodyStyle::Truck => (0.45, 0.6, 0.4, 1.15, 0.012),
            BodyStyle::Formula => (0.16, 0.15, 0.55, 2.3, 0.006),
            _ => (0.8, 0.14, 0.3, 1.0, 0.002),
        };
        let mut rng = fastrand::Rng::with_seed(car.engine.cylinders.into());
        let strength = |_| 1.0 + uneven * white(&mut rng);
        let cylinders = (0..car.engine.cylinders).map(strength).collect();
        Self { cylinders, echo: 2.0 * pipe * car.body.length / SOUND_SPEED, ring, rasp, crackle }
    }
}

/// What the parameters come to for one block of samples.
#[derive(Clone, Copy)]
struct Block {
    /// The share of a cylinder's turn that passes in a sample.
    advance: f32,
    /// Of a pulse: one over its share of the turn, its peak, and its mean over the turn.
    steepness: f32,
    height: f32,
    mean: f32,
    /// In samples.
    echo: usize,
    /// The two filters' rates.
    intake: f32,
    muffler: f32,
    load: f32,
    /// Left and right at the first sample, and their change with each.
    gains: [f32; 2],
    slopes: [f32; 2],
}

pub(super) struct Motor {
    parameters: MotorParameters,
    goals: [f32; 5],
    now: [f32; 5],
    /// None while the engine is out of earshot.
    block: Option<Block>,
    build: Build,
    /// The cylinder that is firing, how far through its turn it is, and how hard it fired.
    cylinder: usize,
    phase: f32,
    strength: f32,
    limiter_phase: f32,
    pipe: Box<[f32; PIPE]>,
    written: usize,
    muffler: Filter,
    intake: Filter,
    /// The slow part of the pulses, which no loudspeaker could play.
    offset: f32,
    rng: fastrand::Rng,
}

impl Motor {
    pub(super) fn new(parameters: MotorParameters, car: &CarSpec, seed: u64) -> Self {
        let mut rng = fastrand::Rng::with_seed(seed);
        Self {
            parameters,
            goals: [0.0; 5],
            now: [0.0; 5],
            block: None,
            build: Build::of(car),
            cylinder: 0,
            phase: rng.f32(),
            strength: 1.0,
            limiter_phase: rng.f32(),
            pipe: Box::new([0.0; PIPE]),
            written: 0,
            muffler: Filter::default(),
            intake: Filter::default(),
            offset: 0.0,
            rng,
        }
    }

    fn read_parameters(&mut self, step: f32) {
        let (gains, span) = (loudness(self.now), BLOCK as f32 * step);
        glide(&mut self.now, &self.goals, 0.02, span);
        self.limiter_phase = (self.limiter_phase + STUTTER * span).fract();
        let ([rpm, load, ..], next) = (self.now, loudness(self.now));
        // Under load a pulse is shorter and harder, which brings out its upper harmonics.
        let width = 0.62 - 0.3 * load;
        self.block = (gains != [0.0; 2] || next != [0.0; 2]).then(|| Block {
            // A four-stroke cylinder fires once in two turns.
            advance: rpm / 120.0 * self.build.cylinders.len() as f32 * step,
            steepness: width.recip(),
            height: width.sqrt().recip(),
            mean: PULSE_MEAN * width.sqrt(),
            echo: (self.build.echo / step) as usize,
            intake: Filter::rate(600.0 + 0.25 * rpm, step),
            muffler: Filter::rate(self.build.rasp * (450.0 + rpm * (0.1 + 0.25 * load)), step),
            load,
            gains,
            slopes: [0, 1].map(|ear| (next[ear] - gains[ear]) / BLOCK as f32),
        });
    }

    fn fire(&mut self) {
        let [rpm, load, limiter, ..] = self.now;
        self.cylinder = (self.cylinder + 1) % self.build.cylinders.len();
        let is_bang = load < 0.05 && rpm > 3500.0 && self.rng.f32() < self.build.crackle;
        let spark = if self.limiter_phase < 0.45 { 1.0 - 0.8 * limiter } else { 1.0 };
        let chance = if is_bang { 3.0 } else { 1.0 + 0.1 * white(&mut self.rng) };
        self.strength = self.build.cylinders[self.cylinder] * spark * chance;
    }
}

impl Voice for Motor {
    fn refresh(&mut self) {
        self.goals = goals(&self.parameters);
    }

    fn sample(&mut self, step: f32) -> [f32; 2] {
        if self.written.is_multiple_of(BLOCK) {
            self.read_parameters(step);
        }
        self.written = self.written.wrapping_add(1);
        let Some(block) = &self.block else { return [0.0; 2] };
        let Block { advance, steepness, height, mean, echo, intake, muffler, load, gains, slopes } =
            *block;
        self.phase += advance;
        if self.phase >= 1.0 {
            self.phase = self.phase.fract();
            self.fire();
        }
        let through = (self.phase * steepness).min(1.0);
        let pulse = self.strength * height * (4.0 * through * (1.0 - through)).powi(2);
        let noise = white(&mut self.rng);
        let rush = self.intake.run(noise, intake, 0.8).band;
        let raw = pulse * (1.0 + 0.35 * noise) - mean;
        self.offset += (raw - self.offset) * 60.0 * step;

        // The pipe's open end sends each pulse back upside down.
        let back = self.written.wrapping_sub(echo);
        let returned = self.pipe[back % PIPE] + self.pipe[back.wrapping_sub(1) % PIPE];
        let exhaust = raw - self.offset - 0.5 * self.build.ring * returned;
        self.pipe[self.written % PIPE] = exhaust;
        let heard =
            self.muffler.run(exhaust, muffler, 0.9).low + rush * load * (0.12 + 0.2 * pulse);
        let into_block = (self.written.wrapping_sub(1) % BLOCK) as u8;
        [0, 1].map(|ear| heard * (gains[ear] + slopes[ear] * f32::from(into_block)))
    }

    fn is_finished(&self) -> bool {
        self.parameters.is_abandoned() && self.block.is_none()
    }
}
