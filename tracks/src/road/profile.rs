//! Values that vary along the road: blending between points, and filtering rows of samples.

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

/// Indices into a row of samples that either wraps round or stops at its ends.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ring {
    pub(crate) count: usize,
    pub(crate) is_loop: bool,
}

impl Ring {
    pub(crate) fn step(self, index: usize, by: isize) -> usize {
        let (moved, count) = (index as isize + by, self.count as isize);
        match moved {
            _ if (0..count).contains(&moved) => moved as usize,
            _ if self.is_loop => moved.rem_euclid(count) as usize,
            _ => moved.clamp(0, count - 1) as usize,
        }
    }

    /// The number of steps between two samples, the short way.
    pub(crate) fn apart(self, a: usize, b: usize) -> usize {
        let direct = a.abs_diff(b);
        if self.is_loop { direct.min(self.count - direct) } else { direct }
    }

    /// The samples from `back` before `index` to `ahead` after it.
    pub(crate) fn around(
        self,
        index: usize,
        back: usize,
        ahead: usize,
    ) -> impl Iterator<Item = usize> {
        (-(back as isize)..=ahead as isize).map(move |by| self.step(index, by))
    }

    /// The mean over `radius` samples on each side.
    pub(crate) fn blur(self, values: &[f32], radius: usize) -> Vec<f32> {
        let sum = |i| self.around(i, radius, radius).map(|j| f64::from(values[j])).sum::<f64>();
        (0..self.count).map(|i| (sum(i) / (2 * radius + 1) as f64) as f32).collect()
    }

    /// Lowers values until they change by at most `slope` a sample, and then rounds the corners.
    /// No value rises.
    pub(crate) fn taper(self, values: &[f32], slope: f32, radius: usize) -> Vec<f32> {
        let least = |i| self.around(i, radius, radius).map(|j| values[j]).fold(f32::MAX, f32::min);
        let mut low: Vec<_> = (0..self.count).map(least).collect();
        for _ in 0..2 {
            for i in 0..self.count {
                low[i] = low[i].min(low[self.step(i, -1)] + slope);
            }
            for i in (0..self.count).rev() {
                low[i] = low[i].min(low[self.step(i, 1)] + slope);
            }
        }
        self.blur(&low, radius)
    }

    /// Each unbroken run of samples that pass `test`, as its first sample and its length.
    pub(crate) fn runs(self, test: impl Fn(usize) -> bool) -> Vec<(usize, usize)> {
        let mut runs: Vec<(usize, usize)> = Vec::new();
        for i in (0..self.count).filter(|&i| test(i)) {
            match runs.last_mut() {
                Some((first, length)) if *first + *length == i => *length += 1,
                _ => runs.push((i, 1)),
            }
        }
        if let [(0, head), .., (first, length)] = &mut runs[..]
            && self.is_loop
            && *first + *length == self.count
        {
            *length += *head;
            runs.remove(0);
        }
        runs
    }
}
