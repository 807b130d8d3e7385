//! `chicane check`: every fault of each file, and proof that a track can be lapped.

use std::fmt;
use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;

use chicane_content::models::{self, CarModel, Summary};
use chicane_content::words::{self, Translation};
use chicane_content::{FileKind, Opened, car_library, pack, paths, track_library};
use chicane_data::json::read_file;
use chicane_data::{Fault, Finding, Report, Severity, printable};
use chicane_physics::CarSpec;
use chicane_race::{Medal, MedalTimes, drive_check};
use chicane_tracks::{Draft, Medals, ThemeSpec, Track};
use chicane_view::hud::Layout;
use rayon::prelude::*;
use serde::Serialize;

use super::output;
use super::progress::Progress;
use crate::audio::{self, SongInfo};
use crate::menu::MenuLayout;
use crate::store::{self, Championship, Records, Settings};

/// Report every fault in tracks, cars, packs, themes, cups, languages, models, music, HUD layouts, menus, settings and saved games
#[derive(clap::Args)]
pub(super) struct Args {
    /// Files, or the names of tracks and cars
    #[arg(required = true, value_name = "FILE")]
    files: Vec<String>,
    /// Have a rival lap each track, and give its medal times
    #[arg(long)]
    drive: bool,
    /// The car to drive
    #[arg(long, requires = "drive")]
    car: Option<String>,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Default, Serialize)]
struct Outcome {
    file: String,
    ok: bool,
    faults: Vec<Fault>,
    #[serde(skip_serializing_if = "Option::is_none")]
    length_m: Option<f32>,
    /// How many came from a map.
    #[serde(skip_serializing_if = "Option::is_none")]
    buildings: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    drive: Option<Drive>,
    #[serde(skip_serializing_if = "Option::is_none")]
    song: Option<SongInfo>,
    #[serde(skip_serializing_if = "Option::is_none")]
    model: Option<Summary>,
    /// The messages that a language lacks.
    #[serde(skip_serializing_if = "Option::is_none")]
    missing: Option<Vec<&'static str>>,
    /// What the file is, in words.
    #[serde(skip)]
    summary: String,
}

#[derive(Serialize)]
struct Drive {
    car: String,
    lap_s: Option<f32>,
    resets: usize,
    wall_hits: usize,
    medals: Option<Medals>,
}

pub(super) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let car = args.drive.then(|| car_library::load(args.car.as_deref())).transpose()?;
    let outcomes: Vec<_> = {
        let progress = Progress::new("Checking");
        let step = |_: &Outcome| progress.add(1.0 / args.files.len() as f64);
        args.files.par_iter().map(|file| check(file, car.as_ref())).inspect(step).collect()
    };
    if args.json {
        output::line(serde_json::to_string_pretty(&Results { files: &outcomes })?)?;
    } else {
        output::bytes(outcomes.iter().map(Outcome::to_string).collect::<String>().as_bytes())?;
    }
    Ok(if outcomes.iter().all(|it| it.ok) { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

#[derive(Serialize)]
struct Results<'o> {
    files: &'o [Outcome],
}

fn check(file: &str, car: Option<&Arc<CarSpec>>) -> Outcome {
    let mut outcome = Outcome { file: file.to_owned(), ..Outcome::default() };
    if models::is_model(file) {
        return check_model(outcome);
    }
    if paths::has_extension(Path::new(file), words::ENDING) {
        return check_language(outcome);
    }
    if audio::is_song(Path::new(file)) {
        let (song, findings) = SongInfo::of(Path::new(file));
        let summary = song.as_ref().map(SongInfo::to_string).unwrap_or_default();
        let faults = findings.into_iter().map(Fault::from).collect();
        return Outcome { ok: song.is_some(), faults, summary, song, ..outcome };
    }
    let report = match read(file) {
        Ok(opened) => check_json(&opened, car, &mut outcome),
        Err(report) => report,
    };
    Outcome { ok: !report.has_errors(), faults: report.faults, ..outcome }
}

fn check_json(opened: &Opened, car: Option<&Arc<CarSpec>>, outcome: &mut Outcome) -> Report {
    let (document, path) = (&opened.document, Path::new(&outcome.file));
    let kind = FileKind::of(document.value(), path);
    outcome.summary = kind.name().to_owned();
    let faults = match kind {
        FileKind::Track => Some(kind.explain(document, check_track(opened, car, outcome))),
        FileKind::Car => {
            let (car, report) = car_library::draft(document, &opened.folder);
            car.as_ref().and_then(car_with_model).into_iter().for_each(|it| outcome.summary = it);
            Some(report)
        }
        FileKind::Theme => Some(ThemeSpec::check(document, &mut models::reader(&opened.folder))),
        FileKind::Rivals => chicane_race::Cast::decode(document).err(),
        FileKind::Cup => Some(chicane_content::cups::Cup::check(document, path)),
        FileKind::Career => Some(store::faults::<store::Career>(document)),
        FileKind::Hud => Layout::decode(document).err(),
        FileKind::Menus => MenuLayout::decode(document).err(),
        FileKind::Server => super::serve::Settings::check(document, path).err(),
        FileKind::Settings => Some(store::faults::<Settings>(document)),
        FileKind::Records => Some(store::faults::<Records>(document)),
        FileKind::Championship => Some(store::faults::<Championship>(document)),
    };
    faults.unwrap_or_else(|| document.report(Vec::new()))
}

fn check_language(outcome: Outcome) -> Outcome {
    match Translation::read(Path::new(&outcome.file)) {
        Ok(Translation { report, missing, .. }) => Outcome {
            ok: !report.has_errors(),
            faults: report.faults,
            summary: "a language".to_owned(),
            missing: Some(missing),
            ..outcome
        },
        Err(report) => Outcome { faults: report.faults, ..outcome },
    }
}

fn check_model(outcome: Outcome) -> Outcome {
    let (folder, name) = models::place_of(Path::new(&outcome.file));
    match models::load(&folder, &name) {
        Ok(model) => {
            let faults =
                model.asset.warnings().iter().map(|it| Finding::warning("", it).into()).collect();
            let model = Summary::of(&model.asset);
            Outcome { ok: true, faults, summary: model.to_string(), model: Some(model), ..outcome }
        }
        Err(why) => Outcome { faults: vec![Finding::error("", why).into()], ..outcome },
    }
}

/// What was found in a car's model, and the size that it came to.
fn car_with_model(car: &CarSpec) -> Option<String> {
    let (model, body) = (CarModel::of(car)?, &car.body);
    let parts =
        [model.wheels.len(), model.headlamps.len(), model.tail_lamps.len(), model.exhausts.len()];
    let [wheels, headlamps, tail_lamps, exhausts] = parts;
    Some(format!(
        "a car of {} × {} × {} m; wheels: {wheels}, headlamps: {headlamps}, tail lamps: {tail_lamps}, exhausts: {exhausts}",
        body.length, body.width, body.height
    ))
}

fn read(file: &str) -> Result<Opened, Report> {
    let extension = Path::new(file).extension().unwrap_or_default().to_ascii_lowercase();
    let outlines =
        ["csv", "gpx", "geojson", "osm", "pbf", "kml", "kmz", "tcx", "fit", "vbo", "nmea"];
    if outlines.iter().any(|outline| extension == *outline) {
        let finding = Finding::error("", "this is an outline, and not yet a track");
        return Err(Report::of(file, finding.help("make one from it with `chicane import`")));
    }
    let is_unknown = |report: &Report| report.faults[0].message.starts_with("not valid JSON");
    pack::open(file).map_err(|report| {
        match extension != "json" && is_unknown(&report) && is_other_than_json(file) {
            true => {
                Report::of(file, Finding::error("", "this is not a song, a model or a JSON file"))
            }
            false => report,
        }
    })
}

/// A note among songs, for instance. An object or a comment may be JSON that is broken.
fn is_other_than_json(file: &str) -> bool {
    let begins_otherwise = |bytes: Vec<u8>| {
        bytes.iter().find(|it| it.is_ascii_graphic()).is_some_and(|it| !b"{/".contains(it))
    };
    read_file(Path::new(file)).is_ok_and(begins_otherwise)
}

fn check_track(opened: &Opened, car: Option<&Arc<CarSpec>>, outcome: &mut Outcome) -> Report {
    let Draft { track, mut report } = track_library::draft_of(opened);
    let Some(track) = track.filter(|_| !report.has_errors()) else { return report };
    let kind = if track.road().is_loop() { "loop" } else { "stage" };
    outcome.summary = format!("{}, a {kind} of {:.0} m", track.name, track.lap_length());
    outcome.length_m = Some(track.lap_length());
    outcome.buildings = Some(track.building_count());
    if let count @ 1.. = track.building_count() {
        outcome.summary += &format!("; buildings: {count}");
    }
    if let Some(car) = car {
        let (drive, findings) = drive(&Arc::new(track), car);
        report.faults.extend(opened.document.report(findings).faults);
        outcome.drive = Some(drive);
    }
    report
}

fn drive(track: &Arc<Track>, car: &Arc<CarSpec>) -> (Drive, Vec<Finding>) {
    let check = drive_check(track.clone(), car.clone());
    let stuck = |&place| {
        let distance = track.road().locate_anywhere(place).distance;
        let point = track.point_before(distance);
        let message = format!("the car could not drive on at {:.0} m", track.place_at(distance));
        Finding::error(format!("road.points[{point}]"), message)
            .help("after this point, clear or widen the road, or ease its corner, crest or jump")
    };
    let mut findings: Vec<_> = check.resets.iter().map(stuck).collect();
    findings.dedup_by(|a, b| a.path == b.path);
    findings.extend(check.short_jumps.iter().map(|jump| {
        Finding::error(format!("jumps[{jump}].gap"), "the car lands inside this gap")
            .help("shorten the gap, raise the lip, or leave a longer straight before it")
    }));
    let lap_s = check.lap.map(|lap| lap.as_millis() as f32 / 1000.0);
    let times = (lap_s.is_some() && findings.is_empty()).then(|| MedalTimes::of_rivals(track, car));
    let medals = times.flatten().map(|times| {
        let seconds = |medal| times.time(medal, 0).as_millis() as f32 / 1000.0;
        Medals {
            gold: seconds(Medal::Gold),
            silver: seconds(Medal::Silver),
            bronze: seconds(Medal::Bronze),
        }
    });
    let (resets, wall_hits) = (check.resets.len(), check.wall_hits.len());
    (Drive { car: car.name.clone(), lap_s, resets, wall_hits, medals }, findings)
}

impl fmt::Display for Outcome {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { file, faults, summary, .. } = self;
        if !faults.is_empty() {
            writeln!(out, "{}", Report { file: file.clone(), faults: faults.clone() })?;
        }
        match faults.iter().filter(|fault| fault.severity == Severity::Error).count() {
            0 => writeln!(out, "{}: ok: {summary}", printable(file))?,
            1 => writeln!(out, "{}: 1 error", printable(file))?,
            errors => writeln!(out, "{}: {errors} errors", printable(file))?,
        }
        if let Some(missing) = self.missing.as_ref().filter(|missing| !missing.is_empty()) {
            writeln!(out, "  messages that it lacks: {}", missing.len())?;
            missing.iter().try_for_each(|id| writeln!(out, "    {id}"))?;
        }
        if let Some(Drive { car, lap_s: Some(lap), resets, wall_hits, medals }) = &self.drive {
            writeln!(
                out,
                "  driven in {lap:.3} s by the {car}; resets: {resets}, wall hits: {wall_hits}"
            )?;
            if let Some(Medals { gold, silver, bronze }) = medals {
                writeln!(
                    out,
                    r#"  "medals": {{ "gold": {gold}, "silver": {silver}, "bronze": {bronze} }}"#
                )?;
            }
        }
        Ok(())
    }
}
