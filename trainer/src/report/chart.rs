//! Charts as inline SVG, drawn by plotters, which escapes all text.

use anyhow::Result;
use maud::{Html, html};
use plotters::prelude::*;

use super::table::{number, plain};

const SIZE: (u32, u32) = (520, 280);

/// The colours of Okabe and Ito, which colour-blind readers tell apart. Real data take the first.
const COLOURS: [RGBColor; 7] = [
    RGBColor(40, 46, 58),
    RGBColor(213, 94, 0),
    RGBColor(0, 114, 178),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
];

fn colour(index: usize) -> RGBColor {
    COLOURS[if index == 0 { 0 } else { 1 + (index - 1) % (COLOURS.len() - 1) }]
}

pub type Point = (f64, f64);

/// How a list of points is drawn.
#[derive(Clone, Copy)]
pub enum Stroke {
    Line,
    /// The points are the outline of a faint area.
    Band,
    /// The points are the outline of a solid area.
    Bar,
    Dots,
    /// Each point is a short upright line, one unit high.
    Ticks,
}

#[derive(Default)]
pub struct Chart {
    title: String,
    axes: [String; 2],
    /// Names for the whole numbers on the horizontal axis.
    pub names: Vec<String>,
    layers: Vec<(usize, Stroke, Vec<Point>)>,
    /// Points that the axes must reach.
    pub reach: Vec<Point>,
}

impl Chart {
    pub fn new(title: impl Into<String>, x: impl Into<String>, y: impl Into<String>) -> Self {
        Self { title: title.into(), axes: [x.into(), y.into()], ..Self::default() }
    }

    /// Adds points in the colour of series number `series`.
    pub fn add(&mut self, series: usize, stroke: Stroke, points: impl IntoIterator<Item = Point>) {
        let finite = points.into_iter().filter(|(x, y)| x.is_finite() && y.is_finite());
        self.layers.push((series, stroke, finite.collect()));
    }

    fn range(&self, pick: fn(&Point) -> f64, margin: f64) -> std::ops::Range<f64> {
        let values = self.layers.iter().flat_map(|layer| &layer.2).chain(&self.reach).map(pick);
        let (low, high) = values
            .fold((f64::MAX, f64::MIN), |(low, high), value| (low.min(value), high.max(value)));
        match high - low {
            width if width > 1e-9 * high.abs() => low..high + margin * width,
            width if width >= 0.0 => low..low + low.abs().max(1.0),
            _ => 0.0..1.0,
        }
    }

    pub fn markup(&self) -> Result<Html> {
        let mut svg = String::new();
        self.draw(&SVGBackend::with_string(&mut svg, SIZE).into_drawing_area())?;
        Ok(html! { figure { figcaption { (self.title) } (Html::from_already_escaped(svg)) } })
    }

    fn draw(&self, area: &DrawingArea<SVGBackend, plotters::coord::Shift>) -> Result<()> {
        let mut chart = ChartBuilder::on(area)
            .margin(8)
            .margin_right(22)
            .x_label_area_size(42)
            .y_label_area_size(66)
            .build_cartesian_2d(
                self.range(|point| point.0, 0.0),
                self.range(|point| point.1, 0.04),
            )?;
        let name = |x: &f64| match self.names.get(x.round() as usize) {
            _ if self.names.is_empty() => tick(x),
            Some(name) if (x - x.round()).abs() < 1e-6 => {
                plain(name).chars().take(72 / self.names.len()).collect()
            }
            _ => String::new(),
        };
        chart
            .configure_mesh()
            .max_light_lines(0)
            .bold_line_style(RGBColor(232, 234, 238))
            .label_style(("sans-serif", 15))
            .x_labels(if self.names.is_empty() { 7 } else { self.names.len() + 1 })
            .y_labels(6)
            .x_label_formatter(&name)
            .y_label_formatter(&tick)
            .x_desc(plain(&self.axes[0]))
            .y_desc(plain(&self.axes[1]))
            .draw()?;
        for (series, stroke, points) in &self.layers {
            let (colour, points) = (colour(*series), points.clone());
            match stroke {
                Stroke::Line => {
                    chart.draw_series([PathElement::new(points, colour.stroke_width(2))])
                }
                Stroke::Band => chart.draw_series([Polygon::new(points, colour.mix(0.16))]),
                Stroke::Bar => chart.draw_series([Polygon::new(points, colour)]),
                Stroke::Dots => chart.draw_series(
                    points.into_iter().map(|point| Circle::new(point, 2, colour.filled())),
                ),
                Stroke::Ticks => chart.draw_series(
                    points
                        .into_iter()
                        .map(|(x, y)| PathElement::new([(x, y - 0.35), (x, y + 0.35)], colour)),
                ),
            }?;
        }
        Ok(area.present()?)
    }
}

/// A round number without its trailing zeros.
fn tick(value: &f64) -> String {
    let text = number(*value);
    let (digits, exponent) = text.split_at(text.find('e').unwrap_or(text.len()));
    let digits = if digits.contains('.') {
        digits.trim_end_matches('0').trim_end_matches('.')
    } else {
        digits
    };
    format!("{digits}{exponent}")
}

/// The name and the colour of each series.
pub fn legend<'a>(names: impl IntoIterator<Item = &'a str>) -> Html {
    html! {
        p.legend { @for (series, name) in names.into_iter().enumerate() {
            @let RGBColor(red, green, blue) = colour(series);
            span { i style=(format!("background:rgb({red},{green},{blue})")) {} (name) }
        } }
    }
}

pub fn grid(charts: &[Chart]) -> Result<Html> {
    let charts = charts.iter().map(Chart::markup).collect::<Result<Vec<_>>>()?;
    Ok(html! { div.charts { @for chart in charts { (chart) } } })
}

/// A picture of [`heat_map`] on a page.
pub fn figure(svg: String) -> Html {
    html! { figure { (Html::from_already_escaped(svg)) } }
}

/// A square matrix, `[target, source]`, as a picture in which a stronger entry is darker.
pub fn heat_map(title: &str, names: &[String], matrix: &[f64]) -> Result<String> {
    let (size, mut svg) = (names.len() as i32, String::new());
    let largest = matrix.iter().fold(0f64, |largest, value| largest.max(value.abs()));
    let area = SVGBackend::with_string(&mut svg, (520, 480)).into_drawing_area();
    area.fill(&WHITE)?;
    let caption = format!("{title}, darkest at {}", number(largest));
    let mut chart = ChartBuilder::on(&area)
        .caption(caption, ("sans-serif", 17))
        .margin(8)
        .x_label_area_size(42)
        .y_label_area_size(86)
        .build_cartesian_2d(-0.5..f64::from(size) - 0.5, -0.5..f64::from(size) - 0.5)?;
    let name = |place: f64| match names.get(place.round() as usize) {
        Some(name) if (place - place.round()).abs() < 1e-6 => plain(name).chars().take(8).collect(),
        _ => String::new(),
    };
    let last = f64::from(size - 1);
    chart
        .configure_mesh()
        .disable_mesh()
        .label_style(("sans-serif", 15))
        .x_labels(names.len().min(8) + 1)
        .y_labels(names.len().min(16) + 1)
        .x_label_formatter(&|x| name(*x))
        .y_label_formatter(&|y| name(last - y))
        .x_desc("source")
        .y_desc("target")
        .draw()?;
    chart.draw_series(
        matrix.iter().zip(0..).filter(|(value, _)| value.abs() > largest / 100.0).map(
            |(value, at)| {
                let (x, y) = (f64::from(at % size), last - f64::from(at / size));
                Rectangle::new(
                    [(x - 0.5, y - 0.5), (x + 0.5, y + 0.5)],
                    colour(if *value > 0.0 { 1 } else { 2 }).mix(value.abs() / largest).filled(),
                )
            },
        ),
    )?;
    area.present()?;
    drop((chart, area));
    Ok(svg)
}
