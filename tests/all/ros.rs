//! `map_server` maps.

use starpath::FileError;
use starpath::ros::Occupancy::{Free, Graded, Occupied, Unknown};
use starpath::ros::{Map, MapInfo, MessageError, Robot, read_map};

const YAML: &str = "image: map.pgm\nresolution: 0.5\norigin: [10, 20, 0]\nnegate: 0\noccupied_thresh: 0.8\nfree_thresh: 0.2\n";
const IMAGE: &[u8] = b"P2\n# a comment\n2 2\n255\n0 100\n50 255\n";

fn read(yaml: impl AsRef<[u8]>, image: &[u8]) -> Result<Map, FileError> {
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
    assert_eq!(read(format!("{YAML}mode: raw"), IMAGE).unwrap().grid().to_string(), ".#\n6#");
    assert_eq!(
        read(YAML, IMAGE).unwrap().with_unknown_cost(4.0).unwrap().grid().to_string(),
        "#4\n#."
    );
}

/// All that a map says, in a form that can be compared.
fn contents(map: Map) -> (String, f64, [f64; 2]) {
    (map.grid().to_string(), map.resolution(), map.metres_at([0.0, 0.0]))
}

fn assert_reads_as_plain(yaml: impl AsRef<[u8]>) {
    let shown = yaml.as_ref().escape_ascii().to_string();
    assert_eq!(
        read(yaml, IMAGE).map(contents),
        Ok(("##\n#.".into(), 0.5, [10.0, 21.0])),
        "{shown}"
    );
}

#[test]
fn values_read_the_same_however_they_are_spelled() {
    for (from, to) in [
        ("0.5", "\"0.5\""),
        ("0.5", "'5e-1 '"),
        ("0.5", "+.5"),
        ("0.5", "!!float 0.5"),
        ("0.5", "!!str 0.5"),
        (" 0.5", "\t0.5"),
        ("negate", "!key negate"),
        ("0.8", "'0.8'"),
        ("0.2", "\"0.2\""),
        ("[10, 20, 0]", "[\"10\", '20.', \"-0\"]"),
        ("[10, 20, 0]", "[\n10,\n20,\n0,\n]"),
        ("[10, 20, 0]", "!!python/tuple\n- 10\n- 20\n- 0"),
        ("0]\nnegate: 0", "&zero 0]\nnegate: *zero"),
    ] {
        assert_reads_as_plain(YAML.replace(from, to));
    }
    for no in ["\"0\"", "'false'", "False", "no", "'OFF'", "n"] {
        assert_reads_as_plain(YAML.replace("negate: 0", &format!("negate: {no}")));
    }
    for yes in ["\"1\"", "-1", "256", "'true'", "Yes", "\"on\"", "Y"] {
        let map = read(YAML.replace("negate: 0", &format!("negate: {yes}")), IMAGE).unwrap();
        assert_eq!(map.grid().to_string(), ".#\n.#", "{yes}");
    }
}

#[test]
fn only_the_first_document_and_the_first_of_a_repeated_key_count() {
    for rest in [
        "---\n",
        "...\n",
        "---\nresolution: 9\n",
        "---\n[ not: YAML",
        "resolution: 9\n",
        "note: 1\nnote: 2\n",
        "range: .inf\nrobot: !Custom {mass: .nan}\n",
    ] {
        assert_reads_as_plain(format!("{YAML}{rest}"));
    }
}

#[test]
fn a_comment_may_be_in_any_encoding() {
    // Latin-1, GBK, and Shift JIS whose bytes hold a control character if read as UTF-8.
    for comment in [&b"# B\xfcro\n"[..], b"# \xb5\xd8\xcd\xbc\n", b"# \x82\xc2\x82\xad\x82\xe9\n"] {
        assert_reads_as_plain([comment, YAML.as_bytes(), comment].concat());
    }
}

#[test]
fn utf_16_is_read() {
    for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let text = format!("\u{feff}# Büro\n{YAML}");
        assert_reads_as_plain(Vec::from_iter(text.encode_utf16().flat_map(bytes)));
        let unmarked = Vec::from_iter(YAML.encode_utf16().flat_map(bytes));
        assert!(read(unmarked, IMAGE).unwrap_err().cause.contains("save it as UTF-8"));
    }
}

#[test]
fn raw_mode_ignores_the_thresholds() {
    for (occupied, free) in [("100", "0"), ("0", "100"), (".nan", "-1")] {
        let yaml = YAML.replace("0.8", occupied).replace("0.2", free) + "mode: raw";
        assert_eq!(read(yaml, IMAGE).unwrap().grid().to_string(), ".#\n6#");
    }
}

#[test]
fn a_grey_on_both_thresholds_is_free() {
    let map = read(YAML.replace("0.8", "0").replace("0.2", "0"), IMAGE).unwrap();
    assert_eq!(map.grid().to_string(), "##\n#.");
}

#[test]
fn an_image_is_known_by_its_contents() {
    let grey = image::GrayImage::from_raw(2, 2, vec![0, 100, 20, 255]).unwrap();
    let grey = image::DynamicImage::from(grey);
    for format in [image::ImageFormat::Bmp, image::ImageFormat::Jpeg, image::ImageFormat::Png] {
        for image in [grey.clone(), grey.to_rgb8().into()] {
            let mut file = std::io::Cursor::new(Vec::new());
            image.write_to(&mut file, format).unwrap();
            let map = read(YAML, file.get_ref()).unwrap();
            assert_eq!(
                [(0, 0), (1, 0), (0, 1), (1, 1)].map(|cell| map.occupancy(cell).unwrap()),
                [Occupied, Unknown, Occupied, Free],
                "{format:?}"
            );
        }
    }
    assert!(read(YAML, b"GIF89a").unwrap_err().cause.contains("PGM, PNG, BMP or JPEG"));
}

#[test]
fn a_yaw_that_is_no_number_is_named_with_its_cure() {
    for yaw in ["-nan", "nan", ".nan", "-nan(ind)", "inf", "-.inf"] {
        let error = read(YAML.replace("20, 0]", &format!("20, {yaw}]")), IMAGE).unwrap_err();
        assert!(error.cause.contains("yaw") && error.cause.contains("set it to 0"), "{error}");
        assert_eq!(error.line, Some(3));
    }
}

#[test]
fn messages_speak_of_the_file_and_not_of_the_parser() {
    for (from, to, line, cause) in [
        ("map.pgm", "", 1, "image"),
        ("map.pgm", "''", 1, "image"),
        ("map.pgm", "!!binary /w==", 1, "binary"),
        ("0.5", "", 2, "resolution"),
        ("0.5", "0,5", 2, "resolution is \"0,5\""),
        ("0.5", ".inf", 2, "resolution"),
        ("0.5", "[0.5]", 2, "a number"),
        (": ", ":", 1, "`key: value`"),
        ("[10, 20, 0]", "10 20 0", 3, "x, y and yaw"),
        ("20, 0]", "20]", 3, "x, y and yaw"),
        ("20, 0]", "20, 0, 0]", 3, "x, y and yaw"),
        ("20, 0]", "north, 0]", 3, "origin's y is \"north\""),
        ("negate: 0", "negate: 0.5", 4, "negate"),
        ("0.8", "65", 5, "occupied_thresh is \"65\""),
    ] {
        let error = read(YAML.replace(from, to), IMAGE).unwrap_err();
        assert!(error.line == Some(line) && error.cause.contains(cause), "{to}: {error}");
        for advice in ["Option", "olicy", "feature", "deserialize", "from_", "String"] {
            assert!(!error.cause.contains(advice), "{error}");
        }
    }
    assert!(read("# nothing\n", IMAGE).unwrap_err().cause.contains("empty"));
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

    let turned = read(YAML.replace("20, 0]", "20, 1.5707963267948966]"), IMAGE).unwrap();
    let [x, y] = turned.metres_at([0.5, 0.5]);
    assert!((x - 9.25).hypot(y - 20.25) < 1e-12);
    assert_eq!(turned.cell_at([9.25, 20.25]), Some((0, 0)));
}

#[test]
fn a_map_gives_up_its_grid() {
    let mut grid = read(YAML, IMAGE).unwrap().with_unknown_cost(4.0).unwrap().into_grid();
    grid.set_blocked((0, 0), false).unwrap();
    assert_eq!(grid.to_string(), ".4\n#.");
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
        let error = read(YAML.replace(from, to), IMAGE).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    assert!(read(YAML, b"P5 30000 30000 255 ").unwrap_err().cause.contains("too large"));
    assert!(read(YAML, b"P5 16000 16000 255 ").unwrap_err().cause.contains("too short"));
    assert!(read(YAML, b"P5 9 9 255 short").unwrap_err().file.ends_with("map.pgm"));
}

#[test]
fn a_missing_image_has_its_io_error() {
    let error = read(YAML.replace("map.pgm", "lost.pgm"), IMAGE).unwrap_err();
    assert_eq!(crate::formats::io_kind(&error), Some(std::io::ErrorKind::NotFound));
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

fn info(width: u32, height: u32) -> MapInfo {
    MapInfo {
        resolution: 0.25,
        width,
        height,
        position: [0.0; 2],
        orientation: [0.0, 0.0, 0.0, 1.0],
    }
}

#[test]
fn a_message_begins_at_its_origin_and_is_turned_by_its_yaw() {
    let quarter_turn = [0.0, 0.0, 0.5_f64.sqrt(), 0.5_f64.sqrt()];
    let turned = MapInfo { position: [1.0, 2.0], orientation: quarter_turn, ..info(2, 2) };
    let map = Map::from_message(turned, &[0, 100, 30, -1]).unwrap();
    let at = |metres| map.occupancy(map.cell_at(metres).unwrap()).unwrap();
    let corners = [[0.9, 2.1], [0.9, 2.4], [0.6, 2.1], [0.6, 2.4]];
    assert_eq!(corners.map(at), [Free, Occupied, Graded(30), Unknown]);
}

#[test]
fn bad_messages_are_named_and_change_nothing() {
    let refusal = |info, data: &[i8]| Map::from_message(info, data).unwrap_err().to_string();
    assert!(refusal(info(2, 2), &[0; 3]).contains("3 values, but 2 × 2"));
    assert!(
        refusal(info(0, 2), &[]).contains("0 wide")
            && refusal(info(u32::MAX, 9), &[]).contains("too large")
    );
    assert!(refusal(MapInfo { resolution: 0.0, ..info(1, 1) }, &[0]).contains("cell size is 0"));
    assert!(refusal(MapInfo { orientation: [f64::NAN; 4], ..info(1, 1) }, &[0]).contains("NaN"));

    let mut map = Map::from_message(info(2, 2), &[0; 4]).unwrap().with_unknown_cost(-1.0).unwrap();
    for corner in [(1, 0), (-1, 0), (0, 2), (i32::MAX, 0)] {
        assert!(matches!(
            map.update(corner, (2, 1), &[100; 2]),
            Err(MessageError::OffTheMap { .. })
        ));
    }
    assert!(matches!(map.update((0, 0), (2, 1), &[100]), Err(MessageError::WrongLength { .. })));
    assert!(matches!(map.update((0, 0), (2, 1), &[100, -1]), Err(MessageError::Grid(_))));
    assert_eq!(
        (map.update((0, 0), (0, 2), &[]), map.grid().to_string()),
        (Ok(()), "..\n..".into())
    );
    for radius in [-0.1, f64::NAN, 1e9] {
        assert!(map.agent_grid(Robot::new(radius)).unwrap_err().to_string().contains("radius"));
    }
}

#[test]
fn a_robot_follows_updates_and_may_overhang_the_unknown() {
    let mut random = fastrand::Rng::with_seed(5);
    let value = |random: &mut fastrand::Rng| {
        [100, -1, -1, 40].get(random.usize(..40)).copied().unwrap_or(0)
    };
    for (radius, inflates) in [(0.0, false), (0.3, false), (0.5, false), (0.3, true)] {
        let mut data = Vec::from_iter((0..400).map(|_| value(&mut random)));
        let mut map = Map::from_message(info(20, 20), &data).unwrap();
        let mut robot = map.agent_grid(Robot::new(radius).inflate_unknown(inflates)).unwrap();
        for _ in 0..60 {
            let (x, y) = (random.usize(..17), random.usize(..18));
            let window = Vec::from_iter((0..12).map(|_| value(&mut random)));
            (0..12).for_each(|n| data[(y + n / 4) * 20 + x + n % 4] = window[n]);
            map.update((x as i32, y as i32), (4, 3), &window).unwrap();
            assert_eq!(map.grid(), Map::from_message(info(20, 20), &data).unwrap().grid());

            let own = robot.update(map.grid()).unwrap();
            for (place, cell) in (0..400_i32).map(|n| (n, (n % 20, 19 - n / 20))) {
                let to_face = |cells: i32| (f64::from(cells.abs()) - 0.5).max(0.0) * 0.25;
                let is_near = |n: i32| {
                    to_face(n % 20 - place % 20).hypot(to_face(n / 20 - place / 20)) < radius
                };
                let is_solid =
                    |n: i32| data[n as usize] == 100 || (data[n as usize] == -1 && inflates);
                let fits = map.grid().is_free(cell) && !(0..400).any(|n| is_solid(n) && is_near(n));
                assert_eq!(
                    own.cost_at(cell),
                    map.grid().cost_at(cell).filter(|_| fits),
                    "{cell:?}"
                );
            }
        }
    }
}
