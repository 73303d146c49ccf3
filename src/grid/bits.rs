//! A bit for each cell.

use alloc::vec;
use alloc::vec::Vec;

use super::Point;

/// Rows of bits, each beginning a new word. The bits past a row's end are zero.
#[derive(Clone, PartialEq, Eq)]
pub struct Bits {
    words: Vec<u64>,
    words_per_row: usize,
}

impl Bits {
    pub fn zeroed(width: i32, height: i32) -> Self {
        let words_per_row = (width as usize).div_ceil(64);
        Self { words: vec![0; words_per_row * height as usize], words_per_row }
    }

    #[inline(always)]
    pub fn get(&self, (x, y): Point) -> bool {
        self.words[y as usize * self.words_per_row + x as usize / 64] >> (x as usize % 64) & 1 == 1
    }

    #[inline]
    pub fn set(&mut self, (x, y): Point, value: bool) {
        let word = &mut self.row_mut(y)[x as usize / 64];
        *word = *word & !(1 << (x % 64)) | u64::from(value) << (x % 64);
    }

    #[inline(always)]
    pub fn row(&self, y: i32) -> &[u64] {
        &self.words[y as usize * self.words_per_row..][..self.words_per_row]
    }

    #[inline(always)]
    pub fn row_mut(&mut self, y: i32) -> &mut [u64] {
        &mut self.words[y as usize * self.words_per_row..][..self.words_per_row]
    }

    /// Sets a row from bytes that are each 0 or 1.
    pub fn pack_row(&mut self, y: i32, bytes: &[u8]) {
        for (word, bytes) in self.row_mut(y).iter_mut().zip(bytes.chunks(64)) {
            *word = (0..).zip(bytes).fold(0, |word, (bit, &byte)| word | u64::from(byte) << bit);
        }
    }

    /// Writes a row out as bytes that are each 0 or 1.
    pub fn unpack_row(&self, y: i32, bytes: &mut [u8]) {
        for (word, bytes) in self.row(y).iter().zip(bytes.chunks_mut(64)) {
            for (bit, byte) in bytes.iter_mut().enumerate() {
                *byte = (word >> bit) as u8 & 1;
            }
        }
    }
}
