//! A bit for each cell.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use crate::bit_set::set_bits;
use crate::plane::Point;

/// Rows of bits, each beginning a new word. The bits past a row's end are zero.
#[derive(Clone, PartialEq, Eq)]
pub struct Bits {
    words: Vec<u64>,
    words_per_row: usize,
}

impl Bits {
    /// Every bit is set, until each row has been through [`keep_in_row`](Self::keep_in_row).
    pub fn full(width: i32, height: i32) -> Self {
        let words_per_row = (width as usize).div_ceil(64);
        Self { words: vec![u64::MAX; words_per_row * height as usize], words_per_row }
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

    /// The columns of the nearest set bits in a row: at or before `x`, and at or after it.
    pub fn nearest_in_row(&self, (x, y): Point) -> impl Iterator<Item = i32> + use<> {
        let (row, home, bit) = (self.row(y), x as usize / 64, x % 64);
        let word = |n: usize, kept: u64| {
            Some(row[n] & if n == home { kept } else { u64::MAX }).filter(|&w| w != 0)
        };
        let before = (0..=home)
            .rev()
            .find_map(|n| Some(n as u32 * 64 + word(n, u64::MAX >> (63 - bit))?.ilog2()));
        let after = (home..row.len())
            .find_map(|n| Some(n as u32 * 64 + word(n, u64::MAX << bit)?.trailing_zeros()));
        before.into_iter().chain(after).map(|x| x as i32)
    }

    /// Visits each span of set bits in a row.
    #[inline]
    pub fn spans_in_row(&self, y: i32, mut visit: impl FnMut(Range<usize>)) {
        let mut first = None;
        for (n, &word) in self.row(y).iter().chain(&[0]).enumerate() {
            let changes = word ^ (word << 1 | u64::from(first.is_some()));
            for x in set_bits(changes).map(|bit| 64 * n + bit) {
                match first.take() {
                    Some(first) => visit(first..x),
                    None => first = Some(x),
                }
            }
        }
    }

    /// Clears a row's bits where `bytes`, each 0 or 1 and padded to whole words, are 0.
    pub fn keep_in_row(&mut self, y: i32, bytes: &[u8]) {
        // The product gathers the low bit of each of eight bytes into its top byte.
        let gather =
            |eight| (u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
        for (word, bytes) in self.row_mut(y).iter_mut().zip(bytes.as_chunks::<64>().0) {
            *word &= u64::from_le_bytes(core::array::from_fn(|n| gather(bytes.as_chunks().0[n])));
        }
    }

    /// Writes a row out as bytes that are each 0 or 1, padded to whole words.
    pub fn unpack_row(&self, y: i32, bytes: &mut [u8]) {
        let packed = self.row(y).iter().flat_map(|word| word.to_le_bytes());
        for (eight, bits) in bytes.as_chunks_mut::<8>().0.iter_mut().zip(packed) {
            // Each byte keeps one bit of its copy, and the sum carries that to its top.
            let one_each = (u64::from(bits) * 0x0101_0101_0101_0101) & 0x8040_2010_0804_0201;
            *eight =
                ((one_each + 0x7F7F_7F7F_7F7F_7F7F) >> 7 & 0x0101_0101_0101_0101).to_le_bytes();
        }
    }
}
