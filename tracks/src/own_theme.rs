//! Reads and checks a track's own theme, from its file or from the track's.

use std::sync::Arc;

use chicane_data::json::Document;
use chicane_data::{Fault, Finding, Report, Severity, quoted};
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::format::{Collider, Layer, PropSpec, ThemeChoice, ThemeSpec};
use crate::models::{ModelCache, ModelReader, PropModel};

/// The most that the layers' densities may add up to. The thickest shipped theme has 60.
const MOST_DENSITY: f32 = 120.0;
/// The longest side of a scattered model at its greatest scale, in metres.
const LARGEST_MODEL: f32 = 300.0;
/// In bytes. A replay holds the file's text.
const LARGEST_FILE: usize = 1 << 20;

/// Reads a file that a track names, or gives the rest of a sentence that begins with its name.
pub type FileReader<'a> = &'a mut dyn FnMut(&str) -> Result<Arc<[u8]>, String>;

/// A theme that is ready for use. Where it has faults, as much of it as could be read.
#[derive(Default)]
pub(crate) struct LoadedTheme {
    pub(crate) spec: Arc<ThemeSpec>,
    /// Those of its scenery.
    pub(crate) models: Vec<PropModel>,
    /// That of its file, if it has one.
    pub(crate) text: Option<String>,
}

/// The keys of a theme that is held to its schema.
#[derive(Deserialize, schemars::JsonSchema)]
#[serde(transparent)]
struct OwnKeys(#[schemars(with = "ThemeSpec")] Map<String, Value>);

impl ThemeSpec {
    /// Every fault of a theme's file, and of the models that it names.
    pub fn check(document: &Document, read_model: ModelReader) -> Report {
        from_document(document, "", read_model).1
    }
}

pub(crate) fn load(
    choice: Option<&ThemeChoice>,
    read_file: FileReader,
    read_model: ModelReader,
    findings: &mut Vec<Finding>,
) -> LoadedTheme {
    match choice {
        None => LoadedTheme::default(),
        Some(&ThemeChoice::Shipped(theme)) => {
            LoadedTheme { spec: ThemeSpec::shipped(theme).clone(), ..LoadedTheme::default() }
        }
        Some(ThemeChoice::Inline(own)) => {
            from_keys(own.clone(), "theme.", "", read_model, findings)
        }
        Some(ThemeChoice::File(name)) => from_file(name, read_file, read_model, findings),
    }
}

/// Its faults become the track's, and say where they are in their own file.
fn from_file(
    name: &str,
    read_file: FileReader,
    read_model: ModelReader,
    findings: &mut Vec<Finding>,
) -> LoadedTheme {
    let too_large = || format!("is over the limit of {} MB for a theme", LARGEST_FILE >> 20);
    let read = read_file(name)
        .and_then(|it| (it.len() <= LARGEST_FILE).then_some(it).ok_or_else(too_large));
    let bytes = match read {
        Ok(bytes) => bytes,
        Err(why) => {
            findings.push(Finding::error("theme", format!("{} {why}", quoted(name))));
            return LoadedTheme::default();
        }
    };
    let folder = name.rfind(['/', '\\']).map_or("", |slash| &name[..=slash]);
    let (theme, report) = match Document::parse(name, &bytes) {
        Ok(document) => from_document(&document, folder, read_model),
        Err(report) => (LoadedTheme::default(), report),
    };
    for Fault { severity, line, column, message, help, .. } in report.faults {
        let message = format!("in {}, at {line}:{column}, {message}", quoted(name));
        let finding = if severity == Severity::Error { Finding::error } else { Finding::warning };
        findings.push(finding("theme", message).help(help));
    }
    theme
}

fn from_document(
    document: &Document,
    folder: &str,
    read_model: ModelReader,
) -> (LoadedTheme, Report) {
    let (own, mut findings) = document.salvage::<OwnKeys>();
    let theme = own.map(|own| from_keys(own.0, "", folder, read_model, &mut findings));
    let text = Some(document.text().to_owned());
    (LoadedTheme { text, ..theme.unwrap_or_default() }, document.report(findings))
}

/// `prefix` begins the path of each finding, and `folder` the name of each model.
fn from_keys(
    own: Map<String, Value>,
    prefix: &str,
    folder: &str,
    read_model: ModelReader,
    findings: &mut Vec<Finding>,
) -> LoadedTheme {
    let mut spec = ThemeSpec::over_base(own).unwrap_or_else(|error| {
        findings.push(Finding::error(prefix, format!("the theme cannot be read: {error}")));
        ThemeSpec::default()
    });
    if spec.scenery.iter().map(|layer| layer.density).sum::<f32>() > MOST_DENSITY {
        let message = format!("the densities add up to more than the limit of {MOST_DENSITY}");
        findings.push(Finding::error(format!("{prefix}scenery"), message).help("thin them out"));
        spec.scenery.clear();
    }
    let (mut cache, mut models) = (ModelCache::new(read_model), Vec::new());
    for (number, layer) in spec.scenery.iter().enumerate() {
        let path = format!("{prefix}scenery[{number}]");
        findings.extend(layer_faults(layer, &path));
        for (index, name) in layer.models.iter().enumerate() {
            let (file, mut faults) = (format!("{folder}{name}"), Vec::new());
            match model_of(layer, &file, &mut cache, &mut faults) {
                Ok(model) => models.push(PropModel { layer: Some(number), ..model }),
                Err(fault) => faults.push(fault),
            }
            faults.iter_mut().for_each(|fault| fault.path = format!("{path}.models[{index}]"));
            findings.extend(faults);
        }
    }
    LoadedTheme { spec: Arc::new(spec), models, text: None }
}

fn layer_faults(layer: &Layer, path: &str) -> Vec<Finding> {
    let mut faults = Vec::new();
    if layer.kinds.is_empty() && layer.models.is_empty() {
        let finding = Finding::error(path, "this layer has nothing to scatter");
        faults.push(finding.help("give it `kinds` or `models`"));
    }
    if let Some(index) = layer.kinds.iter().position(|kind| kind.spans_road()) {
        let finding =
            Finding::error(format!("{path}.kinds[{index}]"), "this stands astride a road");
        faults.push(finding.help("place it among a track's `props`"));
    }
    for (key, [least, most]) in [("distance", layer.distance), ("scale", layer.scale)] {
        if least > most {
            let finding = Finding::error(format!("{path}.{key}"), "the lesser figure comes first");
            faults.push(finding.help(format!("write [{most}, {least}]")));
        }
    }
    faults
}

/// The paths of its faults are left to the caller.
fn model_of(
    layer: &Layer,
    file: &str,
    cache: &mut ModelCache,
    faults: &mut Vec<Finding>,
) -> Result<PropModel, Finding> {
    let collider = Some(if layer.solid { Collider::Box } else { Collider::None });
    let prop = PropSpec { height: layer.height, collider, ..PropSpec::default() };
    let model = cache.prop(&prop, file, "", faults)?;
    let longest = model.size.max_element() * layer.scale[1];
    if longest > LARGEST_MODEL {
        let message =
            format!("this would be {longest:.0} m long, and the limit is {LARGEST_MODEL}");
        return Err(Finding::error("", message).help("give the layer a `height` in metres"));
    }
    Ok(model)
}
