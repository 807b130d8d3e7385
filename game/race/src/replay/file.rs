//! A replay as bytes. docs/replays.md gives the layout.

use std::io::{Read, Write};

use chicane_physics::Controls;
use chicane_tracks::printable;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use flate2::{Compression, Crc};

use super::header::Header;
use super::sample::{SAMPLE_TICKS, SMOOTH_CHANNELS, Sample};
use super::{Replay, ReplayError, folders};

const MAGIC: &[u8] = b"Chicane replay\n\0";
const FORMAT: u32 = 1;
/// The magic, the format, the file's length and the checksum of the rest.
const PREFIX: usize = MAGIC.len() + 12;
/// Of the unpacked body: several times what an hour of twenty players takes.
const LARGEST_BODY: u64 = 256 << 20;

impl Replay {
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut body = serde_json::to_vec(&self.header).expect("a header is plain data");
        body.push(b'\n');
        for (inputs, samples) in self.inputs.iter().zip(&self.samples) {
            write_table(&mut body, inputs.iter().map(|it| it.to_steps()), 0);
            write_table(&mut body, samples.iter().map(|it| it.0), SMOOTH_CHANNELS);
        }
        folders::write(&mut body, &self.header);
        let mut packer = DeflateEncoder::new(Vec::new(), Compression::default());
        let packed = packer.write_all(&body).and_then(|()| packer.finish());
        let packed = packed.expect("writing to memory does not fail");
        let words = [FORMAT, (PREFIX + packed.len()) as u32, checksum(&packed)];
        [MAGIC, words.map(u32::to_le_bytes).as_flattened(), &packed].concat()
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ReplayError> {
        let mut body = Vec::new();
        let unpacked =
            DeflateDecoder::new(packed_part(bytes)?).take(LARGEST_BODY).read_to_end(&mut body);
        unpacked.map_err(|error| ReplayError::Malformed(error.to_string()))?;
        let mut parts = body.splitn(2, |&byte| byte == b'\n');
        let mut header: Header = serde_json::from_slice(parts.next().unwrap_or_default())
            .map_err(|error| ReplayError::Malformed(printable(&error.to_string())))?;
        if let Some(fault) = header.fault() {
            return Err(ReplayError::Malformed(fault));
        }
        let (tables, mut inputs, mut samples) =
            (&mut parts.next().unwrap_or_default(), vec![], vec![]);
        for car in 0..header.cars.len() {
            let ticks = if header.has_inputs(car) { header.ticks } else { 0 };
            let controls = read_table(tables, ticks, 0)?;
            inputs.push(controls.into_iter().map(Controls::from_steps).collect());
            let poses = read_table(tables, header.ticks / SAMPLE_TICKS + 1, SMOOTH_CHANNELS)?;
            samples.push(poses.into_iter().map(Sample).collect());
        }
        folders::read(tables, &mut header)?;
        Ok(Self { header, inputs, samples })
    }
}

fn packed_part(bytes: &[u8]) -> Result<&[u8], ReplayError> {
    let found = bytes.len();
    if found == 0 || !MAGIC.starts_with(&bytes[..found.min(MAGIC.len())]) {
        return Err(ReplayError::NotAReplay);
    }
    let (prefix, packed) =
        bytes.split_at_checked(PREFIX).ok_or(ReplayError::Truncated { found, expected: PREFIX })?;
    let words = prefix[MAGIC.len()..].as_chunks().0;
    let [format, length, sum] = [0, 1, 2].map(|index| u32::from_le_bytes(words[index]));
    match length as usize {
        _ if format > FORMAT => Err(ReplayError::Newer(format)),
        expected if found < expected && sum != checksum(packed) => {
            Err(ReplayError::Truncated { found, expected })
        }
        expected if found != expected || format != FORMAT || sum != checksum(packed) => {
            Err(ReplayError::Altered)
        }
        _ => Ok(packed),
    }
}

fn checksum(bytes: &[u8]) -> u32 {
    let mut sum = Crc::new();
    sum.update(bytes);
    sum.sum()
}

/// Guesses a column's next value from its last, or, if it is smooth, from its last two.
struct Guess {
    is_smooth: bool,
    last: i32,
    next: i32,
}

impl Guess {
    fn new(is_smooth: bool) -> Self {
        Self { is_smooth, last: 0, next: 0 }
    }

    fn learn(&mut self, value: i32) {
        let trend = if self.is_smooth { value.wrapping_sub(self.last) } else { 0 };
        (self.last, self.next) = (value, value.wrapping_add(trend));
    }
}

/// Column by column, each value's miss as a zigzag varint. The first `smooth` columns are smooth.
fn write_table<const N: usize>(
    out: &mut Vec<u8>,
    rows: impl Iterator<Item = [i32; N]> + Clone,
    smooth: usize,
) {
    for column in 0..N {
        let mut guess = Guess::new(column < smooth);
        for row in rows.clone() {
            let miss = row[column].wrapping_sub(guess.next);
            guess.learn(row[column]);
            let mut bits = (miss << 1 ^ miss >> 31) as u32;
            while bits >= 0x80 {
                out.push(bits as u8 | 0x80);
                bits >>= 7;
            }
            out.push(bits as u8);
        }
    }
}

fn read_table<const N: usize>(
    bytes: &mut &[u8],
    count: u64,
    smooth: usize,
) -> Result<Vec<[i32; N]>, ReplayError> {
    let mut rows = vec![[0; N]; count as usize];
    for column in 0..N {
        let mut guess = Guess::new(column < smooth);
        for row in &mut rows {
            let last = bytes.iter().take(5).position(|byte| byte & 0x80 == 0);
            let varint = last.and_then(|last| bytes.split_off(..=last));
            let varint =
                varint.ok_or_else(|| ReplayError::Malformed("its tables end early".into()))?;
            let bits = varint.iter().rfold(0, |bits, byte| bits << 7 | u32::from(byte & 0x7f));
            row[column] = guess.next.wrapping_add((bits >> 1) as i32 ^ -((bits & 1) as i32));
            guess.learn(row[column]);
        }
    }
    Ok(rows)
}
