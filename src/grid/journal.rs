//! A grid's identity and recent edits.

use crate::graph::Version;

/// Tells each state of a grid from every other.
pub struct Journal {
    version: Version,
    /// The author of the versions that edits will make.
    author: usize,
}

impl Journal {
    pub fn new() -> Self {
        let version = Version::fresh();
        Self { version, author: version.author }
    }

    #[inline]
    pub fn version(&self) -> Version {
        self.version
    }

    pub fn record(&mut self) {
        self.version = Version { author: self.author, edits: self.version.edits + 1 };
    }
}

/// A clone shares the past, and has a future of its own.
impl Clone for Journal {
    fn clone(&self) -> Self {
        Self { version: self.version, author: Version::fresh().author }
    }
}
