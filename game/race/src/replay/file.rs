//! A replay as bytes. docs/replays.md gives the layout.

use std::io::{Read, Write};

use chicane_physics::{Controls, TICK_RATE};
use chicane_tracks::printable;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use flate2::{Compression, Crc};

use super::header::Header;
use super::packed::PackedControls;
use super::sample::{SAMPLE_TICKS, SMOOTH_CHANNELS, Sample};
use super::{Replay, ReplayError, attachments};

const MAGIC: &[u8] = b"Chicane replay\n\0";
/// The newest that is read, and the one that new recordings are written in.
const FORMAT: u32 = 2;
/// The magic, the format, the file's length and the checksum of the rest.
const PREFIX: usize = MAGIC.len() + 12;
/// Of the unpacked body: several times what an hour of twenty cars takes.
const LARGEST_BODY: u64 = 256 << 20;

/// The most that a reader will take. The default allows any replay.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ReplayLimits {
    /// Once it is unpacked, in bytes.
    pub unpacked: u64,
    /// Of the recording.
    pub ticks: u64,
}

impl Default for ReplayLimits {
    fn default() -> Self {
        Self { unpacked: LARGEST_BODY, ticks: Replay::MOST_TICKS }
    }
}

impl Replay {
    /// The file. A replay that was read from format 1 is written in format 1.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut body = serde_json::to_vec(&self.header).expect("a header is plain data");
        body.push(b'\n');
        for (inputs, samples) in self.inputs.iter().zip(&self.samples) {
            write_table(&mut body, inputs.iter().map(|packed| packed.to_steps()), 0);
            write_table(&mut body, samples.iter().map(|sample| sample.0), SMOOTH_CHANNELS);
        }
        attachments::write(&mut body, &self.header);
        let mut packer = DeflateEncoder::new(Vec::new(), Compression::default());
        let packed = packer.write_all(&body).and_then(|()| packer.finish());
        let packed = packed.expect("writing to memory does not fail");
        let words = [self.header.format(), (PREFIX + packed.len()) as u32, checksum(&packed)];
        [MAGIC, words.map(u32::to_le_bytes).as_flattened(), &packed].concat()
    }

    /// Reads a file of any format so far. Its times are unproved until it is [verified](Self::verify).
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ReplayError> {
        Self::from_bytes_within(bytes, ReplayLimits::default()).map_err(|error| match error {
            ReplayError::TooLarge(why) => ReplayError::Malformed(why),
            other => other,
        })
    }

    /// Likewise, and stops as soon as the file passes a limit.
    pub fn from_bytes_within(bytes: &[u8], limits: ReplayLimits) -> Result<Self, ReplayError> {
        let ((format, packed), mut body) = (split_prefix(bytes)?, Vec::new());
        let mut unpacker = DeflateDecoder::new(packed).take(limits.unpacked.saturating_add(1));
        unpacker.read_to_end(&mut body).map_err(|why| ReplayError::Malformed(why.to_string()))?;
        if body.len() as u64 > limits.unpacked {
            let most = limits.unpacked >> 20;
            return Err(ReplayError::TooLarge(format!("it unpacks to over {most} MiB")));
        }
        let mut parts = body.splitn(2, |&byte| byte == b'\n');
        let mut header: Header = serde_json::from_slice(parts.next().unwrap_or_default())
            .map_err(|error| ReplayError::Malformed(printable(&error.to_string())))?;
        if let Some(fault) = header.fault(format) {
            return Err(ReplayError::Malformed(fault));
        }
        if header.ticks > limits.ticks {
            let most = limits.ticks / u64::from(TICK_RATE) / 60;
            return Err(ReplayError::TooLarge(format!("it is over {most} minutes long")));
        }
        let (tables, mut inputs, mut samples) =
            (&mut parts.next().unwrap_or_default(), vec![], vec![]);
        for car in 0..header.cars.len() {
            let ticks = if header.has_inputs(car) { header.ticks } else { 0 };
            let controls = read_table(tables, ticks, 0)?;
            // Borrowed, or the result would keep the table's larger allocation.
            let controls = controls.iter().map(|&steps| Controls::from_steps(steps));
            inputs.push(controls.map(PackedControls::new).collect());
            let poses = read_table(tables, header.ticks / SAMPLE_TICKS + 1, SMOOTH_CHANNELS)?;
            samples.push(poses.into_iter().map(Sample).collect());
        }
        attachments::read(tables, &mut header)?;
        Ok(Self { header, inputs, samples })
    }
}

/// The file's format, and its packed body.
fn split_prefix(bytes: &[u8]) -> Result<(u32, &[u8]), ReplayError> {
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
        expected if found != expected || format == 0 || sum != checksum(packed) => {
            Err(ReplayError::Altered)
        }
        _ => Ok((format, packed)),
    }
}

fn checksum(bytes: &[u8]) -> u32 {
    let mut sum = Crc::new();
    sum.update(bytes);
    sum.sum()
}

/// Predicts a column's next value from its last, or, if it is smooth, from its last two.
struct Predictor {
    is_smooth: bool,
    last: i32,
    next: i32,
}

impl Predictor {
    fn new(is_smooth: bool) -> Self {
        Self { is_smooth, last: 0, next: 0 }
    }

    fn update(&mut self, value: i32) {
        let trend = if self.is_smooth { value.wrapping_sub(self.last) } else { 0 };
        (self.last, self.next) = (value, value.wrapping_add(trend));
    }
}

/// Column by column, each value's residual as a zigzag varint. The first `smooth` columns are smooth.
fn write_table<const N: usize>(
    out: &mut Vec<u8>,
    rows: impl Iterator<Item = [i32; N]> + Clone,
    smooth: usize,
) {
    for column in 0..N {
        let mut predictor = Predictor::new(column < smooth);
        for row in rows.clone() {
            let residual = row[column].wrapping_sub(predictor.next);
            predictor.update(row[column]);
            let mut bits = (residual << 1 ^ residual >> 31) as u32;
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
        let mut predictor = Predictor::new(column < smooth);
        for row in &mut rows {
            let last = bytes.iter().take(5).position(|byte| byte & 0x80 == 0);
            let varint = last.and_then(|last| bytes.split_off(..=last));
            let varint =
                varint.ok_or_else(|| ReplayError::Malformed("its tables end early".into()))?;
            let bits = varint.iter().rfold(0, |bits, byte| bits << 7 | u32::from(byte & 0x7f));
            row[column] = predictor.next.wrapping_add((bits >> 1) as i32 ^ -((bits & 1) as i32));
            predictor.update(row[column]);
        }
    }
    Ok(rows)
}
