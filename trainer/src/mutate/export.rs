//! From trained weights to the library's, in which each latent has mean 0, variance 1 and no
//! negative skew, and inputs are in the user's units.

use anyhow::{Result, ensure};
use cadlag::memory::Aligned;
use cadlag::model::layers::Registry;
use cadlag::model::mutate::stack::Bend;
use cadlag::model::mutate::{Network, Spec};
use cadlag::model::onnx;
use nalgebra::DMatrix;
use ndarray::Array2;

use super::data::Data;
use super::layers::{get, set};
use super::projection::Projection;

/// A source as the model file has it is `gain · (as trained) + shift`.
#[derive(Clone, Copy)]
struct Rescale {
    gain: f64,
    shift: f64,
}

fn rescales(latents: &Array2<f64>, data: &Data) -> Vec<Rescale> {
    let own = latents.columns().into_iter().map(|values| {
        let mean = values.sum() / values.len() as f64;
        let gain = values
            .std(0.0)
            .recip()
            .copysign(values.iter().map(|value| (value - mean).powi(3)).sum());
        Rescale { gain, shift: -gain * mean }
    });
    let inputs =
        data.input_scales.iter().flat_map(|scales| scales.deviations.iter().zip(&scales.means));
    // A constant input was 0 in training, and an infinite gain keeps it so.
    own.chain(inputs.map(|(&deviation, &mean)| Rescale {
        gain: if deviation > 0.0 { deviation } else { f64::INFINITY },
        shift: mean.into(),
    }))
    .collect()
}

/// `latents` are those of the reference's training data.
pub fn model(
    mut spec: Spec,
    (registry, trained): (&Registry, &[f32]),
    projection: &Projection,
    data: &Data,
    latents: &Array2<f64>,
) -> Result<onnx::Model> {
    let rescales = rescales(latents, data);
    for findings in &mut spec.environments {
        findings
            .link_slopes
            .iter_mut()
            .zip(&rescales)
            .for_each(|(slope, own)| *slope *= own.gain as f32);
    }
    let mut network = Network::new(spec)?;
    let weights = &mut Aligned::zeros(network.registry.size())?[..];
    for (name, matrix) in network.registry.matrices() {
        if let Some((_, own)) = registry.matrices().iter().find(|(own, _)| own == name) {
            weights[matrix.span()].copy_from_slice(&trained[own.span()]);
        }
    }
    network.mean.entries().zip(&projection.scales.means).for_each(|(at, &mean)| weights[at] = mean);
    set(weights, network.projection, &projection.forward.transpose());
    set(weights, network.expansion, &projection.back);
    rescale(&network, &rescales, weights);
    if network.spec.log_volume.is_some() {
        // A sum of logs, since the determinant itself overflows in some units.
        let triangle = projection.forward.clone().qr().r();
        let projected: f64 = triangle.diagonal().iter().map(|own| own.abs().ln()).sum();
        network.spec.log_volume = Some((projected + invert_flow(&network, weights)) as f32);
    }
    let figures = network
        .spec
        .environments
        .iter()
        .flat_map(|own| own.gain.iter().chain(&own.link_slopes).chain(&own.p_values));
    ensure!(
        weights
            .iter()
            .chain(figures)
            .chain(&network.spec.log_volume)
            .all(|weight| weight.is_finite()),
        "training ended with weights that are not finite, and nothing was saved: try fewer --latents or a lower --learning-rate"
    );
    Ok(super::graph::model(&network, weights))
}

fn rescale(network: &Network, rescales: &[Rescale], weights: &mut [f32]) {
    let (last, first) =
        (network.encoder.layers[network.spec.hidden.len()].dense, network.decoder.layers[0].dense);
    for (source, own) in rescales.iter().enumerate() {
        let (gain, shift) = (own.gain as f32, own.shift as f32);
        for (prior, target) in network
            .priors
            .iter()
            .flat_map(|prior| (0..network.spec.latents).map(move |target| (prior, target)))
        {
            let mut law = prior.law(weights, target);
            for at in prior.edge(target, source) {
                weights[at] /= gain;
                law.offset -= weights[at] * shift;
            }
            if target == source {
                law.slope *= gain;
                law.location = law.location.map(|own| own * gain);
                law.location[0] += shift;
                law.log_scale[0] += gain.abs().ln();
                law.centres = law.centres.map(|centre| centre * gain.signum());
            }
            prior.set_law(weights, target, law);
        }
        if source < network.spec.latents {
            (0..last.weight.inputs).for_each(|row| weights[last.weight.at(row, source)] *= gain);
            weights[last.bias.at(0, source)] = weights[last.bias.at(0, source)] * gain + shift;
            for column in 0..first.weight.outputs {
                weights[first.weight.at(source, column)] /= gain;
                weights[first.bias.at(0, column)] -=
                    weights[first.weight.at(source, column)] * shift;
            }
        }
    }
}

/// Makes the decoder the encoder's inverse, and returns the log-determinant of the encoder's
/// matrices. The inverse of a bend is another bend, after a shift and before a scale.
fn invert_flow(network: &Network, weights: &mut [f32]) -> f64 {
    let (size, layers) = (network.spec.latents, &network.encoder.layers);
    let (mut scales, mut log_volume) = (DMatrix::identity(size, size), 0.0);
    for (at, own) in (0..layers.len()).rev().zip(&network.decoder.layers) {
        let factors = get(weights, layers[at].dense.weight).lu();
        log_volume += factors.determinant().abs().ln();
        let inverse =
            factors.try_inverse().unwrap_or_else(|| DMatrix::repeat(size, size, f64::NAN));
        let mut bias = -get(weights, layers[at].dense.bias) * &inverse;
        set(weights, own.dense.weight, &(&scales * inverse));
        if let Some(matrix) = own.bend {
            for feature in 0..size {
                let bend = Bend::of(
                    weights,
                    layers[at - 1].bend.expect("only the last layer has none"),
                    feature,
                );
                let ([lean, softness, _], room) =
                    (Bend::places(matrix, feature), 1.0 - bend.lean * bend.lean);
                (weights[lean], weights[softness]) = (-bend.lean, room * bend.softness);
                bias[feature] += f64::from(bend.drop);
                scales[(feature, feature)] = f64::from(room).recip();
            }
        }
        set(weights, own.dense.bias, &bias);
    }
    log_volume
}
