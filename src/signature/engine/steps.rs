//! The table of increments that the kernels read, with its bounds checked once for a whole loop.

use std::marker::PhantomData;

use fearless_simd::prelude::*;

/// An increment: one for each lane, or one number for all.
pub trait Step<S: Simd, V>: Copy + SimdInto<V, S> {}
impl<S: Simd, V, T: Copy + SimdInto<V, S>> Step<S, V> for T {}

/// A table of `Δ / (r + 1)`, indexed by segment, `r` and letter, seen from one letter on.
#[derive(Clone, Copy)]
pub struct Steps<'a, D> {
    pub table: &'a [D],
    pub row_len: usize,
    pub letters: usize,
    pub letter: usize,
}

impl<'a, D: Copy> Steps<'a, D> {
    #[inline(always)]
    pub fn at_letter(self, letter: usize) -> Self {
        Self { letter, ..self }
    }

    /// The steps of `N` letters, for `segments` segments and each `r` below `depth`.
    #[inline(always)]
    pub fn grid<const N: usize>(&self, segments: usize, depth: usize) -> Grid<'a, D, N> {
        let Self { table, row_len, letters, letter } = *self;
        let wide = |index: usize| index as u128;
        let last = wide(segments - 1) * wide(row_len) + wide(depth - 1) * wide(letters);
        assert!(
            last + wide(letter) + wide(N) <= wide(table.len()),
            "rows are padded to the widest kernel"
        );
        let start = table.as_ptr().wrapping_add(letter);
        Grid { start, row_len, letters, segments, depth, table: PhantomData }
    }
}

/// A part of [`Steps`]. Slices would check `r * letters` at each use, and double a kernel's time.
pub struct Grid<'a, D, const N: usize> {
    start: *const D,
    row_len: usize,
    letters: usize,
    segments: usize,
    depth: usize,
    table: PhantomData<&'a [D]>,
}

impl<'a, D, const N: usize> Grid<'a, D, N> {
    #[inline(always)]
    pub fn get(&self, segment: usize, r: usize) -> &'a [D; N] {
        assert!(segment < self.segments && r < self.depth);
        // SAFETY: `Steps::grid` checked that the last segment's last `r` lies within the table.
        unsafe { &*self.start.add(segment * self.row_len + r * self.letters).cast() }
    }
}
