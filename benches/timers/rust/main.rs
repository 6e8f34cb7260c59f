//! Times calls through the Rust API. `benches/interfaces.py` has the protocol.

use std::hint::black_box;
use std::io::{BufWriter, Write};
use std::path::Path;
use std::time::Instant;

use anyhow::{Context as _, Result, bail};
use cadlag::events::{Anchor, Paths, Rows};
use cadlag::metrics::{self, Options, Samples};
use cadlag::model::mutate::{self, Given, Mutate, Simulation};
use cadlag::model::sigtpp::{self, Clock, Scenarios, SigTpp};
use cadlag::model::{Backend, OpenOptions};
use cadlag::process::{self, Decays, FitOptions, Inar, Process};
use cadlag::signature::{self, Basis, Plan, Shape, Transforms};
use cadlag::spectral::{self, Complex64, Conditions, Var};
use cadlag::{Context, Events};
use ndarray::{Array, Dimension};

#[derive(Clone, Copy)]
struct Case<'a> {
    context: &'a Context,
    call: &'a str,
    channels: usize,
    order: usize,
    count: usize,
    span: f64,
    seed: u64,
}

/// A result, as the numbers that are compared.
trait Values {
    fn values(&self) -> impl Iterator<Item = f64>;
}

impl Values for Events {
    fn values(&self) -> impl Iterator<Item = f64> {
        self.times().iter().copied()
    }
}

impl<T: Copy + Into<f64>> Values for Vec<T> {
    fn values(&self) -> impl Iterator<Item = f64> {
        self.iter().map(|&own| own.into())
    }
}

impl<T: Copy + Into<f64>, D: Dimension> Values for Array<T, D> {
    fn values(&self) -> impl Iterator<Item = f64> {
        self.iter().map(|&own| own.into())
    }
}

struct Spectra(ndarray::Array3<Complex64>);

impl Values for Spectra {
    fn values(&self) -> impl Iterator<Item = f64> {
        self.0.iter().flat_map(|own| [own.re, own.im])
    }
}

fn next_line() -> Result<String> {
    let mut line = String::new();
    std::io::stdin().read_line(&mut line)?;
    Ok(line)
}

/// Answers the orders about one prepared call.
fn serve<R: Values>(mut job: impl FnMut() -> cadlag::Result<R>) -> Result<()> {
    println!("0");
    loop {
        match next_line()?.trim() {
            "run" => {
                let mut file = BufWriter::new(std::fs::File::create("result")?);
                job()?.values().try_for_each(|own| file.write_all(&own.to_ne_bytes()))?;
                file.flush()?;
                println!("0");
            }
            "time" => {
                for calls in std::iter::successors(Some(1), |calls| Some(calls * 4)) {
                    let start = Instant::now();
                    (0..calls).try_for_each(|_| job().map(|result| drop(black_box(result))))?;
                    let taken = start.elapsed().as_secs_f64();
                    if taken > 0.002 {
                        println!("{}", taken / f64::from(calls));
                        break;
                    }
                }
            }
            _ => return Ok(()),
        }
    }
}

fn numbers<T>(file: &str, cast: fn(f64) -> T) -> Result<Vec<T>> {
    let bytes = std::fs::read(file)?;
    Ok(bytes.as_chunks().0.iter().map(|&own| cast(f64::from_ne_bytes(own))).collect())
}

fn load(file: &str) -> cadlag::Result<Events> {
    Events::load(Path::new(file))
}

fn filled<T: Clone + Default>(
    len: usize,
    fill: impl FnOnce(&mut [T]) -> cadlag::Result<()>,
) -> cadlag::Result<Vec<T>> {
    let mut out = vec![T::default(); len];
    fill(&mut out).map(|()| out)
}

fn on_events(Case { context, call, count, span, .. }: Case) -> Result<()> {
    let (a, b) = (&load("a.jsonl")?, &load("b.jsonl")?);
    let samples = Samples { real: a, generated: b, train: None, forecasts: None };
    let options = &Options::default();
    match call {
        "table" => {
            let (times, ids) = (&numbers("points", f64::from)?, numbers("extra", |x| x as i32)?);
            let rows = Rows { times, marks: None, sequences: Some(&ids), base: 0 };
            let horizons = vec![span; count];
            serve(|| Events::from_rows(rows, &horizons))
        }
        "load" => serve(|| load("a.jsonl")),
        "save" => serve(|| a.save(Path::new("out.jsonl")).map(|()| vec![0.0])),
        "bin" => serve(|| a.bin(span)),
        "embed" => serve(|| Ok(a.embed(Anchor::Residual)?.0)),
        "distances" => serve(|| metrics::distance_matrix(context, a, b)),
        "nearest" => serve(|| {
            Ok(Vec::from_iter(metrics::nearest_distances(context, a, b)?.iter().map(|own| own[0])))
        }),
        "energy" => serve(|| Ok(vec![metrics::energy_distance(context, a, b)?])),
        "wasserstein" => serve(|| Ok(vec![metrics::wasserstein(context, a, b)?])),
        "sig_w1" => serve(|| Ok(vec![metrics::sig_w1(context, a, b)?])),
        "test" => serve(|| Ok(vec![metrics::two_sample_test(context, a, b, options)?.p_value])),
        "evaluate" => serve(|| {
            let test = metrics::evaluate(context, samples, options)?.test;
            Ok(vec![test.map_or(f64::NAN, |test| test.p_value)])
        }),
        _ => bail!("there is no call {call}"),
    }
}

fn on_paths(Case { context, call, channels, order, count, .. }: Case) -> Result<()> {
    let (points, extra) = (&numbers("points", f64::from)?, &numbers("extra", f64::from)?);
    if call == "product" {
        let shape = Shape::new(channels, order)?;
        let len = count * shape.terms();
        return serve(|| filled(len, |out| shape.product(context, points, extra, out)));
    }
    let offsets = numbers("offsets", |x| x as usize)?;
    let paths = Paths::new(points, channels, &offsets)?;
    let basis = if call == "logarithm" { Basis::LyndonBrackets } else { Basis::Words };
    let plan = Plan::with(channels, order, basis, Transforms::default())?;
    match call {
        "signature" | "logarithm" => serve(|| plan.compute(context, paths)),
        "signature32" => {
            let points = numbers("points", |x| x as f32)?;
            let paths = Paths::new(&points, channels, &offsets)?;
            serve(|| plan.compute(context, paths))
        }
        "gradient" => {
            serve(|| filled(points.len(), |out| plan.backward(context, paths, extra, out)))
        }
        "prefixes" => {
            let len = points.len() / channels * plan.terms();
            serve(|| filled(len, |out| plan.prefixes_into(context, paths, out)))
        }
        "expected" => serve(|| Ok(plan.moments(context, paths)?.mean().to_vec())),
        "stream" => {
            let mut stream = signature::Stream::new(&plan, None)?;
            serve(|| {
                stream.reset();
                points.chunks(channels).try_for_each(|point| stream.append(point))?;
                filled(plan.terms(), |out| stream.read(out))
            })
        }
        _ => bail!("there is no call {call}"),
    }
}

fn on_process(Case { context, call, count, span, seed, .. }: Case) -> Result<()> {
    let (process, a) = (Process::load(Path::new("process.json"))?, &load("a.jsonl")?);
    let marks = process.dimension();
    match call {
        "simulate" => serve(|| process.simulate(context, span, seed, 0, count)),
        "likelihood" => serve(|| {
            let (value, slope) = process.log_likelihood_gradient(context, a)?;
            Ok([vec![value], slope.baseline, slope.branching].concat())
        }),
        "fit" => {
            let decays = if span > 0.0 { Decays::Given(vec![span]) } else { Decays::Shared };
            let options = FitOptions { decays, ..FitOptions::default() };
            serve(|| Ok(vec![process::fit_hawkes(context, a, &options)?.log_likelihood]))
        }
        "intensity" => {
            let times = numbers("extra", f64::from)?;
            let len = a.count() * times.len() * marks;
            serve(|| filled(len, |out| process.intensity(context, a, &times, out)))
        }
        "residuals" => serve(|| Ok(process.residuals(context, a)?.values)),
        "stream" => {
            let mut stream = process::Stream::new(&process)?;
            let (times, kinds) = (numbers("points", f64::from)?, numbers("extra", |x| x as usize)?);
            serve(|| {
                stream.reset();
                times
                    .iter()
                    .zip(&kinds)
                    .try_for_each(|(&time, &kind)| stream.observe(time, kind))?;
                filled(marks, |out| stream.intensities(span, out))
            })
        }
        _ => bail!("there is no call {call}"),
    }
}

fn on_series(Case { context, call, channels, order, count, seed, .. }: Case) -> Result<()> {
    let points = &numbers("points", f64::from)?;
    let offsets = [0, points.len() / channels];
    let series = Paths::new(points, channels, &offsets)?;
    match call {
        "inar" => {
            let baseline = numbers("extra", f64::from)?;
            serve(|| Inar::new(&baseline, points)?.simulate(context, order, seed, 0, count))
        }
        "var" => serve(|| Ok(Var::fit(context, series, order)?.kernel)),
        "unmix" => {
            serve(|| Ok(spectral::unmix(context, series, order, Conditions::default())?.matrix))
        }
        "cumulants" => serve(|| spectral::cumulants(context, points, channels, order)),
        "welch" => serve(|| spectral::welch(context, series, order).map(Spectra)),
        "wilson" => {
            let spectra = spectral::welch(context, series, order)?.into_raw_vec_and_offset().0;
            serve(|| Ok(spectral::wilson(context, &spectra, channels)?.kernel))
        }
        _ => bail!("there is no call {call}"),
    }
}

fn on_sigtpp(Case { context, call, count, span, seed, .. }: Case) -> Result<()> {
    let model = SigTpp::open(Path::new("model.onnx"), Backend::Native, OpenOptions::default())?;
    match call {
        "sample" => serve(|| model.sample(context, seed, 0, count)),
        "forecast" => {
            let (histories, clock) = (&load("a.jsonl")?, Clock::Window);
            let scenarios = Scenarios { histories, span, clock, seed, first: 0, count };
            serve(|| Ok(model.scenario_counts(context, scenarios, &[0.5])?.means))
        }
        "stream" => {
            let mut stream = sigtpp::Stream::new(&model, Clock::Window, seed)?;
            serve(|| {
                let (mut time, mut ended) = (0.0, 0);
                stream.reset();
                for _ in 0..count {
                    if let Some(next) = stream.draw() {
                        time += next.wait;
                        stream.observe(time, next.mark)?;
                    } else {
                        stream.reset();
                        (time, ended) = (0.0, ended + 1);
                    }
                }
                Ok(vec![ended])
            })
        }
        _ => bail!("there is no call {call}"),
    }
}

fn on_mutate(Case { context, call, channels, order, count, seed, .. }: Case) -> Result<()> {
    let model = Mutate::open(Path::new("model.onnx"), Backend::Native, OpenOptions::default())?;
    let (frames, spec) = (&numbers("points", |x| x as f32)?, model.spec());
    let offsets = [0, frames.len() / channels];
    let (len, series) = (offsets[1], Paths::new(frames, channels, &offsets)?);
    match call {
        "encode" => serve(|| filled(len * spec.latents, |out| model.encode(context, frames, out))),
        "decode" => serve(|| filled(len * spec.channels, |out| model.decode(context, frames, out))),
        "score" => serve(|| {
            filled(len, |out| model.score(context, series, Given::default(), out, &mut []))
        }),
        "simulate" => {
            let simulation = Simulation { steps: order, seed, ..Simulation::default() };
            let len = count * order * spec.latents;
            serve(|| filled(len, |out| model.simulate(context, simulation, out)))
        }
        "stream" => {
            let mut stream = mutate::Stream::new(&model, 0)?;
            serve(|| {
                filled(spec.latents, |out| {
                    frames.chunks(channels).try_for_each(|frame| stream.push(frame, &[], out))
                })
            })
        }
        _ => bail!("there is no call {call}"),
    }
}

fn main() -> Result<()> {
    let threads = std::env::args().nth(1).context("give the number of threads")?.parse()?;
    let context = &Context::new(threads)?;
    while let [family, call, channels, order, count, span, seed] =
        Vec::from_iter(next_line()?.split_whitespace())[..]
    {
        let (channels, order, count) = (channels.parse()?, order.parse()?, count.parse()?);
        let (span, seed) = (span.parse()?, seed.parse()?);
        let prepare = match family {
            "events" => on_events,
            "paths" => on_paths,
            "process" => on_process,
            "series" => on_series,
            "sigtpp" => on_sigtpp,
            _ => on_mutate,
        };
        prepare(Case { context, call, channels, order, count, span, seed })?;
    }
    Ok(())
}
