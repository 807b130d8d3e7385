//! Values that blend from point to point along the road.

/// A cubic through values at given distances that never overshoots them, so that equal
/// neighbours give a level run (Fritsch and Butland's slopes).
pub(crate) struct Profile {
    distances: Vec<f64>,
    values: Vec<f64>,
    slopes: Vec<f64>,
}

impl Profile {
    /// On a loop, `distances` has one more entry than `values`: the lap's length.
    pub(crate) fn new(distances: &[f64], values: impl IntoIterator<Item = f64>) -> Self {
        let mut values: Vec<_> = values.into_iter().collect();
        let is_loop = values.len() < distances.len();
        if is_loop {
            values.push(values[0]);
        }
        let spans = distances.len() - 1;
        let length = |span: usize| distances[span + 1] - distances[span];
        let grade = |span: usize| (values[span + 1] - values[span]) / length(span);
        let slope = |knot: usize| {
            let (a, b) = match is_loop {
                true => ((knot + spans - 1) % spans, knot % spans),
                false => (knot.saturating_sub(1), knot.min(spans - 1)),
            };
            if grade(a) * grade(b) <= 0.0 {
                return 0.0;
            }
            let (weight_a, weight_b) = (2.0 * length(b) + length(a), length(b) + 2.0 * length(a));
            (weight_a + weight_b) / (weight_a / grade(a) + weight_b / grade(b))
        };
        let slopes = (0..=spans).map(slope).collect();
        Self { distances: distances.to_vec(), values, slopes }
    }

    pub(crate) fn at(&self, distance: f64) -> f64 {
        let i = span_of(&self.distances, distance);
        let length = self.distances[i + 1] - self.distances[i];
        let t = ((distance - self.distances[i]) / length).clamp(0.0, 1.0);
        let lean = self.slopes[i] * (1.0 - t) - self.slopes[i + 1] * t;
        self.values[i]
            + (self.values[i + 1] - self.values[i]) * t * t * (3.0 - 2.0 * t)
            + lean * length * t * (1.0 - t)
    }
}

/// The index of the span of a rising list that holds `value`.
pub(crate) fn span_of(rising: &[f64], value: f64) -> usize {
    rising.partition_point(|&entry| entry <= value).clamp(1, rising.len() - 1) - 1
}

/// Rises smoothly from 0 at `from` to 1 at `to`.
pub(crate) fn smoothstep(from: f32, to: f32, value: f32) -> f32 {
    let t = ((value - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}
