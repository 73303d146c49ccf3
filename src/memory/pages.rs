//! A large array that takes memory only where it has been written.

use alloc::vec::Vec;

/// How many pages a table lists, which makes it one kilobyte.
const TABLE: usize = 256;

/// Pages of `PAGE` values, behind a page table of two levels.
///
/// Table 0 and page 0 stay blank and stand in for all that are missing, so that reading a value
/// takes no branch. It must be [`reset`](Self::reset) before use.
#[derive(Clone)]
pub struct Pages<T, const PAGE: usize> {
    /// The number of the table for each `TABLE × PAGE` indices.
    directory: Vec<u32>,
    /// The number of the page for each `PAGE` indices.
    tables: Vec<[u32; TABLE]>,
    pages: Vec<[T; PAGE]>,
}

impl<T, const PAGE: usize> Default for Pages<T, PAGE> {
    fn default() -> Self {
        Self { directory: Vec::new(), tables: Vec::new(), pages: Vec::new() }
    }
}

impl<T: Copy, const PAGE: usize> Pages<T, PAGE> {
    /// Makes every value `blank`, without visiting any, and makes room for so many `pages`.
    pub fn reset(&mut self, blank: T, pages: usize) {
        self.directory.clear();
        self.tables.clear();
        self.pages.clear();
        self.pages.reserve(pages);
        self.tables.push([0; _]);
        self.pages.push([blank; _]);
    }

    /// How many values there are pages for.
    pub fn capacity(&self) -> usize {
        self.pages.len() * PAGE
    }

    #[inline(always)]
    fn number_of_page(&self, index: usize) -> usize {
        let table = self.directory.get(index / PAGE / TABLE).map_or(0, |&table| table as usize);
        self.tables[table][index / PAGE % TABLE] as usize
    }

    /// Whether nothing has been written to the page that holds `index`.
    #[inline(always)]
    pub fn is_blank(&self, index: usize) -> bool {
        self.number_of_page(index) == 0
    }

    /// The values from `index` to the end of its page.
    #[inline(always)]
    pub fn onwards_from(&self, index: usize) -> &[T] {
        &self.pages[self.number_of_page(index)][index % PAGE..]
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> &T {
        &self.onwards_from(index)[0]
    }

    #[inline(always)]
    pub fn set(&mut self, index: usize, value: T) {
        let page = match self.number_of_page(index) {
            0 => self.add_page(index),
            page => page,
        };
        self.pages[page][index % PAGE] = value;
    }

    #[inline(never)]
    fn add_page(&mut self, index: usize) -> usize {
        let place = index / PAGE / TABLE;
        if place >= self.directory.len() {
            self.directory.resize(place + 1, 0);
        }
        if self.directory[place] == 0 {
            self.directory[place] = self.tables.len() as u32;
            self.tables.push([0; _]);
        }
        self.tables[self.directory[place] as usize][index / PAGE % TABLE] = self.pages.len() as u32;
        self.pages.push(self.pages[0]);
        self.pages.len() - 1
    }
}
