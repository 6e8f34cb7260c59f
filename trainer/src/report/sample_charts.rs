//! Charts that set samples side by side. The first sample is the real one.

use anyhow::Result;
use cadlag::Events;
use cadlag::metrics::{self, Histograms, MarkClasses};

use super::chart::{Chart, Point, Stroke};

const RASTER_ROWS: usize = 24;

/// Events that are closer than this share of the horizon fall on one pixel.
const RASTER_RESOLUTION: f64 = 1.0 / 440.0;

const PATH_STEPS: usize = 80;
const PATH_SEQUENCES: usize = 5000;
const LAGS: usize = 10;
const MARKS: usize = 12;

pub fn charts(samples: &[(&str, &Events)]) -> Result<Vec<Chart>> {
    let real = samples[0].1;
    let (horizon, all) =
        (real.common_horizon()?, Vec::from_iter(samples.iter().map(|sample| sample.1)));
    let unit = real.unit().map_or(String::new(), |unit| format!(" ({unit})"));
    let time = format!("time{unit}");
    let mut charts: Vec<Chart> = samples
        .iter()
        .enumerate()
        .map(|(series, (name, events))| {
            raster(
                Chart::new(format!("Sequences of {name}"), &time, "sequence"),
                series,
                events,
                horizon,
            )
        })
        .collect();
    charts.push(counting_paths(
        Chart::new("Counting paths: median, and 10% to 90%", &time, "events so far"),
        &all,
        horizon,
    ));
    let gaps = Chart::new("Lengths of the gaps", format!("log₁₀ gap{unit}"), "share");
    charts.extend(histograms(gaps, &all, metrics::log_gap_histograms, |edge, share, _| {
        (edge / std::f64::consts::LN_10, share)
    }));
    let rate = Chart::new("Rate over time", &time, "events per unit of time");
    charts.extend(histograms(rate, &all, metrics::rate_histograms, |edge, count, width| {
        (edge, count / width)
    }));
    charts.push(autocorrelation(&all)?);
    charts.extend(marks(&all));
    Ok(charts)
}

/// At most `count` sequences, spread evenly.
fn spread(events: &Events, count: usize) -> impl Iterator<Item = &[f64]> {
    let count = count.min(events.count());
    (0..count).map(move |at| events.sequence(at * events.count() / count).times)
}

fn raster(mut chart: Chart, series: usize, events: &Events, horizon: f64) -> Chart {
    for (times, row) in spread(events, RASTER_ROWS).zip(1..) {
        let mut times = times.to_vec();
        times.dedup_by(|later, kept| *later - *kept < RASTER_RESOLUTION * horizon);
        chart.add(series, Stroke::Ticks, times.into_iter().map(|time| (time, f64::from(row))));
    }
    chart.reach = vec![(0.0, 0.0), (horizon, RASTER_ROWS.min(events.count()) as f64)];
    chart
}

fn counting_paths(mut chart: Chart, samples: &[&Events], horizon: f64) -> Chart {
    for (series, events) in samples.iter().enumerate() {
        let mut curves: [Vec<Point>; 3] = Default::default();
        for time in (0..=PATH_STEPS).map(|step| horizon * step as f64 / PATH_STEPS as f64) {
            let mut counts = Vec::from_iter(
                spread(events, PATH_SEQUENCES)
                    .map(|times| times.partition_point(|&own| own <= time)),
            );
            counts.sort_unstable();
            for (curve, tenths) in curves.iter_mut().zip([1, 5, 9]) {
                curve.push((time, counts[counts.len() * tenths / 10] as f64));
            }
        }
        let [low, median, high] = curves;
        chart.add(series, Stroke::Band, low.into_iter().chain(high.into_iter().rev()));
        chart.add(series, Stroke::Line, median);
    }
    chart
}

/// `place` turns an edge, a height and the bin's width into a point.
fn histograms(
    mut chart: Chart,
    samples: &[&Events],
    bin: fn(&Events, &Events) -> cadlag::Result<Histograms>,
    place: fn(f64, f64, f64) -> Point,
) -> Option<Chart> {
    for (series, events) in samples.iter().enumerate() {
        let Ok(Histograms { edges, heights: [_, heights], .. }) = bin(samples[0], events) else {
            continue;
        };
        let steps = edges.windows(2).zip(heights).flat_map(|(ends, height)| {
            [ends[0], ends[1]].map(|edge| place(edge, height, ends[1] - ends[0]))
        });
        chart.add(series, Stroke::Line, steps);
        chart.reach.push(place(edges[0], 0.0, 1.0));
    }
    (!chart.reach.is_empty()).then_some(chart)
}

fn autocorrelation(samples: &[&Events]) -> Result<Chart> {
    let mut chart = Chart::new("Autocorrelation of the gaps", "lag", "correlation");
    for (series, events) in samples.iter().enumerate() {
        let values = metrics::autocorrelation(events, LAGS)?.into_iter().zip(1..);
        chart.add(
            series,
            Stroke::Line,
            values.filter_map(|(value, lag)| Some((f64::from(lag), value?))),
        );
    }
    chart.reach = vec![(1.0, 0.0), (LAGS as f64, 0.05)];
    Ok(chart)
}

fn marks(samples: &[&Events]) -> Option<Chart> {
    let tables =
        Vec::from_iter(samples.iter().map(|events| MarkClasses::new(samples[0], events).ok()));
    let real = tables[0].as_ref().filter(|real| real.names().len() > 1)?;
    let title = if real.names().len() > MARKS { "The most frequent marks" } else { "Marks" };
    let mut chart = Chart::new(title, "mark", "share");
    chart.names = real.names().iter().take(MARKS).cloned().collect();
    let width = 0.8 / samples.len() as f64;
    for (series, table) in tables.iter().enumerate() {
        let Some(table) = table else { continue };
        for (name, share) in table.names().iter().zip(table.shares(1)) {
            let Some(place) = chart.names.iter().position(|shown| shown == name) else { continue };
            let left = place as f64 - 0.4 + series as f64 * width;
            chart.add(
                series,
                Stroke::Bar,
                [(left, 0.0), (left, share), (left + width, share), (left + width, 0.0)],
            );
        }
    }
    chart.reach = vec![(-0.5, 0.0), (chart.names.len() as f64 - 0.5, 0.0)];
    Some(chart)
}
