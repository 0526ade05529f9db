//! What the hardware allows: reading memory, AES rounds, and the clock.

use crate::case::Call;
use crate::implementation::{Implementation, Kind};
use crate::input::Input;
use crate::loops::time;
use aes_round::{Backend, Cpu, Kernel, Vector, Word, dispatch};
use std::hint::black_box;

pub const READING: &str = "only reading";

// For the rest, a case's length counts operations, and should be a multiple of `UNROLLED`.

/// AES rounds that each wait for the last.
pub const CHAIN: &str = "AES round chain";
/// Independent rounds, counted in words, in registers of up to one, two and four words.
pub const ROUNDS: [&str; 3] = ["AES rounds x1", "AES rounds x2", "AES rounds x4"];
/// Integer operations that each wait for the last, and so take one cycle.
pub const CYCLES: &str = "clock cycles";

const UNROLLED: usize = 96;

/// A number of operations that dwarfs the cost of the call.
pub const OPERATIONS: usize = 256 * UNROLLED;

pub fn all() -> Vec<Implementation> {
    let mut reading = Implementation::peer(READING, Kind::Limit);
    reading.add(Call::OneShot, 1, |case| {
        let (read, message) = (widest_reader(), Input::of(case).message);
        // SAFETY: `widest_reader` has found the function's features.
        Box::new(move |calls| time(calls, || unsafe { read(black_box(message)) }))
    });
    let counted = |name, run: fn(usize)| {
        let mut c = Implementation::peer(name, Kind::Limit);
        c.add(Call::OneShot, 1, move |case| {
            Box::new(move |calls| time(calls, || run(black_box(case.len))))
        });
        c
    };
    vec![
        reading,
        counted(CHAIN, |count| dispatch(Chain(count))),
        counted(ROUNDS[0], |count| dispatch(Independent::<1>(count))),
        counted(ROUNDS[1], |count| dispatch(Independent::<2>(count))),
        counted(ROUNDS[2], |count| dispatch(Independent::<4>(count))),
        counted(CYCLES, cycles),
    ]
}

/// Alternates two operations that no compiler or processor can merge.
fn cycles(count: usize) {
    let (mut x, a, b) = black_box((1usize, 2, 3));
    for _ in 0..count / UNROLLED {
        for _ in 0..UNROLLED / 2 {
            x = x.wrapping_add(a) ^ b;
        }
    }
    black_box(x);
}

struct Chain(usize);

impl Kernel for Chain {
    type Output = ();

    #[inline(always)]
    fn run<C: Cpu>(self) {
        rounds::<C::X1, 1>(self.0);
    }
}

struct Independent<const LANES: usize>(usize);

impl<const LANES: usize> Kernel for Independent<LANES> {
    type Output = ();

    #[inline(always)]
    fn run<C: Cpu>(self) {
        // Eight words fill the bit slices. Twelve registers hide the latency, and none spills.
        match LANES {
            _ if C::BACKEND == Backend::Portable => rounds::<C::X1, 8>(self.0),
            _ if LANES >= C::Wide::LANES => rounds::<C::Wide, 12>(self.0),
            1 => rounds::<C::X1, 12>(self.0),
            _ => rounds::<C::X2, 12>(self.0),
        }
    }
}

/// `count` rounds, spread over the lanes of `N` vectors.
#[inline(always)]
fn rounds<V: Vector, const N: usize>(count: usize) {
    let mut words: [[Word; 4]; N] = black_box([[[0; 16]; 4]; N]);
    let (mut states, keys) = ([V::zero(); N], [V::zero(); N]);
    for i in 0..N {
        states[i] = V::load(&words[i]);
    }
    for _ in 0..count / (N * V::LANES) {
        V::round_each(&mut states, &keys);
    }
    for i in 0..N {
        states[i].store(&mut words[i]);
    }
    black_box(&words);
}

/// Loads a slice in whole registers of type `V`, leaving out the ragged ends.
///
/// # Safety
///
/// Any bytes must make a valid `V`.
#[inline(always)]
unsafe fn read<V: Copy>(bytes: &[u8]) {
    // SAFETY: the caller vouches for `V`.
    let (_, registers, _) = unsafe { bytes.align_to::<V>() };
    let (rows, rest) = registers.as_chunks::<8>();
    for row in rows {
        for register in row {
            // SAFETY: the pointer comes from a reference.
            unsafe { std::ptr::read_volatile(register) };
        }
    }
    for register in rest {
        // SAFETY: the pointer comes from a reference.
        unsafe { std::ptr::read_volatile(register) };
    }
}

/// The back ends will not do for this: without VAES they have only 128-bit vectors.
fn widest_reader() -> unsafe fn(&[u8]) {
    #[cfg(target_arch = "x86_64")]
    {
        use std::arch::x86_64::{__m128i, __m256i, __m512i};

        macro_rules! try_feature {
            ($feature:tt, $Register:ty) => {
                if is_x86_feature_detected!($feature) {
                    #[target_feature(enable = $feature)]
                    fn reader(bytes: &[u8]) {
                        // SAFETY: any bytes make a vector of integers.
                        unsafe { read::<$Register>(bytes) }
                    }
                    return reader;
                }
            };
        }
        try_feature!("avx512f", __m512i);
        try_feature!("avx2", __m256i);
        read::<__m128i>
    }
    #[cfg(target_arch = "aarch64")]
    return read::<std::arch::aarch64::uint8x16_t>;
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    return read::<u128>;
}
