//! Shows frames through `pixels`, and tells a frame that was missed from a GPU that has failed.

use std::sync::{Arc, OnceLock};

use pixels::wgpu::{self, SurfaceError};
use pixels::{Pixels, PixelsBuilder, SurfaceTexture};
use winit::window::Window;

use super::catch_panic;
use crate::{Frame, Rect};

/// A driver that refuses this many frames of one size in a row, about a second's worth, is not
/// waiting for a resize to end.
const MOST_REFUSALS: u32 = 60;
/// A timeout holds up the game for two seconds. A window that has just been hidden may cause this
/// many in a row.
const MOST_TIMEOUTS: u32 = 2;
/// wgpu has no other way to report some losses, such as one in the middle of a frame.
const PANICKED: &str = "wgpu panicked";

/// Whether a frame reached the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Showing {
    Shown,
    /// The window was being resized or hidden. The next frame may do.
    Missed,
}

pub(super) struct Gpu {
    pixels: Pixels<'static>,
    size: Rect,
    refusals: Refusals,
    /// The first error that wgpu has reported. Left to itself, it would panic.
    fault: Arc<OnceLock<String>>,
}

impl Gpu {
    /// Whether there is an adapter that is not a CPU in disguise.
    pub(super) fn is_real() -> bool {
        // With no device, asking the drivers would only cost time and let them print complaints.
        let devices = ["/dev/dri", "/dev/nvidiactl", "/dev/dxg"];
        if cfg!(target_os = "linux") && !devices.iter().any(|it| std::path::Path::new(it).exists())
        {
            return false;
        }
        let backends = wgpu::Backends::PRIMARY;
        let instance =
            wgpu::Instance::new(&wgpu::InstanceDescriptor { backends, ..Default::default() });
        let adapters = instance.enumerate_adapters(backends);
        adapters.iter().any(|adapter| adapter.get_info().device_type != wgpu::DeviceType::Cpu)
    }

    pub(super) fn open(window: &Arc<Window>) -> Result<Self, String> {
        let builder = PixelsBuilder::new(1, 1, SurfaceTexture::new(1, 1, window.clone()))
            .wgpu_backend(wgpu::Backends::PRIMARY)
            .texture_format(wgpu::TextureFormat::Bgra8UnormSrgb);
        let built = catch_panic(|| builder.build()).ok_or(PANICKED)?;
        let pixels = built.map_err(|error| format!("pixels: {error}"))?;
        let fault = Arc::new(OnceLock::new());
        let first = fault.clone();
        pixels.device().on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            first.get_or_init(|| error.to_string());
        }));
        Ok(Self { pixels, size: Rect::default(), refusals: Refusals::default(), fault })
    }

    /// After an error, this GPU will show no more.
    pub(super) fn show(&mut self, frame: &Frame) -> Result<Showing, String> {
        let outcome = catch_panic(|| self.render(frame)).ok_or(PANICKED)?;
        match self.fault.get() {
            Some(fault) => Err(fault.clone()),
            None => self.refusals.judge(outcome).map_err(|error| format!("{error:?}")),
        }
    }

    fn render(&mut self, frame: &Frame) -> Result<(), pixels::Error> {
        if self.size != frame.rect() {
            self.pixels.resize_surface(frame.width(), frame.height())?;
            self.pixels.resize_buffer(frame.width(), frame.height())?;
            (self.size, self.refusals) = (frame.rect(), Refusals::default());
        }
        let texels = self.pixels.frame_mut().as_chunks_mut().0;
        for (bytes, pixel) in texels.iter_mut().zip(frame.pixels()) {
            *bytes = (pixel | 0xff00_0000).to_le_bytes();
        }
        self.pixels.render()
    }
}

/// How many frames in a row the driver has refused.
#[derive(Default)]
struct Refusals {
    for_size: u32,
    timeouts: u32,
}

impl Refusals {
    fn judge(&mut self, outcome: Result<(), pixels::Error>) -> Result<Showing, pixels::Error> {
        match outcome {
            Ok(()) => {
                *self = Self::default();
                Ok(Showing::Shown)
            }
            Err(pixels::Error::Surface(SurfaceError::Outdated))
                if self.for_size < MOST_REFUSALS =>
            {
                self.for_size += 1;
                Ok(Showing::Missed)
            }
            Err(pixels::Error::Surface(SurfaceError::Timeout)) if self.timeouts < MOST_TIMEOUTS => {
                self.timeouts += 1;
                Ok(Showing::Missed)
            }
            Err(error) => Err(error),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn verdict(refusals: &mut Refusals, error: SurfaceError) -> Option<Showing> {
        refusals.judge(Err(error.into())).ok()
    }

    #[test]
    fn frames_of_the_wrong_size_are_missed_until_it_is_plain_that_none_will_do() {
        let mut refusals = Refusals::default();
        for is_last in [false, true] {
            for _ in 0..MOST_REFUSALS {
                assert_eq!(verdict(&mut refusals, SurfaceError::Outdated), Some(Showing::Missed));
            }
            if !is_last {
                assert_eq!(refusals.judge(Ok(())).ok(), Some(Showing::Shown));
            }
        }
        assert_eq!(verdict(&mut refusals, SurfaceError::Outdated), None);
    }

    #[test]
    fn a_timeout_is_a_missed_frame_unless_it_keeps_happening() {
        let mut refusals = Refusals::default();
        for _ in 0..MOST_TIMEOUTS {
            assert_eq!(verdict(&mut refusals, SurfaceError::Timeout), Some(Showing::Missed));
        }
        assert_eq!(verdict(&mut refusals, SurfaceError::Timeout), None);
    }

    #[test]
    fn any_other_failure_is_the_last() {
        use SurfaceError::{Lost, Other, OutOfMemory};
        for error in [Lost, OutOfMemory, Other] {
            assert_eq!(verdict(&mut Refusals::default(), error), None);
        }
    }
}
