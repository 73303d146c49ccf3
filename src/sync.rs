//! A lock and a cell that is set once: those of `std` where there is one, and else ones that spin.

#[cfg(not(feature = "std"))]
pub use spinning::{Mutex, OnceLock};
#[cfg(feature = "std")]
pub use {blocking::Mutex, std::sync::OnceLock};

#[cfg(feature = "std")]
mod blocking {
    use std::sync::{self, MutexGuard, PoisonError};

    /// A lock that ignores poisoning. Whatever it guards is reset before each use.
    #[derive(Default)]
    pub struct Mutex<T>(sync::Mutex<T>);

    impl<T> Mutex<T> {
        pub const fn new(value: T) -> Self {
            Self(sync::Mutex::new(value))
        }

        #[inline]
        pub fn lock(&self) -> MutexGuard<'_, T> {
            self.0.lock().unwrap_or_else(PoisonError::into_inner)
        }

        #[inline]
        pub fn get_mut(&mut self) -> &mut T {
            self.0.get_mut().unwrap_or_else(PoisonError::into_inner)
        }
    }
}

#[cfg(not(feature = "std"))]
mod spinning {
    pub type Mutex<T> = spin::mutex::SpinMutex<T>;

    /// The part of `std::sync::OnceLock` that the crate uses.
    pub struct OnceLock<T>(spin::Once<T>);

    impl<T> OnceLock<T> {
        pub const fn new() -> Self {
            Self(spin::Once::new())
        }

        #[inline]
        pub fn get_or_init(&self, make: impl FnOnce() -> T) -> &T {
            self.0.call_once(make)
        }

        pub fn get(&self) -> Option<&T> {
            self.0.get()
        }

        #[inline]
        pub fn take(&mut self) -> Option<T> {
            self.0.get()?;
            core::mem::replace(&mut self.0, spin::Once::new()).try_into_inner()
        }
    }
}
