//! Interleaved timing that a busy neighbour hardly disturbs.

use crate::case::{Case, Traffic};
use crate::implementation::{Interface, Timed};
use crate::input::MIXED_PERIOD;
use indicatif::{ProgressBar, ProgressStyle};
use std::time::Duration;

/// Long enough to dwarf the timer, and short enough that most samples see no interrupt.
const SAMPLE: Duration = Duration::from_micros(100);

/// A sample this long needs no warming up, but another process may well get a turn within it.
const LONG: Duration = Duration::from_millis(2);

/// Noise only ever adds time, so a low quantile is steadier than the median.
pub const QUANTILE: f64 = 0.1;

struct Runner {
    case: Case,
    run: Timed,
    calls: u64,
    messages: usize,
    is_long: bool,
    selected: usize,
    samples: Vec<Duration>,
}

impl Runner {
    fn new(case: Case, interface: &Interface, budget: Duration) -> Self {
        select(case);
        let mut run = (interface.prepare)(case);
        let messages = case.jobs.unwrap_or(interface.messages);
        // No sample should be fast merely for having had short messages.
        let mut calls = match case.traffic {
            Traffic::Varying => 2,
            Traffic::Mixed => MIXED_PERIOD.div_ceil(messages) as u64,
            _ => 1,
        };
        let mut took = on_core(&mut run, calls);
        if took < LONG {
            loop {
                // The best of three, lest one interruption leave the samples too short.
                took = run(calls).min(run(calls)).min(run(calls));
                if took >= SAMPLE * 2 / 3 {
                    break;
                }
                calls *= 2;
            }
        }
        Self {
            case,
            run,
            calls,
            messages,
            is_long: took >= LONG,
            selected: (budget.div_duration_f64(took) as usize).max(3),
            samples: Vec::new(),
        }
    }

    fn sample(&mut self) {
        select(self.case);
        let sample = if self.is_long {
            on_core(&mut self.run, self.calls)
        } else {
            // First win the caches and the branch predictors back.
            (self.run)(self.calls.div_ceil(4).next_multiple_of(2).min(self.calls));
            (self.run)(self.calls)
        };
        self.samples.push(sample);
    }

    /// Nanoseconds per message.
    fn into_ns(mut self) -> f64 {
        self.samples.sort();
        let sample = self.samples[(self.samples.len() as f64 * QUANTILE) as usize];
        sample.as_nanos() as f64 / (self.calls as f64 * self.messages as f64)
    }
}

/// Leaves out the time that the thread spent waiting for a core, where the system counts it finely.
fn on_core(run: &mut Timed, calls: u64) -> Duration {
    let start = cpu_time::ThreadTime::now();
    let elapsed = run(calls);
    if cfg!(unix) {
        elapsed.min(start.elapsed())
    } else {
        elapsed
    }
}

fn select(case: Case) {
    case.backend.select().expect("an available back end");
}

/// Checks every case, then gives each about `budget`, in samples spread over the whole run.
pub fn measure(cases: &[(Case, &Interface)], budget: Duration) -> Vec<f64> {
    let progress = |stage: &'static str, len: usize| {
        let style = ProgressStyle::with_template("{msg:8} {wide_bar} {percent:>3}% {eta:>4}");
        let bar = ProgressBar::new(len as u64).with_style(style.expect("a valid template"));
        bar.with_message(stage).wrap_iter(0..len)
    };
    let mut runners: Vec<_> = progress("checking", cases.len())
        .map(|i| Runner::new(cases[i].0, cases[i].1, budget))
        .collect();
    let rounds = runners.iter().map(|r| r.selected).max().unwrap_or(0);
    for round in progress("timing", rounds) {
        for runner in &mut runners {
            if runner.samples.len() * rounds <= round * runner.selected {
                runner.sample();
            }
        }
    }
    runners.into_iter().map(Runner::into_ns).collect()
}
