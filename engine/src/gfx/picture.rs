//! Picture files, known by their content. A picture's size is read before its pixels are.

use std::io::Cursor;

use image::{ImageFormat, ImageReader};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::LoadError;
use super::bitmap::Image;
use crate::Frame;

/// The longest side that is read from a file, in pixels.
const LONGEST_SIDE: u32 = 8192;
const READABLE: &str = "PNG, JPEG, WebP, BMP, TGA or PCX";

type Attempt<T> = Result<T, Box<dyn std::error::Error>>;

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Png,
    Jpeg,
    Pcx,
    Other(ImageFormat),
}

pub(super) struct Picture<'a> {
    bytes: &'a [u8],
    format: Format,
    size: [u32; 2],
}

/// A picture as glTF can hold it, with its media type: a PNG or JPEG as it is, and others as PNG.
pub fn portable_picture(bytes: &[u8]) -> Result<(Vec<u8>, &'static str), LoadError> {
    let picture = Picture::open(bytes)?;
    let image = picture.decode()?;
    match picture.format {
        Format::Png => Ok((bytes.to_vec(), "image/png")),
        Format::Jpeg => Ok((bytes.to_vec(), "image/jpeg")),
        _ => Ok((encode_png(&image).map_err(damaged)?, "image/png")),
    }
}

/// How many pixels a picture has, from its header alone.
pub fn count_pixels(bytes: &[u8]) -> Result<usize, LoadError> {
    Ok(Picture::open(bytes)?.pixels())
}

/// A picture's pixels, over white where it is clear. It is halved until no side is over `longest`.
pub fn decode_picture(bytes: &[u8], longest: u32) -> Result<Frame, LoadError> {
    let mut image = Picture::open(bytes)?.decode()?;
    while image.width.max(image.height) > longest.max(1) {
        image = image.halved(true, true);
    }
    let mut frame = Frame::new(image.width, image.height);
    for (pixel, [red, green, blue, alpha]) in frame.pixels_mut().iter_mut().zip(image.texels) {
        let over_white = |own: u8| 255 - (u32::from(255 - own) * u32::from(alpha) / 255) as u8;
        *pixel = u32::from_be_bytes([0, over_white(red), over_white(green), over_white(blue)]);
    }
    Ok(frame)
}

fn damaged(cause: Box<dyn std::error::Error>) -> LoadError {
    LoadError::Picture(format!("is damaged: {}", cause.to_string().trim_end()))
}

impl<'a> Picture<'a> {
    pub(super) fn open(bytes: &'a [u8]) -> Result<Self, LoadError> {
        let unknown = |what: &str| LoadError::Picture(format!("is {what} {READABLE}"));
        let format = match bytes {
            [0x89, b'P', b'N', b'G', ..] => Format::Png,
            [0xff, 0xd8, ..] => Format::Jpeg,
            [b'B', b'M', ..] => Format::Other(ImageFormat::Bmp),
            [b'R', b'I', b'F', b'F', ..] => Format::Other(ImageFormat::WebP),
            [0x0a, 0..=5, 0 | 1, 1 | 2 | 4 | 8, ..] => Format::Pcx,
            [b'D', b'D', b'S', b' ', ..] => return Err(unknown("DDS, and must be")),
            [0xab, b'K', b'T', b'X', ..] => return Err(unknown("KTX, and must be")),
            // TGA has no signature but the kinds of its palette and its pixels.
            [_, 0 | 1, 1 | 2 | 3 | 9 | 10 | 11, ..] => Format::Other(ImageFormat::Tga),
            _ => return Err(unknown("not")),
        };
        let [width, height] = size_of(bytes, format).map_err(damaged)?;
        if width.max(height) > LONGEST_SIDE {
            let size =
                format!("is {width}x{height}, over the limit of {LONGEST_SIDE} pixels a side");
            return Err(LoadError::PictureTooLarge(size));
        }
        Ok(Self { bytes, format, size: [width, height] })
    }

    pub(super) fn pixels(&self) -> usize {
        self.size[0] as usize * self.size[1] as usize
    }

    pub(super) fn decode(&self) -> Result<Image, LoadError> {
        let ([width, height], count) = (self.size, self.pixels());
        let samples = self.samples().map_err(damaged)?;
        let Some(channels @ 1..=4) = samples.len().checked_div(count) else {
            return Err(damaged("it has no pixels".into()));
        };
        let texel = |samples: &[u8]| match *samples {
            [red, green, blue, alpha] => [red, green, blue, alpha],
            [red, green, blue] => [red, green, blue, 255],
            [grey, alpha] => [grey, grey, grey, alpha],
            _ => [samples[0], samples[0], samples[0], 255],
        };
        let texels = samples.chunks(channels).take(count).map(texel).collect();
        Ok(Image { width, height, texels })
    }

    /// Rows of pixels, each of one to four bytes.
    fn samples(&self) -> Attempt<Vec<u8>> {
        let cursor = Cursor::new(self.bytes);
        Ok(match self.format {
            Format::Png => {
                let mut decoder = png::Decoder::new(cursor);
                decoder.set_transformations(png::Transformations::normalize_to_color8());
                let mut reader = decoder.read_info()?;
                let mut samples = vec![0; reader.output_buffer_size().ok_or("it is too large")?];
                reader.next_frame(&mut samples)?;
                samples
            }
            Format::Jpeg => jpeg(self.bytes).decode()?,
            Format::Pcx => {
                let mut samples = vec![0; 3 * self.pixels()];
                pcx::Reader::from_mem(self.bytes)?.read_rgb_pixels(&mut samples)?;
                samples
            }
            Format::Other(format) => {
                ImageReader::with_format(cursor, format).decode()?.into_rgba8().into_raw()
            }
        })
    }
}

fn jpeg(bytes: &[u8]) -> JpegDecoder<Cursor<&[u8]>> {
    // The limit on size is ours, which says more than the decoder's.
    let options = DecoderOptions::default().set_max_width(usize::MAX).set_max_height(usize::MAX);
    let options = options.jpeg_set_out_colorspace(ColorSpace::RGB);
    JpegDecoder::new_with_options(Cursor::new(bytes), options)
}

fn size_of(bytes: &[u8], format: Format) -> Attempt<[u32; 2]> {
    Ok(match format {
        Format::Png => png::Decoder::new(Cursor::new(bytes)).read_header_info()?.size().into(),
        Format::Jpeg => {
            let mut decoder = jpeg(bytes);
            decoder.decode_headers()?;
            let (width, height) = decoder.dimensions().ok_or("it has no size")?;
            [width as u32, height as u32]
        }
        Format::Pcx => <[u16; 2]>::from(pcx::Reader::from_mem(bytes)?.dimensions()).map(u32::from),
        Format::Other(format) => {
            ImageReader::with_format(Cursor::new(bytes), format).into_dimensions()?.into()
        }
    })
}

fn encode_png(image: &Image) -> Attempt<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, image.width, image.height);
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(image.texels.as_flattened())?;
    writer.finish()?;
    Ok(bytes)
}
