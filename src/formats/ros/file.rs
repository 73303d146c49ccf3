//! Reading a map from its YAML file and its image.

use std::format;
use std::path::Path;
use std::vec::Vec;

use image::{DynamicImage, ImageDecoder, ImageError, ImageReader, Rgba, RgbaImage};

use super::header::{Header, Mode, Thresholds};
use super::{Map, Occupancy};
use crate::FileError;
use crate::grid::Shape;

/// A PNG packs at most 8 pixels into a byte and then deflates it 1,032-fold, which is the most of
/// any format here. A header that claims more is refused before it can claim memory.
const MOST_PIXELS_PER_BYTE: u64 = 10_000;

/// Reads a map from its YAML file, and the image that the file names.
///
/// # Errors
///
/// If either file cannot be read, a key is missing or has an unusable value, or the image is
/// damaged, of another format or too large for a [`Grid`](crate::Grid). The error names the file at fault.
pub fn read_map(path: impl AsRef<Path>) -> Result<Map, FileError> {
    let file = path.as_ref();
    let header = Header::read(file)?;
    let image_file = file.parent().unwrap_or(file).join(&header.image);
    let (shape, image) = read_image(&image_file)?;
    let by_sum: Vec<_> = (0..=3 * 255).map(|sum| classify(&header, f64::from(sum) / 3.0)).collect();
    let occupancy = |&Rgba([red, green, blue, alpha]): &Rgba<u8>| match alpha < 255
        && header.mode != Mode::Raw
    {
        true => Occupancy::Unknown,
        false => by_sum[usize::from(red) + usize::from(green) + usize::from(blue)],
    };
    let cells: Vec<_> = image.pixels().map(occupancy).collect();
    Map::new(shape, cells, header.resolution, header.origin)
        .map_err(|error| FileError::new(file, None, error))
}

/// Checks the size in the image's header before it decodes any pixels.
fn read_image(file: &Path) -> Result<(Shape, RgbaImage), FileError> {
    let failed = |error| FileError::io(file, error);
    let undecoded = |error| match error {
        ImageError::IoError(error) => failed(error),
        ImageError::Unsupported(_) => {
            let cause =
                "this kind of image cannot be read; save it as a plain PGM, PNG, BMP or JPEG";
            FileError::new(file, None, cause)
        }
        error => FileError::new(file, None, error),
    };
    let reader =
        ImageReader::open(file).and_then(ImageReader::with_guessed_format).map_err(failed)?;
    let decoder = reader.into_decoder().map_err(undecoded)?;
    let (width, height) = decoder.dimensions();
    let shape = Shape::new(width.into(), height.into())
        .map_err(|error| FileError::new(file, None, error))?;
    if shape.cells() as u64 / MOST_PIXELS_PER_BYTE > file.metadata().map_err(failed)?.len() {
        let cause = format!("the file is too short for an image of {width} × {height}");
        return Err(FileError::new(file, None, cause));
    }
    Ok((shape, DynamicImage::from_decoder(decoder).map_err(undecoded)?.into_rgba8()))
}

/// What an opaque pixel stands for, by its grey value from 0 to 255.
fn classify(header: &Header, grey: f64) -> Occupancy {
    let chance = if header.negate { grey / 255.0 } else { 1.0 - grey / 255.0 };
    match header.mode {
        Mode::Raw => Occupancy::of_value(grey.round() as u8),
        Mode::Trinary(limits) | Mode::Scale(limits) if chance <= limits.free => Occupancy::Free,
        Mode::Trinary(limits) | Mode::Scale(limits) if chance >= limits.occupied => {
            Occupancy::Occupied
        }
        Mode::Trinary(_) => Occupancy::Unknown,
        Mode::Scale(Thresholds { free, occupied }) => {
            Occupancy::Graded(((chance - free) / (occupied - free) * 100.0).round() as u8)
        }
    }
}
