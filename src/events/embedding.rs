//! The interarrival embedding and its inverse.

use std::ops::Range;

use super::{Events, Paths, Sequence};
use crate::error::ensure;
use crate::{Error, Result, memory};

/// How an embedded path ends after the last event.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Anchor {
    /// It stops at the last event.
    Free,
    /// It goes on to `(horizon, censored gap)`. This is the embedding that has an inverse.
    #[default]
    Residual,
    /// It goes on to that vertex and then to `(horizon, 0)`.
    Closed,
}

impl Anchor {
    /// The vertices that a path has beside its events.
    fn extra_vertices(self) -> usize {
        1 + self as usize
    }
}

impl<'a> Sequence<'a> {
    /// The vertices `(time, gap)` of the embedding: the origin, each event, and the anchor.
    pub fn vertices(&self, anchor: Anchor) -> impl Iterator<Item = [f64; 2]> + use<'a> {
        let first = self.times.first().map(|&time| [time; 2]);
        let later = self.times.array_windows().map(|&[before, time]| [time, time - before]);
        let end = [[self.horizon, self.censored_gap()], [self.horizon, 0.0]];
        [[0.0; 2]]
            .into_iter()
            .chain(first)
            .chain(later)
            .chain(end.into_iter().take(anchor as usize))
    }
}

impl Events {
    /// The interarrival embedding of each sequence, as the points and offsets of two-channel paths.
    pub fn embed(&self, anchor: Anchor) -> Result<(Vec<f64>, Vec<usize>)> {
        self.embed_some(0..self.count(), anchor)
    }

    pub(crate) fn embed_some(
        &self,
        sequences: Range<usize>,
        anchor: Anchor,
    ) -> Result<(Vec<f64>, Vec<usize>)> {
        let mut offsets = memory::zeros(&[sequences.len() + 1], "the paths")?;
        let mut points = memory::zeros(&[self.vertices_of(&sequences, anchor), 2], "the paths")?;
        self.embed_into(sequences, anchor, &mut points, &mut offsets)?;
        Ok((points, offsets))
    }

    fn vertices_of(&self, sequences: &Range<usize>, anchor: Anchor) -> usize {
        self.offsets[sequences.end] - self.offsets[sequences.start]
            + sequences.len() * anchor.extra_vertices()
    }

    pub(crate) fn embed_into(
        &self,
        sequences: Range<usize>,
        anchor: Anchor,
        points: &mut [f64],
        offsets: &mut [usize],
    ) -> Result<()> {
        memory::ensure_shape("points", points.len(), self.vertices_of(&sequences, anchor), 2)?;
        memory::ensure_shape("offsets", offsets.len(), sequences.len() + 1, 1)?;
        let (points, mut done) = (points.as_chunks_mut().0, 0);
        offsets[0] = 0;
        for (index, end) in sequences.zip(&mut offsets[1..]) {
            done = self.sequence(index).vertices(anchor).fold(done, |at, vertex| {
                points[at] = vertex;
                at + 1
            });
            *end = done;
        }
        Ok(())
    }

    /// The inverse of [`Self::embed`] with [`Anchor::Residual`]. Vertices may have been added along
    /// a segment or, where they are collinear, left out.
    ///
    /// A polyline that embeds no sequence is an error.
    pub fn from_embedding(paths: Paths<f64>) -> Result<Self> {
        ensure!(paths.channels() == 2, "an embedding has 2 channels, not {}", paths.channels());
        let mut builder = super::EventsBuilder::default();
        for index in 0..paths.count() {
            let vertices = paths.path(index).as_chunks().0;
            event_times(vertices)
                .and_then(|times| {
                    builder.push(Sequence::new(&times, vertices[vertices.len() - 1][0]))
                })
                .map_err(|error| error.within(format!("path {index}")))?;
        }
        Ok(builder.finish())
    }
}

/// Rounding allowed in a vertex, as a share of the horizon.
const TOLERANCE: f64 = 1e-12;

/// The most events that are recovered between two vertices.
const MAX_BETWEEN_VERTICES: usize = 1 << 20;

/// Walks back from the horizon: the event before time `t` is at `t - gap(t)`.
fn event_times(vertices: &[[f64; 2]]) -> Result<Vec<f64>> {
    ensure!(
        vertices.len() >= 2 && vertices[0] == [0.0; 2],
        "an embedding starts at (0, 0) and ends at the horizon"
    );
    ensure!(vertices.as_flattened().iter().all(|x| x.is_finite()), "a vertex is not finite");
    ensure!(vertices.is_sorted_by(|a, b| a[0] <= b[0]), "the times of the vertices are not sorted");
    let slack = TOLERANCE * vertices[vertices.len() - 1][0];
    let foreign = |[time, gap]: [f64; 2]| {
        Error::Invalid(format!("the point ({time}, {gap}) is on the embedding of no sequence"))
    };
    let mut times = Vec::new();
    // `later` is the last event found, and `vertices[..unread]` lie before it.
    let (mut later, mut unread) = (vertices[vertices.len() - 1], vertices.len() - 1);
    let mut between = 0;
    loop {
        let time = later[0] - later[1];
        if later[1] < 0.0 || time < -slack {
            return Err(foreign(later));
        }
        // Vertices after `time` must lie on the segment that leads to `later`.
        let passed = unread;
        while unread > 1 && vertices[unread - 1][0] > time + slack {
            unread -= 1;
        }
        let (before, after) = (vertices[unread - 1], vertices[unread]);
        let earlier = if before[0] >= time - slack {
            (unread, between) = (unread - 1, 0);
            before
        } else {
            between += 1;
            ensure!(TooLarge: between <= MAX_BETWEEN_VERTICES, "more than {MAX_BETWEEN_VERTICES} events lie between two vertices");
            if later[1] <= slack {
                return Err(foreign(later));
            }
            [time, gap_at(before, after, time)]
        };
        for &vertex in vertices[unread..passed].iter().filter(|vertex| vertex[0] > earlier[0]) {
            if (gap_at(earlier, later, vertex[0]) - vertex[1]).abs() > 1e3 * slack {
                return Err(foreign(vertex));
            }
        }
        if unread == 0 {
            times.reverse();
            return Ok(times);
        }
        memory::reserve(&mut times, 1, "the events")?;
        times.push(earlier[0]);
        later = earlier;
    }
}

fn gap_at(from: [f64; 2], to: [f64; 2], time: f64) -> f64 {
    from[1] + (to[1] - from[1]) * (time - from[0]) / (to[0] - from[0])
}
