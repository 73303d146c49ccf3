//! A grid's identity and recent edits.

use alloc::collections::VecDeque;

use crate::graph::Version;

#[derive(Clone, Copy)]
struct Edit {
    /// The author of the version before this edit.
    author: usize,
    cell: u32,
}

/// Tells each state of a grid from every other, and lists the cells between recent states.
pub struct Journal {
    version: Version,
    /// The author of the versions that edits will make.
    author: usize,
    edits: VecDeque<Edit>,
    capacity: usize,
}

impl Journal {
    /// It remembers about as many edits as can be caught up with faster than by starting afresh.
    pub fn new(cells: usize) -> Self {
        let (version, capacity) = (Version::fresh(), (cells / 128).clamp(64, 1 << 16));
        Self { version, author: version.author, edits: VecDeque::new(), capacity }
    }

    #[inline]
    pub fn version(&self) -> Version {
        self.version
    }

    pub fn record(&mut self, cell: usize) {
        if self.edits.len() == self.capacity {
            self.edits.pop_front();
        }
        self.edits.push_back(Edit { author: self.version.author, cell: cell as u32 });
        self.version = Version { author: self.author, edits: self.version.edits + 1 };
    }

    /// The cells edited since `past`, unless that is forgotten or was never this grid's version.
    pub fn since(&self, past: Version) -> Option<impl ExactSizeIterator<Item = usize> + Clone> {
        let count = usize::try_from(self.version.edits.checked_sub(past.edits)?).ok()?;
        let first = self.edits.len().checked_sub(count)?;
        let author = self.edits.get(first).map_or(self.version.author, |edit| edit.author);
        (author == past.author).then(|| self.edits.range(first..).map(|edit| edit.cell as usize))
    }
}

/// A clone shares the past, and has a future of its own.
impl Clone for Journal {
    fn clone(&self) -> Self {
        Self { author: Version::fresh().author, edits: self.edits.clone(), ..*self }
    }
}
