//! The keys, nonces and messages of a case, and the answers that they must give.

use crate::case::{Case, KIB, MIB, Traffic};
use std::{array, cell::Cell, cell::RefCell, collections::HashMap};

/// How many jobs a batch has, and how many keys there are.
pub const JOBS: usize = 32;

/// Longer messages would keep the reference busy for seconds.
pub const REFERENCE_LIMIT: usize = 2 * MIB;

/// So many successive lengths of mixed traffic always have the same sum.
pub const MIXED_PERIOD: usize = 256;

/// More lengths than a branch predictor learns.
pub const LENGTH_COUNT: usize = 1 << 14;

/// The memory through which uncached traffic runs.
pub const UNCACHED_LEN: usize = 256 * MIB;

/// Keys and nonces are numbered in their first byte.
const fn numbered<const LEN: usize, const COUNT: usize>(fill: u8) -> [[u8; LEN]; COUNT] {
    let mut all = [[fill; LEN]; COUNT];
    let mut i = 0;
    while i < COUNT {
        all[i][0] = i as u8;
        i += 1;
    }
    all
}

pub static KEYS: [[u8; 32]; JOBS] = numbered(0x4b);

/// Made beforehand, since loading a nonce that was just written in parts stalls the processor.
pub static NONCES: [[u8; 32]; 64] = numbered(0x4e);

/// One message. A scheme takes as much of the key and the nonce as it needs.
#[derive(Clone, Copy)]
pub struct Input {
    pub key: &'static [u8; 32],
    pub nonce: &'static [u8; 32],
    pub ad: &'static [u8],
    pub message: &'static [u8],
}

impl Input {
    /// The first message of a case.
    pub fn of(case: Case) -> Self {
        if case.is_at_page_end {
            let [ad, message] = [case.ad, case.len].map(|len| &*allocate_at_page_end(len));
            return Self {
                key: &KEYS[0],
                nonce: &NONCES[0],
                ad,
                message,
            };
        }
        Self {
            key: &KEYS[0],
            nonce: &NONCES[0],
            ad: &random_bytes(case.ad)[..case.ad],
            message: &random_bytes(case.offset + case.len)[case.offset..][..case.len],
        }
    }

    /// The batches of `job_count` messages that a case cycles through. Only uncached ones differ in
    /// their memory.
    pub fn list_batches(case: Case, job_count: usize) -> Vec<Self> {
        if case.is_at_page_end {
            return Vec::from_iter((0..job_count).map(|_| Self::of(case)));
        }
        let count = match case.traffic {
            Traffic::Steady | Traffic::Chained => job_count,
            Traffic::Varying | Traffic::Mixed => LENGTH_COUNT,
            Traffic::Uncached => UNCACHED_LEN / get_stride(case.len),
        };
        let (count, first) = (count / job_count * job_count, Self::of(case));
        let lengths = lengths(case, count);
        let stride = get_stride(longest(&lengths));
        let slot_count = if case.traffic == Traffic::Uncached {
            count
        } else {
            job_count
        };
        let bytes = &random_bytes(case.offset + slot_count * stride)[case.offset..];
        let key_count = if case.traffic == Traffic::Mixed { 7 } else { 1 };
        let mut random = fastrand::Rng::with_seed(4);
        let input = |i: usize| Self {
            key: &KEYS[random.usize(..key_count)],
            nonce: &NONCES[i % NONCES.len()],
            message: &bytes[i % slot_count * stride..][..lengths[i]],
            ..first
        };
        (0..count).map(input).collect()
    }
}

/// The distance between neighbouring messages of up to `len` bytes.
pub fn get_stride(len: usize) -> usize {
    len.max(1).next_multiple_of(64)
}

/// Where a loop is in its cycle of messages or batches.
pub struct Cursor {
    index: usize,
    count: usize,
    is_shared: bool,
}

impl Cursor {
    pub fn new(case: Case, count: usize) -> Self {
        let is_shared = case.traffic == Traffic::Uncached;
        Self {
            index: 0,
            count,
            is_shared,
        }
    }

    /// The next `len` indices. All uncached cases share one position in memory, so that none reads
    /// what another has just brought into the caches.
    pub fn take(&mut self, len: usize) -> impl Iterator<Item = usize> + use<> {
        thread_local!(static POSITION: Cell<usize> = const { Cell::new(0) });
        let (stride, count) = (UNCACHED_LEN / self.count, self.count);
        if self.is_shared {
            self.index = POSITION.get().div_ceil(stride) % count;
            POSITION.set((self.index + len) % count * stride);
        }
        let mut index = self.index;
        self.index = (index + len) % count;
        (0..len).map(move |_| {
            let next = if index + 1 == count { 0 } else { index + 1 };
            std::mem::replace(&mut index, next)
        })
    }
}

/// The start of a key or a nonce, at the length that the callee asks for.
#[inline(always)]
pub fn first<const N: usize>(bytes: &[u8]) -> &[u8; N] {
    bytes.first_chunk().expect("enough bytes")
}

pub fn longest(lengths: &[usize]) -> usize {
    lengths.iter().copied().max().unwrap_or(0)
}

/// The lengths of `count` successive messages.
pub fn lengths(case: Case, count: usize) -> Vec<usize> {
    let mut random = fastrand::Rng::with_seed(1);
    match case.traffic {
        Traffic::Steady | Traffic::Chained | Traffic::Uncached => vec![case.len; count],
        // In pairs around the mean, so that no sample is fast merely for having had short ones.
        Traffic::Varying => (0..count.div_ceil(2))
            .map(|_| case.len - case.len / 2 + random.usize(..=case.len / 2 * 2))
            .flat_map(|len| [len, 2 * case.len - len])
            .collect(),
        Traffic::Mixed => {
            const LONG_COUNT: usize = MIXED_PERIOD / 4;
            let spread = |count: usize, start: usize, end: usize| {
                (0..count).map(move |i| start + i * (end - start) / (count - 1))
            };
            let short = spread(MIXED_PERIOD - LONG_COUNT, 40, 129);
            let period = Vec::from_iter(short.chain(spread(LONG_COUNT, 130, 1500)));
            let mut lengths = period.repeat(count.div_ceil(MIXED_PERIOD));
            for period in lengths.chunks_mut(MIXED_PERIOD) {
                random.shuffle(period);
            }
            lengths.truncate(count);
            lengths
        }
    }
}

/// At least `len` bytes that start a page. All cases share a few such buffers.
pub fn random_bytes(len: usize) -> &'static [u8] {
    thread_local!(static BUFFERS: RefCell<Vec<&'static [u8]>> = RefCell::default());
    BUFFERS.with_borrow_mut(|buffers| {
        if buffers.last().is_none_or(|last| last.len() < len) {
            let buffer = page_aligned(vec![0; len + 2 * MIB].leak());
            fastrand::Rng::with_seed(2).fill(buffer);
            buffers.push(buffer);
        }
        *buffers.iter().find(|b| b.len() >= len).expect("just made")
    })
}

/// `len` bytes that end before a page that is never touched. With none, the pointer dangles.
pub fn allocate_at_page_end(len: usize) -> &'static mut [u8] {
    // A multiple of every page size in use.
    const PAGE_LEN: usize = 64 * KIB;
    if len == 0 {
        return Vec::new().leak();
    }
    let end = len.next_multiple_of(PAGE_LEN);
    let pages = memmap2::MmapMut::map_anon(end + PAGE_LEN).expect("free address space");
    let bytes = &mut Box::leak(Box::new(pages))[end - len..end];
    fastrand::Rng::with_seed(3).fill(bytes);
    bytes
}

pub fn page_aligned(bytes: &mut [u8]) -> &mut [u8] {
    let skip = bytes.as_ptr().align_offset(4096);
    &mut bytes[skip..]
}

/// A second way to a result. It is slow, so it remembers its answers.
pub struct Oracle {
    compute: Box<dyn Fn(Input) -> Vec<u8>>,
    answers: RefCell<HashMap<[*const [u8]; 4], Vec<u8>>>,
}

impl Oracle {
    pub fn new<T: AsRef<[u8]>>(compute: impl Fn(Input) -> T + 'static) -> &'static Self {
        Box::leak(Box::new(Self {
            compute: Box::new(move |input| compute(input).as_ref().to_vec()),
            answers: RefCell::default(),
        }))
    }

    pub fn answer(&self, input: Input) -> Vec<u8> {
        let parts = [input.key, &input.nonce[..], input.ad, input.message];
        // The bytes are static and never change, so their addresses identify them.
        let addresses = array::from_fn(|i| &raw const *parts[i]);
        let mut answers = self.answers.borrow_mut();
        let answer = answers.entry(addresses);
        answer.or_insert_with(|| (self.compute)(input)).clone()
    }

    /// Stops the run unless `output` is the answer, which may be truncated as tags are.
    pub fn check(&self, case: Case, input: Input, output: &[u8]) {
        let is_expected = output.len() >= 16 && self.answer(input).starts_with(output);
        assert!(is_expected, "wrong result from {case}");
    }
}
