//! One thing that is timed, with its interfaces and the work that bounds its speed.

use crate::case::{Call, Case};
use std::time::Duration;

/// Makes so many calls, and tells how long they took.
pub type Timed = Box<dyn FnMut(u64) -> Duration>;

/// One of an implementation's interfaces.
pub struct Interface {
    pub call: Call,
    /// How many messages one call takes.
    pub messages: usize,
    pub prepare: Box<dyn Fn(Case) -> Timed>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Mac,
    Aead,
    Hash,
    /// A function on this many bytes.
    Fixed(usize),
    /// What the hardware allows.
    Limit,
}

/// The AES rounds that a scheme cannot do without, counted in words.
#[derive(Clone, Copy, PartialEq)]
pub struct Work {
    /// The bytes that the next three counts are for.
    pub block: usize,
    /// Rounds that can share a register only across the scheme's own lanes.
    pub narrow: f64,
    /// Rounds that can fill any register.
    pub wide: f64,
    /// Rounds that wait for each other.
    pub chain: f64,
    pub lanes: usize,
    /// Rounds per message, whatever its length.
    pub fixed: f64,
}

impl Work {
    /// For a scheme that spends most of its time in another crate, and so has no limit here.
    pub const ELSEWHERE: Self = Self {
        block: 0,
        narrow: 0.0,
        wide: 0.0,
        chain: 0.0,
        lanes: 0,
        fixed: 0.0,
    };
}

pub struct Implementation {
    pub name: &'static str,
    pub kind: Kind,
    /// Known for our schemes, and only for them.
    pub work: Option<Work>,
    pub interfaces: Vec<Interface>,
}

impl Implementation {
    pub fn peer(name: &'static str, kind: Kind) -> Self {
        Self {
            name,
            kind,
            work: None,
            interfaces: Vec::new(),
        }
    }

    pub fn ours(name: &'static str, kind: Kind, work: Work) -> Self {
        Self {
            work: Some(work),
            ..Self::peer(name, kind)
        }
    }

    pub fn is_ours(&self) -> bool {
        self.work.is_some()
    }

    /// The rounds that bound its speed, if they all run in our code.
    pub fn bounding_work(&self) -> Option<Work> {
        self.work.filter(|&work| work != Work::ELSEWHERE)
    }

    pub fn interface(&self, call: Call) -> Option<&Interface> {
        self.interfaces.iter().find(|i| i.call == call)
    }

    /// `selected`, unless the call has only one size.
    pub fn sizes(&self, call: Call, selected: &[usize]) -> Vec<usize> {
        match (call, self.kind) {
            (Call::KeySetup, _) => vec![0],
            (_, Kind::Fixed(len)) => vec![len],
            _ => selected.to_vec(),
        }
    }
}
