//! The models, textures and engine samples that follow a replay's tables. A race runs without them.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::ReplayError;
use super::header::Header;

/// In bytes. A track or a car whose files would pass this is kept without any.
const ROOM: usize = 16 << 20;
/// More than a track and a full grid of cars can have read.
const MOST_FILES: usize = 100_000;

type Files = BTreeMap<String, Arc<[u8]>>;

/// Each file is its owner's number, 0 for the track and from 1 for the cars, and then its name and
/// its content, each after its length.
pub(super) fn write(out: &mut Vec<u8>, header: &Header) {
    let mut room = ROOM;
    let owners = [&header.files].into_iter().chain(header.specs.iter().map(|car| &car.files));
    for (owner, files) in owners.enumerate() {
        let Some(left) = room.checked_sub(files.values().map(|file| file.len()).sum()) else {
            continue;
        };
        room = left;
        for (name, content) in files {
            out.push(owner as u8);
            for part in [name.as_bytes(), content] {
                out.extend((part.len() as u32).to_le_bytes());
                out.extend(part);
            }
        }
    }
}

pub(super) fn read(bytes: &mut &[u8], header: &mut Header) -> Result<(), ReplayError> {
    let cars = header.specs.iter_mut().map(|car| &mut car.files);
    let mut owners: Vec<&mut Files> = [&mut header.files].into_iter().chain(cars).collect();
    let mut count = 0;
    while let Some(&owner) = bytes.split_off_first() {
        let mut part = || {
            let length = u32::from_le_bytes(*bytes.split_off(..4)?.first_chunk()?);
            bytes.split_off(..length as usize)
        };
        count += 1;
        let (Some(name), Some(content), Some(files), ..=MOST_FILES) =
            (part(), part(), owners.get_mut(usize::from(owner)), count)
        else {
            return Err(ReplayError::Malformed("the files in it are unsound".to_owned()));
        };
        files.insert(String::from_utf8_lossy(name).into_owned(), content.into());
    }
    Ok(())
}
