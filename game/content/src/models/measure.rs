//! The figures that a car takes from its model.

use chicane_physics::{CarSpec, Paint};
use serde_json::Value;

use super::car::{CarModel, WIDEST};

impl CarModel {
    /// Gives the car the model's size, wheels and colour wherever its own `file` is silent, so that
    /// what is seen is what is hit.
    pub fn measure(&self, car: &mut CarSpec, file: &Value) {
        // To the centimetre, so that a car's records outlast a rounding in the fit.
        let take = |slot: &mut f32, pointer: &str, value: f32, [least, most]: [f32; 2]| {
            if file.pointer(pointer).is_none() {
                *slot = ((value * 100.0).round() / 100.0).min(most).max(least);
            }
        };
        let (size, body) = (self.bounds.size(), &mut car.body);
        if !self.wheels.is_empty() {
            take(&mut body.length, "/body/length", size.z, [body.wheelbase.max(2.2), 6.0]);
        }
        let given =
            ["/front/track", "/rear/track"].map(|it| file.pointer(it).and_then(Value::as_f64));
        let narrowest = given.into_iter().flatten().fold(1.0, f64::max) as f32;
        take(&mut body.width, "/body/width", size.x, [narrowest, WIDEST]);
        let heights = [body.centre_height.max(0.7), 3.0];
        take(&mut body.height, "/body/height", self.bounds.max.y, heights);
        if let Some(paint) = self.paint.filter(|_| file.pointer("/body/paint").is_none()) {
            let colour = self.model.asset.materials()[paint].1.colour;
            body.paint = Paint(colour.to_array().map(|channel| (channel * 255.0).round() as u8));
        }
        let radii = [car.front.radius, car.rear.radius];
        for (end, (name, axle)) in
            [("front", &mut car.front), ("rear", &mut car.rear)].into_iter().enumerate()
        {
            let own = self.wheels.iter().filter(|wheel| wheel.follows / 2 == end);
            let wheel = own.max_by(|a, b| a.bounds.size().y.total_cmp(&b.bounds.size().y));
            let track = wheel.map_or(axle.track, |it| match it.is_axle {
                true => it.bounds.size().x - axle.width,
                false => 2.0 * it.bounds.centre().x.abs(),
            });
            take(&mut axle.track, &format!("/{name}/track"), track, [0.8, car.body.width]);
            let Some(size) = wheel.map(|it| it.bounds.size()).filter(|_| !self.lacks_wheels) else {
                continue;
            };
            if wheel.is_some_and(|wheel| !wheel.is_axle) {
                take(&mut axle.width, &format!("/{name}/width"), size.x, [0.08, 0.6]);
            }
            take(&mut axle.radius, &format!("/{name}/radius"), size.y / 2.0, [0.12, 0.8]);
            // A larger wheel needs more torque for the same pull, and weighs the same at its rim.
            let growth = axle.radius / radii[end];
            axle.brake = (axle.brake * growth).clamp(10.0, 30_000.0);
            axle.handbrake = (axle.handbrake * growth).min(30_000.0);
            axle.inertia = (axle.inertia * growth * growth).clamp(0.05, 30.0);
        }
        let driven = |[front, rear]: [f32; 2]| rear + (front - rear) * car.gearbox.front_drive;
        let growth = driven([car.front.radius, car.rear.radius]) / driven(radii);
        car.gearbox.final_drive = (car.gearbox.final_drive * growth).clamp(1.0, 10.0);
    }
}
