//! SMAC's loops, for every back end. The rate, the lane count and the tag's length are values, so
//! each kernel is compiled once. Nothing here knows a trait of RustCrypto.

mod aggregated;
pub(crate) mod batch;
#[cfg(feature = "aead")]
pub(crate) mod ctr;
pub(crate) mod lanes;
mod one_lane;
#[cfg(feature = "aead")]
pub(crate) mod one_pass;
#[cfg(feature = "aead")]
pub(crate) mod packet_ctr;
#[cfg(feature = "aead")]
pub(crate) mod packets;
pub(crate) mod short;
mod state;
pub(crate) mod tasks;
pub(crate) mod zero_iv;

use aes_round::{dispatch, internal::StackMark};
use tasks::{Finish, Update};

impl Update<'_> {
    #[inline(always)]
    pub fn run(&mut self) {
        match self.parameters.lanes {
            None => self.run_one_lane(),
            Some(_) => aggregated::update(self),
        }
    }

    #[inline(never)]
    fn run_one_lane(&mut self) {
        dispatch(one_lane::OneLane(self));
    }
}

impl Finish<'_> {
    #[inline(always)]
    pub fn run(&mut self) -> StackMark {
        match self.parameters.lanes {
            None => self.run_one_lane(),
            Some(_) => aggregated::finish(self),
        }
    }

    #[inline(never)]
    pub fn run_one_lane(&mut self) -> StackMark {
        dispatch(one_lane::OneLane(self))
    }
}
