//! Converts the model formats of the Quake family, and MM3D, to GLB, with their skeletons, tags and
//! animations.
//!
//! Each reader fills one plain model. The mesh builder works out what the file left out, and the
//! writer turns the result into glTF.
//!
//! ```
//! use chicane_data::{Files, Folder};
//! use chicane_legacy::{Options, convert};
//!
//! let text = "# Inter-Quake Export\nmesh sail\nvp 0 0 0\nvp 0 0 3\nvp 0 2 0\nfm 0 1 2";
//! let folder = Folder::in_memory(Files::from([("boat.iqe".into(), text.as_bytes().into())]));
//! let boat = convert(&folder, "boat.iqe", &Options::default(), &mut |_| None).unwrap();
//! assert!(boat.glb.starts_with(b"glTF"));
//! ```

#![cfg_attr(not(test), warn(clippy::disallowed_methods))]

mod binary;
mod bind_pose;
mod builder;
mod error;
mod formats;
mod limits;
mod model;
mod options;
mod skeleton;
mod source;
mod tokens;
mod writer;

use chicane_data::Folder;
pub use error::Error;
pub use options::{FindTexture, Options, Picture};

/// The endings of the files that [`convert`] reads. It tells their formats by content.
pub const ENDINGS: [&str; 11] =
    ["iqe", "iqm", "md2", "md3", "md5anim", "md5mesh", "mdm", "mds", "mdx", "mm3d", "tag"];

/// The result of a conversion.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Converted {
    /// It needs no other file.
    pub glb: Vec<u8>,
    /// What was left out or made up, in words that are safe to print.
    pub notes: Vec<String>,
}

/// Converts the file of that name, with the animations, skeleton, tags and skin that lie beside it.
/// The model comes out with Y up and its front towards +Z, in its file's units.
pub fn convert(
    folder: &Folder,
    name: &str,
    options: &Options,
    find_texture: FindTexture,
) -> Result<Converted, Error> {
    let (mut source, bytes) = source::Source::open(folder, name, options.skin.as_deref())?;
    let mut model = formats::read(&mut source, &bytes)?;
    model.transform(options.turn, options.scale);
    if model.meshes.iter().all(|mesh| mesh.triangles.is_empty()) {
        builder::add_pointers(&mut model)?;
        source.note("it has no mesh, so a small pointer marks each tag and joint".to_owned());
    }
    let glb = writer::write(&model, &mut source.budget, find_texture)?;
    Ok(Converted { glb, notes: source.into_notes() })
}
