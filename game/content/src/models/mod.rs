//! Models that people bring: reading them for tracks and cars.

mod car;

mod measure;
mod summary;
mod survey;
mod tags;
mod textures;

use std::path::Path;
use std::sync::{Arc, Mutex, Once, OnceLock, PoisonError};

pub use car::{CarModel, Wheel};
use chicane_data::{Files, Folder, printable};
use chicane_engine::gfx::{Asset, Counts};
use chicane_system::{catch_panic, console, files};
use chicane_tracks::{ModelInfo, ModelShape};
pub use summary::Summary;
pub use textures::{Textures, convert, picture_of};

/// Those that the engine reads.
const ENDINGS: [&str; 3] = ["glb", "gltf", "obj"];
/// Those that only `chicane import` takes, through `assimp`.
const FOREIGN_ENDINGS: [&str; 32] = [
    "3d", "3ds", "3mf", "ac", "amf", "ase", "b3d", "blend", "cob", "dae", "dxf", "fbx", "hmp",
    "ifc", "irrmesh", "lwo", "lws", "lxo", "mdc", "mdl", "mesh", "ms3d", "nff", "off", "ogex",
    "ply", "pmx", "smd", "stl", "x", "x3d", "xgl",
];
/// For all the different models of one track.
const MOST_MODELS: usize = 256;
const MOST_TRIANGLES: usize = 2_000_000;
const MOST_TEXELS: usize = 64 << 20;
/// A model with more triangles than this can only be hit as a box.
const LARGEST_SOLID: usize = 1_000_000;
/// Roughly how many bytes of models are remembered. A track is read for its physics, again for its
/// view, and again for every change in the editor.
const REMEMBERED: usize = 600 << 20;

/// The latest to be used is last.
static MEMORY: Mutex<Vec<Arc<Loaded>>> = Mutex::new(Vec::new());

/// A model that has been read from its files.
pub struct Loaded {
    name: String,
    /// Its meshes, materials and animations.
    pub asset: Arc<Asset>,
    counts: Counts,
    shape: OnceLock<Arc<ModelShape>>,
    warned: Once,
}

/// A file name's extension, in lower case.
pub fn ending(file: &str) -> String {
    Path::new(file).extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Whether a file's name is that of a model, of any format.
pub fn is_model(file: &str) -> bool {
    is_legacy(file) || ENDINGS.iter().chain(&FOREIGN_ENDINGS).any(|it| *it == ending(file))
}

/// Whether it is of one of the old formats that we [`convert`] ourselves.
pub fn is_legacy(file: &str) -> bool {
    chicane_legacy::ENDINGS.contains(&ending(file).as_str())
}

/// The model of that name, or why there is none, in words that are safe to print.
pub fn load(folder: &Folder, name: &str) -> Result<Arc<Loaded>, String> {
    if FOREIGN_ENDINGS.contains(&ending(name).as_str()) {
        let format = ending(name).to_uppercase();
        return Err(format!(
            "{format} is not read as it is; make a GLB of it with `chicane import`"
        ));
    }
    if !is_legacy(name) {
        return recall_or_read(name, folder, name, &[]);
    }
    let converted = catch_panic(|| {
        let mut textures = Textures::new(folder, name);
        convert(&mut textures, &Default::default())
            .map(|it| (it.glb, [it.notes, textures.losses].concat()))
    });
    let (glb, warnings) = converted.ok_or("it is damaged")?.map_err(|cause| cause.to_string())?;
    let converted = Folder::in_memory(Files::from([("model.glb".to_owned(), glb.into())]));
    recall_or_read(name, &converted, "model.glb", &warnings)
}

/// The model called `name`, which the engine reads from a `file` in the folder.
fn recall_or_read(
    name: &str,
    folder: &Folder,
    file: &str,
    warnings: &[String],
) -> Result<Arc<Loaded>, String> {
    let memory = || MEMORY.lock().unwrap_or_else(PoisonError::into_inner);
    let namesakes: Vec<_> = memory().iter().filter(|it| it.name == name).cloned().collect();
    let loaded = match namesakes.into_iter().rfind(|it| it.asset.is_same_in(folder)) {
        Some(known) => known,
        None => {
            let asset = catch_panic(|| Asset::load(folder, file)).ok_or("it is damaged")?;
            let mut asset = asset.map_err(|cause| printable(&cause.to_string()))?;
            warnings.iter().for_each(|warning| asset.warn(warning));
            let asset = Arc::new(asset);
            let (counts, shape, warned) = (asset.counts(), OnceLock::new(), Once::new());
            Arc::new(Loaded { name: name.to_owned(), asset, counts, shape, warned })
        }
    };
    let mut memory = memory();
    memory.retain(|it| !Arc::ptr_eq(it, &loaded));
    memory.push(loaded.clone());
    while memory.len() > 2 * MOST_MODELS
        || memory.iter().map(|it| it.bytes()).sum::<usize>() > REMEMBERED
    {
        memory.remove(0);
    }
    Ok(loaded)
}

/// The folder of a model that a person named, and its name there.
pub fn place_of(path: &Path) -> (Folder, String) {
    let real = files().real_path(path).unwrap_or_else(|_| path.to_owned());
    (Folder::beside(&real), real.file_name().unwrap_or_default().to_string_lossy().into_owned())
}

/// Reads one track's models, and holds them to the limits that they share.
pub fn reader(folder: &Folder) -> impl FnMut(&str) -> Result<ModelInfo, String> {
    let mut totals = [0; 3];
    move |name| {
        let within_limits = |totals: [usize; 3]| {
            let limits =
                [(MOST_MODELS, "models"), (MOST_TRIANGLES, "triangles"), (MOST_TEXELS, "texels")];
            match limits.into_iter().zip(totals).find(|((most, _), total)| total > most) {
                Some(((most, what), _)) => {
                    Err(format!("the track's models pass the limit of {most} {what}"))
                }
                None => Ok(()),
            }
        };
        totals[0] += 1;
        within_limits(totals)?;
        let model = load(folder, name)?;
        totals[1] += model.counts.stored_triangles;
        totals[2] += model.counts.texels;
        within_limits(totals)?;
        Ok(ModelInfo {
            shape: model.shape().clone(),
            parts: model.counts.parts,
            animations: Some(model.asset.clips().iter().map(|clip| clip.name.clone()).collect()),
            warnings: model.asset.warnings().to_vec(),
        })
    }
}

impl Loaded {
    /// Says what is missing from it, the first time that it is shown.
    pub fn warn(&self) {
        let warn = |warning| console::warn(format!("{}: {warning}", printable(&self.name)));
        self.warned.call_once(|| self.asset.warnings().iter().for_each(warn));
    }

    /// The numbers of the animations to play: that of a name, `none`, or by default the usual ones.
    pub fn clips(&self, name: Option<&str>) -> Option<Vec<usize>> {
        let Some(name) = name else { return Some(self.asset.default_clips()) };
        let number = self.asset.clips().iter().position(|clip| clip.name == name);
        number.map(|number| vec![number]).or((name == "none").then(Vec::new))
    }

    fn shape(&self) -> &Arc<ModelShape> {
        self.shape.get_or_init(|| {
            let (bounds, solid) =
                (self.asset.bounds(), self.asset.solid(LARGEST_SOLID).unwrap_or_default());
            Arc::new(ModelShape {
                bounds: [bounds.min.into(), bounds.max.into()],
                positions: solid.positions.into_iter().map(Into::into).collect(),
                triangles: solid.triangles,
                is_collider: solid.is_collider,
            })
        })
    }

    fn bytes(&self) -> usize {
        200 * self.counts.stored_triangles + 4 * self.counts.texels + self.counts.file_bytes
    }
}
