//! Scratch memory that a graph keeps between calls.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::panic::{RefUnwindSafe, UnwindSafe};

use crate::sync::Mutex;

/// Spare values, one for each thread that has needed one at the same time.
pub struct Pool<T>(Mutex<Vec<Box<T>>>);

impl<T: Default> Pool<T> {
    /// Lends a spare to `work`. If that panics, the spare is dropped.
    #[inline]
    pub fn with<R>(&self, work: impl FnOnce(&mut T) -> R) -> R {
        let spare = self.0.lock().pop();
        let mut spare = spare.unwrap_or_default();
        let result = work(&mut spare);
        self.0.lock().push(spare);
        result
    }
}

impl<T> Pool<T> {
    pub fn for_each(&mut self, work: impl Fn(&mut T)) {
        self.0.get_mut().iter_mut().for_each(|spare| work(spare));
    }
}

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self(Mutex::new(Vec::new()))
    }
}

/// Spares hold nothing worth copying.
impl<T> Clone for Pool<T> {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl<T> UnwindSafe for Pool<T> {}
impl<T> RefUnwindSafe for Pool<T> {}
