//! Holds each family to the reference, on a small stack and on every back end.

use crate::list::{Family, OWN_SCHEME, list_families};
use aes_round::Backend;
use std::{hint::black_box, thread};

/// What musl gives a thread.
pub const STACK: usize = 128 << 10;

/// What `ewcdm`'s README allows a scheme whose crate is unoptimised while the frame is optimised.
pub const MIXED_STACK: usize = 1 << 20;

/// One for the short paths, and one that takes the widest loop round more than once.
const LENGTHS: [usize; 2] = [21, 4500];

/// The first family, with another message than its reference gets.
pub fn inject_wrong_answer() -> Family {
    Family {
        run: |message| (list_families()[0].run)(&[message, &[0]].concat()),
        ..list_families().remove(0)
    }
}

/// The first family, below a frame as large as the stack.
pub fn inject_overflow() -> Family {
    Family {
        run: |message| {
            black_box(&mut [0u8; STACK]);
            (list_families()[0].run)(message)
        },
        ..list_families().remove(0)
    }
}

pub fn check(families: &[Family], own_stack: usize) {
    for family in families {
        let stack = match family.name.as_str() {
            OWN_SCHEME => own_stack,
            _ => STACK,
        };
        for len in LENGTHS {
            let message = Vec::from_iter((0..len).map(|i| (i % 251) as u8));
            let expected = (family.reference)(&message);
            for backend in Backend::available() {
                backend.select().unwrap();
                let name = format!("{} on {backend}, {len} bytes", family.name);
                let run = family.run;
                let output = on_stack(&name, stack, || run(&message));
                assert!(output == expected, "a wrong answer from {name}");
            }
        }
    }
    let names = |available| {
        let all = Backend::ALL.iter();
        let chosen = all.filter(|&&b| Backend::available().any(|a| a == b) == available);
        Vec::from_iter(chosen.map(Backend::to_string)).join(", ")
    };
    println!("{} families are right on {}", families.len(), names(true));
    println!("SKIPPED: {}", names(false));
}

/// An overflow ends the process, with a message that gives the thread's name.
fn on_stack(name: &str, len: usize, body: impl FnOnce() -> Vec<u8> + Send) -> Vec<u8> {
    let builder = thread::Builder::new().name(name.into()).stack_size(len);
    thread::scope(|scope| builder.spawn_scoped(scope, body).unwrap().join().unwrap())
}
