//! The two variants, as types.

use crate::drivers::{Message, PacketWindow, StartTask};
use crate::formula::Formula;
use aead::array::ArraySize;
use aead::consts::{U16, U32};
use aes_round::internal::{BatchKernel, Dispatcher, Grouped, StackMark};
use aes_round::{Array, Word};

/// [`Variant128L`] or [`Variant256`]. The trait is sealed.
pub trait Variant: Compiled + Copy + Send + Sync + 'static {
    /// The length of a key, and of a nonce.
    type Size: ArraySize<ArrayType<u8> = Self::Nonce>;
    /// The nonce, as a plain array.
    type Nonce: Array<u8>;
}

/// A variant's names, and its kernels behind functions that are not generic.
pub trait Compiled: Formula + Sized {
    const NAME: &str;
    const DERIVATION_NAME: &str;

    fn run_message(message: &mut Message<'_, Self>) -> StackMark;

    fn run_window(window: &mut PacketWindow<'_, '_, Self>, dispatcher: Dispatcher) -> Grouped;

    /// Computes start states, and returns whether this back end does that.
    fn run_starts(task: &mut StartTask<'_, Self>) -> bool;
}

/// The stored form of a key.
pub(crate) type KeyWords<A> = aes_round::internal::Words<<A as Formula>::Key<Word>>;

macro_rules! variant {
    ($(#[$doc:meta])* $type:ident: $name:literal, $derivation_name:literal, $size:ty, $len:literal) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug)]
        pub enum $type {}

        impl Variant for $type {
            type Size = $size;
            type Nonce = [u8; $len];
        }

        impl Compiled for $type {
            const NAME: &str = $name;
            const DERIVATION_NAME: &str = $derivation_name;

            #[inline(never)]
            fn run_message(message: &mut Message<'_, Self>) -> StackMark {
                message.run()
            }

            #[inline(never)]
            fn run_window(window: &mut PacketWindow<'_, '_, Self>, dispatcher: Dispatcher) -> Grouped {
                window.plan_and_run(dispatcher)
            }

            #[inline(never)]
            fn run_starts(task: &mut StartTask<'_, Self>) -> bool {
                aes_round::dispatch(task)
            }
        }
    };
}

variant! {
    /// AEGIS-128L: a 16-byte key and nonce, and 32 bytes in each update.
    Variant128L: "AEGIS-128L", "aegis-128l", U16, 16
}
variant! {
    /// AEGIS-256: a 32-byte key and nonce, and 16 bytes in each update.
    Variant256: "AEGIS-256", "aegis-256", U32, 32
}
