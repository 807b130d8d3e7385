//! Gets a finished frame on to the screen.

use std::num::NonZeroU32;
use std::sync::Arc;

use winit::window::Window;

use super::gpu::{Gpu, Showing};
use super::{Presenter, catch_panic};
use crate::{Frame, Rect};

pub(super) enum Screen {
    Pixels(Box<Gpu>),
    Softbuffer { surface: softbuffer::Surface<Arc<Window>, Arc<Window>>, size: Rect },
}

impl Screen {
    /// With no `choice`, `pixels` is used on a real GPU, and `softbuffer` otherwise.
    pub(super) fn open(window: &Arc<Window>, choice: Option<Presenter>) -> Result<Self, String> {
        let with_pixels = || Gpu::open(window).map(|gpu| Self::Pixels(Box::new(gpu)));
        match choice {
            Some(Presenter::Pixels) => with_pixels(),
            None if Gpu::is_real() => {
                with_pixels().or_else(|why| Self::instead_of_gpu(window, &why))
            }
            _ => Self::with_softbuffer(window),
        }
    }

    fn instead_of_gpu(window: &Arc<Window>, why: &str) -> Result<Self, String> {
        log::warn!("pixels cannot present, so softbuffer does: {why}");
        Self::with_softbuffer(window)
    }

    fn with_softbuffer(window: &Arc<Window>) -> Result<Self, String> {
        let surface = softbuffer::Context::new(window.clone())
            .and_then(|context| softbuffer::Surface::new(&context, window.clone()))
            .map_err(|error| format!("softbuffer: {error}"))?;
        Ok(Self::Softbuffer { surface, size: Rect::default() })
    }

    pub(super) fn presenter(&self) -> Presenter {
        match self {
            Self::Pixels(_) => Presenter::Pixels,
            Self::Softbuffer { .. } => Presenter::Softbuffer,
        }
    }

    /// Shows `frame`. If `damage` is given, the rest is as it was last shown. A GPU that fails
    /// gives way to `softbuffer`, so that the race goes on.
    pub(super) fn show(
        &mut self,
        window: &Arc<Window>,
        frame: &Frame,
        damage: Option<&[Rect]>,
    ) -> Result<Showing, String> {
        match self {
            Self::Pixels(gpu) => gpu.show(frame).or_else(|why| {
                let failed = std::mem::replace(self, Self::instead_of_gpu(window, &why)?);
                catch_panic(|| drop(failed));
                Ok(Showing::Missed)
            }),
            Self::Softbuffer { surface, size } => {
                show_with_softbuffer(surface, size, frame, damage)
                    .map_err(|error| error.to_string())?;
                Ok(Showing::Shown)
            }
        }
    }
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
        for row in rect.rows(frame.width()) {
            let pairs = buffer[row.clone()].iter_mut().zip(&frame.pixels()[row]);
            pairs.for_each(|(shown, pixel)| *shown = pixel & 0x00ff_ffff);
        }
    }
    let Some(patches) = patches else { return buffer.present() };
    let convert = |&Rect { x, y, width, height }| softbuffer::Rect {
        x,
        y,
        width: side(width),
        height: side(height),
    };
    buffer.present_with_damage(&patches.iter().map(convert).collect::<Vec<_>>())
}
