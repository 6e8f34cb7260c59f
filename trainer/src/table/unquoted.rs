//! Text without a quote in it, in which every separator and line end counts. Vectors find them.

use anyhow::Result;
use cadlag::dispatch;
use cadlag::simd::Level;
use fearless_simd::prelude::*;
use fearless_simd::u8x64;
use fearless_simd_macros::simd;

pub struct Line<'a> {
    text: &'a str,
    /// Where each field starts, and where one more would.
    starts: &'a [usize],
}

impl<'a> Line<'a> {
    pub fn start(&self) -> usize {
        self.starts[0]
    }

    pub fn width(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline]
    pub fn field(&self, column: usize) -> Option<&'a str> {
        let &[start, next] = self.starts.get(column..)?.first_chunk()?;
        self.text.get(start..next - 1)
    }
}

/// For each 64 bytes, the bits of the line ends, and those of the separators.
#[simd]
fn masks<S: Simd>(simd: S, bytes: &[u8], separator: u8) -> Vec<[u64; 2]> {
    // The text ends as if with a line end.
    let (blocks, rest) = bytes.as_chunks::<64>();
    let mut last = [0; 64];
    last[..rest.len()].copy_from_slice(rest);
    last[rest.len()] = b'\n';
    let mut masks = vec![[0; 2]; blocks.len() + 1];
    for (at, mask) in masks.iter_mut().enumerate() {
        let block = u8x64::from_slice(simd, blocks.get(at).unwrap_or(&last));
        let ends = block.simd_eq(b'\n') | block.simd_eq(b'\r');
        *mask = [ends.to_bitmask(), block.simd_eq(separator).to_bitmask()];
    }
    masks
}

/// Visits the lines that are not empty.
#[inline]
pub fn each_line(
    text: &str,
    separator: u8,
    mut visit: impl FnMut(&Line) -> Result<()>,
) -> Result<()> {
    let masks = dispatch!(Level::new(), simd => masks(simd, text.as_bytes(), separator));
    let mut starts = vec![0];
    for (block, [ends, separators]) in masks.into_iter().enumerate() {
        let mut left = ends | separators;
        while left != 0 {
            let bit = left.trailing_zeros() as usize;
            let next = 64 * block + bit + 1;
            left &= left - 1;
            starts.push(next);
            if ends >> bit & 1 == 1 {
                if next > starts[0] + 1 {
                    visit(&Line { text, starts: &starts })?;
                }
                starts.truncate(1);
                starts[0] = next;
            }
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use rand::seq::IndexedRandom;

    use super::super::layout::Records;
    use super::*;

    #[test]
    fn lines_and_fields_are_those_of_the_csv_crate() {
        let stream = &mut cadlag::random::stream(0, 0);
        for len in 0..600 {
            let text = String::from_iter(
                (0..len).map(|_| *['a', 'é', ' ', ',', ',', '\n', '\r'].choose(stream).unwrap()),
            );
            let mut records = Records::new(text.as_bytes(), b',');
            each_line(&text, b',', |line| {
                let fields = (0..line.width()).map(|column| line.field(column).unwrap().as_bytes());
                assert!(fields.eq(records.next()?.unwrap().1), "{text:?}");
                Ok(())
            })
            .unwrap();
            assert!(records.next().unwrap().is_none());
            for level in cadlag::simd::levels() {
                let [own, best] = [level, Level::new()]
                    .map(|level| dispatch!(level, simd => masks(simd, text.as_bytes(), b',')));
                assert_eq!(own, best);
            }
        }
    }
}
