//! `chicane shot`: one frame, as a PNG.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, ensure};
use chicane_content::paths;
use chicane_data::Report;
use chicane_engine::Frame;
use chicane_physics::TICK;
use chicane_race::{Car, Race};
use chicane_system::files;
use chicane_tracks::Track;
use chicane_view::camera::{CameraMode, CameraPose};
use chicane_view::{hud, plan};
use clap::error::ErrorKind;
use clap::{CommandFactory, ValueEnum};
use glam::Vec3;

use super::language::LanguageFlag;
use super::subject::{Subject, SubjectArgs};
use super::{Cli, output};
use crate::play::RaceSession;

/// A car that averages less than this, in m/s, is given up on.
const SLOWEST: f64 = 4.0;
/// It stops this many metres short of a stage's end.
const RUN_OUT: f32 = 20.0;

/// Save the frame that the window would show
#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    subject: SubjectArgs,
    /// The PNG file to write
    #[arg(short, long, value_name = "PNG")]
    output: PathBuf,
    /// For a track: chase, far, trail, cockpit, bonnet, front, side, aerial or top. For a model:
    /// orbit, or one of its own [default: chase, or the model's first]
    #[arg(long, value_name = "NAME")]
    camera: Option<String>,
    /// A place on the track, such as 250 or hairpin-40. The race runs until your car is there
    #[arg(long, value_name = "PLACE", conflicts_with = "time", allow_hyphen_values = true)]
    at: Option<String>,
    /// Leave the HUD out
    #[arg(long)]
    no_hud: bool,
    #[command(flatten)]
    language: LanguageFlag,
}

#[derive(Clone, Copy, ValueEnum)]
enum TrackCamera {
    Chase,
    Far,
    Trail,
    Cockpit,
    Bonnet,
    Front,
    Side,
    Aerial,
    Top,
}

pub(super) fn run(args: Args) -> anyhow::Result<ExitCode> {
    args.language.speak_or_warn(None)?;
    let track_camera = match args.camera.as_deref().filter(|_| args.subject.model().is_none()) {
        Some(name) => TrackCamera::from_str(name, true).unwrap_or_else(|_| refuse_camera(name)),
        None => TrackCamera::Chase,
    };
    output::spare(args.subject.files(), &args.output)?;
    let mut frame = args.subject.frame();
    match args.subject.open()? {
        Subject::Race(mut session) => {
            let place =
                args.at.map(|place| find_place(session.race().track(), &place)).transpose()?;
            match (track_camera, place) {
                (TrackCamera::Top, _) => draw_plan(session.race(), place, &mut frame),
                _ => {
                    place.map_or(Ok(()), |distance| drive_to(&mut session, distance))?;
                    draw_race(&mut session, track_camera, !args.no_hud, &mut frame);
                }
            }
        }
        Subject::Model(mut model) => {
            ensure!(args.at.is_none(), "--at is only for tracks");
            let camera = args.camera.map_or(Ok(Some(0)), |name| model.find_camera(&name))?;
            model.draw(camera, &mut frame);
        }
        Subject::Car(mut showroom, orbit) => {
            let is_placed = args.at.is_some() || args.camera.is_some();
            ensure!(!is_placed, "--at and --camera are not for cars; turn one with --angles");
            showroom.draw_from(&orbit, &mut frame);
        }
    }
    let mut png = Vec::new();
    frame
        .write_png(&mut png)
        .and_then(|()| files().replace(&args.output, &png))
        .with_context(|| format!("cannot write {}", paths::shown(&args.output)))?;
    Ok(ExitCode::SUCCESS)
}

fn refuse_camera(name: &str) -> ! {
    let known = TrackCamera::value_variants().iter().filter_map(ValueEnum::to_possible_value);
    let known: Vec<_> = known.map(|value| value.get_name().to_owned()).collect();
    let message = format!("a track has no camera {name:?}; it has {}", known.join(", "));
    Cli::command().error(ErrorKind::InvalidValue, message).exit()
}

/// Its distance along the road.
fn find_place(track: &Track, place: &str) -> anyhow::Result<f32> {
    let metres = place.trim().parse::<f64>().ok().filter(|metres| metres.is_finite());
    let found = track.find_place(&metres.map_or_else(|| place.into(), Into::into));
    found.map_err(|finding| Report::of("--at", finding).into())
}

/// Runs the race until the car that is followed comes to a distance along the road.
fn drive_to(session: &mut RaceSession, distance: f32) -> anyhow::Result<()> {
    let track = session.race().track().clone();
    let goal = f64::from(
        distance.min(if track.road().is_loop() {
            distance
        } else {
            track.road().length() - RUN_OUT
        }) - track.start,
    );
    session.run_to(0.0);
    while followed(session).progress().distance() < goal {
        let clock = session.race().clock();
        ensure!(
            clock < 60.0 + goal / SLOWEST,
            "the car did not get there; try `chicane check --drive`"
        );
        ensure!(!session.is_at_end(), "the replay ends before the car gets there");
        session.run_to(clock + f64::from(TICK));
    }
    Ok(())
}

fn followed(session: &RaceSession) -> &Car {
    &session.race().cars()[session.view.panes[0].car]
}

fn draw_race(session: &mut RaceSession, camera: TrackCamera, has_hud: bool, frame: &mut Frame) {
    let car = followed(session);
    let pose = match camera {
        TrackCamera::Front => spectator(car, [2.9, 1.1, -6.2], [0.0, 0.75, 0.6], 0.62),
        TrackCamera::Side => spectator(car, [-5.2, 1.3, 3.6], [0.0, 0.8, -0.6], 0.68),
        TrackCamera::Aerial => spectator(car, [-24.0, 34.0, 48.0], [0.0, 6.0, -30.0], 0.85),
        _ => {
            session.view.panes[0].camera.mode = match camera {
                TrackCamera::Far => CameraMode::Far,
                TrackCamera::Cockpit => CameraMode::Cockpit,
                TrackCamera::Trail => CameraMode::Trail,
                TrackCamera::Bonnet => CameraMode::Bonnet,
                _ => CameraMode::Chase,
            };
            session.view.shows_hud = has_hud;
            session.draw(frame);
            return;
        }
    };
    session.draw_scene_from(&pose, frame);
}

/// A view of a car. The eye and its target are in metres: right, up and back from it.
fn spectator(car: &Car, eye: [f32; 3], target: [f32; 3], fov_y: f32) -> CameraPose {
    let body = car.state().pose.body;
    let ahead = body.forward().with_y(0.0).normalize_or(Vec3::NEG_Z);
    let place = |[right, up, back]: [f32; 3]| {
        let level = ahead.cross(Vec3::Y) * right - ahead * back;
        // Near the car it follows the road's slope, so that it stays above the ground.
        let rise = (body.point(Vec3::new(right, 0.0, back)).y - body.position.y).clamp(-2.0, 2.0);
        body.position + level + Vec3::Y * (up + rise)
    };
    CameraPose::level(place(eye), place(target), fov_y)
}

fn draw_plan(race: &Race, focus: Option<f32>, frame: &mut Frame) {
    let marker = |(number, car): (usize, &Car)| {
        (car.state().pose.body.position, hud::colours_of(race, number)[0])
    };
    let cars: Vec<_> = race.cars().iter().enumerate().map(marker).collect();
    plan::draw(race.track(), &cars, focus, frame);
}
