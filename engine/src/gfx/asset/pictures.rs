//! Finds a model's textures, and keeps their memory within bounds.

use std::collections::BTreeMap;

use glam::{Vec2, Vec4};

use super::limits::Limit;
use super::loader::Found;
use super::{Loaded, Loader, fault, sanitised};
use crate::gfx::bitmap::Image;
use crate::gfx::picture::Picture;
use crate::gfx::{LoadError, Texture, Wrap, rgb};

/// In all of one model's textures: four of the largest size. Past this, the largest are halved.
const MOST_TEXELS: usize = 4 * 2048 * 2048;
/// Pixel art is enlarged to about this many texels a side, so that filtering leaves it sharp.
const PIXEL_ART_SIDE: u32 = 512;
/// A texel with less alpha than this, of 255, is meant to be seen through.
const CLEAR: u8 = 128;

/// How a texture is laid on a surface.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Sampling {
    pub(super) wrap: [Wrap; 2],
    pub(super) is_pixel_art: bool,
}

#[derive(Default)]
pub(super) struct Pictures {
    textures: Vec<Texture>,
    /// By a name that is the picture's alone. One that could not be read has no number.
    known: BTreeMap<(String, Sampling), Option<usize>>,
    means: BTreeMap<String, Option<Vec4>>,
    placeholder: Option<usize>,
    /// By the numbers of the colours and of the mask.
    masked: BTreeMap<(Option<usize>, usize), usize>,
    /// By number. Many materials may share one large picture.
    contents: BTreeMap<usize, Contents>,
}

/// What a picture shows of its purpose, for a format that does not say.
#[derive(Clone, Copy)]
pub(super) struct Contents {
    /// Some of it is clear, and some is not.
    pub(super) has_holes: bool,
    pub(super) is_grey: bool,
}

impl Pictures {
    pub(super) fn into_textures(self) -> Vec<Texture> {
        self.textures
    }

    pub(super) fn contents(&mut self, number: usize) -> Contents {
        let texels = || self.textures[number].image.texels.iter();
        *self.contents.entry(number).or_insert_with(|| Contents {
            has_holes: texels().any(|texel| texel[3] < CLEAR)
                && texels().any(|texel| texel[3] >= CLEAR),
            is_grey: texels().all(|texel| texel[0].abs_diff(texel[2]) < 8),
        })
    }

    /// The number of a loud chequer, to stand for a picture that is missing.
    pub(super) fn placeholder(&mut self) -> usize {
        let paint = |at: Vec2| {
            let is_odd = (at * 8.0).as_ivec2().element_sum() % 2 == 1;
            rgb(if is_odd { 0x3a3a44 } else { 0xff30d0 }).extend(1.0)
        };
        let number = self.placeholder.unwrap_or_else(|| self.add(Texture::painted(64, 64, paint)));
        *self.placeholder.insert(number)
    }

    fn add(&mut self, texture: Texture) -> usize {
        self.textures.push(texture);
        while self.textures.iter().map(Texture::texels).sum::<usize>() > MOST_TEXELS {
            let largest = self.textures.iter_mut().max_by_key(|texture| texture.texels());
            largest
                .into_iter()
                .for_each(|texture| texture.image = texture.image.halved(true, true));
        }
        self.textures.len() - 1
    }
}

impl Loader<'_> {
    /// The number of a texture, or none and a warning. `name` is the picture's alone.
    pub(super) fn texture(
        &mut self,
        name: &str,
        sampling: Sampling,
        find: impl FnOnce(&Self) -> Found,
    ) -> Loaded<Option<usize>> {
        if let Some(&known) = self.pictures.known.get(&(name.to_owned(), sampling)) {
            return Ok(known);
        }
        let number = self.decode(name, find)?.map(|mut image| {
            let times = PIXEL_ART_SIDE / image.width.max(image.height);
            if sampling.is_pixel_art && times > 1 {
                let (width, height) = (image.width * times, image.height * times);
                image = Image::from_fn(width, height, |x, y| image.at(x / times, y / times));
            }
            self.pictures.add(Texture { wrap: sampling.wrap, ..Texture::from(image) })
        });
        self.pictures.known.insert((name.to_owned(), sampling), number);
        Ok(number)
    }

    /// The number of a texture with the colours of one, or white, and the alpha of a mask: the
    /// mask's own if that has holes, and otherwise its brightness.
    pub(super) fn masked(&mut self, colours: Option<usize>, mask: usize) -> Loaded<usize> {
        if let Some(&known) = self.pictures.masked.get(&(colours, mask)) {
            return Ok(known);
        }
        let channel = if self.pictures.contents(mask).has_holes { 3 } else { 1 };
        let [base, cover] = [colours.unwrap_or(mask), mask].map(|it| &self.pictures.textures[it]);
        let width = base.image.width.max(cover.image.width);
        let height = base.image.height.max(cover.image.height);
        self.budget.spend(Limit::Pixels, width as usize * height as usize)?;
        let image = Image::from_fn(width, height, |x, y| {
            let at = |image: &Image| image.at(x * image.width / width, y * image.height / height);
            let [red, green, blue, _] = if colours.is_some() { at(&base.image) } else { [255; 4] };
            [red, green, blue, at(&cover.image)[channel]]
        });
        let number = self.pictures.add(Texture { wrap: base.wrap, ..Texture::from(image) });
        self.pictures.masked.insert((colours, mask), number);
        Ok(number)
    }

    /// The mean of each channel of a picture, from 0 to 1.
    pub(super) fn mean(
        &mut self,
        name: &str,
        find: impl FnOnce(&Self) -> Found,
    ) -> Loaded<Option<Vec4>> {
        if let Some(&known) = self.pictures.means.get(name) {
            return Ok(known);
        }
        let mean = self.decode(name, find)?.map(|Image { texels, .. }| {
            let sum =
                |channel: usize| texels.iter().map(|texel| u64::from(texel[channel])).sum::<u64>();
            Vec4::from([0, 1, 2, 3].map(|channel| sum(channel) as f32))
                / (255 * texels.len()) as f32
        });
        self.pictures.means.insert(name.to_owned(), mean);
        Ok(mean)
    }

    fn decode(&mut self, name: &str, find: impl FnOnce(&Self) -> Found) -> Loaded<Option<Image>> {
        self.budget.spend(Limit::Textures, 1)?;
        let decoded = match find(self) {
            Ok(bytes) => Picture::open(&bytes).and_then(|picture| {
                self.budget.spend(Limit::Pixels, picture.pixels())?;
                picture.decode().inspect(|_| self.mark_used(&bytes))
            }),
            Err(cause) => Err(LoadError::Picture(cause)),
        };
        match decoded {
            Ok(image) => return Ok(Some(image)),
            Err(LoadError::Picture(cause)) => {
                self.warn(format!("the texture `{}` {}", sanitised(name), sanitised(&cause)))
            }
            Err(LoadError::PictureTooLarge(size)) => {
                return Err(fault(format!("the texture `{}` {size}", sanitised(name))));
            }
            Err(other) => return Err(other),
        }
        Ok(None)
    }
}
