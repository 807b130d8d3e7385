//! Gets a finished frame on to the screen.

use std::fmt;
use std::num::NonZeroU32;
use std::str::FromStr;
use std::sync::Arc;

use pixels::{Pixels, PixelsBuilder, SurfaceTexture, wgpu};
use winit::window::Window;

use crate::{Frame, Rect};

/// The way that frames reach the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Presenter {
    /// Through a GPU, in step with the display.
    Pixels,
    /// Straight to the window system. With no real GPU this is ten times as fast.
    Softbuffer,
}

impl fmt::Display for Presenter {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Pixels => "pixels",
            Self::Softbuffer => "softbuffer",
        })
    }
}

impl FromStr for Presenter {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let known = [Self::Pixels, Self::Softbuffer].into_iter().find(|it| it.to_string() == name);
        known.ok_or("expected `pixels` or `softbuffer`")
    }
}

pub(super) enum Screen {
    Pixels { pixels: Box<Pixels<'static>>, size: Rect, window: Arc<Window> },
    Softbuffer { surface: softbuffer::Surface<Arc<Window>, Arc<Window>>, size: Rect },
}

impl Screen {
    /// With no `choice`, `pixels` is used on a real GPU, and `softbuffer` otherwise.
    pub(super) fn open(window: &Arc<Window>, choice: Option<Presenter>) -> Result<Self, String> {
        match choice {
            Some(Presenter::Pixels) => Self::with_pixels(window),
            None if has_real_gpu() => Self::with_pixels(window).or_else(|why| {
                log::warn!("pixels cannot present, so softbuffer does: {why}");
                Self::with_softbuffer(window)
            }),
            _ => Self::with_softbuffer(window),
        }
    }

    fn with_pixels(window: &Arc<Window>) -> Result<Self, String> {
        let pixels = PixelsBuilder::new(1, 1, SurfaceTexture::new(1, 1, window.clone()))
            .wgpu_backend(wgpu::Backends::PRIMARY)
            .texture_format(wgpu::TextureFormat::Bgra8UnormSrgb)
            .build()
            .map_err(|error| format!("pixels: {error}"))?;
        Ok(Self::Pixels { pixels: Box::new(pixels), size: Rect::default(), window: window.clone() })
    }

    fn with_softbuffer(window: &Arc<Window>) -> Result<Self, String> {
        let surface = softbuffer::Context::new(window.clone())
            .and_then(|context| softbuffer::Surface::new(&context, window.clone()))
            .map_err(|error| format!("softbuffer: {error}"))?;
        Ok(Self::Softbuffer { surface, size: Rect::default() })
    }

    pub(super) fn presenter(&self) -> Presenter {
        match self {
            Self::Pixels { .. } => Presenter::Pixels,
            Self::Softbuffer { .. } => Presenter::Softbuffer,
        }
    }

    /// Shows `frame`. If `damage` is given, the rest is as it was last shown.
    pub(super) fn show(&mut self, frame: &Frame, damage: Option<&[Rect]>) -> Result<(), String> {
        match self {
            Self::Pixels { pixels, size, window } => {
                show_with_pixels(pixels, size, window, frame).map_err(|it| it.to_string())
            }
            Self::Softbuffer { surface, size } => {
                show_with_softbuffer(surface, size, frame, damage).map_err(|it| it.to_string())
            }
        }
    }
}

fn has_real_gpu() -> bool {
    // With no device, asking the drivers would only cost time and let them print complaints.
    let devices = ["/dev/dri", "/dev/nvidiactl", "/dev/dxg"];
    if cfg!(target_os = "linux") && !devices.iter().any(|it| std::path::Path::new(it).exists()) {
        return false;
    }
    let mut options = wgpu::InstanceDescriptor::new_without_display_handle();
    options.backends = wgpu::Backends::PRIMARY;
    let adapters = pollster::block_on(
        wgpu::Instance::new(options).enumerate_adapters(wgpu::Backends::PRIMARY),
    );
    adapters.iter().any(|adapter| adapter.get_info().device_type != wgpu::DeviceType::Cpu)
}

fn show_with_pixels(
    pixels: &mut Pixels,
    size: &mut Rect,
    window: &Window,
    frame: &Frame,
) -> Result<(), pixels::Error> {
    if *size != frame.rect() {
        pixels.resize_surface(frame.width(), frame.height())?;
        pixels.resize_buffer(frame.width(), frame.height())?;
        *size = frame.rect();
    }
    for (bytes, pixel) in pixels.frame_mut().as_chunks_mut().0.iter_mut().zip(frame.pixels()) {
        *bytes = (pixel | 0xff00_0000).to_le_bytes();
    }
    // Given a window that has been resized since the frame was begun, `pixels` tries for ever to
    // show it at the old size. The next frame will have the new one.
    let now = window.inner_size();
    if [now.width, now.height].map(|side| side.min(super::window::LARGEST))
        != [frame.width(), frame.height()]
    {
        return Ok(());
    }
    pixels.render()
}

fn show_with_softbuffer(
    surface: &mut softbuffer::Surface<Arc<Window>, Arc<Window>>,
    size: &mut Rect,
    frame: &Frame,
    damage: Option<&[Rect]>,
) -> Result<(), softbuffer::SoftBufferError> {
    let side = |pixels: u32| NonZeroU32::new(pixels).unwrap_or(NonZeroU32::MIN);
    if *size != frame.rect() {
        surface.resize(side(frame.width()), side(frame.height()))?;
        *size = frame.rect();
    }
    let mut buffer = surface.buffer_mut()?;
    // Only a buffer that holds the last frame can be patched.
    let patches = damage.filter(|_| buffer.age() == 1);
    for rect in patches.unwrap_or(&[frame.rect()]) {
        for y in rect.y..rect.y + rect.height {
            let first = (y * frame.width() + rect.x) as usize;
            let row = first..first + rect.width as usize;
            let pairs = buffer[row.clone()].iter_mut().zip(&frame.pixels()[row]);
            pairs.for_each(|(shown, pixel)| *shown = pixel & 0x00ff_ffff);
        }
    }
    let Some(patches) = patches else { return buffer.present() };
    let convert = |it: &Rect| softbuffer::Rect {
        x: it.x,
        y: it.y,
        width: side(it.width),
        height: side(it.height),
    };
    buffer.present_with_damage(&patches.iter().map(convert).collect::<Vec<_>>())
}
