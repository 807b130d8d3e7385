//! Plays a GLB as glTF's standard says, at the moments of its keys.

use chicane_data::{Files, Folder};
use chicane_legacy::{Error, Options, convert};
use glam::{Mat4, Quat, Vec3};
use serde_json::Value;

use crate::samples;

pub(crate) struct Glb {
    pub(crate) json: Value,
    buffer: Vec<u8>,
    pub(crate) bytes: Vec<u8>,
    pub(crate) notes: Vec<String>,
    /// The names that were asked for.
    pub(crate) textures: Vec<String>,
}

/// An animation's name and a frame of it, or none for the rest pose.
pub(crate) type Moment<'a> = Option<(&'a str, usize)>;

pub(crate) fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn number(value: &Value) -> usize {
    value.as_u64().unwrap() as usize
}

/// From Quake's axes to glTF's.
pub(crate) fn y_up([x, y, z]: [f32; 3]) -> Vec3 {
    Vec3::new(y, z, x)
}

/// The samples, with some files added or replaced.
pub(crate) fn samples_with(more: &[(&str, &[u8])]) -> Files {
    let more = more.iter().map(|&(name, bytes)| (name.to_owned(), bytes.into()));
    samples::files().into_iter().chain(more).collect()
}

/// How far the farthest point of either set is from the other set.
pub(crate) fn gap(a: &[Vec3], b: &[Vec3]) -> f32 {
    assert!(!a.is_empty() && !b.is_empty());
    let nearest = |point: &Vec3, others: &[Vec3]| {
        others.iter().map(|it| it.distance(*point)).fold(f32::MAX, f32::min)
    };
    a.iter().map(|it| nearest(it, b)).chain(b.iter().map(|it| nearest(it, a))).fold(0.0, f32::max)
}

impl Glb {
    pub(crate) fn convert(folder: &Folder, name: &str, options: &Options) -> Result<Self, Error> {
        let mut textures = Vec::new();
        let converted = convert(folder, name, options, &mut |name| {
            textures.extend(name.map(str::to_owned));
            None
        })?;
        let glb = gltf::Glb::from_slice(&converted.glb).unwrap();
        let (json, buffer) =
            (serde_json::from_slice(&glb.json).unwrap(), glb.bin.unwrap().into_owned());
        Ok(Self { json, buffer, bytes: converted.glb, notes: converted.notes, textures })
    }

    pub(crate) fn of(files: Files, name: &str) -> Result<Self, Error> {
        Self::convert(&Folder::in_memory(files), name, &Options::default())
    }

    pub(crate) fn sample(name: &str) -> Self {
        Self::of(samples::files(), name).unwrap_or_else(|cause| panic!("{name}: {cause}"))
    }

    pub(crate) fn numbers(&self, accessor: &Value) -> Vec<f32> {
        let accessor = &self.json["accessors"][number(accessor)];
        let view = &self.json["bufferViews"][number(&accessor["bufferView"])];
        let bytes = &self.buffer[number(&view["byteOffset"])..][..number(&view["byteLength"])];
        match number(&accessor["componentType"]) {
            5123 => bytes.as_chunks().0.iter().map(|&it| u16::from_le_bytes(it).into()).collect(),
            5125 => bytes.as_chunks().0.iter().map(|&it| u32::from_le_bytes(it) as f32).collect(),
            _ => bytes.as_chunks().0.iter().map(|&it| f32::from_le_bytes(it)).collect(),
        }
    }

    pub(crate) fn vectors(&self, accessor: &Value) -> Vec<Vec3> {
        self.numbers(accessor).chunks(3).map(Vec3::from_slice).collect()
    }

    /// Of the first mesh.
    pub(crate) fn attribute(&self, name: &str) -> &Value {
        &self.json["meshes"][0]["primitives"][0]["attributes"][name]
    }

    /// Each animation's name, and how many frames it has before its closing key.
    pub(crate) fn clips(&self) -> Vec<(&str, usize)> {
        let keys = |sampler: &Value| self.numbers(&sampler["input"]).len() - 1;
        let frames = |clip: &Value| list(&clip["samplers"]).iter().map(keys).max().unwrap();
        list(&self.json["animations"])
            .iter()
            .map(|it| (it["name"].as_str().unwrap(), frames(it)))
            .collect()
    }

    fn property(&self, node: usize, path: &str, moment: Moment) -> Option<Vec<f32>> {
        let animated = moment.and_then(|(name, frame)| {
            let clip =
                list(&self.json["animations"]).iter().find(|it| it["name"] == name).expect(name);
            let is_it = |it: &&Value| it["target"]["node"] == node && it["target"]["path"] == path;
            let sampler =
                &clip["samplers"][number(&list(&clip["channels"]).iter().find(is_it)?["sampler"])];
            let (keys, values) =
                (self.numbers(&sampler["input"]).len(), self.numbers(&sampler["output"]));
            values.chunks(values.len() / keys).nth(frame.min(keys - 1)).map(<[f32]>::to_vec)
        });
        animated.or_else(|| serde_json::from_value(self.json["nodes"][node][path].clone()).ok())
    }

    fn placement(&self, node: usize, moment: Moment) -> Mat4 {
        let vector = |path, usual| {
            self.property(node, path, moment).map_or(usual, |it| Vec3::from_slice(&it))
        };
        let rotation = self
            .property(node, "rotation", moment)
            .map_or(Quat::IDENTITY, |it| Quat::from_slice(&it));
        let own = Mat4::from_scale_rotation_translation(
            vector("scale", Vec3::ONE),
            rotation,
            vector("translation", Vec3::ZERO),
        );
        let parent = list(&self.json["nodes"])
            .iter()
            .position(|it| list(&it["children"]).contains(&node.into()));
        parent.map_or(own, |parent| self.placement(parent, moment) * own)
    }

    pub(crate) fn tag(&self, name: &str, moment: Moment) -> Mat4 {
        self.placement(
            list(&self.json["nodes"]).iter().position(|it| it["name"] == name).expect(name),
            moment,
        )
    }

    /// The corners of each triangle of the meshes at the top of the scene.
    pub(crate) fn corners(&self, moment: Moment) -> Vec<Vec3> {
        let skin = &self.json["skins"][0];
        let inverses =
            skin.get("inverseBindMatrices").map(|it| self.numbers(it)).unwrap_or_default();
        let joint =
            |(node, inverse)| self.placement(number(node), moment) * Mat4::from_cols_slice(inverse);
        let joints: Vec<_> =
            list(&skin["joints"]).iter().zip(inverses.chunks(16)).map(joint).collect();
        let mut corners = Vec::new();
        for node in list(&self.json["scenes"][0]["nodes"]).iter().map(number) {
            let Some(mesh) = self.json["nodes"][node].get("mesh") else { continue };
            let primitive = &self.json["meshes"][number(mesh)]["primitives"][0];
            let (attributes, weights) =
                (&primitive["attributes"], self.property(node, "weights", moment));
            let mut points = self.vectors(&attributes["POSITION"]);
            for (target, weight) in list(&primitive["targets"])
                .iter()
                .zip(weights.unwrap_or_default())
                .filter(|it| it.1 != 0.0)
            {
                points
                    .iter_mut()
                    .zip(self.vectors(&target["POSITION"]))
                    .for_each(|(it, shift)| *it += shift * weight);
            }
            let set = |set| {
                Some(
                    [
                        attributes.get(format!("JOINTS_{set}"))?,
                        &attributes[format!("WEIGHTS_{set}")],
                    ]
                    .map(|it| self.numbers(it)),
                )
            };
            let sets: Vec<_> = (0..).map_while(set).collect();
            for (vertex, point) in points.iter_mut().enumerate().filter(|_| !sets.is_empty()) {
                let slots = sets.iter().flat_map(|set| {
                    (4 * vertex..4 * vertex + 4).map(|it| (set[0][it], set[1][it]))
                });
                *point = slots
                    .map(|(joint, share)| joints[joint as usize].transform_point3(*point) * share)
                    .sum();
            }
            corners.extend(
                self.numbers(&primitive["indices"]).iter().map(|&index| points[index as usize]),
            );
        }
        corners
    }
}
