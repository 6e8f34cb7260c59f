//! The constants of the loop that a published recipe may set otherwise.

#[derive(Clone, Copy)]
pub struct Regimen {
    /// How much of its mean square Adam keeps in a step.
    pub memory: f32,
    /// The rate rises over this many steps, while Adam's moments are still rough.
    pub warm_up: usize,
    /// With a fixed number of steps, the share of the rate that is left at the last.
    pub last_rate: f32,
    /// What is validated and saved is a running average of the weights, in which each step has this share.
    pub average_share: f32,
    /// The rate is cut after this many validations without a gain.
    pub patience: usize,
    /// A smaller fall in the validation loss is not a gain.
    pub least_gain: f64,
    /// Training ends at this many cuts, or at the latest after this many steps.
    pub cuts: usize,
    pub max_steps: usize,
}

impl Regimen {
    pub const USUAL: Self = Self {
        memory: 0.99,
        warm_up: 20,
        last_rate: 0.02,
        average_share: 0.04,
        patience: 4,
        least_gain: 2e-4,
        cuts: 3,
        max_steps: 6000,
    };
}
