//! Detection, selection and the names of the back ends.

use crate::support::{BackendLock, announce, on_each_backend, quick};
use aes_round::{Backend, Cpu, Kernel, dispatch};

/// The back ends that std's own detection allows, slowest first.
fn detected_by_std() -> Vec<Backend> {
    #[allow(unused_mut, reason = "some targets have only the portable one")]
    let mut found = vec![(Backend::Portable, true)];

    #[cfg(all(
        any(target_arch = "x86", target_arch = "x86_64"),
        not(aes_round_portable)
    ))]
    {
        macro_rules! has {
            ($($feature:tt),+) => { $(std::is_x86_feature_detected!($feature))&&+ };
        }
        let vaes = has!("aes", "avx2", "bmi2", "vaes");
        found.extend([
            (Backend::Shuffle, has!("ssse3")),
            (Backend::AesNi, has!("aes", "ssse3", "sse4.1")),
            (Backend::AesNiAvx, has!("aes", "avx")),
            (Backend::Vaes256, vaes),
            (
                Backend::Vaes512,
                vaes && has!("avx512f", "avx512vl", "avx512bw", "avx512vbmi"),
            ),
        ]);
    }
    #[cfg(all(
        target_arch = "aarch64",
        target_endian = "little",
        not(aes_round_portable)
    ))]
    {
        use std::arch::is_aarch64_feature_detected as has;
        found.extend([
            (Backend::Shuffle, has!("neon")),
            (Backend::Armv8, has!("aes")),
        ]);
    }

    found
        .into_iter()
        .filter_map(|(backend, found)| found.then_some(backend))
        .collect()
}

#[test]
fn the_best_that_std_detects_is_chosen() {
    let _lock = BackendLock::acquire();
    assert_eq!(Vec::from_iter(Backend::available()), detected_by_std());
    assert_eq!(Some(Backend::current()), detected_by_std().pop());
}

#[test]
fn kernels_run_on_the_selected_back_end() {
    struct Which;

    impl Kernel for Which {
        type Output = Backend;

        fn run<C: Cpu>(self) -> Backend {
            C::BACKEND
        }
    }

    let mut ran = Vec::new();
    on_each_backend("dispatch", || ran.push(dispatch(Which)));
    assert_eq!(ran, crate::support::list_backends());

    let names = |wanted: bool| {
        let chosen = Backend::ALL.iter().filter(|b| ran.contains(b) == wanted);
        Vec::from_iter(chosen.map(Backend::to_string)).join(", ")
    };
    announce(format_args!("back ends tested: {}", names(true)));
    announce(format_args!(
        "back ends SKIPPED, which this processor, build or run lacks: {}",
        names(false)
    ));
    if quick() {
        announce("CONFORMANCE_QUICK is set, so the sweeps are subsampled");
    }
}

#[test]
fn selecting_a_missing_back_end_is_an_error_that_names_it() {
    let available = detected_by_std();
    let missing: Vec<_> = Backend::ALL
        .iter()
        .filter(|b| !available.contains(b))
        .collect();
    assert!(!missing.is_empty(), "no processor is both x86 and ARM");
    // The loop also checks that the current back end stays.
    on_each_backend("select", || {
        for backend in &missing {
            let message = backend.select().unwrap_err().to_string();
            assert!(message.contains(&backend.to_string()), "{message}");
        }
    });
}

#[test]
fn names_parse_as_people_type_them() {
    let names = Vec::from_iter(Backend::ALL.iter().map(Backend::to_string));
    assert_eq!(
        names,
        [
            "portable",
            "shuffle",
            "aes-ni",
            "aes-ni-avx",
            "vaes-256",
            "vaes-512",
            "armv8"
        ]
    );
    for (&backend, name) in Backend::ALL.iter().zip(&names) {
        let spellings = ["-", "_", " ", ""].map(|separator| name.replace('-', separator));
        let others = [
            name.to_uppercase(),
            format!(" {name}\n"),
            format!("{backend:?}"),
        ];
        for spelling in spellings.iter().chain(&others) {
            assert_eq!(spelling.parse(), Ok(backend), "{spelling:?}");
        }
    }
    for wrong in ["", "aes", "vaes", "vaes-128", "portable2", "aes-nï"] {
        let message = wrong.parse::<Backend>().unwrap_err().to_string();
        assert!(names.iter().all(|name| message.contains(name)), "{message}");
    }
}
