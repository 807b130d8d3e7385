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
    pub(super) fn add_square<const N: usize>(&mut self, terms: &[(usize, f64); N], weight: f64) {
        let terms = terms.map(|(node, factor)| (self.row_of(node), factor));
        for (row, of_a) in terms {
            for (column, of_b) in terms {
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
        // With a constant reach, the loops of nearly every row are unrolled.
        (0..BAND.min(rows.len())).for_each(|row| eliminate(rows, values, row, row));
        (BAND..rows.len()).for_each(|row| eliminate(rows, values, row, BAND));
        for row in (0..rows.len()).rev() {
            let below = (1..=BAND).take_while(|k| row + k < rows.len());
            let known: f64 = below.map(|k| rows[row + k][k] * values[row + k]).sum();
            values[row] = (values[row] - known) / rows[row][0];
        }
        (0..self.rows.len()).map(|node| self.values[self.row_of(node)]).collect()
    }
}

/// Factors a row that has `reach` entries left of the diagonal, and substitutes forwards.
#[inline(always)]
fn eliminate(rows: &mut [[f64; BAND + 1]], values: &mut [f64], row: usize, reach: usize) {
    let mut own = rows[row];
    for k in (0..reach + 1).rev() {
        let above = if k == 0 { own } else { rows[row - k] };
        let rest = own[k] - (k + 1..reach + 1).map(|j| own[j] * above[j - k]).sum::<f64>();
        own[k] = if k == 0 { rest.max(1e-14).sqrt() } else { rest / above[0] };
    }
    let known: f64 = (1..reach + 1).map(|k| own[k] * values[row - k]).sum();
    (rows[row], values[row]) = (own, (values[row] - known) / own[0]);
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
