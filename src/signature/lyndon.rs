//! Lyndon words, and the brackets that make them a basis of the free Lie algebra.

use super::Shape;

/// The number of Lyndon words up to the depth, by Witt's formula.
pub fn count(shape: &Shape) -> usize {
    let mut counts = vec![0; shape.depth() + 1];
    for len in 1..=shape.depth() {
        let periodic: usize =
            (1..len).filter(|period| len % period == 0).map(|period| period * counts[period]).sum();
        counts[len] = (shape.level(len).len() - periodic) / len;
    }
    counts.iter().sum()
}

/// Their positions in a signature: by length, then lexicographically. Duval's algorithm.
pub(super) fn indices(shape: &Shape) -> Vec<u32> {
    let (mut found, mut word) = (Vec::new(), vec![0]);
    loop {
        found.push(shape.index(&word) as u32);
        let period = word.len();
        (period..shape.depth()).for_each(|at| word.push(word[at - period]));
        while word.pop_if(|letter| *letter + 1 == shape.channels()).is_some() {}
        let Some(last) = word.last_mut() else { break };
        *last += 1;
    }
    found.sort_unstable();
    found
}

/// Where a Lyndon word of two letters or more splits into its standard bracket `[left, right]`:
/// before its least proper ending.
pub fn split(word: &[usize]) -> usize {
    (1..word.len()).min_by_key(|&at| &word[at..]).expect("at least two letters")
}

/// A Lie polynomial: its words, by their place within their level and in order, with coefficients.
pub(super) type Expansion = Vec<(u32, i64)>;

/// `left right - right left`, for the words that `keep` accepts. Each side comes with the size of
/// its level.
pub(super) fn bracket(
    left: (&Expansion, usize),
    right: (&Expansion, usize),
    keep: impl Fn(u32) -> bool,
) -> Expansion {
    let mut terms = Expansion::new();
    for (front, (back, size), sign) in [(left.0, right, 1), (right.0, left, -1)] {
        for &(u, a) in front {
            terms.extend(
                back.iter()
                    .map(|&(v, b)| (u * size as u32 + v, sign * a * b))
                    .filter(|term| keep(term.0)),
            );
        }
    }
    terms.sort_by_key(|term| term.0);
    let sums = terms
        .chunk_by(|a, b| a.0 == b.0)
        .map(|run| (run[0].0, run.iter().map(|term| term.1).sum()));
    sums.filter(|term| term.1 != 0).collect()
}
