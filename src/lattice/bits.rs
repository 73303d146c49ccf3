//! A bit for each cell.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use crate::bit_set::set_bits;
use crate::plane::Point;

/// The lowest bit of each byte of a word. Multiplying a byte by it makes eight copies.
const LOW_BITS: u64 = 0x0101_0101_0101_0101;

/// A rectangle of bits. Each row begins a new word, and the bits past a row's end are zero.
#[derive(Clone, PartialEq, Eq)]
pub struct Bits {
    words: Vec<u64>,
    words_per_row: usize,
    width: i32,
    height: i32,
}

impl Bits {
    /// A rectangle in which every bit is set. Neither side may be zero.
    pub fn full(width: i32, height: i32) -> Self {
        debug_assert!(width > 0 && height > 0);
        let words_per_row = (width as usize).div_ceil(64);
        let padding = 64 * words_per_row - width as usize;
        let mut words = vec![u64::MAX; words_per_row * height as usize];
        for row in words.chunks_exact_mut(words_per_row) {
            row[words_per_row - 1] >>= padding;
        }
        Self { words, words_per_row, width, height }
    }

    #[inline]
    pub fn width(&self) -> i32 {
        self.width
    }

    #[inline]
    pub fn height(&self) -> i32 {
        self.height
    }

    #[inline(always)]
    pub fn get(&self, (x, y): Point) -> bool {
        self.words[y as usize * self.words_per_row + x as usize / 64] >> (x as usize % 64) & 1 == 1
    }

    #[inline]
    pub fn set(&mut self, (x, y): Point, value: bool) {
        debug_assert!((0..self.width).contains(&x), "the bits past a row's end must stay zero");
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

    /// Up to 32 bits of a row, from one that may lie a little outside. Those outside are zero.
    #[inline(always)]
    pub fn run(&self, (x, y): Point, length: u32) -> u32 {
        if !(0..self.height).contains(&y) {
            return 0;
        }
        let word = |n: i32| u128::from(self.row(y).get(n as usize).copied().unwrap_or(0));
        let both = word(x >> 6) | word((x >> 6) + 1) << 64;
        (both >> (x & 63)) as u32 & u32::MAX >> (32 - length)
    }

    /// The columns of the nearest set bits in a row: at or before `x`, and at or after it.
    #[inline]
    pub fn nearest_in_row(&self, (x, y): Point) -> impl Iterator<Item = i32> + use<> {
        let (row, home, bit) = (self.row(y), x as usize / 64, x % 64);
        // Word `n`, unless it is empty. In the word that holds `x`, only the bits of `side` count.
        let word = |n: usize, side: u64| {
            Some(row[n] & if n == home { side } else { u64::MAX }).filter(|&word| word != 0)
        };
        let (up_to_x, from_x) = (u64::MAX >> (63 - bit), u64::MAX << bit);
        let before = (0..=home).rev().find_map(|n| Some(n as u32 * 64 + word(n, up_to_x)?.ilog2()));
        let after =
            (home..row.len()).find_map(|n| Some(n as u32 * 64 + word(n, from_x)?.trailing_zeros()));
        before.into_iter().chain(after).map(|x| x as i32)
    }

    /// The first and last column of the span round `x` that is set both in row `y` and in the one
    /// below, as far as `limits`. The first is beyond the last if there is no such span.
    #[inline(always)]
    pub fn span_in_two_rows(&self, (x, y): Point, limits: (i32, i32)) -> (i32, i32) {
        let (upper, lower) = (self.row(y), self.row(y + 1));
        let gaps = |word: i32| !(upper[word as usize] & lower[word as usize]);
        let (mut word, mut before) = (x / 64, gaps(x / 64) & u64::MAX >> (63 - x % 64));
        while before == 0 && word > limits.0 / 64 {
            word -= 1;
            before = gaps(word);
        }
        let first = 64 * (word + 1) - before.leading_zeros() as i32;
        let (mut word, mut after) = (x / 64, gaps(x / 64) & u64::MAX << (x % 64));
        while after == 0 && word < limits.1 / 64 {
            word += 1;
            after = gaps(word);
        }
        let last = 64 * word + after.trailing_zeros() as i32 - 1;
        (first.max(limits.0), last.min(limits.1))
    }

    /// Visits the columns of each unbroken span of set bits in a row, from left to right.
    #[inline]
    pub fn spans_in_row(&self, y: i32, mut visit: impl FnMut(Range<usize>)) {
        let mut first = None;
        // The extra word ends a span that reaches the last bit of the last word.
        for (n, &word) in self.row(y).iter().chain(&[0]).enumerate() {
            // The bits that differ from the one before: each begins a span or ends one.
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
        for (word, bytes) in self.row_mut(y).iter_mut().zip(bytes.as_chunks::<64>().0) {
            *word &= u64::from_le_bytes(core::array::from_fn(|n| pack(bytes.as_chunks().0[n])));
        }
    }

    /// Writes a row out as bytes that are each 0 or 1, padded to whole words.
    pub fn unpack_row(&self, y: i32, bytes: &mut [u8]) {
        let packed = self.row(y).iter().flat_map(|word| word.to_le_bytes());
        for (eight, bits) in bytes.as_chunks_mut::<8>().0.iter_mut().zip(packed) {
            *eight = unpack(bits);
        }
    }
}

/// Eight bytes, each 0 or 1, as the bits of one byte.
#[inline(always)]
fn pack(bytes: [u8; 8]) -> u8 {
    /// Multiplying by this moves bit `8n` to bit `56 + n`. No two partial products share a bit,
    /// so nothing carries.
    const TO_TOP_BYTE: u64 = 0x0102_0408_1020_4080;
    let word = u64::from_le_bytes(bytes);
    debug_assert_eq!(word & !LOW_BITS, 0, "each byte must be 0 or 1");
    (word.wrapping_mul(TO_TOP_BYTE) >> 56) as u8
}

/// The bits of one byte as eight bytes, each 0 or 1.
#[inline(always)]
fn unpack(bits: u8) -> [u8; 8] {
    /// Bit `n` of byte `n`.
    const OWN_BITS: u64 = 0x8040_2010_0804_0201;
    let one_each = (u64::from(bits) * LOW_BITS) & OWN_BITS;
    // Adding 127 to a byte sets its top bit unless it was zero, and cannot carry into the next.
    ((one_each + 127 * LOW_BITS) >> 7 & LOW_BITS).to_le_bytes()
}
