//! MM3D's triangles, groups and materials.

use glam::{Vec3, Vec4, vec2};

use super::sections::{
    GROUPS, MATERIALS, NORMALS, SMOOTHING_ANGLES, Sections, TEXTURES, TRIANGLES, UVS, VERTICES,
};
use crate::binary::Bytes;
use crate::builder::smooth_corners;
use crate::error::{Result, at, index};
use crate::limits::{Budget, Limit};
use crate::model::{Material, Mesh, Model, Vertex};

/// In degrees: the sharpest edge that is smoothed, where a file does not say.
const USUAL_ANGLE: f32 = 89.0;

struct Group {
    name: String,
    material: Option<usize>,
    /// In degrees.
    widest_angle: f32,
}

/// All the triangles as one mesh, with a vertex for each corner.
pub(super) fn read(sections: &Sections, budget: &Budget) -> Result<Mesh> {
    // Each group is counted in earnest when it is taken out.
    let (mut mesh, mut budget) = (Mesh::default(), budget.clone());
    sections.each(VERTICES, |vertex| {
        budget.spend(Limit::Vertices, 1)?;
        mesh.points.push(vertex.u16().and_then(|_| vertex.vec3())?);
        Ok(())
    })?;
    sections.each(TRIANGLES, |triangle| {
        budget.spend(Limit::Triangles, 1)?;
        for point in triangle.u16().and_then(|_| triangle.counts::<3>())? {
            let place = at(format!("triangle {}", mesh.triangles.len()));
            let point = index(point, mesh.points.len(), "vertex").map_err(place)?;
            mesh.vertices.push(Vertex { point, ..Vertex::default() });
        }
        mesh.triangles.push([3, 2, 1].map(|back| mesh.vertices.len() - back));
        Ok(())
    })?;
    let count = mesh.triangles.len();
    let first_corner = |record: &mut Bytes| {
        Ok(3 * index(record.u16().and_then(|_| record.count())?, count, "triangle")?)
    };
    sections.each(NORMALS, |record| {
        for vertex in &mut mesh.vertices[first_corner(record)?..][..3] {
            vertex.normal = Vec3::from_array(record.several(Bytes::any_f32)?).normalize_or_zero();
        }
        Ok(())
    })?;
    sections.each(UVS, |record| {
        let (first, s, t) = (first_corner(record)?, record.vec3()?, record.vec3()?);
        // T runs up the picture.
        (0..3)
            .for_each(|corner| mesh.vertices[first + corner].uv = vec2(s[corner], 1.0 - t[corner]));
        Ok(())
    })?;
    Ok(mesh)
}

/// Gives the model its materials, a mesh for each group, and one for the triangles that are in none.
pub(super) fn add_groups(
    sections: &Sections,
    budget: &mut Budget,
    model: &mut Model,
    mut whole: Mesh,
) -> Result<()> {
    model.materials = materials(sections, budget)?;
    let mut groups = vec![Group { name: String::new(), material: None, widest_angle: USUAL_ANGLE }];
    let mut group_of = vec![0; whole.triangles.len()];
    sections.each(GROUPS, |record| {
        budget.clone().spend(Limit::Meshes, groups.len())?;
        let (_, name, count) = (record.u16()?, record.text()?, record.count()?);
        for _ in 0..count {
            group_of[index(record.count()?, whole.triangles.len(), "triangle")?] = groups.len();
        }
        let (smoothness, material) = (record.u8()?, record.optional()?);
        let material =
            material.map(|it| index(it, model.materials.len(), "material")).transpose()?;
        groups.push(Group {
            name,
            material,
            widest_angle: if smoothness > 0 { USUAL_ANGLE } else { 0.0 },
        });
        Ok(())
    })?;
    sections.each(SMOOTHING_ANGLES, |record| {
        let number = index(record.count()?, groups.len() - 1, "group")?;
        let angle = &mut groups[number + 1].widest_angle;
        *angle = if *angle > 0.0 { record.u8()?.into() } else { 0.0 };
        Ok(())
    })?;
    if whole.vertices.iter().all(|vertex| vertex.normal == Vec3::ZERO) {
        smooth_corners(&mut whole, |corner, _, angle| {
            angle <= groups[group_of[corner / 3]].widest_angle
        });
    }
    let mut members = vec![Vec::new(); groups.len()];
    group_of
        .iter()
        .zip(&whole.triangles)
        .for_each(|(&group, &triangle)| members[group].push(triangle));
    let plain = model.materials.len();
    model.materials.push(Material::default());
    for (Group { name, material, .. }, triangles) in
        groups.into_iter().zip(members).filter(|it| !it.1.is_empty())
    {
        model.meshes.push(Mesh {
            name,
            material: material.or(Some(plain)),
            ..whole.part(budget, &triangles)?
        });
    }
    Ok(())
}

fn materials(sections: &Sections, budget: &mut Budget) -> Result<Vec<Material>> {
    let (mut textures, mut materials) = (Vec::new(), Vec::new());
    sections.each(TEXTURES, |record| {
        textures.push(record.u16().and_then(|_| record.text())?);
        budget.clone().spend(Limit::Materials, textures.len())
    })?;
    sections.each(MATERIALS, |record| {
        budget.spend(Limit::Materials, 1)?;
        let (flags, texture, name) = (record.u16()?, record.count()?, record.text()?);
        let [_, diffuse, _, glow] =
            record.several(|it| it.several(Bytes::float).map(Vec4::from_array))?;
        let _shininess = record.any_f32()?;
        let texture =
            (flags & 15 == 0).then(|| index(texture, textures.len(), "texture")).transpose()?;
        materials.push(Material {
            name,
            texture: texture.map(|number| textures[number].clone()),
            colour: Some(diffuse),
            glow: glow.truncate(),
            clamps: [flags & 16 != 0, flags & 32 != 0],
        });
        Ok(())
    })?;
    Ok(materials)
}
