//! Wipes the stack that a call used, and no more.
//!
//! A kernel with AES instructions returns a [`StackMark`], which its caller wipes after an invalid
//! tag. Software rounds spill every state, so those back ends wipe after each kernel by themselves.

use core::mem::MaybeUninit;
use zeroize::{optimization_barrier, zeroize_stack};

/// The lowest stack address to which a call may have written a secret.
#[derive(Clone, Copy)]
pub struct StackMark(usize);

impl StackMark {
    /// Nothing to wipe.
    pub const NONE: Self = Self(usize::MAX);

    /// The end of the frame into which this call is inlined.
    #[inline(always)]
    pub fn here() -> Self {
        Self(read_stack_pointer())
    }

    /// `len` bytes deeper, for callees that return no mark.
    #[inline(always)]
    #[must_use]
    pub fn extend(self, len: usize) -> Self {
        Self(self.0.saturating_sub(len))
    }

    /// The mark that covers both.
    #[inline(always)]
    #[must_use]
    pub fn merge(self, other: Self) -> Self {
        Self(self.0.min(other.0))
    }

    /// Zeroes the stack from the caller's frame down to the mark, and under 300 bytes beyond it.
    #[inline(always)]
    pub fn wipe(self) {
        // Miri gives each local variable an unrelated address.
        if !cfg!(miri) {
            wipe_down_to(self.0);
        }
    }
}

/// Runs `work`, and then wipes the stack down to the mark that it has set.
#[inline(always)]
pub fn wipe_after<R>(work: impl FnOnce(&mut StackMark) -> R) -> R {
    let mut mark = StackMark::NONE;
    let result = work(&mut mark);
    mark.wipe();
    result
}

/// Rust has no stack array of variable length, so this takes steps of constant lengths.
#[inline(never)]
fn wipe_down_to(address: usize) {
    match read_stack_pointer().saturating_sub(address) {
        0 => {}
        1..=128 => zeroize_stack::<128>(),
        129..=256 => zeroize_stack::<256>(),
        257..=512 => zeroize_stack::<512>(),
        513..=768 => zeroize_stack::<768>(),
        769..2048 => {
            zeroize_stack::<768>();
            descend::<{ 768 - OVERLAP }>(address);
        }
        _ => {
            zeroize_stack::<2048>();
            descend::<{ 2048 - OVERLAP }>(address);
        }
    }
}

/// Steps overlap by more than three frame headers, whose padding no step writes to.
const OVERLAP: usize = if cfg!(target_arch = "s390x") {
    576
} else {
    160
};

/// Skips `LEN` bytes that are already zero.
#[inline(never)]
fn descend<const LEN: usize>(address: usize) {
    let skipped = MaybeUninit::<[u8; LEN]>::uninit();
    wipe_down_to(address);
    optimization_barrier(&skipped);
}

cfg_select! {
    all(any(target_arch = "x86_64", target_arch = "aarch64"), target_pointer_width = "64", not(miri)) => {
        #[inline(always)]
        fn read_stack_pointer() -> usize {
            // Taking a local's address makes the compiler set the frame up first.
            let local = MaybeUninit::<u8>::uninit();
            let mut address = local.as_ptr().addr();
            // SAFETY: the instruction writes only its operand. Without `nostack`, the function
            // keeps nothing in the red zone below the stack pointer.
            unsafe {
                #[cfg(target_arch = "x86_64")]
                core::arch::asm!("mov {}, rsp", inout(reg) address, options(nomem, preserves_flags));
                #[cfg(target_arch = "aarch64")]
                core::arch::asm!("mov {}, sp", inout(reg) address, options(nomem, preserves_flags));
            }
            address
        }
    }
    _ => {
        /// A callee's local variable lies below the caller's frame.
        #[inline(never)]
        fn read_stack_pointer() -> usize {
            let local = MaybeUninit::<u8>::uninit();
            optimization_barrier(&local);
            local.as_ptr().addr()
        }
    }
}
