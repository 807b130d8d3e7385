//! `chicane bench`: how long frames take to draw, with no window.

use std::fmt;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use chicane_content::rounded;
use chicane_engine::Frame;
use chicane_engine::gfx::Stats;
use serde::Serialize;

use super::output;
use super::overheads::Overheads;
use super::progress::Progress;
use super::subject::{Subject, SubjectArgs};

/// A race moves on by this much between frames, as it does at 60 fps.
const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 60);

/// Time frames with no window: a race on a track, or a model's cameras in turn
#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    subject: SubjectArgs,
    /// How many frames to draw
    #[arg(long, value_name = "N", default_value_t = 600, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    frames: u32,
    /// In place of the frames, time the race's sound, a restart, and a seek in its replay
    #[arg(long)]
    chores: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Summary {
    frames: u32,
    frame_ms: f64,
    frame_p99_ms: f64,
    /// In view, in the mean frame.
    triangles: usize,
    /// Means. The rest of a frame is the race's ticks, placing the actors, and the HUD.
    stages_ms: serde_json::Map<String, serde_json::Value>,
}

pub(super) fn run(args: Args) -> anyhow::Result<ExitCode> {
    anyhow::ensure!(args.subject.replay().is_none(), "`bench` takes no replay; name its track");
    let (mut subject, mut frame) = (args.subject.open()?, args.subject.frame());
    if args.chores {
        let Subject::Race(session) = &mut subject else {
            anyhow::bail!("`--chores` needs a track, not a model or a car")
        };
        output::print(&Overheads::time(session, args.frames, &mut frame)?, args.json)?;
        return Ok(ExitCode::SUCCESS);
    }
    let mut times = Vec::with_capacity(args.frames as usize);
    let (mut stages, mut triangles) = (Stats::default().stages(), 0);
    let progress = Progress::new("Drawing");
    for number in 0..args.frames as usize {
        let began = Instant::now();
        let stats = draw(&mut subject, number, &mut frame);
        times.push(began.elapsed());
        stages.iter_mut().zip(stats.stages()).for_each(|(sum, stage)| sum.1 += stage.1);
        triangles += stats.triangles;
        progress.add(1.0 / f64::from(args.frames));
    }
    drop(progress);
    times.sort_unstable();
    let millis = |time: Duration| rounded(time.as_secs_f64() * 1e3, 3);
    let mean = |(name, sum): (&str, Duration)| (name.to_owned(), millis(sum / args.frames).into());
    let summary = Summary {
        frames: args.frames,
        frame_ms: millis(times.iter().sum::<Duration>() / args.frames),
        frame_p99_ms: millis(times[times.len() - 1 - times.len() / 100]),
        triangles: triangles / times.len(),
        stages_ms: stages.into_iter().map(mean).collect(),
    };
    output::print(&summary, args.json)?;
    Ok(ExitCode::SUCCESS)
}

fn draw(subject: &mut Subject, number: usize, frame: &mut Frame) -> Stats {
    match subject {
        Subject::Race(session) => {
            session.advance(FRAME, |_| Default::default());
            session.draw(frame)
        }
        Subject::Model(model) => {
            model.seconds += FRAME.as_secs_f32();
            model.draw(number.checked_rem(model.camera_count()), frame)
        }
        Subject::Car(showroom, orbit) => showroom.draw_from(orbit, frame),
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { frames, frame_ms, frame_p99_ms, triangles, stages_ms } = self;
        write!(out, "{frames} frames of {triangles} triangles: {frame_ms:.2} ms each, ")?;
        writeln!(out, "and 99% within {frame_p99_ms:.2} ms")?;
        let stages: Vec<_> = stages_ms.iter().map(|(name, ms)| format!("{name} {ms} ms")).collect();
        write!(out, "{}", stages.join(", "))
    }
}
