//! The YAML file of a ROS map.
//!
//! Nav2 reads it with yaml-cpp, which keeps each value as text until it is asked for a number or a
//! flag. So quotes make no difference there, and make none here.

use std::path::{Path, PathBuf};
use std::string::{String, ToString};
use std::vec::Vec;
use std::{fmt, format};

use serde::de::Visitor;
use serde::{Deserialize, Deserializer};
use serde_saphyr::{
    DuplicateKeyPolicy, Error, NonFiniteFloatPolicy, Spanned, UserMessageFormatter,
};

use crate::formats::Fault;
use crate::formats::file::{FileError, read_bytes};

/// A saver writes about 150 bytes. This leaves room for any notes, and stops at a stray large file.
const LARGEST_FILE: u64 = 1 << 20;

/// What the file says, once checked.
pub(super) struct Header {
    pub image: PathBuf,
    pub resolution: f64,
    pub origin: [f64; 3],
    pub negate: bool,
    pub mode: Mode,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mode {
    Trinary(Thresholds),
    Scale(Thresholds),
    Raw,
}

/// Chances of being occupied, with 0 ≤ `free` ≤ `occupied` ≤ 1.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Thresholds {
    pub free: f64,
    pub occupied: f64,
}

impl Header {
    pub fn read(file: &Path) -> Result<Self, FileError> {
        let bytes = read_bytes(file, LARGEST_FILE)?;
        // This follows a byte-order mark, and replaces bytes that are not text.
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        let header = parse(&text).and_then(Written::check);
        header.map_err(|(line, cause)| FileError::new(file, line, cause))
    }
}

/// Like yaml-cpp, reads only the first document, and takes the first of a repeated key.
fn parse(text: &str) -> Result<Written, Fault> {
    let options = serde_saphyr::options! {
        duplicate_keys: DuplicateKeyPolicy::FirstWins,
        non_finite_float_policy: NonFiniteFloatPolicy::PassThrough,
        reject_tagged_field_names: false,
    };
    // A comment in another encoding can hold control characters, which this parser refuses even
    // there. A NUL is left for it to refuse, since that means the file is not text.
    let text = text.replace(|c: char| c.is_control() && !"\0\t\n\r".contains(c), "\u{fffd}");
    let first = serde_saphyr::read_with_options(&mut text.as_bytes(), options).next();
    first.ok_or((None, "the file is empty".into()))?.map_err(|error| {
        let cause = match error.without_snippet() {
            _ if text.contains('\0') => "this is not UTF-8 text; save it as UTF-8".into(),
            Error::Unexpected { expected: "mapping start", .. } => {
                "expected `key: value`, with a plain space after the colon".into()
            }
            Error::Unexpected { expected: "sequence start", .. } => {
                "origin must be a list of x, y and yaw, such as [0, 0, 0]".into()
            }
            // The default messages advise on the parser's options, which our user cannot set.
            error => error.render_with_formatter(&UserMessageFormatter),
        };
        (error.location().map(|location| location.line() as usize), cause)
    })
}

/// The keys that matter, as they are written.
#[derive(Deserialize)]
struct Written {
    image: Spanned<Option<String>>,
    resolution: Spanned<Scalar>,
    origin: Spanned<Vec<Spanned<Scalar>>>,
    negate: Spanned<Scalar>,
    occupied_thresh: Spanned<Scalar>,
    free_thresh: Spanned<Scalar>,
    mode: Option<Spanned<Scalar>>,
}

impl Written {
    fn check(self) -> Result<Header, Fault> {
        let Some(image) = self.image.value.as_ref().filter(|name| !name.is_empty()) else {
            return Err((line(&self.image), "image is empty, but must name a file".into()));
        };
        let resolution = finite(&self.resolution)
            .filter(|&metres| metres > 0.0)
            .ok_or_else(|| refusal("resolution", &self.resolution, "a finite number above zero"))?;
        Ok(Header {
            image: image.into(),
            resolution,
            origin: self.origin()?,
            negate: self.negate()?,
            mode: self.mode()?,
        })
    }

    fn origin(&self) -> Result<[f64; 3], Fault> {
        let [x, y, yaw] = &self.origin.value[..] else {
            let count = self.origin.value.len();
            let cause = format!("origin must hold x, y and yaw, but its length is {count}");
            return Err((line(&self.origin), cause));
        };
        let number = |name, value, rule| finite(value).ok_or_else(|| refusal(name, value, rule));
        Ok([
            number("the origin's x", x, "a finite number")?,
            number("the origin's y", y, "a finite number")?,
            // ROS 1's saver can write `-nan` here.
            number(
                "the origin's yaw",
                yaw,
                "a finite number; set it to 0 unless the map is rotated",
            )?,
        ])
    }

    fn negate(&self) -> Result<bool, Fault> {
        match self.negate.value.0.to_ascii_lowercase().as_str() {
            "true" | "yes" | "y" | "on" => Ok(true),
            "false" | "no" | "n" | "off" => Ok(false),
            text => match text.parse::<i64>() {
                Ok(number) => Ok(number != 0),
                Err(_) => Err(refusal("negate", &self.negate, "0, 1, true or false")),
            },
        }
    }

    fn mode(&self) -> Result<Mode, Fault> {
        let Some(mode) = &self.mode else { return self.thresholds().map(Mode::Trinary) };
        match mode.value.0.to_ascii_lowercase().as_str() {
            "trinary" => self.thresholds().map(Mode::Trinary),
            "scale" => self.thresholds().map(Mode::Scale),
            "raw" => Ok(Mode::Raw),
            _ => Err(refusal("mode", mode, "trinary, scale or raw")),
        }
    }

    /// Nav2 takes any numbers, but percentages or a swapped pair would turn walls into floor.
    fn thresholds(&self) -> Result<Thresholds, Fault> {
        let chance = |name, value| {
            let chance = finite(value).filter(|chance| (0.0..=1.0).contains(chance));
            chance.ok_or_else(|| refusal(name, value, "a number from 0 to 1"))
        };
        let occupied = chance("occupied_thresh", &self.occupied_thresh)?;
        let free = chance("free_thresh", &self.free_thresh)?;
        if free > occupied {
            let rule = format!("at most occupied_thresh, which is {occupied}");
            return Err(refusal("free_thresh", &self.free_thresh, &rule));
        }
        Ok(Thresholds { free, occupied })
    }
}

fn line<T>(value: &Spanned<T>) -> Option<usize> {
    Some(value.referenced.line() as usize)
}

fn finite(scalar: &Spanned<Scalar>) -> Option<f64> {
    scalar.value.0.parse().ok().filter(|number: &f64| number.is_finite())
}

fn refusal(name: &str, scalar: &Spanned<Scalar>, rule: &str) -> Fault {
    (line(scalar), format!("{name} is {:?}, but must be {rule}", scalar.value.0))
}

/// A single value as text, whatever type YAML gives it.
struct Scalar(String);

impl<'de> Deserialize<'de> for Scalar {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(AsText).map(Self)
    }
}

struct AsText;

impl Visitor<'_> for AsText {
    type Value = String;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number or a word")
    }

    fn visit_str<E>(self, text: &str) -> Result<String, E> {
        Ok(text.trim().into())
    }

    fn visit_bool<E>(self, flag: bool) -> Result<String, E> {
        Ok(flag.to_string())
    }

    fn visit_i64<E>(self, number: i64) -> Result<String, E> {
        Ok(number.to_string())
    }

    fn visit_u64<E>(self, number: u64) -> Result<String, E> {
        Ok(number.to_string())
    }

    fn visit_f64<E>(self, number: f64) -> Result<String, E> {
        Ok(number.to_string())
    }

    fn visit_unit<E>(self) -> Result<String, E> {
        Ok(String::new())
    }
}
