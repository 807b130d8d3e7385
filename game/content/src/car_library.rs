//! Finds cars by name or file, and refuses impossible ones.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::bail;
use chicane_assets::CARS as SHIPPED;
use chicane_data::json::Document;
use chicane_data::{Finding, Folder, Report, Severity, nearest_name, printable};
use chicane_physics::CarSpec;
use chicane_system::files;
use serde_json::Value;

use crate::file_kind::FileKind;
use crate::models::CarModel;
use crate::{paths, sounds};

/// What a car's file must have, unless it has a base.
const SECTIONS: [&str; 6] = ["body", "aero", "engine", "gearbox", "front", "rear"];

/// Where a car's JSON is.
pub enum CarSource {
    /// One that is compiled in.
    Shipped {
        /// On the command line.
        name: &'static str,
        /// Its file.
        json: &'static str,
    },
    /// In the user's folder of cars.
    Own(PathBuf),
}

impl CarSource {
    /// The name that CAR takes.
    pub fn name(&self) -> String {
        match self {
            Self::Shipped { name, .. } => (*name).to_owned(),
            Self::Own(path) => {
                let stem = path.file_stem().unwrap_or_default();
                let is_taken = SHIPPED.iter().any(|it| stem.eq_ignore_ascii_case(it.0));
                paths::shown(if is_taken { path } else { stem.as_ref() })
            }
        }
    }

    /// Reads and checks it, with its model.
    pub fn load(&self) -> Result<Arc<CarSpec>, Report> {
        match self {
            Self::Shipped { name, json } => {
                decode(&Document::parse(name, json.as_bytes())?, &Folder::default())
            }
            Self::Own(path) => read(path),
        }
    }
}

/// The car that a CAR argument names. With none, it is the first shipped car.
pub fn load(argument: Option<&str>) -> anyhow::Result<Arc<CarSpec>> {
    let argument = argument.unwrap_or(SHIPPED[0].0);
    let (path, known) = (Path::new(argument), all());
    let named = |name: &str| known.iter().find(|it| it.name().eq_ignore_ascii_case(name));
    if !files().is_file(path)
        && let Some(source) = named(argument).or_else(|| named(&argument.replace('é', "e")))
    {
        return Ok(source.load()?);
    }
    if files().exists(path) || path.extension().is_some() || path.components().count() > 1 {
        return Ok(read(path)?);
    }
    if files().is_file(&path.with_extension("json")) {
        return Ok(read(&path.with_extension("json"))?);
    }
    // The menus know a car by its title.
    let mut cars = known.iter().filter_map(|source| source.load().ok());
    if let Some(car) = cars.find(|car| car.name.eq_ignore_ascii_case(argument)) {
        return Ok(car);
    }
    let names: Vec<_> = known.iter().map(CarSource::name).collect();
    let nearest = nearest_name(argument, names.iter().map(String::as_str)).map_or("", |it| it.0);
    bail!(
        "there is no car or file named `{}`. The nearest is `{nearest}`, and `chicane list` shows \
         them all",
        printable(argument)
    )
}

/// The cars that are compiled in. The first is the default.
pub fn shipped() -> impl Iterator<Item = CarSource> {
    SHIPPED.iter().map(|&(name, json)| CarSource::Shipped { name, json })
}

/// The shipped cars, and then the user's in order of name. The user's may be broken.
pub fn all() -> Vec<CarSource> {
    shipped().chain(paths::user_json_files("cars").into_iter().map(CarSource::Own)).collect()
}

fn read(path: &Path) -> Result<Arc<CarSpec>, Report> {
    let document = Document::read(path)?;
    let mut car = decode(&document, &Folder::beside(path))
        .map_err(|it| FileKind::Car.explain(&document, it))?;
    Arc::make_mut(&mut car).path = Some(path.to_owned());
    Ok(car)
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
