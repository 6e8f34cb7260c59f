//! The models of the tables, each with its search and its budget.

use std::fmt;

use anyhow::{Result, bail};
use cadlag::Context;
use cadlag::model::sigtpp::SigTpp;
use cadlag_trainer::cluster::ALONE;
use cadlag_trainer::sigtpp::{self, Recipe};

use crate::classical::{Classical, HawkesSetting};
use crate::generator::{Capped, Generator};
use crate::neural::{self, Kind, Neural};
use crate::sets::{Set, Source};

pub const DEFAULT: &str = "cadlag";
pub const PAPER: &str = "paper";
pub const DETER: &str = "Deter";
pub const HAWKES: &str = "Hawkes";
pub const TRUTH: &str = "truth";
pub const TRAINING_SET: &str = "train";

/// Steps at each point of a search, and then for its winner.
const NEURAL_STEPS: [f64; 2] = [200.0, 1200.0];
const PAPER_STEPS: [f64; 2] = [150.0, 1800.0];

/// The hidden sizes and rates that are tried. Short runs need higher rates than the paper's.
const SHAPES: [(usize, f32); 3] = [(16, 1e-2), (32, 1e-2), (32, 3e-3)];
const WGAN_SHAPES: [(usize, f32); 3] = [(16, 2e-3), (32, 2e-3), (32, 7e-4)];

/// About what SigTPP takes when it stops by itself.
const OWN_STEPS: f64 = 600.0;

#[derive(Clone)]
pub enum Setting {
    /// Options of `cadlag train sigtpp`.
    SigTpp(String),
    /// The same, after `--recipe paper`.
    Paper(String),
    Neural(neural::Setting),
    Gamma,
    Hawkes(HawkesSetting),
    Truth,
    TrainingSet,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// It is ranked.
    Model,
    /// The default with one change.
    Ablation,
    /// What a perfect model would score.
    Reference,
}

pub struct Contender {
    pub name: String,
    pub role: Role,
    pub grid: Vec<Setting>,
    /// In the search, and in the final fit; `None` where it stops by itself.
    pub steps: [Option<usize>; 2],
    pub seeds: u64,
}

pub fn all(seeds: u64, effort: f64) -> Vec<Contender> {
    let model = |name: &str, grid: Vec<Setting>| Contender {
        name: name.into(),
        role: Role::Model,
        grid,
        steps: [None; 2],
        seeds: 1,
    };
    let reference = |name: &str, setting: Setting| Contender {
        role: Role::Reference,
        ..model(name, vec![setting])
    };
    let budget = |steps: [f64; 2]| steps.map(|steps| Some((steps * effort).ceil() as usize));
    let neural = |name: &str, kinds: &[Kind], shapes: [(usize, f32); 3]| {
        let grid = kinds.iter().flat_map(|&kind| {
            shapes.map(|(hidden, rate)| Setting::Neural(neural::Setting { kind, hidden, rate }))
        });
        Contender { steps: budget(NEURAL_STEPS), ..model(name, grid.collect()) }
    };
    let paths = ["free --detach clock", "free --detach time", "residual --detach time"];
    let paper = paths.into_iter().flat_map(|path| {
        ["", " --teacher-forcing"].map(|forcing| {
            Setting::Paper(format!(
                "--hidden 16 --batch 256 --learning-rate 0.002 --anchor {path}{forcing}"
            ))
        })
    });
    let hawkes = [
        (1, 0.0, true),
        (2, 0.0, true),
        (3, 0.0, true),
        (2, 10.0, true),
        (2, 100.0, true),
        (1, 0.0, false),
        (2, 0.0, false),
    ]
    .map(|(terms, penalty, is_censored)| {
        Setting::Hawkes(HawkesSetting { terms, penalty, is_censored })
    });
    let mut all = vec![
        Contender {
            name: DEFAULT.into(),
            role: Role::Model,
            seeds,
            ..Contender::ablation("", effort)
        },
        Contender { steps: budget(PAPER_STEPS), ..model(PAPER, paper.collect()) },
        neural("VAE", &[3.0, 10.0].map(|fidelity| Kind::Vae { fidelity }), SHAPES),
        neural("DDPM", &[10, 50].map(|levels| Kind::Ddpm { levels }), SHAPES),
        neural("WGAN", &[1.0, 3.0].map(|penalty| Kind::Wgan { penalty }), WGAN_SHAPES),
        neural(DETER, &[Kind::Deter], SHAPES),
        model("Gamma", vec![Setting::Gamma]),
        model(HAWKES, hawkes.into()),
        reference(TRAINING_SET, Setting::TrainingSet),
        reference(TRUTH, Setting::Truth),
    ];
    let ablations =
        ["--signature-weight 0", "--depth 2", "--depth 8", "--anchor free", "--anchor residual"];
    all.extend(ablations.map(|flags| Contender::ablation(flags, effort)));
    all
}

impl Contender {
    pub fn ablation(flags: &str, effort: f64) -> Self {
        let steps = (effort < 1.0).then(|| (OWN_STEPS * effort).ceil() as usize);
        let name = flags.trim_start_matches('-').into();
        Self {
            name,
            role: Role::Ablation,
            grid: vec![Setting::SigTpp(flags.into())],
            steps: [None, steps],
            seeds: 1,
        }
    }

    /// The paper's models have no ties, so a recording is left to SigTPP and the Hawkes fit.
    pub fn enters(&self, set: &Set) -> bool {
        match self.name.as_str() {
            TRUTH => set.is_synthetic(),
            DEFAULT | HAWKES | TRAINING_SET => true,
            _ => !set.is_recording(),
        }
    }
}

impl Setting {
    /// The fitted model, and the steps that it took.
    pub fn fit(
        &self,
        context: &Context,
        set: &Set,
        steps: Option<usize>,
        seed: u64,
    ) -> Result<(Box<dyn Generator>, usize)> {
        let train_sigtpp = |flags: &str| -> Result<_> {
            let recipe = Recipe::from_flags(flags)?;
            let recipe =
                Recipe { seed, steps: recipe.steps.or(steps.map(|steps| steps as u32)), ..recipe };
            let (file, summary) = sigtpp::train(
                context,
                &ALONE,
                set.train.clone(),
                Some(set.valid.clone()),
                &recipe,
            )?;
            Ok((SigTpp::from_file(&file, Default::default(), Default::default())?, summary.steps))
        };
        let train = &set.train;
        Ok(match (self, &set.source) {
            (Self::SigTpp(flags), _) => {
                let (model, steps) = train_sigtpp(flags)?;
                (Box::new(model), steps)
            }
            (Self::Paper(flags), _) => {
                let (model, steps) = train_sigtpp(&format!("--recipe paper {flags}"))?;
                (Box::new(Capped::new(model, train)), steps)
            }
            (&Self::Neural(setting), _) => {
                let (model, steps) = Neural::train(context, set, setting, steps, seed)?;
                (Box::new(Capped::new(model, train)), steps)
            }
            (Self::Gamma, _) => (Box::new(Capped::new(Classical::gamma(train)?, train)), 0),
            (&Self::Hawkes(setting), _) => {
                (Box::new(Capped::new(Classical::hawkes(context, train, setting)?, train)), 0)
            }
            (Self::Truth, Source::Synthetic(process)) => {
                (Box::new(Classical::new((**process).clone(), train)?), 0)
            }
            (Self::Truth, _) => bail!("only a synthetic set has a true process"),
            (Self::TrainingSet, _) => (Box::new(train.clone()), 0),
        })
    }
}

/// It names the files of the scores, so no two settings may read alike.
impl fmt::Display for Setting {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::SigTpp(flags) => write!(out, "sigtpp {flags}"),
            Self::Paper(flags) => write!(out, "paper {flags}"),
            Self::Neural(setting) => write!(out, "{setting:?}"),
            Self::Gamma => write!(out, "gamma"),
            Self::Hawkes(setting) => write!(out, "{setting:?}"),
            Self::Truth => write!(out, "truth"),
            Self::TrainingSet => write!(out, "training set"),
        }
    }
}
