//! Text and Moving AI files, clean and as people save them.

use std::panic::{RefUnwindSafe, UnwindSafe};

use starpath::*;

const MAP: &str = "type octile\nheight 2\nwidth 4\nmap\n.GS@\nOTW.\n";
const SCENARIOS: &str = "version 1\n0\tmaps/a b.map\t4\t2\t0\t0\t2\t1\t2.41\n";

fn with_file<T>(text: impl AsRef<[u8]>, read: fn(std::path::PathBuf) -> T) -> T {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    read(file.path().into())
}

fn as_people_save(text: &str) -> [String; 7] {
    [
        text.replace('\n', "\r\n"),
        format!("\u{feff}{text}"),
        format!("\n{}", text.replace('\n', " \n\n")),
        text.trim_end().into(),
        text.to_uppercase(),
        text.to_lowercase(),
        text.replace('\n', "\r"),
    ]
}

#[test]
fn text_reads_the_same_however_it_is_saved() {
    let text = "S.#\n.3G\n";
    for variant in as_people_save(text) {
        assert_eq!(variant.parse::<Grid>().unwrap().to_string(), "..#\n.3.", "{variant:?}");
    }
}

#[test]
fn maps_read_the_same_however_they_are_saved() {
    for variant in as_people_save(MAP) {
        assert_eq!(with_file(&variant, movingai::read_map).unwrap().to_string(), "...#\n###.");
    }
}

#[test]
fn scenarios_read_the_same_however_they_are_saved() {
    let separated = [" ", ",", ";"].map(|separator| SCENARIOS.replace('\t', separator));
    for variant in as_people_save(SCENARIOS).into_iter().chain(separated) {
        let [scenario] = &with_file(&variant, movingai::read_scenarios).unwrap()[..] else {
            panic!()
        };
        assert_eq!((scenario.start, scenario.goal, scenario.optimal), ((0, 0), (2, 1), 2.41));
        let verdicts =
            [Some(2.414), Some(2.0), Some(2.5), None].map(|cost| scenario.agrees_with(cost));
        assert_eq!(verdicts, [true, false, false, false]);
    }
}

#[test]
fn faults_in_a_map_are_placed_and_named() {
    for (from, to, line, cause) in [
        ("octile", "hex", 1, "type hex"),
        ("height 2", "height two", 2, "\"two\""),
        ("height 2", "width 2", 3, "width is given twice"),
        ("height 2\n", "", 3, "no height"),
        ("height 2\nwidth 4", "height 30000\nwidth 30000", 3, "too large"),
        ("width 4", "width -4", 3, "at least one row"),
        (".GS@", ".G?@", 5, "x = 2 is '?'"),
        (".GS@", ".Gé@", 5, "x = 2 is 'é'"),
        ("OTW.", "OTW", 6, "this has 3"),
        ("OTW.\n", "", 5, "ends after 1"),
        ("OTW.\n", "OTW.\n....", 7, "there are more"),
    ] {
        let error = with_file(MAP.replace(from, to), movingai::read_map).unwrap_err();
        assert!(error.line == Some(line) && error.cause.contains(cause), "{error}");
        assert!(error.to_string().starts_with(&format!("{}:{line}: ", error.file.display())));
    }
    assert!(with_file([0xFF, 0xFE, 0], movingai::read_map).unwrap_err().cause.contains("UTF-8"));
}

#[test]
fn faults_in_scenarios_are_placed_and_named() {
    for (from, to, line, cause) in [
        ("version 1", "version 2", 1, "version 2"),
        ("maps/a b.map\t", "", 2, "this has 8"),
        ("2.41", "2,41", 2, "decimal comma"),
        ("\t4\t", "\t4.0\t", 2, "\"4.0\", which is not a valid integer"),
        ("2.41", "NaN", 2, "finite"),
        ("\t2\t1\t", "\t2\tx\t", 2, "goal's y"),
    ] {
        let error = with_file(SCENARIOS.replace(from, to), movingai::read_scenarios).unwrap_err();
        assert!(error.line == Some(line) && error.cause.contains(cause), "{error}");
    }
}

/// The kind of the `io::Error` behind an error, if there is one.
pub fn io_kind(error: &FileError) -> Option<std::io::ErrorKind> {
    Some(std::error::Error::source(error)?.downcast_ref::<std::io::Error>()?.kind())
}

#[test]
fn the_io_error_behind_a_failure_is_its_source() {
    fn is_plain_data(_: &(impl Send + Sync + Eq + UnwindSafe + RefUnwindSafe)) {}
    let folder = tempfile::tempdir().unwrap();
    let lost = folder.path().join("lost/a.map");
    let errors = [
        movingai::read_map(&lost).unwrap_err(),
        movingai::read_scenarios(&lost).unwrap_err(),
        movingai::write_map(&lost, &Grid::new(1, 1).unwrap()).unwrap_err(),
    ];
    assert_eq!(errors.clone().each_ref().map(io_kind), [Some(std::io::ErrorKind::NotFound); 3]);
    assert_eq!(errors[0], errors[1]);
    is_plain_data(&errors[0]);
    let malformed = with_file("map", movingai::read_map).unwrap_err();
    assert!(io_kind(&malformed).is_none() && malformed != errors[0]);
}

#[test]
fn a_header_alone_claims_no_memory() {
    let peak = allocation_counter::measure(|| {
        assert!(with_file("height 16000\nwidth 16000\nmap\n", movingai::read_map).is_err());
    });
    assert!(peak.bytes_max < 100_000);
}

#[test]
fn a_written_map_reads_back_or_is_refused() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let grid: Grid = "..#/#..".parse().unwrap();
    movingai::write_map(&file, &grid).unwrap();
    for (lossy, cause) in
        [(grid.clone().with_moves(Moves::Four), "Four"), (".3".parse().unwrap(), "(1, 0)")]
    {
        assert!(movingai::write_map(&file, &lossy).unwrap_err().cause.contains(cause));
    }
    assert_eq!(movingai::read_map(&file), Ok(grid));
}

#[test]
fn a_picture_keeps_text_as_text_and_stays_small() {
    let mut random = fastrand::Rng::with_seed(1);
    let grid = Grid::from_fn(1024, 1024, |_| random.u8(..5) == 0).unwrap();
    let grid = grid.with_costs(|_| [0.5, 1.0, 3.0][random.usize(..3)]).unwrap();
    let picture = Svg::new(&grid)
        .title("</text><script>&\0")
        .expanded(&[(-1, 0)])
        .curve(&[[f64::NAN; 2]])
        .to_string();
    assert!(
        picture.contains("&lt;/text&gt;&lt;script&gt;&amp; </text>") && !picture.contains("NaN")
    );
    assert!(picture.len() < 4 << 20, "{}", picture.len());
}

/// Whatever is done to a file, a reader gives a result or an error that points into the file.
#[test]
fn mangled_files_never_panic() {
    let scraps = [
        "\n",
        "\r",
        " ",
        "é",
        "\u{feff}",
        "-",
        "/",
        "0",
        "9",
        "32767",
        "99999999999999999999",
        "map",
    ];
    let mut random = fastrand::Rng::with_seed(9);
    for original in [MAP, SCENARIOS, "S.#\n.3G\n"].repeat(1000) {
        let mut pieces: Vec<String> = original.chars().map(String::from).collect();
        for _ in 0..random.usize(1..4) {
            let scrap = if random.bool() { scraps[random.usize(..scraps.len())] } else { "" };
            let place = random.usize(..pieces.len());
            pieces[place] = scrap.into();
        }
        let text = pieces.concat();
        let errors = [
            with_file(&text, movingai::read_map).err(),
            with_file(&text, movingai::read_scenarios).err(),
        ];
        assert!(errors.iter().flatten().all(|error| error.line <= Some(text.len())), "{text:?}");
        if let Ok(grid) = text.parse::<Grid>() {
            assert_eq!(grid.to_string().parse(), Ok(grid));
        }
    }
}
