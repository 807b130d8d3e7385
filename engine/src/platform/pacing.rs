//! When to draw the next frame.

use std::time::{Duration, Instant};

/// A window that its compositor does not show is still drawn this often, so that the app goes on.
const HIDDEN_PERIOD: Duration = Duration::from_millis(50);
/// After this many frames in a row have waited for vsync, the swap chain is taken to be full.
const MOST_WAITS: u32 = 8;

pub(super) struct Pacer {
    /// The display's, in hertz.
    rate: f64,
    due: Instant,
    began: Instant,
    /// A Wayland compositor has yet to ask for another frame.
    is_awaiting_callback: bool,
    /// The least time that a whole frame of this size took to present, and so with no wait in it.
    present_cost: Option<Duration>,
    waits: u32,
}

impl Pacer {
    pub(super) fn new(now: Instant) -> Self {
        let (due, began) = (now, now);
        Self { rate: 60.0, due, began, is_awaiting_callback: false, present_cost: None, waits: 0 }
    }

    /// Takes the rate that the system gives for the window's display, and returns the one to keep
    /// to if that has changed.
    pub(super) fn follow_display(&mut self, millihertz: Option<u32>) -> Option<f64> {
        let rate = match millihertz? {
            // Windows rounds down the rates that come from NTSC, such as 59.94 and 143.86 Hz.
            whole @ ..240_000 if (whole + 1000) % 12_000 == 0 && whole >= 59_000 => {
                f64::from(whole + 1000) / 1001.0
            }
            ..48_000 => 60.0,
            exact => f64::from(exact.min(240_000)) / 1000.0,
        };
        (std::mem::replace(&mut self.rate, rate) != rate).then_some(rate)
    }

    fn period(&self) -> Duration {
        Duration::from_secs_f64(1.0 / self.rate)
    }

    pub(super) fn due(&self) -> Instant {
        match self.is_awaiting_callback {
            true => self.due.max(self.began + HIDDEN_PERIOD),
            false => self.due,
        }
    }

    /// Starts a frame. Frames that a stall has cost are not made up: they would only queue.
    pub(super) fn begin(&mut self, now: Instant, cap: Option<u32>) {
        let period = cap.map_or(self.period(), |cap| Duration::from_secs(1) / cap);
        (self.due, self.began) = ((self.due + period).max(now), now);
    }

    /// While this holds, presenting could block for as long as the window is hidden.
    pub(super) fn is_awaiting_callback(&self) -> bool {
        self.is_awaiting_callback
    }

    pub(super) fn await_callback(&mut self) {
        self.is_awaiting_callback = true;
    }

    /// The compositor wants a frame. With no cap, its clock replaces ours.
    pub(super) fn on_callback(&mut self, now: Instant, cap: Option<u32>) {
        self.is_awaiting_callback = false;
        if cap.is_none() {
            self.due = now.max(self.began + self.period() / 2);
        }
    }

    /// Takes the time that a whole frame took to present. Under `vsync`, frames that keep waiting
    /// are behind a queue, which delays the controls. Leaving one frame out shortens it.
    pub(super) fn on_present(&mut self, took: Duration, vsync: bool) {
        let cost = self.present_cost.map_or(took, |least| least.min(took));
        self.present_cost = Some(cost);
        self.waits = if vsync && took - cost > self.period() / 8 { self.waits + 1 } else { 0 };
        if self.waits >= MOST_WAITS {
            (self.due, self.waits) = (self.due + self.period() + (took - cost), 0);
        }
    }

    pub(super) fn present_cost(&self) -> Duration {
        self.present_cost.unwrap_or_default()
    }

    /// Call this when the frame's size or the presenter changes.
    pub(super) fn forget_present_cost(&mut self) {
        self.present_cost = None;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MS: Duration = Duration::from_millis(1);

    /// The frames that begin in ten simulated seconds.
    fn frames_in_ten_seconds(pacer: &mut Pacer, cap: Option<u32>) -> u32 {
        let (end, mut frames) = (pacer.due() + 9999 * MS, 0);
        while pacer.due() < end {
            pacer.begin(pacer.due(), cap);
            frames += 1;
        }
        frames
    }

    #[test]
    fn frames_keep_to_the_rate_of_whichever_display_the_window_is_on() {
        let pacer = &mut Pacer::new(Instant::now());
        let displays = [
            (None, 600),
            (Some(144_000), 1440),
            (None, 1440),
            (Some(0), 600),
            (Some(360_000), 2400),
        ];
        for (millihertz, frames) in displays {
            pacer.follow_display(millihertz);
            assert_eq!(frames_in_ten_seconds(pacer, None), frames, "{millihertz:?}");
        }
        assert_eq!(frames_in_ten_seconds(pacer, Some(30)), 300);
        assert_eq!(pacer.follow_display(Some(59_000)), Some(60_000.0 / 1001.0));
        assert_eq!(pacer.follow_display(Some(59_000)), None);
    }

    #[test]
    fn a_hidden_window_is_drawn_slowly_and_a_callback_starts_the_next_frame() {
        let pacer = &mut Pacer::new(Instant::now());
        pacer.await_callback();
        assert_eq!(frames_in_ten_seconds(pacer, None), 200);
        let began = pacer.began;
        pacer.on_callback(began + 10 * MS, None);
        assert_eq!((pacer.due(), pacer.is_awaiting_callback()), (began + 10 * MS, false));

        pacer.begin(pacer.due(), Some(20));
        pacer.await_callback();
        pacer.on_callback(began + 20 * MS, Some(20));
        assert_eq!(pacer.due(), began + 60 * MS);
    }

    /// A display that is 0.1% slower than it says, behind a swap chain that holds two frames.
    #[test]
    fn frames_do_not_stay_queued_under_vsync() {
        let (start, refresh) = (Instant::now(), Duration::from_secs_f64(1.001 / 60.0));
        let (mut pacer, mut now, mut vblank) = (Pacer::new(start), start, start + 9 * MS);
        let (mut queued, mut blocked, mut repeated) = (0, 0, 0);
        for _ in 0..10_000 {
            now = now.max(pacer.due());
            pacer.begin(now, None);
            let drawn = now + 5 * MS;
            now = drawn;
            while vblank <= now || queued == 2 {
                blocked += u32::from(vblank > now);
                repeated += u32::from(queued == 0);
                (now, vblank, queued) = (now.max(vblank), vblank + refresh, 0.max(queued - 1));
            }
            queued += 1;
            pacer.on_present(now - drawn + MS, true);
        }
        assert!(blocked < 1500 && repeated < 10, "{blocked} waited and {repeated} were repeated");
        assert_eq!(pacer.present_cost(), MS);
    }
}
