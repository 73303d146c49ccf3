//! Scratch memory that a graph keeps between calls.

use alloc::boxed::Box;
use alloc::sync::{Arc, Weak};
use alloc::vec::Vec;
use core::panic::{RefUnwindSafe, UnwindSafe};

use crate::sync::Mutex;

/// A loan that comes back to a pool with this many spares is dropped.
const ENOUGH: usize = 8;

type Spares<T> = Mutex<Vec<Box<T>>>;

/// Spare values, one for each thread that has needed one at the same time.
pub struct Pool<T>(Arc<Spares<T>>);

impl<T: Default> Pool<T> {
    /// Lends a spare to `work`. If that panics, the spare is dropped.
    #[inline]
    pub fn with<R>(&self, work: impl FnOnce(&mut T) -> R) -> R {
        let mut spare = self.take();
        let result = work(&mut spare);
        self.0.lock().push(spare);
        result
    }

    /// Lends a spare for as long as the loan lasts.
    pub fn lend(&self) -> Loan<T> {
        Loan { value: Some(self.take()), home: Arc::downgrade(&self.0) }
    }

    #[inline]
    fn take(&self) -> Box<T> {
        let spare = self.0.lock().pop();
        spare.unwrap_or_default()
    }
}

impl<T> Pool<T> {
    pub fn for_each(&mut self, work: impl Fn(&mut T)) {
        self.0.lock().iter_mut().for_each(|spare| work(spare));
    }
}

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self(Arc::new(Mutex::new(Vec::new())))
    }
}

/// Spares hold nothing worth copying.
impl<T> Clone for Pool<T> {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// A value that goes back to its pool, if it has one, when it is dropped.
pub struct Loan<T> {
    pub value: Option<Box<T>>,
    home: Weak<Spares<T>>,
}

impl<T> Loan<T> {
    /// A value that belongs to no pool.
    pub fn homeless(value: Option<Box<T>>) -> Self {
        Self { value, home: Weak::new() }
    }
}

impl<T> Drop for Loan<T> {
    fn drop(&mut self) {
        if let Some(home) = self.home.upgrade() {
            let mut spares = home.lock();
            if spares.len() < ENOUGH {
                spares.extend(self.value.take());
            }
        }
    }
}

// Whoever takes a spare resets it first.
impl<T> UnwindSafe for Pool<T> {}
impl<T> RefUnwindSafe for Pool<T> {}
impl<T> UnwindSafe for Loan<T> {}
impl<T> RefUnwindSafe for Loan<T> {}
