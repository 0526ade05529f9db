//! What one measurement is: a scheme, a way to call it, a back end and the messages.

use crate::implementation::Kind;
use aes_round::Backend;
use std::fmt;

pub const KIB: usize = 1 << 10;
pub const MIB: usize = 1 << 20;

/// The sizes at which schemes are compared within the caches.
pub const SIZES: [usize; 5] = [64, 256, 1500, 16 * KIB, 256 * KIB];

/// A size beyond the caches.
pub const HUGE: usize = 64 * MIB;

/// A public interface.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Call {
    /// Tag, seal in place or hash a whole message.
    OneShot,
    Verify,
    /// Verify or open with an invalid tag.
    Reject,
    /// Open in place.
    Open,
    /// Expand a key, and drop it.
    KeySetup,
    /// `key.start`, `chain_update` and `finalize`.
    Start,
    /// `finalize_reset`, with a fixed nonce.
    Reset,
    /// `clone`, `chain_update` and `verify_slice`, with a fixed nonce.
    DropIn,
    /// The same with `update` on a variable.
    CloneUpdate,
    /// `new_from_slice`, `update` and `verify_slice`, with a fixed nonce.
    NewKey,
    /// `Keyring::sign` and then `verify`, on the fields below.
    Keyring,
    /// `mac_fields` of three fields, which with their lengths make up the message.
    Fields,
    /// Incremental, in pieces of 8 bytes.
    SmallUpdates,
    /// The owning type, which expands its key for each message.
    Owning,
    /// Incremental, in pieces of a packet's size, or 8 KiB for wide schemes.
    Pieces,
    UniversalHash,
    Dyn,
    DynStart,
    DynBatch,
    /// Tag, seal or hash many messages.
    Batch,
    /// The batch call that takes associated data.
    AdBatch,
    VerifyBatch,
    OpenBatch,
    /// Seal the frames of a session.
    SessionBatch,
    SessionOpenBatch,
    /// The jobs of a batch, by one call each.
    Singles,
    /// The same for `VerifyBatch`.
    VerifySingles,
    /// The same for `OpenBatch`.
    OpenSingles,
}

impl Call {
    pub const NAMES: [(Self, &str); 28] = [
        (Self::OneShot, "one-shot"),
        (Self::Verify, "verify"),
        (Self::Reject, "invalid tag"),
        (Self::Open, "open"),
        (Self::KeySetup, "key set-up"),
        (Self::Start, "start"),
        (Self::Reset, "reset"),
        (Self::DropIn, "drop-in"),
        (Self::CloneUpdate, "clone and update"),
        (Self::NewKey, "new key"),
        (Self::Keyring, "keyring"),
        (Self::Fields, "fields"),
        (Self::SmallUpdates, "small updates"),
        (Self::Owning, "owning"),
        (Self::Pieces, "pieces"),
        (Self::UniversalHash, "universal hash"),
        (Self::Dyn, "dyn"),
        (Self::DynStart, "dyn start"),
        (Self::DynBatch, "dyn batch"),
        (Self::Batch, "batch"),
        (Self::AdBatch, "batch with AD"),
        (Self::VerifyBatch, "verify batch"),
        (Self::OpenBatch, "open batch"),
        (Self::SessionBatch, "session batch"),
        (Self::SessionOpenBatch, "session open batch"),
        (Self::Singles, "single calls"),
        (Self::VerifySingles, "single verifications"),
        (Self::OpenSingles, "single opens"),
    ];

    pub fn name(self) -> &'static str {
        let entry = Self::NAMES.iter().find(|(call, _)| *call == self);
        entry.expect("every call has a name").1
    }

    /// The single calls that do the work of a batch call.
    pub fn to_singles(self) -> Self {
        match self {
            Self::VerifyBatch => Self::VerifySingles,
            Self::OpenBatch => Self::OpenSingles,
            _ => Self::Singles,
        }
    }

    /// Whether one timed call takes many messages.
    pub fn has_jobs(self) -> bool {
        self.is_batch()
            || matches!(
                self,
                Self::Singles | Self::VerifySingles | Self::OpenSingles
            )
    }

    /// Whether the call fills its lanes with different messages.
    pub fn is_batch(self) -> bool {
        matches!(
            self,
            Self::Batch
                | Self::AdBatch
                | Self::VerifyBatch
                | Self::OpenBatch
                | Self::DynBatch
                | Self::SessionBatch
                | Self::SessionOpenBatch
        )
    }
}

/// How successive messages relate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Traffic {
    /// Independent, and of one length.
    Steady,
    /// Each waits for the result of the one before, which gives its latency.
    Chained,
    /// Random lengths, from half to one and a half times the mean.
    Varying,
    /// Random lengths from 40 to 1500 bytes, three quarters of them under 130. Batches have seven
    /// keys, and a tenth of the packets that they open have invalid tags.
    Mixed,
    /// Of one length, and one after the other in more memory than the caches hold.
    Uncached,
}

/// The mean length of [`Traffic::Mixed`].
pub const MIXED_LEN: usize = 267;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Case {
    pub scheme: &'static str,
    pub call: Call,
    pub backend: Backend,
    /// The message's length, or the mean where it varies.
    pub len: usize,
    /// The length of the associated data.
    pub ad: usize,
    /// The message's distance from a cache line's start.
    pub offset: usize,
    /// Whether the page after each message is not resident. An empty message then dangles.
    pub is_at_page_end: bool,
    pub traffic: Traffic,
    /// The jobs of a batch, if not the usual number.
    pub jobs: Option<usize>,
}

impl Case {
    /// Aligned, independent one-shot calls.
    pub fn new(scheme: &'static str, len: usize, backend: Backend) -> Self {
        Self {
            scheme,
            call: Call::OneShot,
            backend,
            len,
            ad: 0,
            offset: 0,
            is_at_page_end: false,
            traffic: Traffic::Steady,
            jobs: None,
        }
    }

    pub fn by(self, call: Call) -> Self {
        Self { call, ..self }
    }

    pub fn of(self, scheme: &'static str) -> Self {
        Self { scheme, ..self }
    }

    pub fn at(self, len: usize) -> Self {
        Self { len, ..self }
    }

    pub fn on(self, backend: Backend) -> Self {
        Self { backend, ..self }
    }

    pub fn with(self, traffic: Traffic) -> Self {
        Self { traffic, ..self }
    }

    /// Mixed traffic, in which an AEAD also has a header.
    pub fn mixed(self, kind: Kind) -> Self {
        let ad = if kind == Kind::Aead { 13 } else { 0 };
        Self {
            ad,
            ..self.at(MIXED_LEN).with(Traffic::Mixed)
        }
    }

    /// The scheme, and the call unless it is the plain one.
    pub fn who(self) -> String {
        match self.call {
            Call::OneShot => self.scheme.into(),
            call => format!("{}, {}", self.scheme, call.name()),
        }
    }

    /// The size, and whatever else sets the messages apart.
    pub fn messages(self) -> String {
        let mut text = match (self.call, self.traffic) {
            (Call::KeySetup, _) => String::new(),
            (_, Traffic::Steady) => size(self.len),
            (_, Traffic::Chained) => format!("{}, latency", size(self.len)),
            (_, Traffic::Varying) => format!("about {}", size(self.len)),
            (_, Traffic::Mixed) => "mixed traffic".into(),
            (_, Traffic::Uncached) => format!("{}, uncached", size(self.len)),
        };
        if self.ad > 0 {
            text += &format!(" + {} of AD", size(self.ad));
        }
        if let Some(jobs) = self.jobs {
            text += &format!(", {jobs} jobs");
        }
        if self.offset > 0 {
            text += &format!(", at offset {}", self.offset);
        }
        if self.is_at_page_end {
            text += if self.len == 0 {
                ", dangling"
            } else {
                ", at a page end"
            };
        }
        text
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} ({}) on {}",
            self.who(),
            self.messages(),
            self.backend
        )
    }
}

/// An exact size, in the largest unit that divides it.
pub fn size(len: usize) -> String {
    match len {
        1.. if len.is_multiple_of(MIB) => format!("{} MiB", len / MIB),
        1.. if len.is_multiple_of(KIB) => format!("{} KiB", len / KIB),
        _ => format!("{len} B"),
    }
}

/// A scheme's name as a plain keyboard types it.
pub fn ascii(name: &str) -> String {
    name.replace('×', "x").replace('ć', "c")
}
