//! The method of dudect (Reparaz, Balasch and Verbauwhede): time calls on fixed and on random
//! secrets in a random order, and ask Welch's t-test whether the two differ.

use aes_round::Backend;
use smoke_test::Scheme;
use std::hint::black_box;
use std::time::Instant;

const SAMPLES: usize = 100_000;
/// A `t` above this is a leak beyond doubt.
const LIMIT: f64 = 10.0;
const AD_LEN: usize = 21;
const MESSAGE_LEN: usize = 811;

type Secrets = [u8; 32 + AD_LEN + MESSAGE_LEN];

/// The mean, and the square of its standard error.
fn mean_and_error(times: &[f64]) -> (f64, f64) {
    let n = times.len() as f64;
    let mean = times.iter().sum::<f64>() / n;
    let squares: f64 = times.iter().map(|time| (time - mean).powi(2)).sum();
    (mean, squares / (n - 1.0) / n)
}

/// The size of `t` for `body`, among the calls that were not disturbed.
fn t_statistic(body: impl Fn(&Secrets)) -> f64 {
    let mut samples = Vec::with_capacity(SAMPLES);
    // Inputs are made well ahead, so that making them leaves no trace in the timed call.
    let mut inputs = vec![(false, [0; size_of::<Secrets>()]); 100];
    while samples.len() < SAMPLES {
        for (random, secrets) in &mut inputs {
            *random = fastrand::bool();
            fastrand::fill(secrets);
            let mask = black_box(u8::from(*random).wrapping_neg());
            secrets.iter_mut().for_each(|byte| *byte &= mask);
        }
        for (random, secrets) in &inputs {
            let start = Instant::now();
            body(secrets);
            samples.push((start.elapsed(), *random));
        }
    }
    samples.sort_by_key(|&(time, _)| time);
    let t_of_fastest = |percent| {
        let [fixed, random] = [false, true].map(|class| {
            let kept = samples[..SAMPLES * percent / 100].iter();
            let times = kept.filter(|sample| sample.1 == class);
            mean_and_error(&Vec::from_iter(times.map(|s| s.0.as_secs_f64())))
        });
        (fixed.0 - random.0).abs() / (fixed.1 + random.1).sqrt()
    };
    [50, 90].map(t_of_fastest).into_iter().fold(0.0, f64::max)
}

pub fn every_scheme() {
    let run = |scheme: &Scheme, secrets: &Secrets| {
        black_box(scheme.run_on_secrets(secrets, AD_LEN, MESSAGE_LEN));
    };
    // One of each family, and of each way to spread SMAC's lanes over vectors.
    let schemes = Vec::from_iter(smoke_test::list_schemes().into_iter().filter(|scheme| {
        matches!(scheme.lanes, None | Some(2 | 3 | 16))
            && scheme.message_len.is_none_or(|len| len >= 16)
    }));
    let (mut timed, mut leaks) = (0, 0);
    for backend in [Backend::Vaes256, Backend::Vaes512] {
        if let Err(reason) = backend.select() {
            println!("SKIPPED: {reason}");
            continue;
        }
        let injected = t_statistic(|secrets| {
            run(&schemes[0], secrets);
            black_box(secrets[..32].iter().position(|&byte| black_box(byte) != 0));
        });
        println!("{backend}, LeMac and an early-exit comparison: t = {injected:.1}");
        assert!(injected > LIMIT, "too noisy to show the injected leak");

        for scheme in &schemes {
            let t = t_statistic(|secrets| run(scheme, secrets));
            println!("{backend}, {}: t = {t:.1}", scheme.name);
            timed += 1;
            leaks += usize::from(t > LIMIT);
        }
    }
    assert!(timed > 0, "this processor has no VAES");
    assert!(leaks == 0, "{leaks} schemes have a t above {LIMIT}");
}
