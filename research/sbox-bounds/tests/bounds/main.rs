//! The suite of `sbox-bounds`.

mod byte_model;
mod checker;
mod command;
mod dependence;
mod emit;
mod exact_model;
mod files;
mod guess;
mod published;
mod search;
mod shipped;
mod soundness;

use sbox_bounds::{Bound, Design, Model, Options, bound};

fn built_in(name: &str) -> Design {
    Design::built_in(name).expect(name)
}

fn run(design: &Design, options: Options) -> Bound {
    bound(design, &options, &|_| ()).unwrap()
}

fn over(rounds: usize, model: Model) -> Options {
    Options {
        rounds: Some(rounds),
        model: Some(model),
        ..Options::default()
    }
}

fn up_to(enough: u32) -> Options {
    Options {
        enough: Some(enough),
        ..Options::default()
    }
}

/// The least count, where proof and pattern must meet.
fn exact(design: &Design, options: Options) -> u32 {
    let bound = run(design, options);
    assert_eq!(bound.found, Some(bound.proved));
    bound.proved
}
