//! The options of training, with cadlag's defaults and the paper's.

use anyhow::{Result, ensure};
use cadlag::events::Anchor;
use cadlag::model::layers::ROWS;
use clap::{Args, Parser, ValueEnum};

use crate::training::Regimen;

/// The default batch holds about this many events, in this many sequences.
const BATCH_EVENTS: f64 = 6000.0;
const BATCH_SEQUENCES: std::ops::RangeInclusive<usize> = 2 * ROWS..=256;

/// Plain Adam at a constant rate, which stops after 6,000 steps without a gain.
const PAPER_REGIMEN: Regimen = Regimen {
    memory: 0.999,
    warm_up: 1,
    last_rate: 1.0,
    average_share: 1.0,
    patience: 300,
    least_gain: 1e-4,
    cuts: 1,
    max_steps: 40_001,
};

/// Teacher forcing fades out over this share of the steps, and over this many at most.
const FORCED_SHARE: f64 = 0.35;
const MOST_FORCED_STEPS: f64 = 5000.0;

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Method {
    /// The one-step loss and the signature loss, on small batches
    Cadlag,
    /// The SigTPP paper's: gaps learn from the signature loss alone, on the whole file a step
    Paper,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum DecoderKind {
    /// A hazard spline: monotone in its noise, and trained on its likelihood
    Spline,
    /// The paper's free network, trained on the CRPS
    Paper,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum AnchorKind {
    /// At the last event
    Free,
    /// At the horizon, as high as the last silence is long
    Residual,
    /// From there, back to height 0
    Closed,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Detach {
    /// Nowhere
    Nothing,
    /// At the decoder's clock
    Clock,
    /// There, and at the time of the paths
    Time,
}

#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Model")]
pub struct Recipe {
    /// How to train. `paper` also changes the defaults below
    #[arg(long = "recipe", value_name = "RECIPE", value_enum, default_value_t = Method::Cadlag)]
    pub method: Method,
    /// Size of the LSTM, a multiple of 16
    #[arg(long, default_value_t = 32)]
    pub hidden: usize,
    /// How the next gap is drawn
    #[arg(
        long,
        value_enum,
        default_value = "spline",
        default_value_if("method", "paper", "paper")
    )]
    pub decoder: DecoderKind,
    /// Depth of the signatures in the loss
    #[arg(long, default_value = "4", default_value_if("method", "paper", "8"))]
    #[arg(value_parser = clap::value_parser!(u8).range(2..=12))]
    pub depth: u8,
    /// Weight of the signature loss beside the one-step loss of a whole sequence
    #[arg(long, default_value = "0.4", default_value_if("method", "paper", "1"))]
    pub signature_weight: f64,
    /// Where the paths in the signature loss end
    #[arg(long, value_enum, default_value = "closed")]
    #[arg(default_value_if("method", "paper", "residual"))]
    pub anchor: AnchorKind,
    /// Where the gradient of the signature loss is stopped
    #[arg(
        long,
        value_enum,
        default_value = "nothing",
        default_value_if("method", "paper", "time")
    )]
    pub detach: Detach,
    /// In early steps, at random, draw the gaps of the paths from real histories
    #[arg(long)]
    pub teacher_forcing: bool,
    /// Sequences drawn, and real ones read, in a step [default: 64 to 256, by their length]
    #[arg(long, value_parser = clap::value_parser!(u32).range(2..=65536))]
    pub batch: Option<u32>,
    /// Adam's highest rate
    #[arg(long, default_value = "0.007", default_value_if("method", "paper", "0.001"))]
    pub learning_rate: f32,
    /// Take exactly this many steps [default: stop when validation does not improve]
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..))]
    pub steps: Option<u32>,
    /// Seed of the start, the batches and the noise
    #[arg(long, default_value_t = 0)]
    pub seed: u64,
}

impl From<AnchorKind> for Anchor {
    fn from(kind: AnchorKind) -> Self {
        match kind {
            AnchorKind::Free => Self::Free,
            AnchorKind::Residual => Self::Residual,
            AnchorKind::Closed => Self::Closed,
        }
    }
}

impl Recipe {
    /// Reads options as the command line has them.
    pub fn from_flags(flags: &str) -> Result<Self> {
        #[derive(Parser)]
        #[command(no_binary_name = true)]
        struct Flags {
            #[command(flatten)]
            recipe: Recipe,
        }
        Ok(Flags::try_parse_from(flags.split_whitespace())?.recipe)
    }

    pub(super) fn validate(&self) -> Result<()> {
        ensure!(
            self.learning_rate > 0.0 && self.learning_rate <= 1.0,
            "--learning-rate must be above 0 and at most 1"
        );
        ensure!(
            (0.0..=1e6).contains(&self.signature_weight),
            "--signature-weight must be from 0 to 1e6"
        );
        ensure!(
            self.method == Method::Cadlag || self.signature_weight > 0.0,
            "the paper's recipe learns the gaps from the signature loss alone: give a --signature-weight above 0"
        );
        Ok(())
    }

    pub(super) fn batch_size(&self, sequences: usize, mean_events: f64) -> usize {
        let fitting = ((BATCH_EVENTS / mean_events) as usize)
            .clamp(*BATCH_SEQUENCES.start(), *BATCH_SEQUENCES.end());
        match (self.batch, self.method) {
            (Some(batch), _) => batch as usize,
            (None, Method::Cadlag) => fitting.next_multiple_of(ROWS),
            (None, Method::Paper) => sequences,
        }
    }

    pub(super) fn regimen(&self) -> Regimen {
        match self.method {
            Method::Cadlag => Regimen::USUAL,
            Method::Paper => PAPER_REGIMEN,
        }
    }

    pub(super) fn validate_every(&self) -> usize {
        match self.method {
            Method::Cadlag => 25,
            Method::Paper => 20,
        }
    }

    /// The chance that a step draws its gaps from real histories.
    pub(super) fn forcing_chance(&self, step: usize) -> f64 {
        let steps = self.steps.map_or(self.regimen().max_steps as f64, f64::from);
        let progress = step as f64 / (FORCED_SHARE * steps).min(MOST_FORCED_STEPS);
        if self.teacher_forcing && progress < 1.0 {
            (std::f64::consts::PI * progress).cos().midpoint(1.0)
        } else {
            0.0
        }
    }
}
