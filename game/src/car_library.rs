//! Finds cars by name or file, and refuses impossible ones.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::bail;
use chicane_engine::Folder;
use chicane_physics::CarSpec;
use chicane_tracks::json::Document;
use chicane_tracks::{Finding, Report, nearest_name, printable};

use crate::user_data;

/// The first is the default.
const SHIPPED: [(&str, &str); 4] = [
    ("hatch", include_str!("../../assets/cars/hatch.json")),
    ("coupe", include_str!("../../assets/cars/coupe.json")),
    ("rally", include_str!("../../assets/cars/rally.json")),
    ("racer", include_str!("../../assets/cars/racer.json")),
];

/// The car that a CAR argument names. With none, it is the first shipped car.
pub(crate) fn load(argument: Option<&str>) -> anyhow::Result<Arc<CarSpec>> {
    let argument = argument.unwrap_or(SHIPPED[0].0);
    let (path, known) = (Path::new(argument), all());
    let is_named = |name: &str| name.eq_ignore_ascii_case(&argument.replace('é', "e"));
    if !path.is_file()
        && let Some((_, car)) = known.iter().find(|(name, _)| is_named(name))
    {
        return Ok(car.clone()?);
    }
    if path.exists() || path.extension().is_some() || path.components().count() > 1 {
        return Ok(read(path)?);
    }
    let nearest =
        nearest_name(argument, known.iter().map(|it| it.0.as_str())).map_or("", |it| it.0);
    bail!(
        "there is no car or file named `{}`. The nearest is `{nearest}`, and `chicane list` shows \
         them all",
        printable(argument)
    )
}

pub(crate) fn shipped() -> impl Iterator<Item = (&'static str, Result<Arc<CarSpec>, Report>)> {
    let read =
        |name, json: &str| decode(&Document::parse(name, json.as_bytes())?, &Folder::default());
    SHIPPED.into_iter().map(move |(name, json)| (name, read(name, json)))
}

/// The shipped cars and then the user's, each with the name that CAR takes.
pub(crate) fn all() -> Vec<(String, Result<Arc<CarSpec>, Report>)> {
    let own = |path: PathBuf| {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let is_taken = SHIPPED.iter().any(|it| it.0.eq_ignore_ascii_case(&stem));
        let name = printable(&if is_taken { path.to_string_lossy() } else { stem });
        (name, read(&path))
    };
    let shipped = shipped().map(|(name, car)| (name.to_owned(), car));
    shipped.chain(user_data::json_files("cars").into_iter().map(own)).collect()
}

fn read(path: &Path) -> Result<Arc<CarSpec>, Report> {
    decode(&Document::read(path)?, &Folder::beside(path))
}

/// The car in a document, with the files that it names from `folder`, or all that is wrong with it.
/// Its text is safe to print.
pub(crate) fn decode(document: &Document, folder: &Folder) -> Result<Arc<CarSpec>, Report> {
    let mut car: CarSpec = document.decode()?;
    let faults = car.faults();
    if !faults.is_empty() {
        let findings = faults.iter().map(|fault| Finding::error(&fault.field, fault.to_string()));
        return Err(document.report(findings.collect()));
    }
    (car.name, car.description) = (printable(&car.name), printable(&car.description));
    let unheard = crate::sound::sample_faults(&car, folder);
    if !unheard.is_empty() {
        return Err(document.report(unheard));
    }
    car.files = folder.files();
    Ok(Arc::new(car))
}
