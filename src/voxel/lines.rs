//! Straight lines among voxels.

use alloc::vec::Vec;

use num_traits::Float;

use super::{Voxel, VoxelGrid};
use crate::smooth::{SmoothError, pull};

impl VoxelGrid {
    /// Whether the segment between two voxels' centres touches free voxels alone.
    ///
    /// The answer is exact, and the same both ways. Where the segment goes through an edge or a corner,
    /// every voxel there must be free, as for a diagonal step.
    ///
    /// ```
    /// let mut voxels = starpath::voxel::VoxelGrid::new(5, 5, 5)?;
    /// voxels.set_blocked((2, 2, 2), true)?;
    /// assert!(voxels.has_line_of_sight((0, 0, 0), (4, 4, 0)) && !voxels.has_line_of_sight((0, 0, 0), (4, 4, 3)));
    /// # Ok::<(), starpath::voxel::VoxelError>(())
    /// ```
    #[inline]
    pub fn has_line_of_sight(&self, from: Voxel, to: Voxel) -> bool {
        self.segment_cost(from, to).is_some()
    }

    /// The cost of the space along a segment, unless a wall is in the way.
    #[inline]
    fn segment_cost(&self, from: Voxel, to: Voxel) -> Option<f64> {
        let (mut cost, _) = self.cost_at(from).zip(self.cost_at(to))?;
        let offset = [to.0 - from.0, to.1 - from.1, to.2 - from.2];
        // In these units the segment meets every face at a whole number.
        let lengths = offset.map(|length| i64::from(length.abs()));
        let whole = 2 * lengths.iter().map(|&length| length.max(1)).product::<i64>();
        let periods = lengths.map(|length| if length == 0 { 4 * whole } else { whole / length });
        let (mut at, mut faces, mut done, mut sum) =
            (<[i32; 3]>::from(from), periods.map(|period| period / 2), 0, 0.0);
        loop {
            let now = faces[0].min(faces[1]).min(faces[2]).min(whole);
            sum += cost * (now - core::mem::replace(&mut done, now)) as f64;
            if now == whole {
                let length =
                    Float::sqrt(lengths.iter().map(|length| length * length).sum::<i64>() as f64);
                return Some(sum / whole as f64 * length);
            }
            // Every corner of the step's box but the first, as a set of the axes that it crosses.
            let crossed =
                (0..3).fold(0_usize, |axes, axis| axes | usize::from(faces[axis] == now) << axis);
            let corner = |axes: usize| {
                [0, 1, 2].map(|axis| at[axis] + offset[axis].signum() * (axes >> axis & 1) as i32)
            };
            let mut axes = (crossed - 1) & crossed;
            while axes != 0 {
                self.cost_at(corner(axes).into())?;
                axes = (axes - 1) & crossed;
            }
            at = corner(crossed);
            cost = self.cost_at(at.into())?;
            faces =
                [0, 1, 2].map(|axis| faces[axis] + periods[axis] * i64::from(faces[axis] == now));
        }
    }
}

/// Drops the waypoints that a straight line can do without. It never makes a path dearer, where a line
/// costs its length in each voxel times that voxel's cost.
///
/// # Errors
///
/// [`SmoothError::Empty`], [`SmoothError::VoxelNotFree`] or [`SmoothError::VoxelObstructed`].
#[inline]
pub fn shorten(voxels: &VoxelGrid, points: &[Voxel]) -> Result<Vec<Voxel>, SmoothError> {
    points.first().ok_or(SmoothError::Empty)?;
    pull(points, |from, to| voxels.segment_cost(from, to)).map_err(|index| match points[index] {
        voxel if !voxels.is_free(voxel) => SmoothError::VoxelNotFree { index, voxel },
        to => SmoothError::VoxelObstructed { index, from: points[index - 1], to },
    })
}
