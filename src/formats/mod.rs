//! Maps in and out.

#[cfg(feature = "std")]
pub mod dimacs;
#[cfg(feature = "std")]
mod file;
#[cfg(feature = "std")]
mod lines;
#[cfg(feature = "std")]
pub mod movingai;
#[cfg(feature = "ros")]
pub mod ros;
#[cfg(feature = "serde")]
pub mod stored;
mod svg;
mod text;

#[cfg(feature = "std")]
pub use file::FileError;
pub use svg::Svg;

/// A cause, and the line that it is on.
#[cfg(feature = "std")]
type Fault = (Option<usize>, alloc::string::String);

/// The lines of `text` that are not blank, trimmed, each with its number counted from 1.
fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = text.trim_start_matches('\u{feff}').lines();
    let lines = lines.flat_map(|line| line.split('\r')).map(str::trim);
    (1..).zip(lines).filter(|(_, line)| !line.is_empty())
}
