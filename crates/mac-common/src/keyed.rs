//! How every key is built and named.

use aes_round::internal::in_place;
use core::fmt;
use digest::array::{Array, ArraySize};
use digest::common::AlgorithmName;

/// A scheme's own form of a key. It wipes itself on drop.
pub trait Keyed: Sized {
    /// The length of the raw key.
    type KeySize: ArraySize;

    /// Whether `set_key` passes `self` to a kernel. A key must then be built in place, or it would be copied.
    const IS_SET_BY_KERNEL: bool = true;

    /// A value for `set_key` to write to.
    fn zeroed() -> Self;

    /// Expands a raw key.
    fn set_key(&mut self, key: &Array<u8, Self::KeySize>);

    /// Writes the name that `Debug` and `AlgorithmName` show.
    fn write_name(f: &mut fmt::Formatter<'_>) -> fmt::Result;
}

/// A key that `derive` can make.
pub trait Derivable: Keyed {
    /// Writes the name to which `derive` binds the key. It is part of a stored format.
    fn write_derivation_name(f: &mut fmt::Formatter<'_>) -> fmt::Result;
}

/// A public type around a [`Keyed`].
pub trait Wrapper: Sized {
    /// The key.
    type Inner: Keyed;

    /// Takes the key.
    fn wrap(inner: Self::Inner) -> Self;

    /// The key. This is no method, so that it hides none of the public type's.
    fn get_inner(this: &Self) -> &Self::Inner;

    /// The key, to write to.
    fn get_inner_mut(this: &mut Self) -> &mut Self::Inner;

    /// Expands a raw key into a zeroed value.
    #[inline(always)]
    fn set_key(this: &mut Self, key: &Array<u8, <Self::Inner as Keyed>::KeySize>) {
        Self::get_inner_mut(this).set_key(key);
    }
}

/// Expands a key where the caller will keep it.
#[inline(always)]
pub fn new_key<W: Wrapper>(key: &Array<u8, <W::Inner as Keyed>::KeySize>) -> W {
    let zeroed = || W::wrap(Keyed::zeroed());
    let set_key = |wrapper: &mut W| W::set_key(wrapper, key);
    if const { W::Inner::IS_SET_BY_KERNEL } {
        return in_place(zeroed, set_key);
    }
    let mut wrapper = zeroed();
    set_key(&mut wrapper);
    wrapper
}

/// The `Debug` of every type that holds a secret.
pub fn write_debug<T: AlgorithmName>(f: &mut fmt::Formatter<'_>) -> fmt::Result {
    T::write_alg_name(f)?;
    f.write_str(" { .. }")
}
