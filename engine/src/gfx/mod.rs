//! The 3D renderer: a [`Scene`] of actors, drawn into a [`Frame`](crate::Frame) by a [`Renderer`].
//!
//! ```
//! use chicane_engine::Frame;
//! use chicane_engine::gfx::{Camera, Renderer, Scene, Settings, Sky, Viewport, rgb};
//! use glam::Affine3A;
//!
//! let mut scene = Scene::default();
//! scene.environment.sky = Sky::plain(rgb(0x336699));
//! let mut frame = Frame::new(64, 48);
//! let viewport = Viewport::new(Camera::default(), Affine3A::IDENTITY, frame.rect());
//! Renderer::new(Settings::default()).draw(&mut scene, &viewport, &mut frame);
//! assert_eq!(frame.rgb(10, 10), [0x33, 0x66, 0x99]);
//! ```

mod actor;
mod asset;
mod bitmap;
mod bounds;
mod camera;
mod clustering;
mod colour;
mod decals;
mod deprecated;
mod environment;
mod error;
mod id;
mod layers;
mod light;
mod material;
mod mipmaps;
mod model;
mod particle;
mod picture;
mod pipeline;
mod prepared;
mod registry;
mod resolution;
mod scene;
mod settings;
mod simd;
mod texture;
mod workers;

pub use actor::{Actor, Role, ShadowBand, Sunlight};
pub use asset::{Asset, AssetInstance, Clip, Counts, Node, Pose, Solid};
pub use bounds::Bounds;
pub use camera::{Camera, Projection, Viewport, uvn};
pub use colour::rgb;
pub use decals::Decals;
pub use deprecated::*;
pub use environment::{Environment, Fog, Sky};
pub use error::LoadError;
pub use id::Id;
pub use layers::{Labels, Layers};
pub use light::{Beam, Light};
pub use material::{Map, Material, Shading, Transparency};
pub use model::{BakedLight, Lod, Mesh, Model, ShadowHull, Vertex};
pub use particle::Particle;
pub use picture::{count_pixels, decode_picture, portable_picture};
pub use pipeline::Renderer;
pub use registry::{Registry, Resource};
pub use resolution::DynamicResolution;
pub use scene::Scene;
pub use settings::{Settings, Stats};
pub use simd::Instructions;
pub use texture::{Texture, Wrap};
