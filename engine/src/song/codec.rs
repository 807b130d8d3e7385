//! From a file's packets to stereo samples.

use symphonia::core::audio::Channels;
use symphonia::core::codecs::audio::well_known::{
    CODEC_ID_FLAC, CODEC_ID_MP3, CODEC_ID_OPUS, CODEC_ID_VORBIS,
};
use symphonia::core::codecs::audio::{AudioCodecParameters, AudioDecoder};
use symphonia::core::errors::Error;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::packet::Packet;

use super::downmix::Downmix;
use super::opus::Opus;
use super::{Block, SongError};

/// In frames a second.
const RATES: std::ops::RangeInclusive<u32> = 1000..=768_000;

pub(super) struct Codec {
    pub(super) name: &'static str,
    pub(super) channels: usize,
    pub(super) stated_seconds: Option<f64>,
    track: u32,
    rate: u32,
    decoder: Decoder,
    downmix: Downmix,
    interleaved: Vec<f32>,
    frames: Vec<[f32; 2]>,
}

enum Decoder {
    Symphonia(Box<dyn AudioDecoder>),
    Opus(Box<Opus>),
}

impl Codec {
    /// For the reader's first track of sound.
    pub(super) fn of(reader: &dyn FormatReader) -> Result<Self, SongError> {
        let track = reader.default_track(TrackType::Audio).ok_or(SongError::Unknown)?;
        let params =
            track.codec_params.as_ref().and_then(|it| it.audio()).ok_or(SongError::Unknown)?;
        let (rate, channels) =
            (params.sample_rate.unwrap_or(0), params.channels.as_ref().unwrap_or(&Channels::None));
        if !RATES.contains(&rate) || channels.count() == 0 {
            let claim = format!("it claims {} channels at {rate} Hz", channels.count());
            return Err(SongError::Damaged(claim));
        }
        let (decoder, downmix) = if params.codec == CODEC_ID_OPUS {
            let opus = Opus::new(params.extra_data.as_deref().unwrap_or_default())?;
            (Decoder::Opus(Box::new(opus)), Downmix::in_vorbis_order(channels.count()))
        } else {
            (Decoder::Symphonia(make_decoder(params)?), Downmix::of(channels))
        };
        let name = match params.codec {
            CODEC_ID_MP3 => "MP3",
            CODEC_ID_VORBIS => "Ogg Vorbis",
            CODEC_ID_FLAC => "FLAC",
            CODEC_ID_OPUS => "Opus",
            _ => "WAV",
        };
        let frames = track.num_frames.filter(|_| params.codec != CODEC_ID_MP3);
        Ok(Self {
            name,
            channels: channels.count(),
            stated_seconds: frames.map(|frames| frames as f64 / f64::from(rate)),
            track: track.id,
            rate,
            decoder,
            downmix,
            interleaved: Vec::new(),
            frames: Vec::new(),
        })
    }

    /// Replaces the block. A packet of another track leaves it empty.
    pub(super) fn decode(&mut self, packet: &Packet) -> Result<(), Error> {
        self.frames.clear();
        if packet.track_id != self.track {
            return Ok(());
        }
        match &mut self.decoder {
            Decoder::Symphonia(decoder) => {
                let mut decoded = decoder.decode(packet).map(drop);
                // MP3 files that were joined end to end may differ in rate, which only a new decoder takes.
                if decoded.is_err() && decoder.codec_params().codec == CODEC_ID_MP3 {
                    *decoder = make_decoder(decoder.codec_params())?;
                    decoded = decoder.decode(packet).map(drop);
                }
                let buffer = decoded.map(|()| decoder.last_decoded())?;
                if buffer.num_planes() != self.channels {
                    (self.channels, self.downmix) =
                        (buffer.num_planes(), Downmix::of(buffer.spec().channels()));
                }
                self.rate = buffer.spec().rate().clamp(*RATES.start(), *RATES.end());
                buffer.copy_to_vec_interleaved(&mut self.interleaved);
            }
            Decoder::Opus(opus) => opus.decode(packet, &mut self.interleaved)?,
        }
        self.frames.extend(self.downmix.frames(&self.interleaved));
        Ok(())
    }

    pub(super) fn block(&self) -> Block<'_> {
        Block { frames: &self.frames, rate: self.rate }
    }
}

fn make_decoder(params: &AudioCodecParameters) -> Result<Box<dyn AudioDecoder>, Error> {
    symphonia::default::get_codecs().make_audio_decoder(params, &Default::default())
}
