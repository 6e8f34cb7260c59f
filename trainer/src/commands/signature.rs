//! `cadlag signature`.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use cadlag::events::{Anchor, Paths};
use cadlag::signature::{Basis, Plan, Real, Transforms, lyndon};
use cadlag::{Context, memory};
use clap::{Args, ValueEnum};
use ndarray::{Array2, ArrayD, ArrayView2};
use ndarray_npy::{WritableElement, WriteNpyExt};

use crate::input::EventOptions;
use crate::npy::{self, Array};
use crate::sigtpp::AnchorKind;
use crate::{files, guard};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Log {
    /// Coefficients at the Lyndon words
    Words,
    /// Coordinates in the basis of Lyndon brackets
    Brackets,
}

/// Signatures of the sequences in an event file, or of the paths in a .npy file
#[derive(Args)]
pub struct Signature {
    /// Event file, table, or .npy of shape [point, channel] or [path, point, channel]
    file: PathBuf,
    /// Length of the longest word
    #[arg(long, default_value_t = 3)]
    depth: usize,
    /// Give the log-signature
    #[arg(long, value_enum, num_args = 0..=1, default_missing_value = "brackets", value_name = "BASIS")]
    log: Option<Log>,
    /// Start each path at the origin
    #[arg(long)]
    base_point: bool,
    /// Double the channels into a lagging and a leading copy
    #[arg(long)]
    lead_lag: bool,
    /// Append a channel that rises evenly from 0 to 1
    #[arg(long)]
    add_time: bool,
    /// How the path of an event sequence ends [default: residual]
    #[arg(long, value_enum)]
    anchor: Option<AnchorKind>,
    /// A row for each point instead of each path: the signature up to there
    #[arg(long, conflicts_with = "expected")]
    prefixes: bool,
    /// Two rows in all: the mean over the paths, and the variance
    #[arg(long)]
    expected: bool,
    /// File to write, .npy or .csv [default: CSV on standard output]
    #[arg(long, short)]
    out: Option<PathBuf>,
    #[command(flatten)]
    input: EventOptions,
}

impl Signature {
    pub fn run(self, context: &Context) -> Result<()> {
        let out = self.out.as_deref();
        guard::ensure_usable(out, self.input.files().chain([&*self.file]))?;
        ensure!(
            out.is_none_or(
                |out| out.extension().is_none() || files::ends_with(out, &["npy", "csv"])
            ),
            "--out must end in .npy or .csv"
        );
        if files::ends_with(&self.file, &["npy"]) && !self.input.is_given() {
            ensure!(
                self.anchor.is_none(),
                "--anchor is for event files, and {} holds paths",
                self.file.display()
            );
            return match npy::read(&self.file)? {
                Array::Single(array) => self.of_array(context, &array),
                Array::Double(array) => self.of_array(context, &array),
            };
        }
        let anchor = self.anchor.map_or(Anchor::Residual, Anchor::from);
        let (points, offsets) = self.input.read(context, &self.file)?.embed(anchor)?;
        self.of_paths(context, Paths::new(&points, 2, &offsets)?, vec!["t".into(), "gap".into()])
    }

    fn of_array<F: Real + WritableElement + serde::Serialize>(
        &self,
        context: &Context,
        array: &ArrayD<F>,
    ) -> Result<()> {
        let (count, len, channels) = match *array.shape() {
            [len] => (1, len, 1),
            [len, channels] => (1, len, channels),
            [count, len, channels] => (count, len, channels),
            ref shape => bail!(
                "{}: the shape is {shape:?}, not [point, channel] or [path, point, channel]",
                self.file.display()
            ),
        };
        if channels > len.max(8) {
            note!(
                "note: read as {len} points of {channels} channels; transpose the array if channels come first"
            );
        }
        let (points, offsets) =
            (array.as_standard_layout(), Vec::from_iter((0..=count).map(|path| path * len)));
        let paths = Paths::new(points.as_slice().expect("standard layout"), channels, &offsets)?;
        self.of_paths(context, paths, (1..=channels).map(|channel| format!("x{channel}")).collect())
    }

    fn of_paths<F: Real + WritableElement + serde::Serialize>(
        &self,
        context: &Context,
        paths: Paths<F>,
        channels: Vec<String>,
    ) -> Result<()> {
        let transforms = Transforms {
            base_point: self.base_point,
            lead_lag: self.lead_lag,
            time: self.add_time,
        };
        let basis = self.log.map_or(Basis::Words, |log| {
            if log == Log::Words { Basis::LyndonWords } else { Basis::LyndonBrackets }
        });
        let plan = Plan::with(paths.channels(), self.depth, basis, transforms)?;
        let letters = self.letters(channels);
        let names = || {
            (0..plan.terms())
                .map(|entry| Ok(self.column_name(&plan.word(entry)?, &letters)))
                .collect()
        };
        let out = self.out.as_deref();
        if self.expected {
            let moments = plan.moments(context, paths)?;
            let rows = Array2::from_shape_vec(
                (2, plan.terms()),
                [moments.mean(), &moments.variance()].concat(),
            )?;
            write(out, rows.view(), names)
        } else if self.prefixes {
            let mut rows = memory::matrix(
                paths.points().len() / paths.channels(),
                plan.terms(),
                "the prefixes",
            )?;
            plan.prefixes_into(context, paths, rows.as_slice_mut().expect("row-major"))?;
            write(out, rows.view(), names)
        } else {
            write(out, plan.compute(context, paths)?.view(), names)
        }
    }

    /// The names of the channels after the transforms.
    fn letters(&self, channels: Vec<String>) -> Vec<String> {
        let copies: &[&str] = if self.lead_lag { &["_lag", "_lead"] } else { &[""] };
        let names =
            copies.iter().flat_map(|copy| channels.iter().map(move |name| format!("{name}{copy}")));
        names.chain(self.add_time.then(|| "time".into())).collect()
    }

    /// Names have no comma, so that no tool needs to unquote them.
    fn column_name(&self, word: &[usize], letters: &[String]) -> String {
        fn bracket(word: &[usize], letters: &[String]) -> String {
            let [_, _, ..] = word else { return letters[word[0]].clone() };
            let (left, right) = word.split_at(lyndon::split(word));
            format!("[{} {}]", bracket(left, letters), bracket(right, letters))
        }
        let spelled = || word.iter().map(|&letter| &*letters[letter]).collect::<Vec<_>>().join(" ");
        match self.log {
            None => format!("S({})", spelled()),
            Some(Log::Words) => format!("log({})", spelled()),
            Some(Log::Brackets) => bracket(word, letters),
        }
    }
}

fn write<F: Real + WritableElement + serde::Serialize>(
    out: Option<&Path>,
    rows: ArrayView2<F>,
    names: impl FnOnce() -> Result<Vec<String>>,
) -> Result<()> {
    ensure!(
        rows.iter().all(|term| term.is_finite()),
        "the signature overflows: scale the paths down, or use a lower --depth"
    );
    files::write(out, |file: &mut (dyn Write + Send)| {
        if out.is_some_and(|out| files::ends_with(out, &["npy"])) {
            return Ok(rows.write_npy(file)?);
        }
        let mut table = csv::Writer::from_writer(file);
        table.write_record(names()?).map_err(files::csv_cause)?;
        for row in rows.rows() {
            table.serialize(row.as_slice().expect("row-major")).map_err(files::csv_cause)?;
        }
        Ok(table.flush()?)
    })
}
