//! Allocation that fails with an error instead of ending the host.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use bytemuck::{Pod, Zeroable};

use crate::error::ensure;
use crate::{Error, Result};

/// Requests under this size are not worth a system call.
const ALWAYS_FITS: f64 = (64 << 20) as f64;

fn physical_bytes() -> f64 {
    // SAFETY: `sysconf` takes no pointers and has no preconditions.
    let (pages, size) =
        unsafe { (libc::sysconf(libc::_SC_PHYS_PAGES), libc::sysconf(libc::_SC_PAGESIZE)) };
    pages as f64 * size as f64
}

/// Refuses `what` if it needs more bytes than the machine has.
pub fn ensure_fits(bytes: f64, what: &str) -> Result<()> {
    ensure!(TooLarge: bytes < ALWAYS_FITS || bytes < physical_bytes(),
        "{what} would need {:.3e} bytes, and this machine has {:.3e}", bytes, physical_bytes());
    Ok(())
}

/// Makes room for `more` items.
pub fn reserve<T>(vector: &mut Vec<T>, more: usize, what: &str) -> Result<()> {
    if vector.capacity() - vector.len() >= more {
        return Ok(());
    }
    ensure_fits((vector.len() as f64 + more as f64) * size_of::<T>() as f64, what)?;
    vector.try_reserve(more).map_err(|_| out_of_memory(what))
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
        let lines = zeros(&[len.div_ceil(64 / size_of::<T>())], "working memory")?;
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
