//! World coordinates.

use std::f64::consts::FRAC_PI_2;

use proptest::prelude::*;
use starpath::Frame;

use crate::lines::gap;
use crate::random::seeded;

#[test]
fn a_quarter_turn_takes_the_rows_along_the_y_axis() {
    let frame = Frame::new([10.0, 20.0], 2.0, FRAC_PI_2).unwrap();
    assert!(gap(frame.to_world([3.0, 1.0]), [8.0, 26.0]) < 1e-12);
    assert!(gap(frame.y_up(5).to_world([3.0, 1.0]), [2.0, 26.0]) < 1e-12);
    assert!(gap(frame.y_up(5).direction_to_world([0.0, 1.0]), [1.0, 0.0]) < 1e-12);
    assert_eq!((frame.cell_at([11.0, 19.0]), frame.distance_to_world(-3.0)), (Ok((-1, -1)), -6.0));
    assert_eq!(Frame::new([0.0; 2], 1.0, 0.0).unwrap().y_up(5).cell_at([0.0; 2]), Ok((0, 4)));
}

#[test]
fn bad_input_is_named() {
    let refusal =
        |origin, size, angle| Frame::<f32>::new(origin, size, angle).unwrap_err().to_string();
    assert!(refusal([0.0, f32::NAN], 1.0, 0.0).contains("origin's y is NaN"));
    assert!(refusal([0.0; 2], 1.0, f32::INFINITY).contains("rotation is inf"));
    assert!(
        [0.0, -1.0, f32::NAN]
            .iter()
            .all(|&size| refusal([0.0; 2], size, 0.0).contains("cell size"))
    );
    let frame = Frame::new([0.0; 2], 1.0, 0.0).unwrap();
    for position in [[f64::NAN, 0.0], [0.0, 3e9], [f64::NEG_INFINITY, 0.0]] {
        assert!(
            frame.cell_at(position).unwrap_err().to_string().contains(&format!("{position:?}"))
        );
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn conversions_go_both_ways(origin in [-1e3..1e3, -1e3..1e3], size in 0.05..9.0, angle in -9.0..9.0, cell in (-999..999, -999..999), flips: bool) {
        let (wide, narrow) = (Frame::new(origin, size, angle).unwrap(), Frame::new(origin.map(|x: f64| x as f32), size as f32, angle as f32).unwrap());
        let (wide, narrow) = if flips { (wide.y_up(70), narrow.y_up(70)) } else { (wide, narrow) };
        prop_assert_eq!((wide.cell_at(wide.centre(cell)), narrow.cell_at(narrow.centre(cell))), (Ok(cell), Ok(cell)));
        let curve = [[0.0, 0.0], [f64::from(cell.0), -0.25]];
        let there = wide.curve_to_world(&curve);
        prop_assert!((wide.distance_to_grid(gap(there[0], there[1])) - gap(curve[0], curve[1])).abs() < 1e-9);
        prop_assert!(gap(wide.curve_to_grid(&there)[1], curve[1]) < 1e-9);
    }
}
