//! `map_server` maps.

use starpath::FileError;
use starpath::ros::Occupancy::{Free, Graded, Occupied, Unknown};
use starpath::ros::{Map, read_map};

const YAML: &str = "image: map.pgm\nresolution: 0.5\norigin: [10, 20, 0]\nnegate: 0\noccupied_thresh: 0.8\nfree_thresh: 0.2\n";
const IMAGE: &[u8] = b"P2\n# a comment\n2 2\n255\n0 100\n50 255\n";

fn read(yaml: &str, image: &[u8]) -> Result<Map, FileError> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("map.yaml"), yaml).unwrap();
    std::fs::write(folder.path().join("map.pgm"), image).unwrap();
    read_map(folder.path().join("map.yaml"))
}

#[test]
fn each_mode_reads_greys_its_own_way() {
    let plain = [Occupied, Unknown, Occupied, Free];
    for (yaml, expected) in [
        (YAML.into(), plain),
        (format!("\u{feff}{}", YAML.replace('\n', "\r\n\r\n")), plain),
        (YAML.replace("negate: 0", "negate: true"), [Free, Unknown, Free, Occupied]),
        (format!("{YAML}mode: Scale"), [Occupied, Graded(68), Occupied, Free]),
        (format!("{YAML}mode: raw"), [Free, Occupied, Graded(50), Unknown]),
    ] {
        let map = read(&yaml, IMAGE).unwrap();
        assert_eq!(
            [(0, 0), (1, 0), (0, 1), (1, 1)].map(|cell| map.occupancy(cell).unwrap()),
            expected,
            "{yaml}"
        );
    }
    assert_eq!(read(&format!("{YAML}mode: raw"), IMAGE).unwrap().grid().to_string(), ".#\n6#");
    assert_eq!(
        read(YAML, IMAGE).unwrap().with_unknown_cost(4.0).unwrap().grid().to_string(),
        "#4\n#."
    );
}

#[test]
fn a_pixel_that_is_not_opaque_is_unknown() {
    let mut png = std::io::Cursor::new(Vec::new());
    let image = image::GrayAlphaImage::from_raw(2, 1, vec![255, 255, 255, 254]).unwrap();
    image.write_to(&mut png, image::ImageFormat::Png).unwrap();
    assert_eq!(read(YAML, png.get_ref()).unwrap().grid().to_string(), ".#");
}

#[test]
fn metres_follow_the_origin_the_yaw_and_the_flip() {
    let map = read(YAML, IMAGE).unwrap();
    assert_eq!(
        (map.cell_at([10.1, 20.1]), map.cell_at([10.9, 20.9])),
        (Some((0, 1)), Some((1, 0)))
    );
    assert_eq!([[9.9, 20.1], [11.0, 20.1], [f64::NAN, 20.1]].map(|at| map.cell_at(at)), [None; 3]);
    assert_eq!(map.metres_at([0.5, 0.5]), [10.25, 20.75]);

    let turned = read(&YAML.replace("20, 0]", "20, 1.5707963267948966]"), IMAGE).unwrap();
    let [x, y] = turned.metres_at([0.5, 0.5]);
    assert!((x - 9.25).hypot(y - 20.25) < 1e-12);
    assert_eq!(turned.cell_at([9.25, 20.25]), Some((0, 0)));
}

#[test]
fn faults_are_named() {
    for (from, to, cause) in [
        ("map.pgm", "lost.pgm", "lost.pgm: "),
        ("resolution: 0.5\n", "", "resolution"),
        ("0.5", "0", "resolution"),
        ("0.5", "fine", "map.yaml:2: "),
        ("0.8", "0.1", "thresh"),
        ("negate: 0", "negate: perhaps", "negate"),
        ("negate: 0", "negate: 0\nmode: binary", "binary"),
    ] {
        let error = read(&YAML.replace(from, to), IMAGE).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    assert!(read(YAML, b"P5 30000 30000 255 ").unwrap_err().cause.contains("too large"));
    assert!(read(YAML, b"P5 16000 16000 255 ").unwrap_err().cause.contains("too short"));
    assert!(read(YAML, b"P5 9 9 255 short").unwrap_err().file.ends_with("map.pgm"));
}

#[test]
#[ignore = "needs STARPATH_DATA"]
fn published_maps_have_their_known_counts() {
    for (name, expected) in [
        ("depot", [179_481, 5_947, 0]),
        ("tb3_sandbox", [7_903, 870, 138_683]),
        ("testmap", [71, 29, 0]),
        ("depot_speed", [0, 3_735, 0]),
    ] {
        let map = read_map(crate::real_data::data(&format!("ros/{name}.yaml"))).unwrap();
        let cells = crate::oracle::World::of(map.grid());
        let count = |kind| cells.points().filter(|&cell| map.occupancy(cell) == Some(kind)).count();
        assert_eq!([Free, Occupied, Unknown].map(count), expected, "{name}");
        assert_eq!(cells.walls.iter().filter(|&&wall| wall).count(), expected[1] + expected[2]);
    }
}
