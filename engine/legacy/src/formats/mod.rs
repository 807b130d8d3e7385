//! The readers, and which one a file is for.

mod iqe;
mod iqm;
mod md2;
mod md3;
mod md5;
mod mm3d;
mod sequences;
mod skin;
mod wolfenstein;

use crate::binary::Bytes;
use crate::error::{Result, ensure, fault};
use crate::model::Model;
use crate::source::Source;
use crate::tokens::{Tokens, text_of};

const UNKNOWN: &str =
    "it does not begin as an MD2, MD3, MD5, MDM, MDS, MDX, TAG, IQM, IQE or MM3D file does";

pub(crate) fn read(source: &mut Source, bytes: &[u8]) -> Result<Model> {
    let file = Bytes::of(bytes);
    let model = match bytes.get(..4).unwrap_or_default() {
        b"IDP2" => md2::read(source, file),
        b"IDPX" => md2::read_kingpin(source, file),
        b"IDP3" => md3::read(source, file),
        b"TAG1" => md3::read_tags(source, file),
        b"MDSW" => wolfenstein::read_mds(source, file),
        b"MDMW" => wolfenstein::read_mdm(source, file),
        b"MDXW" => wolfenstein::read_mdx(source, file),
        b"MDLX" => {
            Err(fault("it is Warcraft's MDX, and only Kingpin's and Wolfenstein's are read"))
        }
        _ if bytes.starts_with(b"INTERQUAKEMODEL\0") => iqm::read(source, file),
        _ if bytes.starts_with(b"MISFIT3D") => mm3d::read(source, file),
        _ => match text_of(bytes) {
            text if text.trim_start().starts_with(iqe::HEADER) => iqe::read(source, &text),
            text if Tokens::of_file(&text).skip("MD5Version") => md5::read(source, &text),
            _ => Err(fault(UNKNOWN)),
        },
    }?;
    ensure!(source.skin.is_none(), "only MD3, MDS and MDM take a skin");
    Ok(model)
}
