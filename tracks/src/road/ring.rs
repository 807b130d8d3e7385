//! Rows of samples along the road, and the filters that work on them.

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
