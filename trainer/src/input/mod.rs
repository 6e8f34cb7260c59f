//! From users' files to `Events`. Whatever is assumed, moved or left out is said on standard error.

mod calendar;
mod clock;
mod easytpp;
pub mod event_table;
mod filter;
mod labels;
mod length;
mod minute;
mod options;
mod rows;
pub mod sequences;
mod shares;
pub mod source;
mod spans;
pub mod suggestion;
pub mod ties;
mod timeline;
pub mod unit;
mod windows;

use std::path::Path;

use anyhow::{Context as _, Result, ensure};
use cadlag::events::EventsReader;
use cadlag::{Context, Events};

pub use self::length::Length;
pub use self::options::{EventOptions, TableOptions};
use self::source::Source;
use self::unit::Unit;
use crate::cluster::{ALONE, Ranks};
use crate::files;
use crate::table::Table;

/// The events of several files that were read with the same options.
pub struct Inputs {
    pub main: Events,
    pub others: Vec<Events>,
    /// The unit of the main file's times, where they were turned into seconds.
    pub unit: Option<Unit>,
}

impl EventOptions {
    pub fn read(&self, context: &Context, path: &Path) -> Result<Events> {
        Ok(self.read_with(context, path, [])?.main)
    }

    /// Options for tables pass over the files that hold whole sequences, but must apply to one.
    pub fn read_with<'a>(
        &self,
        context: &Context,
        main: &'a Path,
        others: impl IntoIterator<Item = &'a Path>,
    ) -> Result<Inputs> {
        let open = |path: &'a Path| {
            Ok((path, Source::open(path, &self.table).with_context(|| path.display().to_string())?))
        };
        let sources = [main].into_iter().chain(others).map(open).collect::<Result<Vec<_>>>()?;
        let applies_to = |source: &Source| match source {
            Source::Table(_) => true,
            Source::EasyTpp(_) => {
                !TableOptions { unit: None, end: None, ..self.table.clone() }.is_given()
            }
            _ => !self.table.is_given(),
        };
        let is_applied = sources.iter().any(|(_, source)| applies_to(source));
        ensure!(
            is_applied || sources.iter().any(|(_, source)| matches!(source, Source::EventTable(_))),
            "{}: it holds whole sequences, and some of the options are for a row an event. Only --window, --skip-empty and --ties apply, and to EasyTPP's files --unit and --end",
            main.display()
        );
        let mut all = sources.into_iter().map(|(path, source)| match source {
            Source::EventTable(table) if !is_applied => {
                self.read_source(context, path, Source::Table(table))
            }
            source => self.read_source(context, path, source),
        });
        let (main, unit) = all.next().expect("the main file")?;
        Ok(Inputs { main, unit, others: all.map(|own| Ok(own?.0)).collect::<Result<_>>()? })
    }

    pub fn read_source(
        &self,
        context: &Context,
        path: &Path,
        source: Source,
    ) -> Result<(Events, Option<Unit>)> {
        let (notes, name) = (&mut Vec::new(), || path.display().to_string());
        let is_table = matches!(source, Source::Table(_));
        let (events, unit) = match source {
            Source::EventFile(text) => (files::events_of(text, path)?, None),
            Source::Shards(shards) => {
                let mut reader = EventsReader::default();
                shards.iter().try_for_each(|shard| files::read_events(&mut reader, shard))?;
                let events = reader.finish()?;
                ensure!(events.count() > 0, "{}: the shards hold no sequences", path.display());
                (events, None)
            }
            Source::EasyTpp(text) => {
                (easytpp::read(text, &self.table, notes).with_context(name)?, self.table.unit)
            }
            Source::EventTable(table) => {
                (event_table::read(table, notes).with_context(name)?, None)
            }
            Source::Table(table) => self.read_table(context, table, notes).with_context(name)?,
        };
        let events = self.refine(events, is_table, notes).with_context(name)?;
        if !notes.is_empty() {
            notes.push(format!(
                "{} sequences, {} events, {} of them tied with the one before",
                events.count(),
                events.times().len(),
                ties::count(&events)
            ));
        }
        notes.extend(cut_by_count(&ALONE, &events));
        notes.iter().for_each(|note| note!("{}: {note}", path.display()));
        Ok((events, unit))
    }

    fn read_table(
        &self,
        context: &Context,
        table: Table,
        notes: &mut Vec<String>,
    ) -> Result<(Events, Option<Unit>)> {
        let rows = rows::read(context, table, &self.table, notes)?;
        let spans = spans::find(&rows, self, notes)?;
        let events = windows::cut(
            context,
            (&rows.events, rows.labels.is_some()),
            (&spans, self.window),
            Unit::S,
            notes,
        )?;
        Ok((events.with_unit(Some("s".into())).with_labels(rows.labels)?, rows.clock.unit()))
    }

    /// Applies the options that hold for every kind of file.
    fn refine(&self, mut events: Events, is_cut: bool, notes: &mut Vec<String>) -> Result<Events> {
        if let Some(window) = self.window.filter(|_| !is_cut) {
            events = sequences::into_windows(events, window, notes)?;
        }
        if self.skip_empty {
            let all = events.count();
            events = events.select(
                events.lengths().enumerate().filter(|&(_, len)| len > 0).map(|(at, _)| at),
            )?;
            ensure!(events.count() > 0, "all {all} sequences are empty");
            notes.push(format!("left out {} empty sequences", all - events.count()));
        }
        self.ties.apply(events, notes)
    }
}

/// A warning, if most sequences seem to end long before their horizon.
fn cut_by_count(ranks: &Ranks, events: &Events) -> Option<String> {
    let silent = events
        .iter()
        .filter(|own| own.times.len() >= 2 && own.censored_gap() > own.horizon / 2.0)
        .count();
    let [silent, all] = [silent, events.count()].map(|own| ranks.total(own));
    (2 * silent > all).then(|| {
        format!("{silent} sequences are silent for the second half of the horizon. If they were cut by count, that silence was never observed")
    })
}
