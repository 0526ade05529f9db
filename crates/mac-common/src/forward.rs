//! Gives a scheme's public struct the generic methods.
//!
//! Rustdoc and compiler errors show the name of a struct, but not that of a type alias, and a struct
//! can get inherent methods and other crates' traits only in its own crate. Hence a macro. It only
//! forwards, and its `cfg`s test the features of the crate that calls it.

/// Implements one part of a public type's surface. The first word chooses the part.
#[doc(hidden)]
#[macro_export]
macro_rules! forward {
    // `KeyInit`, `derive` and the names, for a tuple struct around a `Keyed`.
    (keyed [$($generics:tt)*] $name:ident $(<$($argument:tt),+>)? ($inner:ty) $(where $($bounds:tt)+)?) => {
        #[doc(hidden)]
        impl<$($generics)*> $crate::internal::Wrapper for $name $(<$($argument),+>)? $(where $($bounds)+)? {
            type Inner = $inner;

            #[inline(always)]
            fn wrap(inner: $inner) -> Self { Self(inner) }
            #[inline(always)]
            fn get_inner(this: &Self) -> &$inner { &this.0 }
            #[inline(always)]
            fn get_inner_mut(this: &mut Self) -> &mut $inner { &mut this.0 }
        }

        $crate::forward!(key_init [$($generics)*] $name $(<$($argument),+>)? $(where $($bounds)+)?);
    };

    // The same for any `Wrapper`.
    (key_init [$($generics:tt)*] $type:ty $(where $($bounds:tt)+)?) => {
        const _: () = {
            use $crate::internal::digest::common::{self, AlgorithmName, KeyInit, KeySizeUser};
            use $crate::internal::{Keyed, Wrapper};
            use ::core::fmt;

            impl<$($generics)*> KeySizeUser for $type $(where $($bounds)+)? {
                type KeySize = <<Self as Wrapper>::Inner as Keyed>::KeySize;
            }

            impl<$($generics)*> KeyInit for $type $(where $($bounds)+)? {
                #[inline(always)]
                fn new(key: &common::Key<Self>) -> Self { $crate::internal::new_key(key) }
            }

            impl<$($generics)*> AlgorithmName for $type $(where $($bounds)+)? {
                fn write_alg_name(f: &mut fmt::Formatter<'_>) -> fmt::Result { <Self as Wrapper>::Inner::write_name(f) }
            }

            impl<$($generics)*> fmt::Debug for $type $(where $($bounds)+)? {
                fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result { $crate::internal::write_debug::<Self>(f) }
            }

            #[cfg(feature = "zeroize")]
            impl<$($generics)*> $crate::internal::digest::zeroize::ZeroizeOnDrop for $type $(where $($bounds)+)? {}
        };

        $crate::forward!(derive [$($generics)*] $type $(where $($bounds)+)?);
    };

    (derive [$($generics:tt)*] $type:ty $(where $($bounds:tt)+)?) => {
        #[cfg(feature = "derive")]
        impl<$($generics)*> $type $(where $($bounds)+)? {
            /// Derives this type's own key from a random secret of any length from 16 bytes.
            ///
            /// Each scheme, size and `context` gets an independent key, so one secret can serve
            /// them all. This is HKDF-SHA-256, and is no defence for a password.
            ///
            /// # Errors
            ///
            /// If the secret has fewer than 16 bytes.
            #[inline]
            pub fn derive(secret: &[u8], context: &[u8]) -> Result<Self, $crate::DeriveError>
            where
                Self: $crate::internal::Wrapper<Inner: $crate::internal::Derivable>,
            {
                $crate::internal::derive_key(secret, context)
            }
        }
    };

    // `MacKey`, and its methods on the type itself, where they need no import.
    (mac_key [$($generics:tt)*] $type:ty, nonce: $nonce:ty, tag_len: $len:tt $(where $($bounds:tt)+)?) => {
        const _: () = {
            use $crate::internal::digest::{MacError, OutputSizeUser};
            use $crate::internal::{Absorb, Algorithm, Job, KeyHolder, Wrapper};
            use $crate::keys::LengthMismatch;
            use $crate::{BatchError, MacKey, Stream, Tag};
            use ::core::borrow::Borrow;

            type State<K, H> = <<K as Wrapper>::Inner as Algorithm>::State<KeyHolder<K, H>>;

            impl<$($generics)*> MacKey for $type $(where $($bounds)+)? {
                type Nonce = $nonce;
                type TagBytes = [u8; $len];
                type Tag = Tag<$len>;
                type State<H: Borrow<Self> + Send + Sync> = Stream<State<Self, H>>;

                #[inline(always)]
                fn start_with<H: Borrow<Self> + Send + Sync>(key: H, nonce: &$nonce) -> Self::State<H> {
                    Algorithm::start(KeyHolder::<Self, H>::new(key), nonce)
                }
            }

            impl<$($generics)*> OutputSizeUser for $type $(where $($bounds)+)? {
                type OutputSize = <State<Self, Self> as Absorb>::TagSize;
            }

            impl<$($generics)*> $type $(where $($bounds)+)? {
                /// Computes the tag of a message. A sender must use each nonce once per key.
                #[inline(always)]
                pub fn mac(&self, nonce: &$nonce, message: &[u8]) -> Tag<$len> {
                    MacKey::mac(self, nonce, message)
                }

                /// Checks the tag of a message, in constant time. `tag` is a `Tag` or an array.
                ///
                /// # Errors
                ///
                /// If the tag is invalid.
                #[inline(always)]
                pub fn verify(&self, nonce: &$nonce, message: &[u8], tag: &[u8; $len]) -> Result<(), MacError> {
                    MacKey::verify(self, nonce, message, tag)
                }

                /// [`verify`](Self::verify) for a `Tag`, an array, or a slice as it was received.
                ///
                /// # Errors
                ///
                /// If the tag is invalid, or does not have the exact length.
                #[inline(always)]
                pub fn verify_slice(&self, nonce: &$nonce, message: &[u8], tag: &(impl AsRef<[u8]> + ?Sized)) -> Result<(), MacError> {
                    MacKey::verify_slice(self, nonce, message, tag)
                }

                /// Computes the tag that [`mac`](Self::mac) gives for the parts joined.
                ///
                /// The tag does not fix where a part ends. [`mac_fields`](Self::mac_fields) does.
                #[inline]
                pub fn mac_parts(&self, nonce: &$nonce, parts: &[&[u8]]) -> Tag<$len> {
                    MacKey::mac_parts(self, nonce, parts)
                }

                /// Checks a tag of [`mac_parts`](Self::mac_parts), in constant time.
                ///
                /// # Errors
                ///
                /// If the tag is invalid, or does not have the exact length.
                #[inline]
                pub fn verify_parts(&self, nonce: &$nonce, parts: &[&[u8]], tag: &(impl AsRef<[u8]> + ?Sized)) -> Result<(), MacError> {
                    MacKey::verify_parts(self, nonce, parts, tag)
                }

                /// Computes the tag of the fields, each after its length as 8 little-endian bytes.
                ///
                /// No byte can then move from one field to another. The same bytes given to
                /// [`mac`](Self::mac) have the same tag, so let a key serve only one of the two.
                #[inline]
                pub fn mac_fields(&self, nonce: &$nonce, fields: &[&[u8]]) -> Tag<$len> {
                    MacKey::mac_fields(self, nonce, fields)
                }

                /// Checks a tag of [`mac_fields`](Self::mac_fields), in constant time.
                ///
                /// # Errors
                ///
                /// If the tag is invalid, or does not have the exact length.
                #[inline]
                pub fn verify_fields(&self, nonce: &$nonce, fields: &[&[u8]], tag: &(impl AsRef<[u8]> + ?Sized)) -> Result<(), MacError> {
                    MacKey::verify_fields(self, nonce, fields, tag)
                }

                /// Begins a message that arrives in pieces. The result is a [`Stream`], with the methods of `Mac`.
                #[inline(always)]
                pub fn start(&self, nonce: &$nonce) -> <Self as MacKey>::State<&Self> {
                    MacKey::start(self, nonce)
                }

                /// Like [`start`](Self::start), but the stream is `'static + Send + Sync`.
                #[cfg(all(feature = "alloc", target_has_atomic = "ptr"))]
                #[inline(always)]
                pub fn start_owned(self: $crate::internal::Arc<Self>, nonce: &$nonce) -> <Self as MacKey>::State<$crate::internal::Arc<Self>> {
                    MacKey::start_owned(self, nonce)
                }

                /// Computes the tags of many messages side by side. They equal those of [`mac`](Self::mac).
                ///
                /// # Errors
                ///
                /// If the slices differ in length. No tag is written then.
                #[inline]
                pub fn mac_batch(jobs: &[Job<'_, Self, $nonce>], tags: &mut [[u8; $len]]) -> Result<(), LengthMismatch> {
                    MacKey::mac_batch(jobs, tags)
                }

                /// Checks the tags of many messages side by side, and sets `valid[i]` for each job.
                ///
                /// # Errors
                ///
                /// [`BatchError::WrongTag`] if any tag is invalid. [`BatchError::Length`] if the slices
                /// differ in length, which marks every job invalid.
                #[inline]
                pub fn verify_batch(jobs: &[Job<'_, Self, $nonce>], tags: &[[u8; $len]], valid: &mut [bool]) -> Result<(), BatchError> {
                    MacKey::verify_batch(jobs, tags, valid)
                }
            }
        };
    };

    // Everything, for a tuple struct around a zero-nonce `Stream`. With debug assertions its
    // `Mac` is not inlined, since the caller may then be unoptimised while this crate is not.
    (zero_nonce $type:ident($stream:ty), tag_len: $len:tt) => {
        const _: () = {
            use $crate::internal::digest::{CtOutput, FixedOutput, FixedOutputReset, Mac, MacError};
            use $crate::internal::digest::{Output, OutputSizeUser, Reset, Update};
            use $crate::internal::{Wrapper, to_ct_output, update_and_move};

            #[doc(hidden)]
            impl Wrapper for $type {
                type Inner = <$stream as Wrapper>::Inner;

                #[inline(always)]
                fn wrap(key: Self::Inner) -> Self { Self(Wrapper::wrap(key)) }
                #[inline(always)]
                fn get_inner(this: &Self) -> &Self::Inner { Wrapper::get_inner(&this.0) }
                #[inline(always)]
                fn get_inner_mut(this: &mut Self) -> &mut Self::Inner { Wrapper::get_inner_mut(&mut this.0) }
                #[inline(always)]
                fn set_key(this: &mut Self, key: &$crate::keys::Key<Self>) { Wrapper::set_key(&mut this.0, key) }
            }

            impl Clone for $type {
                #[cfg_attr(not(debug_assertions), inline(always))]
                fn clone(&self) -> Self { self.0.clone_wrapped(|copy: &mut Self| &mut copy.0) }
            }

            impl OutputSizeUser for $type {
                type OutputSize = <$stream as OutputSizeUser>::OutputSize;
            }

            impl Update for $type {
                #[cfg_attr(not(debug_assertions), inline(always))]
                fn update(&mut self, data: &[u8]) { Update::update(&mut self.0, data) }
            }

            impl Reset for $type {
                #[cfg_attr(not(debug_assertions), inline(always))]
                fn reset(&mut self) { Reset::reset(&mut self.0) }
            }

            impl FixedOutput for $type {
                #[cfg_attr(not(debug_assertions), inline(always))]
                fn finalize_into(mut self, out: &mut Output<Self>) { self.0.finalize_in_place(out) }
            }

            impl FixedOutputReset for $type {
                #[cfg_attr(not(debug_assertions), inline(always))]
                fn finalize_into_reset(&mut self, out: &mut Output<Self>) { self.0.finalize_into_reset(out) }
            }

            impl Mac for $type {
                #[inline(always)]
                fn update(&mut self, data: &[u8]) { Update::update(self, data) }
                #[inline(always)]
                fn chain_update(self, data: impl AsRef<[u8]>) -> Self {
                    #[cfg_attr(not(debug_assertions), inline(always))]
                    fn chain_update(mac: $type, data: &[u8]) -> $type {
                        update_and_move(mac, #[inline(always)] |mac| Update::update(&mut mac.0, data))
                    }
                    chain_update(self, data.as_ref())
                }
                #[cfg_attr(not(debug_assertions), inline(always))]
                fn finalize(mut self) -> CtOutput<Self> {
                    let mut tag = Output::<Self>::default();
                    self.0.finalize_in_place(&mut tag);
                    to_ct_output(&tag)
                }
                #[cfg_attr(not(debug_assertions), inline(always))]
                fn finalize_reset(&mut self) -> CtOutput<Self> { to_ct_output(&self.0.finalize_fixed_reset()) }
                #[cfg_attr(not(debug_assertions), inline(always))]
                fn reset(&mut self) { Reset::reset(self) }
                #[cfg_attr(not(debug_assertions), inline(always))]
                fn verify(mut self, tag: &Output<Self>) -> Result<(), MacError> { self.0.verify_in_place(tag) }
                #[cfg_attr(not(debug_assertions), inline(always))]
                fn verify_reset(&mut self, tag: &Output<Self>) -> Result<(), MacError> { self.0.verify_slice_reset(tag) }
                #[cfg_attr(not(debug_assertions), inline(always))]
                fn verify_slice(mut self, tag: &[u8]) -> Result<(), MacError> { self.0.verify_in_place(tag) }
                /// Resets after any tag, so that no rejected message joins the next one.
                #[cfg_attr(not(debug_assertions), inline(always))]
                fn verify_slice_reset(&mut self, tag: &[u8]) -> Result<(), MacError> { self.0.verify_slice_reset(tag) }
                /// Rejects less than half of the tag, and fewer than 10 bytes.
                #[cfg_attr(not(debug_assertions), inline(always))]
                fn verify_truncated_left(mut self, tag: &[u8]) -> Result<(), MacError> { self.0.verify_truncated_in_place(tag, true) }
                /// Rejects less than half of the tag, and fewer than 10 bytes.
                #[cfg_attr(not(debug_assertions), inline(always))]
                fn verify_truncated_right(mut self, tag: &[u8]) -> Result<(), MacError> { self.0.verify_truncated_in_place(tag, false) }
            }

            impl $crate::MacState for $type {}

            impl $type {
                #[inline(always)]
                fn get_key(&self) -> &$crate::Key<<Self as Wrapper>::Inner> { self.0.get_key() }
            }
        };

        $crate::forward!(key_init [] $type);
        $crate::forward!(zero_nonce_key [] $type, tag_len: $len);
        $crate::forward!(io_write [] $type);
    };

    // The methods of a key without its nonce, for a type with `get_key`.
    (zero_nonce_key [$($generics:tt)*] $type:ty, tag_len: $len:tt) => {
        const _: () = {
            use $crate::internal::digest::MacError;
            use $crate::keys::LengthMismatch;
            use $crate::{BatchError, MacKey, Tag};

            /// Whole messages, with no clone. These calls ignore any input that `update` has taken.
            impl<$($generics)*> $type {
                /// Computes the tag of a message.
                #[inline(always)]
                pub fn mac(&self, message: &[u8]) -> Tag<$len> {
                    MacKey::mac(self.get_key(), &[], message)
                }

                /// Checks the tag of a message, in constant time. `tag` is a `Tag`, an array or a slice.
                ///
                /// # Errors
                ///
                /// If the tag is invalid, or does not have the exact length.
                #[inline(always)]
                pub fn verify_message(&self, message: &[u8], tag: &(impl AsRef<[u8]> + ?Sized)) -> Result<(), MacError> {
                    MacKey::verify_slice(self.get_key(), &[], message, tag)
                }

                /// Computes the tag that [`mac`](Self::mac) gives for the parts joined.
                ///
                /// The tag does not fix where a part ends. [`mac_fields`](Self::mac_fields) does.
                #[inline]
                pub fn mac_parts(&self, parts: &[&[u8]]) -> Tag<$len> {
                    MacKey::mac_parts(self.get_key(), &[], parts)
                }

                /// Checks a tag of [`mac_parts`](Self::mac_parts), in constant time.
                ///
                /// # Errors
                ///
                /// If the tag is invalid, or does not have the exact length.
                #[inline]
                pub fn verify_parts(&self, parts: &[&[u8]], tag: &(impl AsRef<[u8]> + ?Sized)) -> Result<(), MacError> {
                    MacKey::verify_parts(self.get_key(), &[], parts, tag)
                }

                /// Computes the tag of the fields, each after its length as 8 little-endian bytes.
                ///
                /// No byte can then move from one field to another. The same bytes given to
                /// [`mac`](Self::mac) have the same tag, so let a key serve only one of the two.
                #[inline]
                pub fn mac_fields(&self, fields: &[&[u8]]) -> Tag<$len> {
                    MacKey::mac_fields(self.get_key(), &[], fields)
                }

                /// Checks a tag of [`mac_fields`](Self::mac_fields), in constant time.
                ///
                /// # Errors
                ///
                /// If the tag is invalid, or does not have the exact length.
                #[inline]
                pub fn verify_fields(&self, fields: &[&[u8]], tag: &(impl AsRef<[u8]> + ?Sized)) -> Result<(), MacError> {
                    MacKey::verify_fields(self.get_key(), &[], fields, tag)
                }

                /// Computes the tags of many messages side by side. They equal those of [`mac`](Self::mac).
                ///
                /// # Errors
                ///
                /// If the slices differ in length. No tag is written then.
                #[inline]
                pub fn mac_batch(&self, messages: &[&[u8]], tags: &mut [[u8; $len]]) -> Result<(), LengthMismatch> {
                    $crate::internal::write_message_tags(self.get_key(), messages, tags)
                }

                /// Checks the tags of many messages side by side, and sets `valid[i]` for each.
                ///
                /// # Errors
                ///
                /// [`BatchError::WrongTag`] if any tag is invalid. [`BatchError::Length`] if the slices
                /// differ in length, which marks every message invalid.
                #[inline]
                pub fn verify_batch(&self, messages: &[&[u8]], tags: &[[u8; $len]], valid: &mut [bool]) -> Result<(), BatchError> {
                    $crate::internal::verify_messages(self.get_key(), messages, tags, valid)
                }
            }
        };
    };

    // `AeadKey`, its functions on the type itself, and the `aead` traits.
    (aead [$($generics:tt)*] $type:ty, nonce: $nonce:ty, tag_len: $len:tt, tag_size: $tag_size:ty $(where $($bounds:tt)+)?) => {
        const _: () = {
            use $crate::internal::aead::{self, AeadCore, AeadInOut, TagPosition, inout::InOutBuf};
            use $crate::internal::{AeadAlgorithm, Wrapper};
            use $crate::{AeadKey, BatchError, Packet};

            impl<$($generics)*> AeadKey for $type $(where $($bounds)+)? {
                type Nonce = $nonce;
                type TagBytes = [u8; $len];
            }

            impl<$($generics)*> AeadCore for $type $(where $($bounds)+)? {
                type NonceSize = <<Self as Wrapper>::Inner as AeadAlgorithm>::NonceSize;
                type TagSize = $tag_size;
                const TAG_POSITION: TagPosition = TagPosition::Postfix;
            }

            impl<$($generics)*> AeadInOut for $type $(where $($bounds)+)? {
                #[inline(always)]
                fn encrypt_inout_detached(&self, nonce: &aead::Nonce<Self>, ad: &[u8], buffer: InOutBuf<'_, '_, u8>) -> aead::Result<aead::Tag<Self>> {
                    $crate::internal::seal(&self.0, &nonce.0, ad, buffer)
                }

                #[inline(always)]
                fn decrypt_inout_detached(&self, nonce: &aead::Nonce<Self>, ad: &[u8], buffer: InOutBuf<'_, '_, u8>, tag: &aead::Tag<Self>) -> aead::Result<()> {
                    $crate::internal::open(&self.0, &nonce.0, ad, buffer, tag)
                }
            }

            impl<$($generics)*> $type $(where $($bounds)+)? {
                /// Seals many packets in place. The bytes equal those of single calls.
                ///
                /// # Errors
                ///
                /// If the slices differ in length, or the cipher does not allow a packet's length.
                /// Nothing is written then.
                #[inline]
                pub fn seal_batch(packets: &mut [Packet<'_, Self>], tags: &mut [[u8; $len]]) -> Result<(), BatchError> {
                    AeadKey::seal_batch(packets, tags)
                }

                /// Opens many packets in place, and sets `valid[i]` for each.
                ///
                /// A forged packet keeps its ciphertext, and changes nothing for the others.
                ///
                /// # Errors
                ///
                /// [`BatchError::WrongTag`] if any tag is invalid. Another error as in
                /// [`seal_batch`](Self::seal_batch), which marks every packet invalid and changes none.
                #[inline]
                pub fn open_batch(packets: &mut [Packet<'_, Self>], tags: &[[u8; $len]], valid: &mut [bool]) -> Result<(), BatchError> {
                    AeadKey::open_batch(packets, tags, valid)
                }
            }
        };
    };

    // `std::io::Write`, for any type with `Update`.
    (io_write [$($generics:tt)*] $type:ty $(where $($bounds:tt)+)?) => {
        #[cfg(feature = "std")]
        impl<$($generics)*> $crate::internal::io::Write for $type $(where $($bounds)+)? {
            #[inline]
            fn write(&mut self, data: &[u8]) -> $crate::internal::io::Result<usize> {
                $crate::internal::digest::Update::update(self, data);
                Ok(data.len())
            }

            fn write_vectored(&mut self, slices: &[$crate::internal::io::IoSlice<'_>]) -> $crate::internal::io::Result<usize> {
                slices.iter().map(|slice| self.write(slice)).sum()
            }

            fn flush(&mut self) -> $crate::internal::io::Result<()> { Ok(()) }
        }
    };
}
