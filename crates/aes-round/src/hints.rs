//! Hints that change no result. Only x86-64 gets them, since we could measure them nowhere else.

use crate::Word;
use core::mem::MaybeUninit;

/// Far enough to cover the latency of memory, and near enough to stay in the first-level cache.
pub(crate) const DISTANCE: usize = 8192;

/// A microcontroller, under any operating system or none. It has no store-forwarding stalls, so a
/// plain copy is less code than any way around one.
pub(crate) const SMALL_CORE: bool = cfg!(not(any(
    target_pointer_width = "64",
    target_arch = "x86",
    target_family = "wasm"
)));

/// Gives the first expression where the hints are compiled, and the second elsewhere.
macro_rules! hint {
    ($hinted:block else $plain:block) => {
        cfg_select! {
            all(target_arch = "x86_64", target_pointer_width = "64", target_feature = "sse2", not(miri)) => { $hinted }
            _ => { $plain }
        }
    };
}

/// For a loop that reads the cache line at `word`: it will soon read one a little further on.
///
/// This reads nothing, so it may point past the end of a message.
#[inline(always)]
pub fn prefetch(word: &Word) {
    prefetch_line(word.as_ptr().wrapping_add(DISTANCE));
}

/// Starts to load the cache line at any address.
#[inline(always)]
pub(crate) fn prefetch_line(_address: *const u8) {
    hint!({
        use core::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        // SAFETY: SSE is enabled, and a prefetch neither faults nor accesses memory.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(_address.cast()) }
    } else {})
}

/// The same number, of which the compiler then knows nothing.
#[inline(always)]
pub fn optimization_barrier(number: usize) -> usize {
    hint!({
        let mut number = number;
        // SAFETY: no instruction runs.
        unsafe {
            core::arch::asm!("/* {} */", inout(reg) number, options(pure, nomem, nostack, preserves_flags));
        }
        number
    } else {
        number
    })
}

/// The same reference. The compiler loads through it again, and keeps no earlier load in a register.
#[inline(always)]
pub fn reload<T>(value: &T) -> &T {
    hint!({
        let mut address = core::ptr::from_ref(value).addr();
        // SAFETY: no instruction runs, so the pointer keeps its address and its provenance.
        unsafe {
            core::arch::asm!("/* {} */", inout(reg) address, options(nomem, nostack, preserves_flags));
            &*core::ptr::from_ref(value).with_addr(address)
        }
    } else {
        core::hint::black_box(value)
    })
}

/// The same bytes. A caller may just have stored their address and their length, and without this
/// the compiler copies both by one wide load, which has a store-forwarding stall.
#[inline(always)]
pub fn unmerged(bytes: &[u8]) -> &[u8] {
    // SAFETY: `optimization_barrier` returns its argument.
    unsafe { core::slice::from_raw_parts(bytes.as_ptr(), optimization_barrier(bytes.len())) }
}

/// Writes a word by one store. After two half stores, a load of the whole word would stall.
#[inline(always)]
pub(crate) fn store_halves(low: u64, high: u64, word: &mut Word) {
    hint!({
        use core::arch::x86_64::{__m128i, _mm_set_epi64x};
        let mut low = low as i64;
        // SAFETY: SSE2 is enabled, the assembly has no instruction, and any 16 bytes are a word.
        unsafe {
            // Or two loads of neighbouring halves would become one.
            core::arch::asm!("/* {} */", inout(reg) low, options(pure, nomem, nostack, preserves_flags));
            let mut whole = _mm_set_epi64x(high as i64, low);
            core::arch::asm!("/* {} */", inout(xmm_reg) whole, options(pure, nomem, nostack, preserves_flags));
            *word = core::mem::transmute::<__m128i, Word>(whole);
        }
    } else {
        *word = (u128::from(high) << 64 | u128::from(low)).to_le_bytes();
    })
}

/// Copies a word by one load that the optimiser can neither split nor merge into a `memcpy`.
#[inline(always)]
pub(crate) fn copy_whole(from: &Word, to: &mut Word) {
    hint!({
        use core::arch::x86_64::__m128i;
        // SAFETY: SSE2 is enabled, the assembly has no instruction, and any 16 bytes are a word.
        unsafe {
            let mut whole = from.as_ptr().cast::<__m128i>().read_unaligned();
            core::arch::asm!("/* {} */", inout(xmm_reg) whole, options(pure, nomem, nostack, preserves_flags));
            to.as_mut_ptr().cast::<__m128i>().write_unaligned(whole);
        }
    } else {
        *to = *from;
    })
}

/// The largest value that [`read_fresh`] reads without a call.
pub(crate) const MAX_FRESH_LEN: usize = 16 * 24;

/// Copies a value whose fields may just have been stored. The loads of a `memcpy` span several fields,
/// and would have store-forwarding stalls.
///
/// # Safety
///
/// That of [`MaybeUninit::assume_init_read`].
#[inline(always)]
pub(crate) unsafe fn read_fresh<T>(value: &MaybeUninit<T>) -> T {
    hint!({
        if const { align_of::<T>() == 16 && size_of::<T>() <= MAX_FRESH_LEN } {
            let mut copy = MaybeUninit::<T>::uninit();
            let (from, to) = (value.as_ptr(), copy.as_mut_ptr());
            type Chunk = MaybeUninit<core::arch::x86_64::__m128i>;
            // SAFETY: both values are aligned to 16, so they consist of that many whole chunks. The
            // assembly reads one chunk with SSE2, which is enabled, and a chunk may hold any bytes.
            crate::unroll!(size_of::<T>() / 16, |i| unsafe {
                let chunk: Chunk;
                core::arch::asm!(
                    "movq {0}, [{1} + {2}]",
                    "movhps {0}, [{1} + {2} + 8]",
                    out(xmm_reg) chunk, in(reg) from, in(reg) 16 * i,
                    options(pure, readonly, nostack, preserves_flags),
                );
                to.cast::<Chunk>().add(i).write(chunk);
            });
            // SAFETY: `copy` has every byte of the value, which the caller says is initialised.
            return unsafe { copy.assume_init() };
        }
    } else {});
    // SAFETY: the caller says that the value is initialised, and uses only one of the copies.
    unsafe { value.assume_init_read() }
}
