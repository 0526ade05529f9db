//! Any address will do, nothing outside a slice is touched, and little memory is needed.

use crate::support::{Sample, answers, during, on_each_backend, subjects, subsampled};
use conformance::allocations::unallocating;
use conformance::input::{Input, Output};
use conformance::schemes;
use conformance::subject::Subject;

/// Checks a sample whose four parts and two outputs each lie in an arena of their own,
/// at the offset that `place` chooses from the arena and the part's length.
fn check_placed(
    subject: &'static dyn Subject,
    (sample, expected): &(Sample, Output),
    arenas: [&mut [u8]; 6],
    place: impl Fn(&[u8], usize) -> usize,
) {
    const FILLER: u8 = 0xa5;
    let blank = vec![FILLER; sample.message.len()];
    let mut parts = [
        &sample.key,
        &sample.nonce,
        &sample.ad,
        &sample.message,
        &blank,
        &blank,
    ]
    .into_iter();
    let mut margins = Vec::new();
    let [key, nonce, ad, message, first, second] = arenas.map(|arena| {
        let part = parts.next().unwrap();
        let (before, rest) = arena.split_at_mut(place(arena, part.len()));
        let (placed, after) = rest.split_at_mut(part.len());
        placed.copy_from_slice(part);
        margins.extend(
            before
                .rchunks_mut(64)
                .take(1)
                .chain(after.chunks_mut(64).take(1)),
        );
        placed
    });
    margins.iter_mut().for_each(|margin| margin.fill(FILLER));

    during(sample, || {
        let input = Input {
            key,
            nonce,
            ad,
            message,
        };
        subject.check(input, expected, [first, second]);
        if subject.spec().lanes < Some(3) {
            subject.check_in_lanes(input, expected);
        }
        let intact = margins
            .iter()
            .all(|margin| margin.iter().all(|&byte| byte == FILLER));
        assert!(intact, "a write outside the buffer");
    });
}

#[test]
fn inputs_at_offsets_0_to_63() {
    for subject in subjects() {
        let row = subject.spec().row;
        let len = if subject.spec().lanes.is_some() {
            row + 7
        } else {
            263
        };
        let answers = answers(subject, [(0, len), (len, row)]);
        let mut arenas = [(); 6].map(|()| vec![0; len + 256]);
        on_each_backend(&subject.spec().name, || {
            for offset in subsampled((0..64).rev()) {
                for answer in &answers {
                    let arenas = arenas.each_mut().map(Vec::as_mut_slice);
                    let place = |arena: &[u8], _| 64 + arena.as_ptr().align_offset(64) + offset;
                    during(format_args!("offset {offset}"), || {
                        check_placed(subject, answer, arenas, place)
                    });
                }
            }
        });
    }
}

#[cfg(unix)]
#[test]
fn buffers_that_touch_an_unmapped_page() {
    use crate::support::pages::Pages;
    use crate::support::stride;

    let mut arenas = [(); 6].map(|()| Pages::new(4096));
    for subject in subjects() {
        let longest = match subject.spec() {
            spec if spec.lanes.is_some() => spec.row + 17,
            spec => 2 * spec.row.max(64) + 1,
        };
        let lens = Vec::from_iter(subsampled((0..=longest).chain([2049]))).into_iter();
        let with_ad = lens
            .clone()
            .step_by(stride(subject, 5))
            .map(|len| (len, len % 19));
        let answers = answers(subject, lens.map(|len| (0, len)).chain(with_ad));
        on_each_backend(&subject.spec().name, || {
            for answer @ (sample, _) in &answers {
                let mut check = |place: fn(&[u8], usize) -> usize| {
                    let arenas = arenas.each_mut().map(|pages| &mut pages[..]);
                    check_placed(subject, answer, arenas, place);
                };
                check(|arena, len| arena.len() - len);
                // A load that ends with the input can start too early only if the input is short.
                if sample.ad.len().max(sample.message.len()) <= 64 {
                    check(|_, _| 0);
                }
            }
        });
    }
}

/// This bites hardest without optimisation: `cargo test --profile dev`.
#[test]
fn every_scheme_fits_a_128_kib_stack() {
    for subject in schemes::subjects() {
        let name = &subject.spec().name;
        let answers = answers(subject, [(0, 2 * subject.spec().row + 1), (2100, 2100)]);
        let run = || {
            for (sample, expected) in &answers {
                subject.check_every_interface(sample.input(), expected);
            }
        };
        on_each_backend(name, || {
            // An overflow ends the process with no more than the thread's name.
            let name = format!("{name} on {}", aes_round::Backend::current());
            let thread = std::thread::Builder::new().name(name).stack_size(128 << 10);
            std::thread::scope(|scope| thread.spawn_scoped(scope, run).unwrap().join().unwrap());
        });
    }
}

#[test]
#[should_panic = "the call allocated"]
fn an_allocation_would_be_noticed() {
    unallocating(|| drop(std::hint::black_box(Box::new(1))));
}

/// Python and `malloc` align no further, and bindings put our types in their objects.
#[test]
fn no_public_type_needs_more_than_16_bytes_of_alignment() {
    macro_rules! check {
        ($($type:ty),+) => {$(assert!(align_of::<$type>() <= 16, stringify!($type));)+};
    }
    use {areion::*, jean_nikolic::*, lemac::hazmat::*, lemac::*, petitmac::*, smac::*};
    check!(
        LeMacKey,
        LeMacState<'_>,
        LeMac,
        NoncedLeMac,
        LeMacHash,
        LeMac0,
        LeMacX2State<'_>,
        LeMacX2
    );
    check!(
        LeMacStateOf<std::sync::Arc<LeMacKey>>,
        PetitMacState<'_>,
        PetitMac,
        JeanNikolicState<'_>
    );
    check!(Smac1Key, Smac1, Smac12, Smac1x<16>, SmacAd<Rate1, 16>, smac::Tag<32>);
    check!(
        Aes256CtrSmac1,
        Aes128CtrSmac1,
        SmacAead<chacha20::XChaCha20>,
        SmacAead<Ctr96<aes::Aes256>>
    );
    check!(
        Areion256Opp,
        Areion256Otr,
        Areion512Opp,
        Areion512Kwf,
        Areion512Md,
        Areion512MdCore
    );
    check!(
        aes_aegis::Aegis128L,
        aes_aegis::Aegis256,
        aead_session::Sealer<Aes256CtrSmac1>,
        aead_session::Opener<Aes256CtrSmac1>
    );
    check!(aes_round::Aes128, aes_round::Aes256);
}

#[test]
fn keys_and_states_stay_small() {
    let ceilings = [
        ("LeMacKey", size_of::<lemac::LeMacKey>(), 832),
        ("LeMacState", size_of::<lemac::LeMacState<'_>>(), 384),
        ("PetitMacKey", size_of::<petitmac::PetitMacKey>(), 832),
        (
            "PetitMacState",
            size_of::<petitmac::PetitMacState<'_>>(),
            384,
        ),
        ("Smac256", size_of::<smac::Smac256>(), 192),
        ("Smac1", size_of::<smac::Smac1>(), 160),
        ("Smac1x<16>", size_of::<smac::Smac1x<16>>(), 1280),
    ];
    for (name, size, ceiling) in ceilings {
        assert!(size <= ceiling, "{name} has {size} bytes, over {ceiling}");
    }
}
