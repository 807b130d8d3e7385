//! A symmetric positive definite system in which each node of a ring meets two on either side.
//!
//! Taking the nodes alternately from the two ends of the ring puts all those neighbours within
//! four rows of each other, so the ring needs no special corner terms and solves in linear time.

const BAND: usize = 4;

pub(super) struct RingSystem {
    /// `rows[r][k]` is the entry `k` places left of the diagonal.
    rows: Vec<[f64; BAND + 1]>,
    values: Vec<f64>,
}

impl RingSystem {
    pub(super) fn new(nodes: usize) -> Self {
        Self { rows: vec![[0.0; BAND + 1]; nodes], values: vec![0.0; nodes] }
    }

    fn row_of(&self, node: usize) -> usize {
        let count = self.rows.len();
        if 2 * node < count { 2 * node } else { 2 * (count - 1 - node) + 1 }
    }

    /// Adds `weight` times the outer product of `terms` to the matrix.
    pub(super) fn add_square(&mut self, terms: &[(usize, f64)], weight: f64) {
        for &(a, of_a) in terms {
            for &(b, of_b) in terms {
                let (row, column) = (self.row_of(a), self.row_of(b));
                if row >= column {
                    self.rows[row][row - column] += weight * of_a * of_b;
                }
            }
        }
    }

    /// Adds to the right-hand side.
    pub(super) fn add_value(&mut self, node: usize, value: f64) {
        let row = self.row_of(node);
        self.values[row] += value;
    }

    /// Solves by Cholesky's method, and returns the answer in the order of the nodes.
    pub(super) fn solve(mut self) -> Vec<f64> {
        let (rows, values) = (&mut self.rows, &mut self.values);
        for row in 0..rows.len() {
            let reach = BAND.min(row);
            for k in (0..=reach).rev() {
                let shared: f64 =
                    (k + 1..=reach).map(|j| rows[row][j] * rows[row - k][j - k]).sum();
                let rest = rows[row][k] - shared;
                rows[row][k] =
                    if k == 0 { rest.max(1e-14).sqrt() } else { rest / rows[row - k][0] };
            }
            let known: f64 = (1..=reach).map(|k| rows[row][k] * values[row - k]).sum();
            values[row] = (values[row] - known) / rows[row][0];
        }
        for row in (0..rows.len()).rev() {
            let below = (1..=BAND).take_while(|k| row + k < rows.len());
            let known: f64 = below.map(|k| rows[row + k][k] * values[row + k]).sum();
            values[row] = (values[row] - known) / rows[row][0];
        }
        (0..self.rows.len()).map(|node| self.values[self.row_of(node)]).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn odd_and_even_rings_give_back_a_known_answer() {
        for count in [9, 10] {
            let answer: Vec<f64> = (0..count).map(|i| ((i * i) % 7) as f64 - 3.0).collect();
            let mut system = RingSystem::new(count);
            for node in 0..count {
                let bend = [(node, 1.0), ((node + 1) % count, -2.0), ((node + 2) % count, 1.5)];
                system.add_square(&bend, 2.0);
                let sum: f64 = bend.iter().map(|&(i, weight)| weight * answer[i]).sum();
                bend.iter().for_each(|&(i, weight)| system.add_value(i, 2.0 * weight * sum));
            }
            for (found, wanted) in system.solve().iter().zip(&answer) {
                assert!((found - wanted).abs() < 1e-9, "{found} is not {wanted}");
            }
        }
    }
}
