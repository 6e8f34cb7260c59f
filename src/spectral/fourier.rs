//! The Fourier transform of any length, on eight signals at once.
//!
//! It is Stockham's algorithm, with Bluestein's for a length that has a large prime factor. A general
//! FFT library would add a tenth to the size of this one.

use std::f64::consts::{PI, TAU};

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::Complex64;
use crate::memory::{self, Aligned};
use crate::simd::Level;
use crate::simd::wide::{LANES, Lanes, Wide, load};
use crate::{Result, dispatch};

/// A prime factor costs its size for each point. From about here, two longer transforms cost less.
const LARGEST_RADIX: usize = 131;

const WHAT: &str = "the Fourier transform";

/// One point of each signal: the real parts, and the imaginary ones.
pub(super) type Point = [Lanes; 2];

pub(super) fn points(len: usize) -> Result<Aligned<Point>> {
    Aligned::zeros(len)
}

/// A [`Point`] in registers.
#[derive(Clone, Copy)]
pub(super) struct Held<S: Simd>(pub Wide<S>, pub Wide<S>);

impl<S: Simd> Held<S> {
    #[inline(always)]
    pub fn load(simd: S, point: &Point) -> Self {
        Self(load(simd, &point[0]), load(simd, &point[1]))
    }

    #[inline(always)]
    pub fn store(self, point: &mut Point) {
        self.0.store_slice(&mut point[0]);
        self.1.store_slice(&mut point[1]);
    }

    #[inline(always)]
    pub fn times(self, by: Complex64) -> Self {
        Self(self.0.mul_add(by.re, self.1 * -by.im), self.1.mul_add(by.re, self.0 * by.im))
    }

    #[inline(always)]
    pub fn sum_and_difference(self, other: Self) -> [Self; 2] {
        [Self(self.0 + other.0, self.1 + other.1), Self(self.0 - other.0, self.1 - other.1)]
    }

    /// Adds `other` times a real number.
    #[inline(always)]
    fn plus(self, other: Self, by: f64) -> Self {
        Self(other.0.mul_add(by, self.0), other.1.mul_add(by, self.1))
    }
}

/// `exp(-2πik / len)` for `k` below `count`.
pub(super) fn turns(len: usize, count: usize) -> Result<Vec<Complex64>> {
    memory::ensure_fits(16.0 * count as f64, WHAT)?;
    Ok(Vec::from_iter((0..count).map(|at| Complex64::cis(-TAU * at as f64 / len as f64))))
}

pub(super) struct Fourier {
    level: Level,
    radices: Vec<usize>,
    turns: Vec<Complex64>,
    /// Bluestein's chirp, and the spectrum of the filter that undoes it; or both are empty.
    chirp: Vec<Complex64>,
    filter: Vec<Complex64>,
}

impl Fourier {
    pub fn new(level: Level, len: usize) -> Result<Self> {
        let (mut radices, mut rest) = (Vec::new(), len);
        for radix in 2..=LARGEST_RADIX.min(len) {
            while rest.is_multiple_of(radix) {
                radices.push(radix);
                rest /= radix;
            }
        }
        if rest == 1 {
            let turns = turns(len, len)?;
            return Ok(Self { level, radices, turns, chirp: Vec::new(), filter: Vec::new() });
        }
        let padded = (2 * len - 1).next_power_of_two();
        let (inner, mut space) = (Self::new(level, padded)?, points(2 * padded)?);
        memory::ensure_fits(32.0 * padded as f64, WHAT)?;
        let angle = |at: usize| -PI * ((at as u128).pow(2) % (2 * len) as u128) as f64 / len as f64;
        let chirp = Vec::from_iter((0..len).map(|at| Complex64::cis(angle(at))));
        for (at, own) in chirp.iter().enumerate() {
            let point = [own.re, -own.im].map(|part| [part / padded as f64; LANES]);
            (space[at], space[(padded - at) % padded]) = (point, point);
        }
        let spectrum = inner.forward(&mut space).iter();
        let filter = Vec::from_iter(spectrum.map(|[re, im]| Complex64::new(re[0], im[0])));
        Ok(Self { chirp, filter, ..inner })
    }

    /// Room for [`Self::forward`].
    pub fn space(&self) -> Result<Aligned<Point>> {
        points(2 * self.turns.len())
    }

    /// Transforms the signals at the start of `space`.
    pub fn forward<'a>(&self, space: &'a mut [Point]) -> &'a [Point] {
        let (mut signals, mut spare) = space.split_at_mut(self.turns.len());
        let len = if self.chirp.is_empty() { signals.len() } else { self.chirp.len() };
        signals[len..].fill(Point::default());
        scale(signals, &self.chirp, false);
        (signals, spare) = self.passes(signals, spare);
        if !self.chirp.is_empty() {
            // Swapping the parts before and after a transform makes it the inverse one.
            scale(signals, &self.filter, true);
            signals = self.passes(signals, spare).0;
            signals[..len].iter_mut().for_each(|point| point.swap(0, 1));
            scale(signals, &self.chirp, false);
        }
        &signals[..len]
    }

    /// Returns the result, and the other buffer.
    fn passes<'a>(
        &self,
        mut from: &'a mut [Point],
        mut to: &'a mut [Point],
    ) -> (&'a mut [Point], &'a mut [Point]) {
        let mut done = 1;
        for &radix in &self.radices {
            dispatch!(self.level, simd => pass(simd, &self.turns, radix, done, from, to));
            (from, to, done) = (to, from, done * radix);
        }
        (from, to)
    }
}

fn scale(signals: &mut [Point], factors: &[Complex64], swaps: bool) {
    for ([re, im], factor) in signals.iter_mut().zip(factors) {
        for (re, im) in re.iter_mut().zip(im) {
            let own = Complex64::new(*re, *im) * factor;
            (*re, *im) = if swaps { (own.im, own.re) } else { (own.re, own.im) };
        }
    }
}

/// Splits each of `done` interleaved transforms into `radix` shorter ones. It spoils `from`.
#[simd]
fn pass<S: Simd>(
    simd: S,
    turns: &[Complex64],
    radix: usize,
    done: usize,
    from: &mut [Point],
    to: &mut [Point],
) {
    let (gap, zero) = (from.len() / radix, Wide::splat(simd, 0.0));
    for (group, to) in to.chunks_exact_mut(radix * done).enumerate() {
        let turn = group * done;
        for at in 0..done {
            let (from, to) = (&mut from[turn + at..], &mut to[at..]);
            let first = Held::load(simd, &from[0]);
            if radix == 2 {
                let [sum, difference] = first.sum_and_difference(Held::load(simd, &from[gap]));
                sum.store(&mut to[0]);
                difference.times(turns[turn]).store(&mut to[done]);
                continue;
            }
            // Opposite points share their cosines and, but for the sign, their sines.
            let mut total = first;
            for term in 1..=radix / 2 {
                let (low, high) = (term * gap, (radix - term) * gap);
                let [sum, difference] =
                    Held::load(simd, &from[low]).sum_and_difference(Held::load(simd, &from[high]));
                sum.store(&mut from[low]);
                difference.store(&mut from[high]);
                total = total.plus(sum, 1.0);
            }
            total.store(&mut to[0]);
            for bin in 1..radix / 2 + 1 {
                let (mut even, mut odd, mut place) = (first, Held(zero, zero), 0);
                for term in 1..radix / 2 + 1 {
                    place += bin * gap;
                    place -= if place >= turns.len() { turns.len() } else { 0 };
                    even = even.plus(Held::load(simd, &from[term * gap]), turns[place].re);
                    odd = odd.plus(Held::load(simd, &from[(radix - term) * gap]), turns[place].im);
                }
                let [own, mirrored] = even.sum_and_difference(Held(-odd.1, odd.0));
                own.times(turns[turn * bin]).store(&mut to[bin * done]);
                mirrored.times(turns[turn * (radix - bin)]).store(&mut to[(radix - bin) * done]);
            }
        }
    }
}
