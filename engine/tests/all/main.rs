//! The renderer, tested through the pictures that it draws.
//!
//! With `TEST_PICTURES` set to a folder, each test of a feature saves its pictures there.

mod coverage;
mod folder;
mod gltf;
mod layers;
mod lights;
mod limits;
mod materials;
mod obj;
mod picture;
mod scene;
mod studio;
mod sturdiness;
mod textures;
mod workshop;
