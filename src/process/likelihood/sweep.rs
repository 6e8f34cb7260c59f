//! One pass over the events that gives each the excitation from every source, under exponential
//! kernels. The likelihood and the fit are both sums over what it gives.

use std::borrow::Cow;
use std::ops::Range;

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use crate::context::ranges;
use crate::simd::wide::{self, FADED, LANES, Lanes};
use crate::{Context, Events, Result, memory};

/// This many exponentials are worked out at a time, in vectors.
const BATCH: usize = 1024;

/// Beyond this age, an event's children are all counted, to rounding.
const SPENT: f64 = 42.0;

/// Events with their dimensions.
pub(in crate::process) struct Observed<'a> {
    pub events: &'a Events,
    pub classes: Cow<'a, [i32]>,
    pub counts: Vec<usize>,
    /// The sum of the horizons.
    pub time: f64,
}

/// Takes the excitation at an event. Column `term * dimension + source` of `faded` is the sum of
/// `exp(-age)` over that source's earlier events, where the age is the lag times the decay. That of
/// `aged` is the sum of `age * exp(-age)`.
pub(in crate::process) trait Visitor<S: Simd> {
    fn visit(&mut self, simd: S, class: usize, faded: &[f64], aged: &[f64]);

    /// Takes `len` events of a process with one column. Lanes past them are 0, and only the last
    /// call of a sweep has any.
    fn visit_lanes(&mut self, simd: S, len: usize, faded: &[Lanes], aged: &[Lanes]);
}

/// An event to visit, and where the events end that excite it.
struct Stop {
    class: usize,
    excited_until: usize,
}

/// The ages since the stop before, for a batch of stops: first of the sums, then of the new events.
struct Tape {
    /// The first event that the first stop takes in.
    first: usize,
    stops: Vec<Stop>,
    ages: Vec<f64>,
    fades: Vec<f64>,
}

impl<'a> Observed<'a> {
    pub fn new(events: &'a Events, classes: Cow<'a, [i32]>, dimension: usize) -> Self {
        let mut counts = vec![0; dimension];
        match &mut counts[..] {
            [only] => *only = classes.len(),
            counts => classes.iter().for_each(|&class| counts[class as usize] += 1),
        }
        Self { events, classes, counts, time: events.horizons().iter().sum() }
    }

    pub fn dimension(&self) -> usize {
        self.counts.len()
    }

    /// For each column, the sum over its source's events of the kernel's mass before the horizon,
    /// and the slope of that sum in the log of the decay.
    #[simd]
    pub fn masses<S: Simd>(&self, simd: S, decays: &[f64]) -> [Vec<f64>; 2] {
        let (mut masses, mut slopes) = (Vec::new(), vec![0.0; decays.len()]);
        let (mut columns, mut ages, mut fades) = (Vec::new(), Vec::new(), Vec::new());
        for decays in decays.chunks_exact(self.dimension()) {
            let (first, reach) =
                (masses.len(), SPENT / decays.iter().fold(f64::MAX, |a, &b| b.min(a)));
            masses.extend(self.counts.iter().map(|&count| count as f64));
            let mut settle = |columns: &mut Vec<usize>, ages: &mut Vec<f64>| {
                wide::fade(simd, ages, &mut fades);
                if let [_] = decays {
                    masses[first] -= ndarray::aview1(&fades).sum();
                    slopes[first] += wide::dot(simd, ages, &fades);
                    return ages.clear();
                }
                for ((column, age), fade) in columns.drain(..).zip(ages.drain(..)).zip(&fades) {
                    masses[column] -= fade;
                    slopes[column] += age * fade;
                }
            };
            for (sequence, &start) in self.events.iter().zip(self.events.offsets()) {
                let late = sequence.times.partition_point(|time| sequence.horizon - time > reach);
                let age = |time: &f64, decay: f64| (decay * (sequence.horizon - time)).min(FADED);
                for (times, classes) in sequence.times[late..]
                    .chunks(BATCH)
                    .zip(self.classes[start + late..].chunks(BATCH))
                {
                    if let &[decay] = decays {
                        ages.extend(times.iter().map(|time| age(time, decay)));
                    } else {
                        columns.extend(
                            classes[..times.len()].iter().map(|&class| first + class as usize),
                        );
                        ages.extend(
                            times
                                .iter()
                                .zip(classes)
                                .map(|(time, &class)| age(time, decays[class as usize])),
                        );
                    }
                    if ages.len() >= BATCH {
                        settle(&mut columns, &mut ages);
                    }
                }
            }
            settle(&mut columns, &mut ages);
        }
        [masses, slopes]
    }

    /// Visits the events in `span` of one target, or of all. `decays` is `[term, source]`.
    #[simd]
    pub fn sweep<S: Simd, V: Visitor<S>>(
        &self,
        simd: S,
        context: &Context,
        decays: &[f64],
        target: Option<usize>,
        span: Range<usize>,
        visitor: &mut V,
    ) -> Result<()> {
        if let &[decay] = decays {
            return self.sweep_one(simd, context, decay, span, visitor);
        }
        let (faded, aged) = (&mut vec![0.0; decays.len()][..], &mut vec![0.0; decays.len()][..]);
        let (times, offsets, classes) =
            (self.events.times(), self.events.offsets(), &self.classes[..]);
        let (dimension, terms) = (self.dimension(), decays.len() / self.dimension());
        let is_shared =
            decays.chunks_exact(dimension).all(|own| own.iter().all(|&decay| decay == own[0]));
        let source = |event: usize| classes[event] as usize;
        let reach = FADED / decays.iter().fold(f64::MAX, |a, &b| b.min(a));
        let mut tape = Tape { first: 0, stops: Vec::new(), ages: Vec::new(), fades: Vec::new() };
        let mut sequence = offsets.partition_point(|&start| start <= span.start) - 1;
        let (mut event, mut taken, mut anchor) = (span.start, 0, f64::NEG_INFINITY);
        // Where a stop's new events start, if not where those of the stop before it ended.
        let mut jumps: Vec<(usize, usize)> = Vec::new();
        while event < span.end {
            context.check()?;
            tape.first = taken;
            while tape.ages.len() < BATCH {
                if let Some(target) = target {
                    event += classes[event..span.end]
                        .iter()
                        .take_while(|&&class| class as usize != target)
                        .count();
                }
                if event == span.end {
                    break;
                }
                let time = times[event];
                if event >= offsets[sequence + 1] || anchor == f64::NEG_INFINITY {
                    sequence +=
                        offsets[sequence + 1..].iter().take_while(|&&start| start <= event).count();
                    taken = offsets[sequence]
                        + times[offsets[sequence]..event]
                            .partition_point(|earlier| time - earlier > reach);
                    anchor = f64::NEG_INFINITY;
                    jumps.push((tape.stops.len(), taken));
                }
                let mut until = if time == anchor { taken } else { event };
                while until > taken && times[until - 1] == time {
                    until -= 1;
                }
                memory::reserve(
                    &mut tape.ages,
                    decays.len() + terms * (until - taken),
                    "the likelihood",
                )?;
                for term in 0..terms {
                    let decays = &decays[term * dimension..][..dimension];
                    let age = |decay: f64, earlier: f64| (decay * (time - earlier)).min(FADED);
                    if is_shared {
                        tape.ages.push(age(decays[0], anchor));
                        match times[taken..until] {
                            [only] => tape.ages.push(age(decays[0], only)),
                            ref earlier => tape
                                .ages
                                .extend(earlier.iter().map(|&earlier| age(decays[0], earlier))),
                        }
                    } else {
                        tape.ages.extend(decays.iter().map(|&decay| age(decay, anchor)));
                        tape.ages.extend(
                            (taken..until)
                                .map(|earlier| age(decays[source(earlier)], times[earlier])),
                        );
                    }
                }
                tape.stops.push(Stop { class: source(event), excited_until: until });
                (event, taken, anchor) = (event + 1, until, time);
            }

            wide::fade(simd, &tape.ages, &mut tape.fades);
            let (ages, fades) = (&tape.ages[..], &tape.fades[..tape.ages.len()]);
            let (mut at, mut from, mut later_jumps) = (0, tape.first, &jumps[..]);
            for (index, stop) in tape.stops.iter().enumerate() {
                if let Some((&(_, start), rest)) =
                    later_jumps.split_first().filter(|(jump, _)| jump.0 == index)
                {
                    (from, later_jumps) = (start, rest);
                }
                for term in 0..terms {
                    let (faded, aged) = (
                        &mut faded[term * dimension..][..dimension],
                        &mut aged[term * dimension..][..dimension],
                    );
                    let sums = faded.iter_mut().zip(&mut *aged);
                    let grow_older = |faded: &mut f64, aged: &mut f64, age: f64, fade: f64| {
                        (*faded, *aged) = (*faded * fade, (*aged + age * *faded) * fade);
                    };
                    if is_shared {
                        let (age, fade) = (ages[at], fades[at]);
                        for (faded, aged) in sums {
                            grow_older(faded, aged, age, fade);
                        }
                        at += 1;
                    } else {
                        for ((faded, aged), (&age, &fade)) in
                            sums.zip(ages[at..].iter().zip(&fades[at..]))
                        {
                            grow_older(faded, aged, age, fade);
                        }
                        at += dimension;
                    }
                    for earlier in from..stop.excited_until {
                        faded[source(earlier)] += fades[at];
                        aged[source(earlier)] += ages[at] * fades[at];
                        at += 1;
                    }
                }
                from = stop.excited_until;
                visitor.visit(simd, stop.class, faded, aged);
            }
            tape.stops.clear();
            tape.ages.clear();
            jumps.clear();
        }
        Ok(())
    }

    /// The sweep for one column, whose sums stay in registers.
    #[inline(always)]
    fn sweep_one<S: Simd>(
        &self,
        simd: S,
        context: &Context,
        decay: f64,
        span: Range<usize>,
        visitor: &mut impl Visitor<S>,
    ) -> Result<()> {
        let (times, offsets) = (self.events.times(), self.events.offsets());
        let Some(&now) = times.get(span.start) else { return Ok(()) };
        let mut starts = &offsets[offsets.partition_point(|&start| start <= span.start) - 1..];
        let past = &times[starts[0]..span.start];
        let warm = starts[0] + past.partition_point(|earlier| now - earlier > FADED / decay);
        let cut = |run: Range<usize>| {
            ranges(run.len(), BATCH).map(move |own| run.start + own.start..run.start + own.end)
        };
        let (mut ages, mut fades) = (Vec::new(), Vec::new());
        // `all` counts the earlier events of the same time too, which `seen` leaves out.
        let (mut all, mut seen, mut aged) = (0.0, 0.0, 0.0);
        for batch in cut(warm..span.start).chain(cut(span.clone())) {
            context.check()?;
            ages.clear();
            ages.extend((batch.start == warm).then_some(FADED));
            let times = &times[batch.start + ages.len() - 1..batch.end];
            let gaps = times[1..].iter().zip(times).map(|(later, earlier)| later - earlier);
            ages.extend(gaps.map(|gap| decay * gap.abs()));
            while starts[0] < batch.end {
                if let Some(at) = starts[0].checked_sub(batch.start) {
                    ages[at] = FADED;
                }
                starts = &starts[1..];
            }
            ages.iter_mut().for_each(|age| *age = age.min(FADED));
            wide::fade(simd, &ages, &mut fades);
            for (age, fade) in ages.iter_mut().zip(&mut fades) {
                all = (all + 1.0) * *fade;
                aged = aged * *fade + *age * all;
                seen = if *age == 0.0 { seen } else { all };
                (*fade, *age) = (seen, aged);
            }
            if batch.start >= span.start {
                for sums in [&mut fades, &mut ages] {
                    sums.resize(batch.len().next_multiple_of(LANES), 0.0);
                }
                visitor.visit_lanes(simd, batch.len(), fades.as_chunks().0, ages.as_chunks().0);
            }
        }
        Ok(())
    }
}
