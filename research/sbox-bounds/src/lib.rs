#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod bound;
mod budget;
mod bytes;
mod check;
mod deepen;
mod design;
mod emit;
mod exact;
mod field;
mod finder;
mod fixed;
mod guess;
mod interval;
mod linear;
mod pattern;
mod reproduce;
mod search;
mod tails;
mod trail;
mod tree;

pub use bound::{Options, bound};
pub use check::check;
pub use design::{
    Dependence, Design, DesignError, Layer, MAX_LAYERS, MAX_WORDS, Operation, read_design_file,
};
pub use emit::emit;
pub use exact::has_differences;
pub use guess::Scenario;
pub use interval::{Bound, Obstacle};
pub use pattern::{Activity, Model, Pattern};
pub use search::{Class, Family, Search, Tally, rank_by_speed};
