//! Spreads independent work over the lanes of wide vectors.
//!
//! [`each_block`] takes blocks of one size. [`run_batch`] takes messages of any lengths, a [`Window`]
//! at a time: a [`Plan`] sorts them into groups, and [`absorb_lanes`] runs a group with one message
//! per lane. Only lengths steer any of this.

mod batch;
mod blocks;
mod gather;
mod lanes;
mod plan;
mod prefetch;
mod ranks;
mod verify;
mod window;

pub use batch::{Batch, BatchKernel, Grouped, Grouping, run_batch};
pub use blocks::{Blockwise, each_block};
pub use gather::{gather_fresh, gather_last_words};
pub use lanes::{MAX_LANES, Steps, absorb_lanes, crypt_lanes};
pub use plan::{Cost, Members, Padding, Plan, Size};
pub use verify::check_window;
pub use window::{WINDOW, Window};
