//! MM3D's sections, each a list of records of one kind.

use crate::binary::Bytes;
use crate::error::{Result, ensure};

/// A section's type without its flags, and its name in a message.
pub(super) type Kind = (u16, &'static str);

pub(super) const VERTICES: Kind = (0x001, "vertices");
pub(super) const TRIANGLES: Kind = (0x021, "triangles");
pub(super) const NORMALS: Kind = (0x026, "normals");
pub(super) const JOINTS: Kind = (0x041, "joints");
pub(super) const JOINT_VERTICES: Kind = (0x046, "joint vertices");
pub(super) const POINTS: Kind = (0x061, "points");
pub(super) const GROUPS: Kind = (0x101, "groups");
pub(super) const SMOOTHING_ANGLES: Kind = (0x106, "smoothness angles");
pub(super) const UVS: Kind = (0x121, "texture coordinates");
pub(super) const TEXTURES: Kind = (0x142, "textures");
pub(super) const INFLUENCES: Kind = (0x146, "influences");
pub(super) const MATERIALS: Kind = (0x161, "materials");
pub(super) const SKELETAL_CLIPS: Kind = (0x301, "skeletal animations");
pub(super) const FRAME_CLIPS: Kind = (0x321, "frame animations");
pub(super) const FRAME_POINTS: Kind = (0x326, "frame animation points");

/// The type of the entry that gives the file's length, which is also the mask of a type's own bits.
const END: u16 = 0x3fff;
/// All of the section's records have one size, which is given once.
const UNIFORM: u16 = 0x8000;

pub(super) struct Sections<'a> {
    file: Bytes<'a>,
    /// Each one's type and offset.
    entries: Vec<(u16, usize)>,
}

impl<'a> Sections<'a> {
    pub(super) fn read(file: Bytes<'a>) -> Result<Self> {
        let mut header = file.from("header", 8)?;
        let [major, minor, _, count] = header.several(Bytes::u8)?;
        ensure!(major == 1, "it is MM3D version {major}.{minor}, and only version 1 is read");
        let entries =
            (0..count).map(|_| Ok((header.u16()?, header.count()?))).collect::<Result<Vec<_>>>()?;
        for &(_, end) in entries.iter().filter(|entry| entry.0 & END == END) {
            file.expect_length(end)?;
        }
        Ok(Self { file, entries })
    }

    /// Reads each record of a section, if the file has it.
    pub(super) fn each(
        &self,
        (kind, what): Kind,
        mut read: impl FnMut(&mut Bytes<'a>) -> Result<()>,
    ) -> Result<()> {
        let Some(&(flags, offset)) = self.entries.iter().find(|entry| entry.0 & END == kind) else {
            return Ok(());
        };
        let next = self.entries.iter().map(|entry| entry.1).filter(|&other| other > offset).min();
        let mut section =
            self.file.part(what, offset, next.unwrap_or(self.file.len()).saturating_sub(offset))?;
        let count = section.u16().and_then(|_| section.count())?;
        if flags & UNIFORM != 0 {
            let size = section.count()?;
            return section
                .table(what, 0, count, size)?
                .try_for_each(|mut record| read(&mut record));
        }
        // The program has written wrong sizes, and itself reads one record straight after another.
        // So they are trusted only if they add up.
        let mut rest = section;
        let sizes_add_up = (0..count)
            .all(|_| rest.count().and_then(|size| rest.take(size)).is_ok())
            && rest.len() == 0;
        for _ in 0..count {
            // Before 1.3.13, the program wrote the number of materials as that of textures.
            if kind == TEXTURES.0 && section.len() == 0 {
                break;
            }
            let size = section.count()?;
            if sizes_add_up { read(&mut section.split(size)?)? } else { read(&mut section)? }
        }
        Ok(())
    }
}
