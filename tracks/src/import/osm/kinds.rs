//! What a map's tags stand for in a track's surroundings.

use super::tags::Tags;
use crate::format::{BuildingKind, Cover};

pub(super) fn building(tags: &Tags) -> Option<BuildingKind> {
    let is_buried = tags.get("location") == "underground" || tags.get("layer").starts_with('-');
    Some(match tags.get("building") {
        "grandstand" | "tribune" => BuildingKind::Grandstand,
        _ if tags.get("leisure") == "bleachers" => BuildingKind::Grandstand,
        "" | "no" | "roof" | "ruins" | "bridge" => return None,
        _ if is_buried => return None,
        "church" | "cathedral" | "chapel" | "castle" | "palace" | "mosque" | "temple" => {
            BuildingKind::Monument
        }
        _ if matches!(
            tags.get("amenity"),
            "place_of_worship" | "casino" | "townhall" | "theatre"
        ) || matches!(tags.get("historic"), "castle" | "palace") =>
        {
            BuildingKind::Monument
        }
        "house" | "detached" | "semidetached_house" | "bungalow" | "farm" | "terrace" => {
            BuildingKind::House
        }
        "garage" | "garages" | "shed" | "barn" | "hangar" | "warehouse" | "industrial"
        | "service" | "farm_auxiliary" | "greenhouse" | "hut" => BuildingKind::Shed,
        _ => BuildingKind::Block,
    })
}

pub(super) fn cover(tags: &Tags) -> Option<Cover> {
    ["natural", "landuse", "leisure", "waterway", "amenity", "highway"].iter().find_map(|key| {
        Some(match tags.get(key) {
            "wood" | "forest" => Cover::Wood,
            "water" | "reservoir" | "basin" | "riverbank" => Cover::Water,
            "marina" => Cover::Marina,
            "beach" | "sand" | "shingle" | "dune" => Cover::Sand,
            "park" | "garden" | "grass" | "meadow" | "pitch" | "cemetery" | "golf_course" => {
                Cover::Grass
            }
            "parking" => Cover::Tarmac,
            "pedestrian" if tags.has("area") => Cover::Paving,
            _ => return None,
        })
    })
}
