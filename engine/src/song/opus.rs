//! Opus, which symphonia finds in an Ogg file but does not decode. RFC 7845 has the header.

use ropus::opus::multistream::OpusMSDecoder;
use symphonia::core::errors::Error;
use symphonia::core::packet::Packet;

const RATE: i32 = 48_000;
/// 120 ms, in frames.
const LONGEST_PACKET: i32 = 5760;

pub(super) struct Opus {
    decoder: OpusMSDecoder,
    channels: usize,
    /// Frames at the start that only warm the decoder up.
    to_skip: usize,
    /// From a decoded integer to a sample, with the header's gain.
    scale: f32,
    samples: Vec<i16>,
}

impl Opus {
    pub(super) fn new(header: &[u8]) -> Result<Self, Error> {
        let bad = || Error::DecodeError("opus: invalid header");
        let (fixed, table) = header.split_first_chunk::<19>().ok_or_else(bad)?;
        let (channels, family) = (fixed[9], fixed[18]);
        let (streams, pairs, mapping) = match (family, table) {
            (0, _) => (1, channels.saturating_sub(1), &[0, 1][..]),
            (_, [streams, pairs, mapping @ ..]) => (*streams, *pairs, mapping),
            _ => return Err(bad()),
        };
        let mapping = mapping.get(..channels.into()).ok_or_else(bad)?;
        let decoder =
            OpusMSDecoder::new(RATE, channels.into(), streams.into(), pairs.into(), mapping);
        let decibels = f32::from(i16::from_le_bytes([fixed[16], fixed[17]])) / 256.0;
        Ok(Self {
            decoder: decoder.map_err(|_| bad())?,
            channels: channels.into(),
            to_skip: u16::from_le_bytes([fixed[10], fixed[11]]).into(),
            scale: 10_f32.powf(decibels / 20.0) / 32768.0,
            samples: vec![0; LONGEST_PACKET as usize * usize::from(channels)],
        })
    }

    /// Replaces `out` with interleaved samples.
    pub(super) fn decode(&mut self, packet: &Packet, out: &mut Vec<f32>) -> Result<(), Error> {
        let (data, length) = (Some(&*packet.data), packet.data.len() as i32);
        let frames = self.decoder.decode(data, length, &mut self.samples, LONGEST_PACKET, false);
        let frames = frames.map_err(|_| Error::DecodeError("opus: invalid packet"))? as usize;
        let end = frames.saturating_sub(packet.trim_end.get() as usize);
        let start = self.to_skip.min(end);
        self.to_skip -= start;
        let kept = &self.samples[start * self.channels..end * self.channels];
        out.clear();
        out.extend(kept.iter().map(|&sample| f32::from(sample) * self.scale));
        Ok(())
    }
}
