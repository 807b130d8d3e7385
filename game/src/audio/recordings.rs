//! An engine's voice from a car's own samples: loops that are bent to the revs, and blended.

use std::sync::Arc;

use chicane_content::sounds;
use chicane_data::Folder;
use chicane_engine::platform::Voice;
use chicane_physics::{CarSpec, EngineSample};

use super::motor::{MotorParameters, STUTTER, goals, loudness};
use super::synth::glide;

/// A loop's end is blended into its start over at most this many seconds.
const SEAM: f32 = 0.03;
/// The loudest loop's root mean square, which is about that of a synthesised engine.
const LEVEL: f32 = 0.6;
/// The blend is worked out once in so many samples.
const BLOCK: usize = 32;

struct Loop {
    samples: Vec<f32>,
    /// In samples a second.
    rate: f32,
    rpm: f32,
    is_coasting: bool,
}

impl Loop {
    fn read(sample: &EngineSample, folder: &Folder) -> Option<Self> {
        let (mut samples, rate) = sounds::engine_sample(sample, folder).ok()?;
        close_seam(&mut samples, (SEAM * rate) as usize);
        Some(Self { samples, rate, rpm: sample.rpm, is_coasting: sample.coasting })
    }

    fn level(&self) -> f32 {
        (self.samples.iter().map(|it| it * it).sum::<f32>() / self.samples.len() as f32).sqrt()
    }

    fn at(&self, place: f64) -> f32 {
        let index = place as usize;
        let (before, after) =
            (self.samples[index], *self.samples.get(index + 1).unwrap_or(&self.samples[0]));
        before + (after - before) * (place - index as f64) as f32
    }
}

/// Blends the end into the start, at the overlap where the two are most alike, so that the loop
/// neither clicks nor dips.
fn close_seam(samples: &mut Vec<f32>, longest: usize) {
    let (count, longest) = (samples.len(), longest.min(samples.len() / 4).max(2));
    let unlikeness = |overlap: usize| {
        let pairs = samples.iter().zip(&samples[count - overlap..]).step_by(1 + longest / 256);
        (pairs.clone().map(|(a, b)| (a - b).powi(2)).sum::<f32>() / pairs.count() as f32, overlap)
    };
    let best = (longest / 4 + 1..=longest).map(unlikeness).min_by(|a, b| a.0.total_cmp(&b.0));
    let overlap = best.map_or(0, |best| best.1);
    for (index, tail) in samples.split_off(count - overlap).into_iter().enumerate() {
        samples[index] = tail + (samples[index] - tail) * index as f32 / overlap as f32;
    }
}

/// A car's loops, from the lowest revs up.
pub(super) struct Recordings(Arc<[Loop]>);

impl Recordings {
    /// None if the car has no samples, or is without its files, as in a replay.
    pub(super) fn of(car: &CarSpec) -> Option<Self> {
        let folder = Folder::in_memory(car.files.clone());
        let loops = car.engine.samples.iter().map(|sample| Loop::read(sample, &folder));
        let mut loops: Vec<_> = loops.collect::<Option<_>>()?;
        loops.sort_by(|a, b| a.rpm.total_cmp(&b.rpm));
        let gain = LEVEL / loops.iter().map(Loop::level).reduce(f32::max)?.max(1e-3);
        loops.iter_mut().flat_map(|it| &mut it.samples).for_each(|sample| *sample *= gain);
        Some(Self(loops.into()))
    }

    /// `seed` starts each car at another place in the loops.
    pub(super) fn play(&self, parameters: MotorParameters, seed: u64) -> impl Voice + use<> {
        let mut rng = fastrand::Rng::with_seed(seed);
        let head = |it: &Loop| Playhead {
            place: rng.usize(..it.samples.len()) as f64,
            gain: 0.0,
            slope: 0.0,
        };
        let (heads, loops) = (self.0.iter().map(head).collect(), self.0.clone());
        Player {
            loops,
            heads,
            parameters,
            goals: [0.0; 5],
            now: [0.0; 5],
            into_block: 0,
            limiter_phase: 0.0,
        }
    }
}

/// Where one loop is being played, how loud, and how that changes with each sample.
struct Playhead {
    place: f64,
    gain: f32,
    slope: f32,
}

struct Player {
    loops: Arc<[Loop]>,
    heads: Vec<Playhead>,
    parameters: MotorParameters,
    goals: [f32; 5],
    now: [f32; 5],
    into_block: usize,
    limiter_phase: f32,
}

impl Player {
    /// A loop's share of the power: it fades towards its neighbours' revs, and to the other throttle.
    fn share(&self, index: usize) -> f32 {
        let ([rpm, load, ..], own) = (self.now, &self.loops[index]);
        let is_peer = |it: &&Loop| it.is_coasting == own.is_coasting;
        let neighbour = match rpm < own.rpm {
            true => self.loops[..index].iter().rfind(is_peer),
            false => self.loops[index + 1..].iter().find(is_peer),
        };
        let by_revs = neighbour.map_or(1.0, |it| {
            if it.rpm == own.rpm {
                0.0
            } else {
                ((rpm - it.rpm) / (own.rpm - it.rpm)).clamp(0.0, 1.0)
            }
        });
        let by_load = match (self.loops.iter().all(|it| is_peer(&it)), own.is_coasting) {
            (true, _) => 1.0,
            (false, true) => 1.0 - load,
            (false, false) => load,
        };
        by_revs * by_load.clamp(0.0, 1.0)
    }

    fn blend(&mut self, span: f32) {
        self.limiter_phase = (self.limiter_phase + STUTTER * span).fract();
        let spark = if self.limiter_phase < 0.45 { 1.0 - 0.6 * self.now[2] } else { 1.0 };
        for index in 0..self.heads.len() {
            let (goal, head) = (spark * self.share(index).sqrt(), &mut self.heads[index]);
            if goal == 0.0 && head.gain < 1e-4 {
                head.gain = 0.0;
            }
            head.slope = (goal - head.gain) / (4 * BLOCK) as f32;
        }
    }
}

impl Voice for Player {
    fn refresh(&mut self) {
        self.goals = goals(&self.parameters);
    }

    fn sample(&mut self, step: f32) -> [f32; 2] {
        glide(&mut self.now, &self.goals, 0.02, step);
        if self.into_block == 0 {
            self.blend(BLOCK as f32 * step);
        }
        self.into_block = (self.into_block + 1) % BLOCK;
        let mut heard = 0.0;
        for (head, source) in self.heads.iter_mut().zip(self.loops.iter()) {
            head.gain += head.slope;
            if head.gain > 0.0 {
                head.place += f64::from(source.rate * step * self.now[0].max(0.0) / source.rpm);
                if head.place >= source.samples.len() as f64 {
                    head.place %= source.samples.len() as f64;
                }
                heard += head.gain * source.at(head.place);
            }
        }
        loudness(self.now).map(|gain| gain * heard)
    }

    fn is_finished(&self) -> bool {
        self.parameters.is_abandoned() && loudness(self.now).iter().all(|gain| gain.abs() < 1e-4)
    }
}
