//! Adam, with decoupled weight decay.

const MOMENTUM: f32 = 0.9;
const EPSILON: f32 = 1e-8;

pub struct Adam {
    /// For each weight, the running mean of its gradient and of the square.
    means: Vec<f32>,
    squares: Vec<f32>,
    decay: Vec<f32>,
    memory: f32,
}

impl Adam {
    pub fn new(decay: Vec<f32>, memory: f32) -> Self {
        Self { means: vec![0.0; decay.len()], squares: vec![0.0; decay.len()], decay, memory }
    }

    pub fn moments(&mut self) -> [&mut [f32]; 2] {
        [&mut self.means, &mut self.squares]
    }

    /// `count` numbers this step from 1, since the moments were 0.
    pub fn step(&mut self, weights: &mut [f32], gradient: &[f32], rate: f32, count: u64) {
        let count = i32::try_from(count).unwrap_or(i32::MAX);
        let unbiased = rate * (1.0 - self.memory.powi(count)).sqrt() / (1.0 - MOMENTUM.powi(count));
        let moments = self.means.iter_mut().zip(&mut self.squares);
        for (((weight, gradient), decay), (mean, square)) in
            weights.iter_mut().zip(gradient).zip(&self.decay).zip(moments)
        {
            // The two tiny terms keep an idle weight's moments from becoming subnormal, which is slow.
            *mean += (1.0 - MOMENTUM) * (gradient + 1e-30 - *mean);
            *square += (1.0 - self.memory) * (gradient * gradient + 1e-30 - *square);
            *weight -= unbiased * *mean / (square.sqrt() + EPSILON) + rate * decay * *weight;
        }
    }
}
