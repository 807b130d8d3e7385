//! The rapier world, stepped at a fixed rate.

use std::sync::Arc;

use glam::Vec3;
use rapier3d::prelude::{
    ActiveHooks, ColliderBuilder, ColliderHandle, Group, InteractionGroups, InteractionTestMode,
    NarrowPhase, PhysicsWorld, QueryFilter, Ray, RigidBodyBuilder, RigidBodyHandle, TriMeshFlags,
};

use crate::blocks::{self, LooseProp, WALL_FRICTION, cuboid};
use crate::contacts::{ContactRules, MeshProximity, scrape};
use crate::dispatcher::Dispatcher;
use crate::triangle_cache::Meshes;
use crate::vehicle::{Vehicle, solve_traction};
use crate::{
    Assists, Block, CarSnapshot, CarSpec, CarState, Controls, GRAVITY, Gate, Hull, Impact,
    Obstacle, Pose, Scenery, TICK, Touch,
};

const CARS: Group = Group::GROUP_1;
/// Friction coefficients. Bodywork is slippery, so that a glance slides along and does not grab.
const BODY_FRICTION: f32 = 0.2;
const GROUND_FRICTION: f32 = 0.5;
/// The share of the closing speed that a car keeps in a rebound.
const BODY_RESTITUTION: f32 = 0.1;

/// Cars and scenery. Cars are known by the order in which they were added.
pub struct World {
    rapier: PhysicsWorld,
    meshes: Meshes,
    blocks: Arc<[(Block, Option<Hull>)]>,
    gate: Option<(Gate, [ColliderHandle; 2])>,
    props: Vec<LooseProp>,
    cars: Vec<Car>,
    proximity: Vec<MeshProximity>,
    impacts: Vec<Impact>,
}

#[derive(Clone)]
struct Car {
    vehicle: Vehicle,
    body: RigidBodyHandle,
    collider: ColliderHandle,
    /// Where the car was when rapier last read its sensors, which it does as a step begins.
    sensed_at: Vec3,
}

impl AsMut<Vehicle> for Car {
    fn as_mut(&mut self) -> &mut Vehicle {
        &mut self.vehicle
    }
}

impl World {
    /// Builds the colliders. There are no cars yet.
    pub fn new(scenery: Scenery) -> Self {
        let ground = scenery.ground.into_shape(TriMeshFlags::FIX_INTERNAL_EDGES);
        let walls = scenery.walls.into_shape(TriMeshFlags::FIX_INTERNAL_EDGES_TWO_SIDED);
        let meshes = Meshes { ground, kinds: scenery.kinds.into(), walls };
        Self::of(meshes, scenery.blocks.into(), scenery.gate)
    }

    /// The world as it was new, with no cars. It shares the meshes, so it is quick to make.
    #[must_use]
    pub fn emptied(&self) -> Self {
        Self::of(self.meshes.clone(), self.blocks.clone(), self.gate.map(|(gate, _)| gate))
    }

    fn of(meshes: Meshes, blocks: Arc<[(Block, Option<Hull>)]>, gate: Option<Gate>) -> Self {
        let mut rapier = PhysicsWorld::new();
        rapier.narrow_phase = NarrowPhase::with_query_dispatcher(Dispatcher);
        rapier.gravity = Vec3::NEG_Y * GRAVITY;
        rapier.integration_parameters.dt = TICK;
        // Continuous collision detection holds back a body that slides along a mesh, and no car
        // is short enough to pass a wall in one tick.
        rapier.integration_parameters.max_ccd_substeps = 0;
        // Each contact must keep its own triangle, for `ContactRules` to judge it by.
        rapier.integration_parameters.contact_clustering = false;

        let filtered = ActiveHooks::FILTER_CONTACT_PAIRS;
        let modified = filtered | ActiveHooks::MODIFY_SOLVER_CONTACTS;
        for (shape, obstacle, friction, hooks) in [
            (meshes.ground.clone(), Obstacle::Ground, GROUND_FRICTION, filtered),
            (meshes.walls.clone(), Obstacle::Wall, WALL_FRICTION, modified),
        ] {
            if let Some(shape) = shape {
                let mesh = ColliderBuilder::new(shape).friction(friction).active_hooks(hooks);
                rapier.insert_collider(mesh.user_data(obstacle.to_bits()), None);
            }
        }
        let props = blocks.iter().filter_map(|block| blocks::add(&mut rapier, block)).collect();
        let gate = gate.map(|gate| {
            let sensors = gate.boxes().map(|(pose, half)| {
                rapier.insert_collider(cuboid(half).position(pose.to_rapier()).sensor(true), None)
            });
            (gate, sensors)
        });
        let (cars, proximity, impacts) = Default::default();
        Self { rapier, meshes, blocks, gate, props, cars, proximity, impacts }
    }

    /// Adds a car at rest, and returns its number. `spec` must have no [faults](CarSpec::faults).
    pub fn add_car(&mut self, spec: Arc<CarSpec>, assists: Assists, pose: Pose) -> usize {
        self.add_vehicle(Vehicle::new(spec, assists, pose))
    }

    fn add_vehicle(&mut self, vehicle: Vehicle) -> usize {
        let state = &vehicle.state;
        let body = RigidBodyBuilder::dynamic()
            .pose(state.pose.body.to_rapier())
            .linvel(state.velocity)
            .angvel(state.angular_velocity)
            .additional_mass_properties(vehicle.mass_properties())
            .can_sleep(false);
        let (middle, half) = vehicle.spec.hull();
        let collider = cuboid(half)
            .translation(middle)
            .density(0.0)
            .friction(BODY_FRICTION)
            .restitution(BODY_RESTITUTION)
            .collision_groups(car_groups(false))
            .user_data(Obstacle::Car(self.cars.len()).to_bits());
        let sensed_at = state.pose.body.position;
        let (body, collider) = self.rapier.insert(body, collider);
        self.cars.push(Car { vehicle, body, collider, sensed_at });
        self.cars.len() - 1
    }

    /// Swaps the scenery, and leaves every car moving as it was.
    pub fn replace_scenery(&mut self, scenery: Scenery) {
        for Car { mut vehicle, .. } in std::mem::replace(self, Self::new(scenery)).cars {
            vehicle.clear_triangle_caches();
            self.add_vehicle(vehicle);
        }
    }

    /// Runs one tick. A car with no entry in `controls` coasts.
    pub fn step(&mut self, controls: &[Controls]) {
        self.proximity.clear();
        for (index, car) in self.cars.iter_mut().enumerate() {
            let controls = controls.get(index).copied().unwrap_or_default();
            car.sensed_at = car.vehicle.state.pose.body.position;
            self.proximity.push(car.vehicle.gather_triangles(&self.meshes));
            car.vehicle.drive(controls, &mut self.rapier.bodies[car.body], &self.meshes.kinds);
        }
        solve_traction(&mut self.cars);
        for car in &mut self.cars {
            car.vehicle.write_forces(&mut self.rapier.bodies[car.body]);
        }
        self.rapier.step_with_events(&ContactRules(&self.proximity), &());
        self.collect_impacts();
        for impact in self.impacts.iter().filter(|impact| impact.obstacle == Obstacle::Wall) {
            scrape(&mut self.rapier.bodies[self.cars[impact.car].body], impact.severity);
        }
        for car in &mut self.cars {
            car.vehicle.read_body(&self.rapier.bodies[car.body]);
        }
    }

    /// Runs a recording's `tick`, with each car where that says. Only loose props are simulated.
    pub fn apply_snapshots(&mut self, tick: u64, snapshots: &[CarSnapshot]) {
        self.props.iter_mut().for_each(|prop| prop.seek(tick, &mut self.rapier));
        for (car, snapshot) in self.cars.iter_mut().zip(snapshots) {
            car.vehicle.apply_snapshot(snapshot, &self.meshes);
            snapshot.body.teleport(&mut self.rapier.bodies[car.body], snapshot.velocity);
        }
        self.proximity.clear();
        self.proximity.resize(self.cars.len(), MeshProximity::default());
        self.rapier.step_with_events(&ContactRules(&self.proximity), &());
        self.impacts.clear();
    }

    fn collect_impacts(&mut self) {
        self.impacts.clear();
        for (index, car) in self.cars.iter().enumerate() {
            let pairs = self.rapier.contact_pairs_with(car.collider);
            for pair in pairs.filter(|pair| pair.has_any_active_contact()) {
                let impulse = pair.total_impulse_magnitude();
                let Some((_, contact)) = pair.find_deepest_contact() else { continue };
                if impulse <= 0.0 {
                    continue;
                }
                let (other, local) = if pair.collider1 == car.collider {
                    (pair.collider2, contact.local_p1)
                } else {
                    (pair.collider1, contact.local_p2)
                };
                self.impacts.push(Impact {
                    car: index,
                    obstacle: Obstacle::from_bits(self.rapier.colliders[other].user_data),
                    point: self.rapier.colliders[car.collider].position().transform_point(local),
                    severity: impulse / self.rapier.bodies[car.body].mass(),
                });
            }
        }
    }

    /// What cars' bodies touched in the last tick.
    pub fn impacts(&self) -> &[Impact] {
        &self.impacts
    }

    /// A car as of the last tick.
    pub fn car(&self, car: usize) -> &CarState {
        &self.cars[car].vehicle.state
    }

    /// Puts a car somewhere, with its wheels rolling at `velocity` and in a gear to suit.
    pub fn place(&mut self, car: usize, pose: Pose, velocity: Vec3) {
        let car = &mut self.cars[car];
        pose.teleport(&mut self.rapier.bodies[car.body], velocity);
        car.vehicle.restart(pose, velocity);
    }

    /// A ghost passes through other cars.
    pub fn set_ghost(&mut self, car: usize, ghost: bool) {
        self.rapier.colliders[self.cars[car].collider].set_collision_groups(car_groups(ghost));
    }

    /// A held car has its brakes on and its clutch out, but can rev and steer.
    pub fn set_held(&mut self, car: usize, held: bool) {
        self.cars[car].vehicle.held = held;
    }

    /// How deep a car is in another's wake, from 0 to 1.
    pub fn set_slipstream(&mut self, car: usize, depth: f32) {
        self.cars[car].vehicle.slipstream = depth.clamp(0.0, 1.0);
    }

    /// Multiplies a car's torque and its grip, each from 0.1 to 4.
    pub fn set_factors(&mut self, car: usize, [torque, grip]: [f32; 2]) {
        self.cars[car].vehicle.set_factors(torque.clamp(0.1, 4.0), grip.clamp(0.1, 4.0));
    }

    /// The share of its downforce that a car makes, from 0 to 1.
    pub fn set_downforce(&mut self, car: usize, share: f32) {
        self.cars[car].vehicle.downforce = share.clamp(0.0, 1.0);
    }

    /// Takes a tick's worth of a car's speed and spin, as water would. `rate` is in 1/s.
    pub fn damp(&mut self, car: usize, rate: f32) {
        let (body, kept) =
            (&mut self.rapier.bodies[self.cars[car].body], (1.0 - rate * TICK).clamp(0.0, 1.0));
        body.set_linvel(body.linvel() * kept, true);
        body.set_angvel(body.angvel() * kept, true);
    }

    /// Sets a car's fuel, up to what its tank holds.
    pub fn set_fuel(&mut self, car: usize, litres: f32) {
        self.cars[car].vehicle.set_fuel(litres);
    }

    /// What the gate's sensors said of a car as the last tick began.
    pub fn gate_touch(&self, car: usize) -> Option<Touch> {
        let (gate, sensors) = self.gate.as_ref()?;
        let car = &self.cars[car];
        let [a, b] =
            sensors.map(|sensor| self.rapier.intersection_pair(sensor, car.collider) == Some(true));
        Some(Touch::new(a, b, gate.beyond(car.sensed_at) > 0.0))
    }

    /// The middle of each block that has a mass, in the order in which they were added.
    pub fn prop_poses(&self) -> impl ExactSizeIterator<Item = Pose> {
        self.props.iter().map(|prop| prop.pose(&self.rapier))
    }

    /// How far it is from `from` towards `to` until ground, a wall or a fixed block, if any is between.
    pub fn line_of_sight(&self, from: Vec3, to: Vec3) -> Option<f32> {
        let (direction, length) = (to - from).normalize_and_length();
        let filter = QueryFilter::only_fixed().exclude_sensors();
        self.rapier.cast_ray(&Ray::new(from, direction), length, true, filter).map(|hit| hit.1)
    }
}

/// The copy shares the meshes, and goes on bit for bit as the original would.
impl Clone for World {
    fn clone(&self) -> Self {
        // The pipelines that are left out hold only scratch space.
        let rapier = PhysicsWorld {
            gravity: self.rapier.gravity,
            integration_parameters: self.rapier.integration_parameters,
            islands: self.rapier.islands.clone(),
            broad_phase: self.rapier.broad_phase.clone(),
            narrow_phase: self.rapier.narrow_phase.clone(),
            bodies: self.rapier.bodies.clone(),
            colliders: self.rapier.colliders.clone(),
            ..PhysicsWorld::default()
        };
        Self {
            rapier,
            meshes: self.meshes.clone(),
            blocks: self.blocks.clone(),
            gate: self.gate,
            props: self.props.clone(),
            cars: self.cars.clone(),
            proximity: self.proximity.clone(),
            impacts: self.impacts.clone(),
        }
    }
}

fn car_groups(ghost: bool) -> InteractionGroups {
    let meets = if ghost { Group::ALL.difference(CARS) } else { Group::ALL };
    InteractionGroups::new(CARS, meets, InteractionTestMode::And)
}
