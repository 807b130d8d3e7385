//! What a model holds, for people and for scripts.

use std::fmt;

use chicane_engine::gfx::Asset;
use serde::Serialize;

use crate::words::Words;

/// Names beyond this many are counted, and not listed.
const MOST_LISTED: usize = 24;

/// A model's counts, size and names.
#[derive(Serialize)]
pub struct Summary {
    triangles: usize,
    vertices: usize,
    materials: usize,
    textures: usize,
    joints: usize,
    morph_targets: usize,
    /// Along X, Y and Z.
    size_m: [f32; 3],
    animations: Vec<Animation>,
    tags: Vec<String>,
    cameras: Vec<String>,
}

#[derive(Serialize)]
struct Animation {
    name: String,
    length_s: f32,
}

impl Summary {
    /// Counts what the model holds.
    pub fn of(asset: &Asset) -> Self {
        let (counts, named) =
            (asset.counts(), asset.nodes().iter().filter(|it| !it.name.is_empty()));
        let animations =
            asset.clips().iter().map(|it| Animation { name: it.name.clone(), length_s: it.length });
        Self {
            triangles: counts.triangles,
            vertices: counts.vertices,
            materials: counts.materials,
            textures: counts.textures,
            joints: counts.joints,
            morph_targets: counts.morph_targets,
            size_m: asset.bounds().size().into(),
            animations: animations.collect(),
            tags: named.clone().map(|node| node.name.clone()).collect(),
            cameras: named
                .filter(|node| node.camera.is_some())
                .map(|node| node.name.clone())
                .collect(),
        }
    }

    /// A few short phrases.
    pub fn counts(&self) -> Vec<String> {
        let counts = [
            (self.triangles, "model-triangles"),
            (self.vertices, "model-vertices"),
            (self.materials, "model-materials"),
            (self.textures, "model-textures"),
            (self.joints, "model-joints"),
            (self.morph_targets, "model-morph-targets"),
            (self.animations.len(), "model-animations"),
        ];
        let counts = counts
            .into_iter()
            .filter(|it| it.0 > 0)
            .map(|(count, id)| Words::current().format(id, [("count", count.into())]));
        let ([x, y, z], longest) = (self.size_m, self.size_m.into_iter().fold(0.0, f32::max));
        let digits = (2.0 - longest.log10().floor()).clamp(0.0, 6.0) as usize;
        counts.chain([format!("{x:.digits$} × {y:.digits$} × {z:.digits$} m")]).collect()
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "a model of {}", self.counts().join(", "))?;
        let animations: Vec<_> = self
            .animations
            .iter()
            .map(|it| format!("{} ({:.2} s)", it.name, it.length_s))
            .collect();
        for (label, names) in
            [("animations", &animations), ("tags", &self.tags), ("cameras", &self.cameras)]
        {
            let (listed, more) = names.split_at(names.len().min(MOST_LISTED));
            if !listed.is_empty() {
                write!(out, "\n  {label}: {}", listed.join(", "))?;
            }
            if !more.is_empty() {
                write!(out, ", and {} more", more.len())?;
            }
        }
        Ok(())
    }
}
