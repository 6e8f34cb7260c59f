//! The step on each back end.

use ort::session::Session;
use ort::value::TensorRef;

use super::network::{Activations, Network};
use super::rows::Rows;
use super::sampler::Stepper;
use crate::error::ensure;
use crate::model::layers::ROWS;
use crate::model::runtime::failed;
use crate::simd::Level;
use crate::{Result, dispatch};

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

/// The step as the file's graph, run by ONNX Runtime.
pub(super) struct RuntimeStepper<'a> {
    pub session: &'a mut Session,
    pub hidden: usize,
}

impl RuntimeStepper<'_> {
    fn run(&mut self, rows: &mut Rows) -> ort::Result<bool> {
        let (len, size) = (rows.len, self.hidden);
        let position: Vec<i64> =
            rows.position[..len].iter().map(|&position| position.into()).collect();
        let noise: Vec<f32> =
            (0..len).flat_map(|row| rows.noise.each_ref().map(|noise| noise[row])).collect();
        let outputs = self.session.run(ort::inputs![
            "hidden" => TensorRef::from_array_view(([len, size], &rows.hidden[..len * size]))?,
            "cell" => TensorRef::from_array_view(([len, size], &rows.cell[..len * size]))?,
            "clock" => TensorRef::from_array_view(([len, 1], &rows.clock[..len]))?,
            "position" => TensorRef::from_array_view(([len, 1], &position[..]))?,
            "noise" => TensorRef::from_array_view(([len, 4], &noise[..]))?,
        ])?;
        let floats = [
            ("gap", &mut rows.gap[..len]),
            ("next_hidden", &mut rows.hidden[..len * size]),
            ("next_cell", &mut rows.cell[..len * size]),
        ];
        for (name, home) in floats {
            match outputs.get(name).map(|value| value.try_extract_tensor::<f32>()).transpose()? {
                Some((_, values)) if values.len() == home.len() => home.copy_from_slice(values),
                _ => return Ok(false),
            }
        }
        let Some(marks) = outputs.get("mark") else { return Ok(false) };
        let marks = marks.try_extract_tensor::<i64>()?.1;
        rows.mark.iter_mut().zip(marks).for_each(|(home, &mark)| *home = mark as u32);
        Ok(marks.len() == len)
    }
}

impl Stepper for RuntimeStepper<'_> {
    fn capacity(&self) -> usize {
        512
    }

    fn step(&mut self, rows: &mut Rows) -> Result<()> {
        let is_whole = self.run(rows).map_err(failed)?;
        ensure!(Format: is_whole, "the model is damaged: its graph does not have SigTPP's outputs");
        Ok(())
    }
}
