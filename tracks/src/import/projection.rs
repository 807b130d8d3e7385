//! From longitude and latitude to metres on a plane, and back.

use glam::DVec2;

/// The WGS 84 ellipsoid's radius at the equator, in metres, and the square of its eccentricity.
pub(super) const RADIUS: f64 = 6_378_137.0;
pub(super) const ECCENTRICITY_SQUARED: f64 = 0.006_694_38;

/// The plane that touches the ellipsoid at an origin. X is east and Y is south.
#[derive(Clone, Copy, Debug)]
pub(super) struct Projection {
    origin: DVec2,
    sin: f64,
    cos: f64,
    /// The ellipsoid's radii of curvature there, across the meridian and along it.
    radii: DVec2,
}

impl Projection {
    pub(super) fn at(origin: DVec2) -> Self {
        let (sin, cos) = libm::sincos(origin.y.to_radians());
        let squash = 1.0 - ECCENTRICITY_SQUARED * sin * sin;
        let across = RADIUS / squash.sqrt();
        let radii = DVec2::new(across, across * (1.0 - ECCENTRICITY_SQUARED) / squash);
        Self { origin, sin, cos, radii }
    }

    pub(super) fn scaled(self, scale: f64) -> Self {
        Self { radii: self.radii * scale, ..self }
    }

    pub(super) fn place(&self, degrees: DVec2) -> DVec2 {
        let (sin_east, cos_east) = libm::sincos((degrees.x - self.origin.x).to_radians());
        let (sin, cos) = libm::sincos(degrees.y.to_radians());
        let north = self.cos * sin - self.sin * cos * cos_east;
        // Dividing by the depth keeps the far side of the world far away.
        let depth = (self.sin * sin + self.cos * cos * cos_east).max(1e-3);
        DVec2::new(self.radii.x * cos * sin_east, -self.radii.y * north) / depth
    }

    pub(super) fn degrees(&self, place: DVec2) -> DVec2 {
        let (east, north) = (place.x / self.radii.x, -place.y / self.radii.y);
        let (outwards, up) = (self.cos - north * self.sin, self.sin + north * self.cos);
        let longitude = self.origin.x + libm::atan2(east, outwards).to_degrees();
        let latitude = libm::atan2(up, libm::hypot(east, outwards)).to_degrees();
        DVec2::new((longitude + 180.0).rem_euclid(360.0) - 180.0, latitude)
    }
}

/// The metres east and south from one place in degrees to another near it.
pub(super) fn offset(from: DVec2, to: DVec2) -> DVec2 {
    Projection::at(from).place(to)
}

/// Longitude and latitude, if they are a place on Earth.
pub(super) fn on_earth(longitude: f64, latitude: f64) -> Option<DVec2> {
    (longitude.abs() <= 360.0 && latitude.abs() <= 90.0).then(|| DVec2::new(longitude, latitude))
}
