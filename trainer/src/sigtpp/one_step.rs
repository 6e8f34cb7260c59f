//! The loss of the next event, given the real past. Each function returns the sum over its rows,
//! and leaves the pulls of that sum.
//!
//! A row's gap is 0 for a tie, and [`END_GAP`] where the window closes before another event.

use cadlag::model::layers::Pass;
use cadlag::model::sigtpp::Network;
use cadlag::model::sigtpp::decoder::{Decoding, Spline, SplineSpace};
use cadlag::model::sigtpp::network::MarkSpace;
use cadlag::model::sigtpp::rows::Rows;
use cadlag::model::sigtpp::spec::{BINS, END_GAP};
use cadlag::simd::math::{self, LANES, Vector, load, store};
use fearless_simd::prelude::*;

use super::pulls::Pulls;
use crate::training::backward::Backward;

const ROWS: usize = cadlag::model::layers::ROWS;

/// The sum of the lanes that are rows, for the vector at row `at`.
#[inline(always)]
fn sum_of_rows<S: Simd>(losses: Vector<S>, at: usize, rows: usize) -> f64 {
    losses.as_slice().iter().take(rows - at).map(|&loss| f64::from(loss)).sum()
}

/// The cross-entropy of the marks, times `weight`. It turns the head's output into its own pull.
#[inline(always)]
pub fn marks<S: Simd>(
    simd: S,
    classes: usize,
    weight: f32,
    rows: &Rows,
    space: &mut MarkSpace,
) -> f64 {
    let mut chances = [1.0; ROWS];
    for (row, weights) in
        space.head.out.chunks_exact_mut(classes.next_multiple_of(LANES)).take(rows.len).enumerate()
    {
        let (mark, is_event) = (rows.mark[row] as usize, rows.gap[row] != END_GAP);
        let share = f32::from(is_event) / space.totals[row];
        if is_event {
            chances[row] = weights[mark] * share;
            weights[mark] -= space.totals[row];
        }
        for weights in weights.as_chunks_mut::<LANES>().0 {
            store(load(simd, weights) * (share * weight), weights);
        }
    }
    let mut loss = 0.0;
    for at in (0..rows.len).step_by(LANES) {
        loss -= sum_of_rows(math::ln(load(simd, &chances[at..])), at, rows.len);
    }
    f64::from(weight) * loss
}

/// The negative log-likelihood of the gaps under the spline decoder, with time in horizons.
#[inline(always)]
pub fn likelihood<S: Simd>(
    simd: S,
    spline: &Spline,
    space: &SplineSpace,
    decoding: &Decoding,
    rows: &Rows,
    pulls: &mut Pulls,
) -> f64 {
    let (zero, one) = (Vector::splat(simd, 0.0), Vector::splat(simd, 1.0));
    let (mut spent, mut rates, mut bins) = ([0.0; ROWS], [1.0; ROWS], [0; ROWS]);
    let starts = [load(simd, &spline.starts), load(simd, &spline.starts[LANES..])];
    let per_width =
        [load(simd, &spline.widths).recip(), load(simd, &spline.widths[LANES..]).recip()];
    let hazards = space
        .hazards
        .as_chunks::<{ 2 * LANES }>()
        .0
        .iter()
        .zip(pulls.decoder.as_chunks_mut::<{ 2 * LANES }>().0);
    for (row, (hazards, to_logs)) in hazards.take(rows.len).enumerate() {
        let waited = if rows.gap[row] == END_GAP { 1.0 - rows.clock[row] } else { rows.gap[row] };
        let (mut sum, mut begun) = (zero, 0);
        for half in 0..2 {
            let covered = ((-starts[half] + waited) * per_width[half]).max(0.0).min(1.0);
            let own = covered * load(simd, &hazards[half * LANES..]);
            store(own, &mut to_logs[half * LANES..]);
            sum += own;
            begun += starts[half].simd_le(waited).to_bitmask().count_ones() as usize;
        }
        bins[row] = begun.clamp(1, BINS) - 1;
        (spent[row], rates[row]) =
            (sum.reduce_sum(), hazards[bins[row]] / spline.widths[bins[row]]);
    }
    let (mut loss, mut waiting) = (0.0, [0.0; ROWS]);
    for at in (0..rows.len).step_by(LANES) {
        let (tie_odds, end_odds) =
            (load(simd, &decoding.tie_odds[at..]), load(simd, &decoding.end_odds[at..]));
        let (tie, no_tie) = (math::sigmoid(tie_odds), math::sigmoid(-tie_odds));
        let (end, no_end) = (math::sigmoid(end_odds), math::sigmoid(-end_odds));
        let (gap, spent) = (load(simd, &rows.gap[at..]), load(simd, &spent[at..]));
        let (is_tie, is_censored) = (gap.simd_eq(0.0), gap.simd_eq(END_GAP));
        let still_to_come = no_end * no_tie * math::exp(-spent);
        let event = math::ln(no_end)
            + is_tie.select(
                math::ln(tie),
                math::ln(no_tie) + math::ln(load(simd, &rates[at..])) - spent,
            );
        loss -= sum_of_rows(is_censored.select(math::ln(end + still_to_come), event), at, rows.len);
        // Given what was seen, the chance that the row was waiting for a positive gap.
        let goes_on = is_censored.select(still_to_come / (end + still_to_come), one);
        store(is_tie.select(zero, goes_on), &mut waiting[at..]);
        store(end + goes_on - 1.0, &mut pulls.end_odds[at..]);
        store(is_tie.select(-no_tie, goes_on * tie), &mut pulls.tie_odds[at..]);
    }
    for (row, to_logs) in
        pulls.decoder.as_chunks_mut::<{ 2 * LANES }>().0.iter_mut().take(rows.len).enumerate()
    {
        if rows.gap[row] == END_GAP {
            to_logs.iter_mut().for_each(|pull| *pull *= waiting[row]);
        } else {
            to_logs[bins[row]] -= waiting[row];
        }
    }
    loss
}

/// For a decoder with no density: the cross-entropy of ties, and from two draws the CRPS of the
/// scaled gap, cut at the horizon. With `back`, it also takes the pulls back through both draws.
#[inline(always)]
pub fn crps<S: Simd>(
    pass: Pass<S>,
    network: &Network,
    decoding: &mut Decoding,
    rows: &Rows,
    pulls: &mut Pulls,
    back: Option<&mut Backward<S>>,
) -> f64 {
    let (simd, scale) = (pass.simd, network.spec.scale);
    let (zero, one) = (Vector::splat(simd, 0.0), Vector::splat(simd, 1.0));
    let mut gaps = [[0.0; ROWS]; 2];
    for (noise, gaps) in rows.noise.iter().zip(&mut gaps) {
        network.decoder.draw(pass, noise, decoding);
        gaps.copy_from_slice(&decoding.gap[..ROWS]);
    }
    let (mut loss, mut to_gaps) = (0.0, [[0.0; ROWS]; 2]);
    for at in (0..rows.len).step_by(LANES) {
        let (gap, cut) =
            (load(simd, &rows.gap[at..]), scale.z_of_lanes(-load(simd, &rows.clock[at..]) + 1.0));
        let (is_tie, target) = (gap.simd_eq(0.0), scale.z_of_lanes(gap).min(cut));
        let drawn = [load(simd, &gaps[0][at..]), load(simd, &gaps[1][at..])];
        let z = [scale.z_of_lanes(drawn[0]).min(cut), scale.z_of_lanes(drawn[1]).min(cut)];
        let (tie_odds, end) = (
            load(simd, &decoding.tie_odds[at..]),
            math::sigmoid(load(simd, &decoding.end_odds[at..])),
        );
        let (tie, no_tie, no_end) = (math::sigmoid(tie_odds), math::sigmoid(-tie_odds), -end + 1.0);
        // The law is the end, which counts as the cut, or else a draw.
        let error = ((z[0] - target).abs() + (z[1] - target).abs()) * 0.5;
        let (to_cut, spread) = (cut - (z[0] + z[1]) * 0.5, (z[0] - z[1]).abs() * 0.5);
        let score = end * (cut - target) + no_end * (error - end * to_cut - no_end * spread);
        loss += sum_of_rows(is_tie.select(-math::ln(tie), score - math::ln(no_tie)), at, rows.len);
        let to_end = cut - target - error - (no_end - end) * to_cut + no_end * spread * 2.0;
        store(is_tie.select(zero, to_end * end * no_end), &mut pulls.end_odds[at..]);
        store(is_tie.select(-no_tie, tie), &mut pulls.tie_odds[at..]);
        for own in 0..2 {
            let to_z = (one.copysign(z[own] - target) + end
                - no_end * one.copysign(z[own] - z[1 - own]))
                * no_end
                * 0.5;
            let to_gap = to_z / (drawn[own] * scale.deviation);
            store((!is_tie & z[own].simd_lt(cut)).select(to_gap, zero), &mut to_gaps[own][at..]);
        }
    }
    if let Some(back) = back {
        for own in [1, 0] {
            // The second draw's activations are still there.
            if own == 0 {
                network.decoder.draw(pass, &rows.noise[0], decoding);
            }
            pulls.gap[..ROWS].copy_from_slice(&to_gaps[own]);
            pulls.draw(back, network, decoding);
        }
    }
    loss
}
