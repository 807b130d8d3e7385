//! Finds cars by name or file, and refuses impossible ones.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use chicane_assets::CARS as SHIPPED;
use chicane_data::json::Document;
use chicane_data::{Finding, Folder, Report, Severity, printable};
use chicane_physics::CarSpec;
use chicane_system::files;
use serde_json::Value;

use crate::file_kind::FileKind;
use crate::models::CarModel;
use crate::opened::Opened;
use crate::{lookup, sounds};

/// What a car's file must have, unless it has a base.
const SECTIONS: [&str; 6] = ["body", "aero", "engine", "gearbox", "front", "rear"];

/// So many shipped cars came with the first release. A user's car from then may have the name of a
/// later one, and keeps it.
const FIRST_CARS: usize = 4;

/// Where a car's JSON is.
#[derive(Clone)]
pub enum CarSource {
    /// One that is compiled in.
    Shipped {
        /// On the command line.
        name: &'static str,
        /// Its file.
        json: &'static str,
    },
    /// A JSON file or a pack.
    Own(PathBuf),
}

impl CarSource {
    /// Resolves a CAR argument. With none, it is the first shipped car.
    pub fn find(argument: Option<&str>) -> anyhow::Result<Self> {
        let argument = argument.unwrap_or(SHIPPED[0].0);
        let path = Path::new(argument);
        if files().is_file(path) {
            return Ok(Self::Own(path.to_owned()));
        }
        let known = all();
        let names: Vec<_> = known.iter().map(Self::name).collect();
        let named = |wanted: &str| names.iter().position(|name| name.eq_ignore_ascii_case(wanted));
        let found = lookup::resolve(path, FileKind::Car);
        let index = named(argument).or_else(|| named(&argument.replace('é', "e")));
        let is_later = |index: &usize| (FIRST_CARS..SHIPPED.len()).contains(index);
        if let Some(index) = index.filter(|index| found.is_none() || !is_later(index)) {
            return Ok(known[index].clone());
        }
        let found = found.or_else(|| lookup::is_path(path).then(|| path.to_owned()));
        // The menus know a car by its title.
        let has_title =
            |it: &Self| it.load().is_ok_and(|car| car.name.eq_ignore_ascii_case(argument));
        let found = found.map(Self::Own).or_else(|| known.into_iter().find(has_title));
        found.ok_or_else(|| lookup::unknown("car", argument, &names))
    }

    /// The name that CAR takes.
    pub fn name(&self) -> String {
        match self {
            Self::Shipped { name, .. } if is_users(name) => format!("shipped-{name}"),
            Self::Shipped { name, .. } => (*name).to_owned(),
            Self::Own(path) => {
                lookup::name_of(path, FileKind::Car, SHIPPED[..FIRST_CARS].iter().map(|it| it.0))
            }
        }
    }

    pub(crate) fn open(&self) -> Result<Opened, Report> {
        match self {
            Self::Shipped { name, json } => Opened::shipped(name, json),
            Self::Own(path) => Opened::read(path),
        }
    }

    /// Reads and checks it, with its model.
    pub fn load(&self) -> Result<Arc<CarSpec>, Report> {
        let Opened { document, folder, pack } = self.open()?;
        let mut car =
            decode(&document, &folder).map_err(|it| FileKind::Car.explain(&document, it))?;
        if let (Self::Own(path), None) = (self, pack) {
            Arc::make_mut(&mut car).path = Some(path.clone());
        }
        Ok(car)
    }
}

/// Whether one of the user's cars has the name of a later shipped one.
fn is_users(name: &str) -> bool {
    let has_it = |path| CarSource::Own(path).name().eq_ignore_ascii_case(name);
    SHIPPED[FIRST_CARS..].iter().any(|later| later.0 == name)
        && lookup::listed(FileKind::Car).into_iter().any(has_it)
}

/// Whether an argument names a car, and not a track or a model.
pub fn is_car(argument: &str) -> bool {
    let is_one = |it: Opened| FileKind::Car.is_plainly(it.document.value());
    CarSource::find(Some(argument)).is_ok_and(|source| source.open().is_ok_and(is_one))
}

/// The car that a CAR argument names. With none, it is the first shipped car.
pub fn load(argument: Option<&str>) -> anyhow::Result<Arc<CarSpec>> {
    Ok(CarSource::find(argument)?.load()?)
}

/// The cars that are compiled in. The first is the default.
pub fn shipped() -> impl Iterator<Item = CarSource> {
    SHIPPED.iter().map(|&(name, json)| CarSource::Shipped { name, json })
}

/// The shipped cars, and then the user's in order of name. The user's may be broken.
pub fn all() -> Vec<CarSource> {
    shipped().chain(lookup::listed(FileKind::Car).into_iter().map(CarSource::Own)).collect()
}

/// The car in a document, with the files that it names from `folder`, or all that is wrong with it.
/// Its text is safe to print.
pub fn decode(document: &Document, folder: &Folder) -> Result<Arc<CarSpec>, Report> {
    let (car, report) = draft(document, folder);
    car.filter(|_| !report.has_errors()).map(Arc::new).ok_or(report)
}

/// As much of a car as can be made out, and all its faults.
pub fn draft(document: &Document, folder: &Folder) -> (Option<CarSpec>, Report) {
    let (mut car, mut findings) = match base_of(document.value()) {
        Ok(Some(base)) => document.over(&base).salvage::<CarSpec>(),
        Ok(None) => document.salvage(),
        Err(finding) => (None, vec![finding]),
    };
    if let Some(car) = &mut car {
        let faults = |car: &CarSpec| {
            car.faults().into_iter().map(|fault| Finding::error(&fault.field, fault.to_string()))
        };
        match car.model.as_ref().map(|file| CarModel::fit(car, folder, file)) {
            Some(Ok(model)) => {
                findings.extend_from_slice(model.warnings());
                if findings.iter().all(|finding| finding.severity == Severity::Warning) {
                    model.measure(car, document.value());
                }
            }
            Some(Err(finding)) => findings.push(finding),
            None if car.turn.is_some() || car.tags.is_some() => {
                let key = if car.turn.is_some() { "turn" } else { "tags" };
                findings.push(Finding::error(key, format!("`{key}` is only for a `model`")));
            }
            None => {}
        }
        findings.extend(faults(car));
        findings.extend(sounds::sample_faults(car, folder));
        (car.name, car.description) = (printable(&car.name), printable(&car.description));
        (car.base, car.files) = (None, folder.files());
    }
    (car, document.report(findings))
}

/// The figures of the shipped car that a file builds on, if it does.
fn base_of(file: &Value) -> Result<Option<Value>, Finding> {
    let is_whole = SECTIONS.iter().all(|section| file.get(section).is_some());
    let name = match file["base"].as_str() {
        Some(name) => name,
        None if file.get("model").is_some() && !is_whole => SHIPPED[0].0,
        None => return Ok(None),
    };
    let Some((_, json)) = SHIPPED.iter().find(|it| it.0.eq_ignore_ascii_case(name)) else {
        let names: Vec<_> = SHIPPED.iter().map(|&(name, _)| name).collect();
        let help = format!("it must be one of {}", names.join(", "));
        return Err(Finding::error("base", format!("no shipped car is named `{name}`")).help(help));
    };
    let base: Value = serde_json::from_str(json).expect("the shipped cars are sound");
    Ok(Some(SECTIONS.iter().map(|&section| (section, base[section].clone())).collect()))
}
