//! Scratch memory that a graph keeps between calls.

use alloc::boxed::Box;
use alloc::collections::VecDeque;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::panic::{RefUnwindSafe, UnwindSafe};

use crate::sync::Mutex;

/// How many of its latest loans a pool can take back. The value of an older one is freed when that
/// loan ends. The limit bounds both the scan in [`Pool::lend`] and the memory that stays behind
/// after many searchers have been alive at once.
const TRACKED_LOANS: usize = 8;

/// An object pool. It holds spare values, one for each thread that has needed one at the same time.
pub struct Pool<T> {
    spares: Mutex<Vec<Box<T>>>,
    loans: Mutex<VecDeque<Loan<T>>>,
}

impl<T: Default> Pool<T> {
    /// Lends a spare to `work`. If that panics, the spare is dropped.
    #[inline]
    pub fn with<R>(&self, work: impl FnOnce(&mut T) -> R) -> R {
        let mut spare = self.take();
        let result = work(&mut spare);
        self.spares.lock().push(spare);
        result
    }

    /// Lends a spare until the loan is dropped, after which it can be lent again.
    pub fn lend(&self) -> Loan<T> {
        let mut loans = self.loans.lock();
        if let Some(ended) = loans.iter().find(|loan| Arc::strong_count(&loan.0) == 1) {
            return Loan(ended.0.clone());
        }
        let fresh = Arc::new(Mutex::new(self.take()));
        loans.push_front(Loan(fresh.clone()));
        loans.truncate(TRACKED_LOANS);
        Loan(fresh)
    }

    #[inline]
    fn take(&self) -> Box<T> {
        let spare = self.spares.lock().pop();
        spare.unwrap_or_default()
    }
}

impl<T> Pool<T> {
    /// How many loans have not ended, counting no further than [`TRACKED_LOANS`].
    pub fn live_loans(&self) -> usize {
        self.loans.lock().iter().filter(|loan| Arc::strong_count(&loan.0) > 1).count()
    }

    pub fn for_each_spare(&mut self, work: impl Fn(&mut T)) {
        self.spares.get_mut().iter_mut().for_each(|spare| work(spare));
    }
}

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self { spares: Mutex::new(Vec::new()), loans: Mutex::new(VecDeque::new()) }
    }
}

/// A clone starts empty: spares are only scratch memory, and are made again on demand.
impl<T> Clone for Pool<T> {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// A value that has one user at a time.
///
/// The pool keeps a second reference, and knows that the loan has ended when only that one is left.
/// Returning the value in a `Drop` impl would be more usual, but the drop check would then require
/// whatever a searcher's nodes borrow from to outlive the searcher.
pub struct Loan<T>(Arc<Mutex<Box<T>>>);

impl<T: Default> Loan<T> {
    /// A loan from `pool` or, if there is none, a new value.
    pub fn from(pool: Option<&Pool<T>>) -> Self {
        pool.map_or_else(|| Self::of(T::default()), Pool::lend)
    }

    /// A value that no pool will get back.
    pub fn of(value: T) -> Self {
        Self(Arc::new(Mutex::new(Box::new(value))))
    }

    #[inline]
    pub fn with<R>(&self, work: impl FnOnce(&mut T) -> R) -> R {
        work(&mut self.0.lock())
    }
}

// A panic may leave a value half updated, but every user resets it first and so never sees that.
impl<T> UnwindSafe for Pool<T> {}
impl<T> RefUnwindSafe for Pool<T> {}
impl<T> UnwindSafe for Loan<T> {}
impl<T> RefUnwindSafe for Loan<T> {}
