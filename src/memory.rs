//! Allocation that fails with an error instead of ending the host.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use bytemuck::{Pod, Zeroable};

use crate::error::ensure;
use crate::{Error, Result};

/// Requests under these sizes are not worth a look at the caps, and at the machine's memory.
const SMALL: f64 = (1 << 16) as f64;
const ALWAYS_FITS: f64 = (64 << 20) as f64;

/// A small allocation cannot report that it failed. So under a cap, this much is kept free for them.
const SLACK: f64 = (8 << 20) as f64;

fn physical_bytes() -> f64 {
    // SAFETY: `sysconf` takes no pointers and has no preconditions.
    let (pages, size) =
        unsafe { (libc::sysconf(libc::_SC_PHYS_PAGES), libc::sysconf(libc::_SC_PAGESIZE)) };
    pages as f64 * size as f64
}

fn is_capped() -> bool {
    [libc::RLIMIT_AS, libc::RLIMIT_DATA].into_iter().any(|resource| {
        let mut limit = libc::rlimit { rlim_cur: libc::RLIM_INFINITY, rlim_max: 0 };
        // SAFETY: `limit` is valid for the one write.
        unsafe { libc::getrlimit(resource, &raw mut limit) };
        limit.rlim_cur != libc::RLIM_INFINITY
    })
}

/// Under a cap on the process's memory, refuses `what` unless `bytes` and some slack are free.
pub(crate) fn ensure_room(bytes: f64, what: &str) -> Result<()> {
    if is_capped() {
        let mut trial = Vec::<u8>::new();
        trial.try_reserve_exact((bytes + SLACK) as usize).map_err(|_| out_of_memory(what))?;
        std::hint::black_box(&trial);
    }
    Ok(())
}

/// Refuses `what` if it needs more bytes than the machine has, or than a cap leaves.
pub fn ensure_fits(bytes: f64, what: &str) -> Result<()> {
    ensure!(TooLarge: bytes < ALWAYS_FITS || bytes < physical_bytes(),
        "{what} would need {:.3e} bytes, and this machine has {:.3e}", bytes, physical_bytes());
    if bytes < SMALL { Ok(()) } else { ensure_room(bytes, what) }
}

/// Makes room for `more` items.
pub fn reserve<T>(vector: &mut Vec<T>, more: usize, what: &str) -> Result<()> {
    if vector.capacity() - vector.len() >= more {
        return Ok(());
    }
    ensure_fits((vector.len() as f64 + more as f64) * size_of::<T>() as f64, what)?;
    vector.try_reserve(more).map_err(|_| out_of_memory(what))?;
    // It may have grown by more than was asked for.
    if (size_of::<T>() * vector.capacity()) as f64 >= SMALL {
        ensure_room(0.0, what)
    } else {
        Ok(())
    }
}

/// Makes `vector` hold `len` copies of `value`.
pub fn refill<T: Copy>(vector: &mut Vec<T>, len: usize, value: T, what: &str) -> Result<()> {
    vector.clear();
    reserve(vector, len, what)?;
    vector.resize(len, value);
    Ok(())
}

/// A copy of `items`.
pub fn copied<T: Copy>(items: &[T], what: &str) -> Result<Vec<T>> {
    let mut vector = Vec::new();
    reserve(&mut vector, items.len(), what)?;
    vector.extend_from_slice(items);
    Ok(vector)
}

/// As many zeros as the product of `shape`.
pub fn zeros<T: Zeroable>(shape: &[usize], what: &str) -> Result<Vec<T>> {
    let len: f64 = shape.iter().map(|&n| n as f64).product();
    ensure_fits(len * size_of::<T>() as f64, what)?;
    bytemuck::allocation::try_zeroed_vec(len as usize).map_err(|()| out_of_memory(what))
}

/// A row-major matrix of zeros.
pub fn matrix<T: Zeroable>(rows: usize, columns: usize, what: &str) -> Result<ndarray::Array2<T>> {
    let values = zeros(&[rows, columns], what)?;
    ndarray::Array2::from_shape_vec((rows, columns), values).map_err(|_| out_of_memory(what))
}

/// Checks that the caller's buffer `name` holds a matrix of the given shape.
pub(crate) fn ensure_shape(name: &str, len: usize, rows: usize, columns: usize) -> Result<()> {
    ensure!(
        rows.checked_mul(columns) == Some(len),
        "the length of {name} is {len}, but {rows} rows of {columns} need {}",
        rows as u128 * columns as u128
    );
    Ok(())
}

fn out_of_memory(what: &str) -> Error {
    Error::TooLarge(format!("out of memory for {what}"))
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(64))]
struct CacheLine([u8; 64]);

/// A zeroed buffer that starts on a cache line, so that no vector load straddles two.
#[derive(Clone, Debug)]
pub struct Aligned<T> {
    lines: Vec<CacheLine>,
    len: usize,
    item: PhantomData<T>,
}

impl<T: Pod> Aligned<T> {
    /// `len` zeros.
    pub fn zeros(len: usize) -> Result<Self> {
        let lines = zeros(&[len.saturating_mul(size_of::<T>()).div_ceil(64)], "working memory")?;
        Ok(Self { lines, len, item: PhantomData })
    }
}

impl<T: Pod> Deref for Aligned<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &bytemuck::cast_slice(&self.lines)[..self.len]
    }
}

impl<T: Pod> DerefMut for Aligned<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut bytemuck::cast_slice_mut(&mut self.lines)[..self.len]
    }
}
