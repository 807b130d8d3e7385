//! A glTF document, and the bytes that it points to.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use base64::Engine;
use gltf::accessor::{DataType, Dimensions};
use gltf::buffer::{Source, View};
use gltf::json::validation::Checked;

use crate::gfx::LoadError;

/// Extensions that a file may insist on.
const UNDERSTOOD: [&str; 3] =
    ["KHR_materials_unlit", "KHR_texture_transform", "KHR_lights_punctual"];
/// For an accessor with no data behind it, whose length nothing else limits.
const MOST_ZEROS: usize = 1 << 22;

pub(super) struct File {
    pub(super) document: gltf::Document,
    pub(super) buffers: Vec<Vec<u8>>,
    folder: PathBuf,
}

pub(super) fn fault(cause: impl ToString) -> LoadError {
    LoadError::Model(cause.to_string())
}

impl File {
    pub(super) fn open(path: &Path) -> Result<Self, LoadError> {
        let bytes = LoadError::read(path)?;
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
        if bytes.is_empty() {
            return Err(fault("the file is empty"));
        }
        if let [b'g', b'l', b'T', b'F', _, _, _, _, a, b, c, d, ..] = *bytes
            && !(20..=bytes.len()).contains(&(u32::from_le_bytes([a, b, c, d]) as usize))
        {
            return Err(fault("it is not as long as its header says"));
        }
        let gltf::Gltf { document, mut blob } =
            gltf::Gltf::from_slice_without_validation(bytes).map_err(fault)?;
        let root = document.into_json();
        check_what_validation_misses(&root)?;
        let document = gltf::Document::from_json(root).map_err(fault)?;
        let folder = path.parent().unwrap_or(Path::new("")).to_owned();
        let read = |buffer: gltf::Buffer| match buffer.source() {
            Source::Bin => {
                blob.take().ok_or_else(|| fault(format!("buffer {} has no data", buffer.index())))
            }
            Source::Uri(uri) => fetch(&folder, uri),
        };
        let buffers = document.buffers().map(read).collect::<Result<_, _>>()?;
        Ok(Self { document, buffers, folder })
    }

    pub(super) fn image(&self, image: &gltf::Image) -> Result<Cow<'_, [u8]>, LoadError> {
        let source = &self.document.as_json().images[image.index()];
        let view = source.buffer_view.and_then(|view| self.document.views().nth(view.value()));
        match (view, &source.uri) {
            (Some(view), _) => self.bytes(&view).map(Cow::from),
            (None, Some(uri)) => fetch(&self.folder, uri).map(Cow::from),
            (None, None) => Err(fault(format!("image {} has no data", image.index()))),
        }
    }

    fn bytes(&self, view: &View) -> Result<&[u8], LoadError> {
        let bytes = self.buffers[view.buffer().index()].get(view.offset()..);
        let bytes = bytes.and_then(|rest| rest.get(..view.length()));
        bytes.ok_or_else(|| {
            fault(format!("buffer view {} runs past its buffer's end", view.index()))
        })
    }

    /// The `gltf` crate's readers panic on an accessor that this would refuse.
    pub(super) fn check(
        &self,
        accessor: &gltf::Accessor,
        shapes: &[Dimensions],
        types: &[DataType],
    ) -> Result<(), LoadError> {
        let refuse = |why: &str| Err(fault(format!("accessor {} {why}", accessor.index())));
        if !shapes.contains(&accessor.dimensions()) || !types.contains(&accessor.data_type()) {
            return refuse("is of the wrong type for its use");
        }
        let mut runs = Vec::new();
        runs.extend(
            accessor
                .view()
                .map(|view| (view, accessor.offset(), accessor.count(), accessor.size())),
        );
        if runs.is_empty() && accessor.count() > MOST_ZEROS {
            return refuse("is too long");
        }
        if let Some(sparse) = accessor.sparse() {
            let (indices, values) = (sparse.indices(), sparse.values());
            runs.push((
                indices.view(),
                indices.offset(),
                sparse.count(),
                indices.index_type().size(),
            ));
            runs.push((values.view(), values.offset(), sparse.count(), accessor.size()));
        }
        for (view, offset, count, size) in runs {
            let stride = view.stride().unwrap_or(size);
            let end =
                offset as u128 + stride as u128 * count.saturating_sub(1) as u128 + size as u128;
            if count == 0 || stride < size || end > self.bytes(&view)?.len() as u128 {
                return refuse("does not fit its buffer view");
            }
        }
        Ok(())
    }
}

/// The `gltf` crate panics on these, or reports them obscurely.
fn check_what_validation_misses(root: &gltf::json::Root) -> Result<(), LoadError> {
    if let Some(name) =
        root.extensions_required.iter().find(|name| !UNDERSTOOD.contains(&name.as_str()))
    {
        return Err(fault(format!("it needs the extension {name:?}; export it without")));
    }
    for (index, mesh) in root.meshes.iter().enumerate() {
        let mut accessors =
            mesh.primitives.iter().flat_map(|primitive| primitive.attributes.values());
        if accessors.any(|accessor| accessor.value() >= root.accessors.len()) {
            return Err(fault(format!("mesh {index} names an accessor that is not there")));
        }
    }
    for (index, camera) in root.cameras.iter().enumerate() {
        let has_lens = match camera.type_ {
            Checked::Valid(gltf::json::camera::Type::Perspective) => camera.perspective.is_some(),
            _ => camera.orthographic.is_some(),
        };
        if !has_lens {
            return Err(fault(format!("camera {index} has no lens of its type")));
        }
    }
    let lights = root.extensions.as_ref().and_then(|it| it.khr_lights_punctual.as_ref());
    let lights = lights.map_or(&[][..], |it| &it.lights);
    for (index, node) in root.nodes.iter().enumerate() {
        let Some(used) = node.extensions.as_ref().and_then(|it| it.khr_lights_punctual.as_ref())
        else {
            continue;
        };
        let is_whole = lights.get(used.light.value()).is_some_and(|light| match light.type_ {
            Checked::Valid(gltf::json::extensions::scene::khr_lights_punctual::Type::Spot) => {
                light.spot.is_some()
            }
            kind => matches!(kind, Checked::Valid(_)),
        });
        if !is_whole {
            return Err(fault(format!("the light of node {index} is missing or incomplete")));
        }
    }
    Ok(())
}

/// Reads embedded data, or a file beside the model.
fn fetch(folder: &Path, uri: &str) -> Result<Vec<u8>, LoadError> {
    if let Some(data) = uri.strip_prefix("data:") {
        let text =
            data.split_once(";base64,").ok_or_else(|| fault("embedded data is not base64"))?.1;
        let bytes = base64::engine::general_purpose::STANDARD.decode(text);
        return bytes.map_err(|cause| fault(format!("embedded data is broken: {cause}")));
    }
    if uri.contains("://") {
        return Err(fault(format!("{uri:?} is an address; put the file beside the model")));
    }
    let name = percent_encoding::percent_decode_str(uri).decode_utf8_lossy();
    LoadError::read(&folder.join(name.replace('\\', "/")))
}
