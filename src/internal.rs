//! Seals the parts of public traits that belong to the crate.

/// An argument that only this crate can name or make. A hidden method that takes one can be
/// neither called nor overridden elsewhere.
#[derive(Clone, Copy)]
pub struct Internal;

/// A supertrait that only this crate can implement.
pub trait Sealed {}
