//! Why a file could not be read or written.

use std::error::Error;
use std::fmt::{self, Display};
use std::fs::File;
use std::io::{self, Read};
use std::panic::AssertUnwindSafe;
use std::path::{Path, PathBuf};
use std::string::{String, ToString};
use std::sync::Arc;
use std::vec::Vec;

/// Why a file could not be read or written. It prints as `file:line: cause`.
///
/// If reading or writing itself failed, [`source`](Error::source) is the [`io::Error`]. Two errors
/// are equal when their public fields are.
///
/// ```
/// use std::{error::Error, io};
///
/// let error = starpath::movingai::read_map("missing.map").unwrap_err();
/// assert!(error.to_string().starts_with("missing.map: "));
/// let source = error.source().and_then(|source| source.downcast_ref::<io::Error>());
/// assert_eq!(source.map(io::Error::kind), Some(io::ErrorKind::NotFound));
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FileError {
    /// The file at fault.
    pub file: PathBuf,
    /// The line at fault, counted from 1, if it is any one line.
    pub line: Option<usize>,
    /// What is wrong.
    pub cause: String,
    /// Shared, since an `io::Error` cannot be cloned. It is never changed, so a panic cannot leave
    /// it broken.
    source: Option<Arc<AssertUnwindSafe<io::Error>>>,
}

impl FileError {
    pub(super) fn new(file: &Path, line: Option<usize>, cause: impl Display) -> Self {
        Self { file: file.into(), line, cause: cause.to_string(), source: None }
    }

    pub(super) fn io(file: &Path, error: io::Error) -> Self {
        let plain = Self::new(file, None, &error);
        Self { source: Some(Arc::new(AssertUnwindSafe(error))), ..plain }
    }
}

impl PartialEq for FileError {
    fn eq(&self, other: &Self) -> bool {
        (&self.file, self.line, &self.cause) == (&other.file, other.line, &other.cause)
    }
}

impl Eq for FileError {}

impl Error for FileError {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        Some(&self.source.as_ref()?.0)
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
#[inline]
pub(super) fn read_bytes(file: &Path, limit: u64) -> Result<Vec<u8>, FileError> {
    let failed = |error| FileError::io(file, error);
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
