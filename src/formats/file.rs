//! Why a file could not be read or written.

use std::fmt::{self, Display};
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::string::{String, ToString};
use std::vec::Vec;

/// Why a file could not be read or written. It prints as `file:line: cause`.
///
/// ```
/// let error = starpath::movingai::read_map("missing.map").unwrap_err();
/// assert!(error.to_string().starts_with("missing.map: "));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct FileError {
    /// The file at fault.
    pub file: PathBuf,
    /// The line at fault, counted from 1, if it is any one line.
    pub line: Option<usize>,
    /// What is wrong.
    pub cause: String,
}

impl FileError {
    pub(super) fn new(file: &Path, line: Option<usize>, cause: impl Display) -> Self {
        Self { file: file.into(), line, cause: cause.to_string() }
    }
}

impl Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.file.display())?;
        if let Some(line) = self.line {
            write!(f, ":{line}")?;
        }
        write!(f, ": {}", self.cause)
    }
}

/// Reads a file of at most `limit` bytes.
pub(super) fn read_bytes(file: &Path, limit: u64) -> Result<Vec<u8>, FileError> {
    let failed = |cause: std::io::Error| FileError::new(file, None, cause);
    let too_large = || FileError::new(file, None, format_args!("larger than {limit} bytes"));
    let opened = File::open(file).map_err(failed)?;
    if opened.metadata().map_err(failed)?.len() > limit {
        return Err(too_large());
    }
    // A pipe or a device has no length to check beforehand.
    let mut bytes = Vec::new();
    opened.take(limit + 1).read_to_end(&mut bytes).map_err(failed)?;
    if bytes.len() as u64 > limit { Err(too_large()) } else { Ok(bytes) }
}
