//! Locks that work without `std`, and that yield the thread where they have it.

#[cfg(not(feature = "std"))]
use spin::relax::Spin as Wait;
#[cfg(feature = "std")]
use spin::relax::Yield as Wait;

pub type Mutex<T> = spin::mutex::SpinMutex<T, Wait>;
pub type Once<T> = spin::once::Once<T, Wait>;
