//! Telemetry for dashboards and motion rigs, as Codemasters' "extradata=3" UDP packet.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use chicane_content::tr;
use chicane_data::printable;
use chicane_physics::{CarState, GRAVITY, TICK};
use chicane_race::Race;
use chicane_system::{Socket, network};

const PORT: u16 = 20777;
const FIELDS: usize = 66;
/// The packet's order of the wheels: rear left, rear right, front left, front right.
const WHEELS: [usize; 4] = [2, 3, 0, 1];
/// Across a longer gap than this, in ticks, the race has been restarted or scrubbed.
const LONGEST_GAP: u64 = 30;

#[derive(Default)]
pub(crate) struct Dashboard {
    /// As it was given.
    address: String,
    socket: Option<Box<dyn Socket>>,
    last: Option<Sent>,
}

/// A car when a packet was sent.
#[derive(Clone)]
struct Sent {
    car: usize,
    ticks: u64,
    resets: u32,
    state: CarState,
}

/// `IP` or `IP:PORT`. A name is not taken, since looking it up could hold up a frame.
pub(crate) fn parse_dashboard(text: &str) -> Result<SocketAddr, String> {
    let with_port = || text.trim().parse().map(|ip: IpAddr| SocketAddr::new(ip, PORT));
    let address = text.trim().parse().or_else(|_| with_port());
    address.map_err(|_| tr!("dashboard-bad-address", text = printable(text)))
}

impl Dashboard {
    /// An empty address turns it off. A fault is returned once, when the address changes.
    pub(crate) fn connect(&mut self, address: &str) -> Result<(), String> {
        if address == self.address {
            return Ok(());
        }
        *self = Self { address: address.to_owned(), ..Self::default() };
        if !address.trim().is_empty() {
            let peer = parse_dashboard(address)?;
            let own: IpAddr = if peer.is_ipv4() {
                Ipv4Addr::UNSPECIFIED.into()
            } else {
                Ipv6Addr::UNSPECIFIED.into()
            };
            let socket = network().open((own, 0).into(), Some(peer));
            let unreachable =
                |why: String| tr!("net-unreachable", address = peer.to_string(), why = why);
            self.socket = Some(socket.map_err(|error| unreachable(error.to_string()))?);
        }
        Ok(())
    }

    /// Sends a packet, unless the race has stood still since the last.
    pub(crate) fn send(&mut self, race: &Race, car: usize) {
        let (Some(socket), state) = (&self.socket, race.cars()[car].state()) else { return };
        let now = Sent {
            car,
            ticks: race.ticks(),
            resets: race.cars()[car].resets(),
            state: state.clone(),
        };
        let last = self.last.replace(now.clone()).filter(|last| {
            // A rig must not be thrown about by a jump in time or place.
            let is_recent = (last.ticks..=last.ticks + LONGEST_GAP).contains(&now.ticks);
            is_recent && (last.car, last.resets) == (car, now.resets)
        });
        if last.as_ref().is_none_or(|last| last.ticks != now.ticks) {
            let fields = fields(race, &now, last.as_ref().unwrap_or(&now));
            // Nobody may be listening yet.
            _ = socket.send(fields.map(f32::to_le_bytes).as_flattened(), None);
        }
    }
}

fn fields(race: &Race, now: &Sent, last: &Sent) -> [f32; FIELDS] {
    let (car, state) = (&race.cars()[now.car], &now.state);
    let (spec, timing, body) = (car.spec(), car.timing(), state.pose.body);
    let seconds = (now.ticks - last.ticks).max(1) as f32 * TICK;
    let g_force = (state.velocity - last.state.velocity) / seconds / GRAVITY;
    let (clock, laps, length) =
        (race.clock_of(car).max(0.0) as f32, timing.laps().len() as f32, race.track().lap_length());
    let distance = car.progress().distance() as f32;
    let [wheels, before] = [state, &last.state].map(|state| WHEELS.map(|it| state.wheels[it]));
    let steer = state.wheels[0].steer_angle.midpoint(state.wheels[1].steer_angle)
        / state.steering_lock.max(0.01);
    let mut fields = [0.0; FIELDS];
    let mut put = |at: usize, values: &[f32]| fields[at..at + values.len()].copy_from_slice(values);
    put(0, &[clock, clock - timing.lap_began().as_secs_f32(), distance - laps * length]);
    put(3, &[(distance / (length * race.laps() as f32)).clamp(0.0, 1.0)]);
    put(4, &body.position.to_array());
    put(7, &[state.velocity.length()]);
    put(8, [state.velocity, body.right(), body.forward()].map(|it| it.to_array()).as_flattened());
    for (index, (wheel, before)) in wheels.iter().zip(before).enumerate() {
        put(17 + index, &[1000.0 * wheel.compression]);
        put(21 + index, &[1000.0 * (wheel.compression - before.compression) / seconds]);
        put(25 + index, &[wheel.spin * spec.wheel(WHEELS[index]).radius]);
    }
    put(29, &[state.engine_load, steer.clamp(-1.0, 1.0), state.brake]);
    put(33, &[state.gear.into(), g_force.dot(body.right()), g_force.dot(body.forward()), laps]);
    put(37, &[state.rpm / 10.0, 0.0, car.place() as f32]);
    put(45, &[state.fuel, spec.engine.tank]);
    put(
        59,
        &[
            laps,
            race.laps() as f32,
            length,
            timing.laps().last().map_or(0.0, |it| it.as_secs_f32()),
        ],
    );
    put(
        63,
        &[
            spec.engine.limit_rpm / 10.0,
            spec.engine.idle_rpm / 10.0,
            spec.gearbox.ratios.len() as f32,
        ],
    );
    fields
}
