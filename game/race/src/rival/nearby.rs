//! The cars round a rival, measured along and across its road, and the speeds that keep it clear of them.

use super::bearings::Bearings;
use crate::Car;

/// Room left beside another car, and behind it at a standstill, in metres.
pub(super) const SIDE_ROOM: f32 = 0.75;
pub(super) const FOLLOWING_ROOM: f32 = 1.2;
/// More room behind another car for each m/s, in seconds.
pub(super) const HEADWAY: f32 = 0.08;
/// The share of its braking that a rival counts on to stay behind another car.
const RESERVE: f32 = 0.6;
/// A car that brakes is taken to be as slow as it will be in this many seconds.
const ANTICIPATION: f32 = 0.15;
/// A car that is slower by this many m/s is given the widest berth.
const FAR_SLOWER: f32 = 10.0;
/// A car counts as alongside this many seconds early, if it comes from behind, and if it is being caught.
const SOON: [f32; 2] = [0.5, 0.9];
/// A close pass is at most this many m/s or this share faster than the other car, and each spare
/// metre between them allows this many m/s more.
const CLOSE_PASS: [f32; 2] = [4.5, 0.3];
const PASS_PER_METRE: f32 = 2.5;

/// A car's bounding box and velocity in the road's frame. Lengths are in metres and speeds in m/s.
pub(super) struct Body {
    pub(super) lateral: f32,
    pub(super) speed: f32,
    /// To the right.
    drift: f32,
    /// In m/s².
    slowing: f32,
    /// Half of what it takes up along and across the road, however it is turned.
    half_length: f32,
    half_width: f32,
    /// The metres that it drives for each of the centre line: fewer on the inside of a bend.
    stretch: f32,
}

impl Body {
    pub(super) fn of(car: &Car, at: &Bearings) -> Self {
        let (state, size, frame) = (&car.state, &car.spec().body, &at.frame);
        let across = state.pose.body.forward().dot(frame.right).abs().min(1.0);
        let along = (1.0 - across * across).sqrt();
        Self {
            lateral: at.position.lateral,
            speed: state.velocity.dot(frame.forward),
            drift: state.velocity.dot(frame.right),
            slowing: (-car.acceleration.dot(state.pose.body.forward())).clamp(0.0, 25.0),
            half_length: (size.length * along + size.width * across) / 2.0,
            half_width: (size.length * across + size.width * along) / 2.0,
            stretch: (1.0 - frame.curvature * at.position.lateral).clamp(0.4, 1.6),
        }
    }

    /// The least and the greatest lateral place of its middle over the next `time` seconds.
    pub(super) fn sweep(&self, time: f32) -> [f32; 2] {
        let later = self.lateral + self.drift * time;
        [self.lateral.min(later), self.lateral.max(later)]
    }
}

/// The most that a car may do, in m/s, and how fast that is falling, in m/s².
#[derive(Clone, Copy)]
pub(super) struct SpeedCap {
    pub(super) speed: f32,
    pub(super) slowing: f32,
}

impl SpeedCap {
    pub(super) const NONE: Self = Self::steady(f32::MAX);

    pub(super) const fn steady(speed: f32) -> Self {
        Self { speed, slowing: 0.0 }
    }

    pub(super) fn min(self, other: Self) -> Self {
        if other.speed < self.speed { other } else { self }
    }
}

/// One neighbour, measured from the car that is deciding.
pub(super) struct NearbyCar {
    pub(super) index: usize,
    pub(super) other: Body,
    /// From nose to tail: negative when they overlap or it is behind.
    pub(super) gap: f32,
    /// From middle to middle: negative behind.
    pub(super) ahead: f32,
    pub(super) is_alongside: bool,
    /// From 0 for a car of its own pace to 1 for a far slower one, which is given a wide berth.
    pub(super) caution: f32,
    /// How far apart their middles must be to pass.
    pub(super) clearance: f32,
}

impl NearbyCar {
    /// `ahead` is in metres of the centre line.
    pub(super) fn new(own: &Body, index: usize, other: Body, ahead: f32) -> Self {
        let (ahead, length) =
            (ahead * own.stretch.midpoint(other.stretch), own.half_length + other.half_length);
        let closing = (own.speed - other.speed).clamp(-12.0, 12.0);
        let [coming, catching] =
            [-SOON[0] * closing, SOON[1] * closing].map(|metres| metres.max(0.0));
        Self {
            index,
            gap: ahead - length,
            ahead,
            is_alongside: (-length - 0.5 - coming..length + 0.5 + catching).contains(&ahead),
            caution: ((own.speed - other.speed) / FAR_SLOWER).clamp(0.0, 1.0),
            clearance: own.half_width + other.half_width + SIDE_ROOM,
            other,
        }
    }

    /// A player who is far below the road's `pace`, in m/s, may do anything, however slowly it is caught.
    pub(super) fn beware_below(&mut self, pace: f32) {
        self.caution = self.caution.max(((pace - self.other.speed) / FAR_SLOWER).min(1.0));
    }

    /// The most speed at which a moving car ahead may be come up to, in case it swerves.
    pub(super) fn passing_cap(&self, own: &Body, braking: f32) -> SpeedCap {
        let other = self.other.speed;
        if self.gap <= 0.0 || other < 3.0 {
            return SpeedCap::NONE;
        }
        let spare = ((own.lateral - self.other.lateral).abs() - self.clearance).max(0.0);
        let passing = other + CLOSE_PASS[0].max(CLOSE_PASS[1] * other) + PASS_PER_METRE * spare;
        SpeedCap::steady(
            (passing * passing + 2.0 * RESERVE * braking * (self.gap - 6.0).max(0.0)).sqrt(),
        )
    }

    /// The speed at which to give up passing a slow car that is shutting the door, if it is not too late.
    pub(super) fn backing_out_cap(&self, own: &Body, braking: f32) -> SpeedCap {
        let closing = (own.speed - self.other.speed).max(0.0);
        let is_in_time = closing * closing / (2.0 * braking) < self.ahead - 1.5;
        match self.caution > 0.3 && self.other.speed > 3.0 && is_in_time {
            true => SpeedCap::steady(self.other.speed + (self.gap - FOLLOWING_ROOM).min(closing)),
            false => SpeedCap::NONE,
        }
    }

    /// The most speed from which a car can stay behind this one, if it would otherwise hit it.
    pub(super) fn following_cap(&self, own: &Body, braking: f32) -> Option<SpeedCap> {
        let closing = own.speed - self.other.speed;
        let time = (self.gap.max(0.0) / closing.max(1.0)).min(0.7);
        let width = self.clearance - SIDE_ROOM + if self.gap > 0.0 { 0.3 } else { -0.3 };
        let [own_later, other_later] =
            [own, &self.other].map(|body| body.lateral + body.drift * time);
        let (now, later) = (own.lateral - self.other.lateral, own_later - other_later);
        // Far off, only where the cars will be counts; near by, where they are counts too.
        let is_far = self.gap > 2.0 + 0.8 * closing + 0.5 * self.other.slowing;
        if later.abs() > width && (is_far || (now.abs() > width && now * later > 0.0)) {
            return None;
        }
        let ahead = (self.other.speed - ANTICIPATION * (self.other.slowing - own.slowing).max(0.0))
            .max(0.0);
        let room = self.gap - FOLLOWING_ROOM - HEADWAY * own.speed - 0.25 * closing.max(0.0);
        // A car that is slowing harder than this one could will also have stopped sooner.
        let reserve = RESERVE * braking;
        let kept =
            if room > 0.0 { (reserve / self.other.slowing.max(reserve)).max(0.6) } else { 1.0 };
        let speed = match room > 0.0 {
            true => (kept * ahead * ahead + 2.0 * reserve * room).sqrt().max(ahead),
            false => (ahead + room).max(0.0),
        };
        let slowing = (ahead * self.other.slowing + reserve * closing.max(0.0)) / speed.max(1.0);
        Some(SpeedCap { speed, slowing: slowing.min(braking) })
    }
}
