//! String pulling on any lattice, by nothing but the costs of straight lines.

use alloc::vec::Vec;

use super::ROUNDING_MARGIN;

/// How many times the waypoints are gone over. A later pass drops what an earlier one exposed, and
/// those after the third gain next to nothing.
const PASSES: usize = 3;

/// Drops waypoints wherever a straight line costs no more. `line_cost` gives `None` if something is
/// in the way. The error is the place of the first waypoint that the last one does not lead to.
pub fn pull<N: Copy>(
    points: &[N],
    line_cost: impl Fn(N, N) -> Option<f64>,
) -> Result<Vec<N>, usize> {
    // Each waypoint, with the cost of the line to it from the one before.
    let mut kept = Vec::with_capacity(points.len());
    for (index, &point) in points.iter().enumerate() {
        kept.push((point, line_cost(points[index.saturating_sub(1)], point).ok_or(index)?));
    }
    for _ in 0..PASSES {
        let (old, mut anchor) = (core::mem::take(&mut kept), 0);
        kept.extend(old.first());
        while anchor + 1 < old.len() {
            let short_cut = |to: usize| {
                let along: f64 = old.get(anchor + 1..=to)?.iter().map(|stop| stop.1).sum();
                line_cost(old[anchor].0, old[to].0).filter(|&cost| cost <= along * ROUNDING_MARGIN)
            };
            // Strides that double and then halve find a far waypoint with few lines.
            let (mut best, mut stride, mut is_growing) = ((anchor + 1, old[anchor + 1].1), 1, true);
            while stride > 0 {
                let further = (best.0 + stride).min(old.len() - 1);
                match short_cut(further).filter(|_| further > best.0) {
                    Some(cost) => best = (further, cost),
                    None => is_growing = false,
                }
                stride = if is_growing { 2 * stride } else { stride / 2 };
            }
            kept.push((old[best.0].0, best.1));
            anchor = best.0;
        }
        if kept.len() == old.len() {
            break;
        }
    }
    Ok(kept.into_iter().map(|(point, _)| point).collect())
}
