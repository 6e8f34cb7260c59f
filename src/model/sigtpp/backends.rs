//! The step on each back end.

use std::fmt::Debug;

use ort::value::{DynValue, PrimitiveTensorElementType, Tensor};

use super::Spec;
use super::network::{Activations, Network};
use super::rows::Rows;
use super::sampler::Stepper;
use super::unroll::{NOISES, unroll};
use crate::model::layers::ROWS;
use crate::model::runtime::{Sessions, copy_output, failed};
use crate::model::{Backend, OpenOptions, onnx};
use crate::simd::Level;
use crate::{Result, dispatch};

const MOST_STEPS: usize = 16;

/// The step in fused SIMD Rust.
pub struct NativeStepper<'a> {
    /// The layers.
    pub network: &'a Network,
    /// Their weights.
    pub weights: &'a [f32],
    /// The instruction set.
    pub level: Level,
    /// Room from [`Network::activations`].
    pub space: &'a mut Activations,
}

impl Stepper for NativeStepper<'_> {
    fn capacity(&self) -> usize {
        ROWS
    }

    fn step(&mut self, rows: &mut Rows) -> Result<()> {
        dispatch!(self.level, simd => self.network.step(simd, self.weights, rows, self.space));
        Ok(())
    }
}

/// The file's graph in ONNX Runtime, several steps at a time.
pub(super) struct Runtime {
    sessions: Sessions,
    steps: usize,
    hidden: usize,
    /// The most rows in a call.
    pub rows: usize,
}

impl Runtime {
    pub fn new(
        file: &onnx::Model,
        spec: &Spec,
        backend: Backend,
        options: OpenOptions,
    ) -> Result<Self> {
        // A row whose sequence ends is idle until the call does, so calls are short beside sequences.
        let steps = (spec.mean_events as usize / 8).clamp(2, MOST_STEPS);
        let sessions = Sessions::new(&unroll(file, spec, steps), backend, options)?;
        let rows = sessions.rows(4 * (40 * spec.hidden + 8 * spec.classes() + 400));
        Ok(Self { sessions, steps, hidden: spec.hidden, rows })
    }
}

pub(super) struct RuntimeStepper<'a> {
    pub runtime: &'a Runtime,
    /// The state after the last call, on the device, and its rows.
    pub kept: Option<(DynValue, usize)>,
}

fn tensor<T: PrimitiveTensorElementType + Clone + Debug + 'static>(
    values: Vec<T>,
    width: usize,
) -> Result<DynValue> {
    Ok(Tensor::from_array(([values.len() / width, width], values)).map_err(failed)?.into_dyn())
}

impl Stepper for RuntimeStepper<'_> {
    fn capacity(&self) -> usize {
        self.runtime.rows
    }

    fn steps(&self) -> usize {
        self.runtime.steps
    }

    fn step(&mut self, rows: &mut Rows) -> Result<()> {
        let (&Runtime { ref sessions, steps, hidden: size, .. }, len) = (self.runtime, rows.len);
        let (kept, known) = self
            .kept
            .take()
            .map_or_else(|| tensor(vec![0f32; 2 * size], 2 * size).map(|zeros| (zeros, 1)), Ok)?;
        // The graph does not read the state at position 0, so only later starts travel to the device.
        let (mut fresh, mut picks) = (vec![0.0; 2 * size], vec![0; len]);
        for (row, pick) in picks.iter_mut().enumerate() {
            match rows.kept[row].replace(row as u32) {
                Some(own) => *pick = i64::from(own),
                None if rows.position[row] > 0 => {
                    *pick = (known + fresh.len() / (2 * size)) as i64;
                    [&rows.hidden, &rows.cell]
                        .iter()
                        .for_each(|own| fresh.extend(&own[row * size..][..size]));
                }
                None => {}
            }
        }
        let mut inputs = vec![
            ("kept", kept),
            ("fresh", tensor(fresh, 2 * size)?),
            ("pick", tensor(picks, 1)?),
            ("0/clock", tensor(rows.clock[..len].to_vec(), 1)?),
            (
                "position",
                tensor(rows.position[..len].iter().map(|&own| i64::from(own)).collect(), 1)?,
            ),
        ];
        for (name, noise) in NOISES.into_iter().zip(&rows.noise) {
            inputs.push((name, tensor(noise[..len * steps].to_vec(), steps)?));
        }
        let state = sessions.run_keeping(&inputs, &["gaps", "marks"], "state", |outputs| {
            copy_output(outputs, "gaps", &mut rows.gap[..len * steps])?;
            copy_output::<i32>(
                outputs,
                "marks",
                bytemuck::cast_slice_mut(&mut rows.mark[..len * steps]),
            )
        })?;
        self.kept = Some((state, len));
        Ok(())
    }
}
