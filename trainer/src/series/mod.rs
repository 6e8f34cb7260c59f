//! Users' multichannel series: `.npy` arrays, tables, Suite2p's traces, and counts of events.

mod mapped;
mod orientation;
mod suite2p;
mod table;

use std::collections::HashMap;
use std::ops::Range;
use std::path::Path;

use anyhow::{Context as _, Result, bail, ensure};
use cadlag::Context;
use clap::Args;
use ndarray::{ArrayD, ArrayView3, ArrayViewD, Axis, s};
use num_traits::AsPrimitive;

use crate::input::source::holds_events;
use crate::input::unit::Unit;
use crate::input::{EventOptions, Length, TableOptions};
use crate::{files, npy};

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Series")]
pub struct SeriesOptions {
    /// The file is [channel, time] or [trial, channel, time]
    #[arg(long)]
    pub channels_first: bool,
    /// The file is [time, channel] or [trial, time, channel], however it looks
    #[arg(long, conflicts_with = "channels_first")]
    pub time_first: bool,
    /// Column of a table that says which trial a row belongs to
    #[arg(long, value_name = "COLUMN", conflicts_with = "channels_first")]
    pub trial: Option<String>,
    /// Share of Suite2p's neuropil trace that is taken off each cell's [default: 0.7]
    #[arg(long, value_name = "SHARE", conflicts_with = "bin")]
    pub neuropil: Option<f32>,
    /// Read events, and count them in steps of this width, such as 20ms, with a channel for each mark
    #[arg(long, value_name = "WIDTH", conflicts_with = "trial")]
    pub bin: Option<Length>,
    #[command(flatten)]
    pub events: EventOptions,
    /// Whether a `.npy` file is mapped, so that only the frames that are read take memory.
    #[arg(skip)]
    pub maps: bool,
}

impl SeriesOptions {
    /// Whether the file or the options leave no doubt that it is to be read as events.
    pub fn means_events(&self, path: &Path) -> bool {
        let table = TableOptions { header: false, all_cells: false, ..self.events.table.clone() };
        holds_events(path) || EventOptions { table, ..self.events.clone() }.is_given()
    }
}

/// An array in the file's own type and order, so that nothing is copied.
trait Store: Sync + 'static {
    type Number: AsPrimitive<f32>;

    fn array(&self) -> ArrayViewD<'_, Self::Number>;
}

impl<T: AsPrimitive<f32> + Sync> Store for ArrayD<T> {
    type Number = T;

    fn array(&self) -> ArrayViewD<'_, T> {
        self.view()
    }
}

/// A store of one to three axes, and whether its channels come first.
struct Oriented<S>(S, bool);

impl<S: Store> Oriented<S> {
    /// `[trial, time, column]`.
    fn trials(&self) -> ArrayView3<'_, S::Number> {
        let mut array = self.0.array();
        match array.ndim() {
            1 => array.insert_axis_inplace(Axis(1)),
            axes if self.1 => array.swap_axes(axes - 2, axes - 1),
            _ => {}
        }
        let array = if array.ndim() < 3 { array.insert_axis(Axis(0)) } else { array };
        array.into_dimensionality().expect("three axes")
    }
}

trait Values: Sync {
    fn read(&self, frames: Range<usize>, columns: &[Option<usize>], out: &mut [f32]);
}

impl<S: Store> Values for Oriented<S> {
    fn read(&self, frames: Range<usize>, columns: &[Option<usize>], out: &mut [f32]) {
        let trials = self.trials();
        let (_, steps, width) = trials.dim();
        let is_whole = columns.iter().copied().eq((0..width).map(Some));
        for (frame, out) in frames.zip(out.chunks_exact_mut(columns.len())) {
            let row =
                trials.index_axis(Axis(0), frame / steps).index_axis_move(Axis(0), frame % steps);
            match row.as_slice().filter(|_| is_whole) {
                Some(row) => out.iter_mut().zip(row).for_each(|(home, value)| *home = value.as_()),
                None => out
                    .iter_mut()
                    .zip(columns)
                    .for_each(|(home, column)| *home = column.map_or(0.0, |at| row[at].as_())),
            }
        }
    }
}

pub struct Recording {
    /// The file's name.
    pub name: String,
    values: Box<dyn Values>,
    /// Where each channel stands in `values`; `None` for a mark that has no event.
    columns: Vec<Option<usize>>,
    /// Where each trial starts, and then the number of frames.
    pub offsets: Vec<usize>,
    /// The axes before the channel.
    pub leading: Vec<usize>,
    pub names: Option<Vec<String>>,
    /// The width of a step, if the frames count events.
    pub step: Option<Length>,
}

impl Recording {
    /// Reads a file, and says on standard error what it assumed.
    pub fn open(context: &Context, path: &Path, options: &SeriesOptions) -> Result<Self> {
        let (name, notes) = (|| path.display().to_string(), &mut Vec::new());
        ensure!(
            options.neuropil.is_none() || path.is_dir(),
            "{}: --neuropil is for a folder of Suite2p",
            name()
        );
        let mut recording = if options.bin.is_some() || options.means_events(path) {
            from_events(context, path, options, notes)?
        } else if path.is_dir() {
            suite2p::read(path, options, notes).with_context(name)?
        } else if files::ends_with(path, &["npy"]) {
            from_npy(path, options)?
        } else {
            table::read(path, options, notes).with_context(name)?
        };
        notes.iter().for_each(|note| note!("{}: {note}", path.display()));
        recording.name = path.display().to_string();
        ensure!(
            recording.frames() > 0 && recording.channels() > 0,
            "{}: the series is empty",
            recording.name
        );
        Ok(recording)
    }

    pub fn new<T: AsPrimitive<f32> + Sync>(array: ArrayD<T>, channels_first: bool) -> Result<Self> {
        Self::of(array, channels_first)
    }

    fn of(store: impl Store, channels_first: bool) -> Result<Self> {
        let shape = store.array().shape().to_vec();
        ensure!(
            (1..=3).contains(&shape.len()),
            "a series is [time, channel] or [trial, time, channel], not of shape {shape:?}"
        );
        let values = Oriented(store, channels_first);
        let (trials, steps, width) = values.trials().dim();
        let leading = if shape.len() == 3 { vec![trials, steps] } else { vec![steps] };
        let (columns, offsets) =
            ((0..width).map(Some).collect(), (0..=trials).map(|trial| trial * steps).collect());
        Ok(Self {
            name: String::new(),
            values: Box::new(values),
            columns,
            offsets,
            leading,
            names: None,
            step: None,
        })
    }

    pub fn channels(&self) -> usize {
        self.columns.len()
    }

    pub fn frames(&self) -> usize {
        self.offsets[self.offsets.len() - 1]
    }

    pub fn describe_channel(&self, channel: usize) -> String {
        self.names.as_ref().map_or_else(
            || format!("channel {channel} (from 0)"),
            |names| format!("channel {:?}", names[channel]),
        )
    }

    /// The frames, which must be finite.
    pub fn read(&self, frames: Range<usize>) -> Result<Vec<f32>> {
        let mut out = cadlag::memory::zeros(&[frames.len(), self.channels()], "the frames")?;
        self.values.read(frames.clone(), &self.columns, &mut out);
        if let Some(at) = cadlag::events::first_not_finite(&out) {
            let frame = frames.start + at / self.channels();
            let trial = self.offsets.partition_point(|&start| start <= frame) - 1;
            bail!(
                "{}: trial {trial}, step {}, {} is {} as a float32: fill it in, or cut the trial there",
                self.name,
                frame - self.offsets[trial],
                self.describe_channel(at % self.channels()),
                out[at]
            );
        }
        Ok(out)
    }

    /// Checks that events were counted in the steps of a model or of another file.
    pub fn ensure_step(&self, expected: Option<Length>) -> Result<()> {
        if let Some((own, expected)) = self.step.zip(expected) {
            ensure!(
                own.is(expected),
                "{}: the model counts events in steps of {expected}, not {own}",
                self.name
            );
        }
        Ok(())
    }

    /// Makes the channels those of a model or of another file: by name, where both have names.
    pub fn conform(&mut self, count: usize, names: Option<&[String]>) -> Result<()> {
        if let (Some(own), Some(wanted)) = (&self.names, names)
            && own != wanted
        {
            // Labels of events are exact. A header may have been typed in another case.
            let key = |name: &String| {
                if self.step.is_some() { name.clone() } else { name.to_lowercase() }
            };
            let places: HashMap<_, _> =
                own.iter().map(key).zip(self.columns.iter().copied()).collect();
            let mut columns = Vec::new();
            for name in wanted {
                ensure!(
                    self.step.is_some() || places.contains_key(&key(name)),
                    "{}: there is no channel {name:?}",
                    self.name
                );
                columns.push(places.get(&key(name)).copied().flatten());
            }
            let found = columns.iter().flatten().count();
            ensure!(
                found > 0,
                "{}: it has none of the expected marks, such as {:?}",
                self.name,
                wanted[0]
            );
            ensure!(
                places.len() == own.len(),
                "{}: two channels share a name, so they cannot be matched",
                self.name
            );
            if found < own.len() {
                note!(
                    "{}: left out {} channels that are not expected",
                    self.name,
                    own.len().saturating_sub(found)
                );
            }
            (self.columns, self.names) = (columns, Some(wanted.to_vec()));
        }
        let hint = if self.leading.last() == Some(&count) {
            ". It looks transposed: try --channels-first"
        } else {
            ""
        };
        ensure!(
            self.channels() == count,
            "{}: it has {} channels, where {count} are expected{hint}",
            self.name,
            self.channels()
        );
        Ok(())
    }
}

fn from_npy(path: &Path, options: &SeriesOptions) -> Result<Recording> {
    ensure!(options.trial.is_none(), "{}: --trial is for tables", path.display());
    macro_rules! try_types {
        ($($number:ty)+) => {$(
            if let Some(file) = options.maps.then(|| mapped::Mapped::<$number>::open(path)).flatten() {
                return Recording::of(file, options.channels_first).with_context(|| path.display().to_string());
            }
            if let Some(array) = npy::read_as::<$number>(path)? {
                return Recording::new(array, options.channels_first).with_context(|| path.display().to_string());
            }
        )+};
    }
    try_types!(f32 f64 i8 i16 i32 i64 u8 u16 u32 u64);
    match npy::read_as::<bool>(path)? {
        Some(array) => Recording::new(array.mapv(u8::from), options.channels_first),
        None => {
            bail!("{}: {}", path.display(), npy::NOT_NUMBERS)
        }
    }
}

fn from_events(
    context: &Context,
    path: &Path,
    options: &SeriesOptions,
    notes: &mut Vec<String>,
) -> Result<Recording> {
    let width = options.bin.with_context(|| {
        format!("{}: events need the width of a step: give --bin", path.display())
    })?;
    let events = options.events.read(context, path)?;
    let width = width.within(events.unit())?;
    let mut counts = events.bin(width)?;
    let whole = (events.common_horizon()? / width + 1e-6) as usize;
    if whole < counts.dim().1 {
        let lost: u64 =
            counts.slice(s![.., whole.., ..]).iter().map(|&count| u64::from(count)).sum();
        notes.push(format!("left out the last, shorter step, with {lost} events"));
        counts.slice_collapse(s![.., ..whole, ..]);
    }
    Ok(Recording {
        names: Some(events.mark_names()),
        step: Some(Length { number: width, unit: Unit::of_events(&events) }),
        ..Recording::new(counts.into_dyn(), false)?
    })
}
