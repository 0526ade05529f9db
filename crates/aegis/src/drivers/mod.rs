//! AEGIS's loops, for every back end. The tag's length is a value, so each kernel is compiled once.

mod batch;
mod phases;
mod single;
mod starts;

pub(crate) use batch::{LanePacket, PacketWindow};
pub(crate) use single::Message;
pub(crate) use starts::{StartTask, Starts};
