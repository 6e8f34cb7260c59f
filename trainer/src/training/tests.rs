use super::*;

/// Half the squared distance from 1, with faults at chosen steps.
struct Bowl(fn(usize, &mut [f32]) -> Option<f64>);

impl Objective for Bowl {
    fn gradient(
        &mut self,
        context: &Context,
        weights: &[f32],
        step: usize,
        gradient: &mut [f32],
    ) -> Result<f64> {
        gradient.iter_mut().zip(weights).for_each(|(slope, weight)| *slope = weight - 1.0);
        self.0(step, gradient).map_or_else(|| self.validate(context, weights), Ok)
    }

    fn validate(&mut self, _: &Context, weights: &[f32]) -> Result<f64> {
        Ok(weights.iter().map(|&weight| f64::from(weight - 1.0).powi(2) / 2.0).sum())
    }

    fn decay(&self) -> Vec<f32> {
        vec![0.0; 2]
    }
}

fn descend(learning_rate: f32, mut bowl: Bowl) -> Result<Summary> {
    let (mut weights, schedule) =
        (Aligned::zeros(2)?, Schedule { learning_rate, steps: Some(2000), validate_every: 10 });
    let summary =
        train(&Context::default(), &mut bowl, &mut weights, &schedule, &MultiProgress::new())?;
    assert!(weights.iter().all(|weight| (weight - 1.0).abs() < 1e-3), "{:?}", &*weights);
    Ok(summary)
}

#[test]
fn a_run_recovers_from_a_loss_a_gradient_or_a_validation_that_diverges() {
    assert_eq!(descend(0.1, Bowl(|_, _| None)).unwrap().recoveries, 0);
    let bad_loss = Bowl(|step, _| (step == 15).then_some(f64::NAN));
    let bad_gradient = Bowl(|step, gradient| {
        gradient[0] += if step == 15 { f32::INFINITY } else { 0.0 };
        None
    });
    let runaway = Bowl(|step, gradient| {
        gradient[0] = if (100..200).contains(&step) { 1.0 } else { gradient[0] };
        None
    });
    for bowl in [bad_loss, bad_gradient, runaway] {
        assert!((1..=3).contains(&descend(0.1, bowl).unwrap().recoveries));
    }
}

#[test]
fn a_run_that_goes_on_diverging_is_an_error() {
    let always = Bowl(|step, _| (step >= 50).then_some(f64::INFINITY));
    let cause = descend(0.1, always).err().unwrap();
    assert!(cause.is::<Diverged>() && cause.to_string().contains("by step 54"), "{cause}");
}
