//! Chooses the solver that bounds a design.

use crate::budget::deadline_after;
use crate::design::Design;
use crate::interval::{Bound, Interval};
use crate::pattern::Model;
use crate::trail::Trail;
use crate::{deepen, fixed};
use anyhow::{Result, bail};
use std::time::Duration;

/// What to bound, and for how long.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// A permutation's rounds. For a MAC it limits collisions to so many steps; without it they
    /// may have any length.
    pub rounds: Option<usize>,
    /// The default is [`Model::Linear`] for a MAC, and [`Model::Plain`] for a permutation. Only
    /// the linear and exact models bound collisions of any length.
    pub model: Option<Model>,
    /// When to give up, and report the interval so far.
    pub time: Option<Duration>,
    /// Stop once this much is proved, or a cheaper pattern is found.
    pub enough: Option<u32>,
}

/// Bounds the active S-boxes of `design` on all cores, and calls `progress` with each improvement.
///
/// Options that do not fit the design are an error. The pattern has passed [`check`](crate::check()), and
/// is the same in every run that ends before its time. Every S-box counts, as in the papers, unless the design
/// comes from [`Design::without_dependent_sboxes`].
///
/// ```
/// use sbox_bounds::{Design, Options, bound};
///
/// // Two rounds in a row, with nothing added between them.
/// let design: Design = "X' = A(A(X)) + M0".parse()?;
/// let result = bound(&design, &Options::default(), &|_| ())?;
/// assert_eq!((result.proved, result.found), (5, Some(5)));
/// println!("{}", result.pattern.unwrap().draw(&design));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn bound(
    design: &Design,
    options: &Options,
    progress: &(dyn Fn(&Bound) + Sync),
) -> Result<Bound> {
    let model = options.model.unwrap_or(match design.is_permutation() {
        true => Model::Plain,
        false => Model::Linear,
    });
    let interval = Interval {
        deadline: deadline_after(options.time),
        enough: options.enough,
        progress,
        is_reproducible: true,
        ..Interval::new(design, model)
    };
    solve(&interval, options.rounds)
}

/// Narrows `interval` as far as its limits allow.
pub(crate) fn solve(interval: &Interval, rounds: Option<usize>) -> Result<Bound> {
    let (model, most) = (interval.get().model, Trail::max_steps(interval.design));
    match rounds {
        None if !interval.design.must_collide() => {
            bail!("a permutation or an open-ended trail needs a number of rounds")
        }
        None if model < Model::Linear => {
            bail!("the {} model needs a number of rounds", model.name())
        }
        Some(rounds) if !(1..=most).contains(&rounds) => {
            bail!("this design can be bounded over 1 to {most} rounds, not {rounds}")
        }
        Some(rounds) if model < Model::Linear => fixed::solve(interval, rounds),
        rounds => deepen::solve(interval, rounds),
    }
    interval.checked()
}
