//! Counter mode on a window of packets.

use super::ctr::{KeyStream, STATE_WORDS};
use super::lanes::{AD, LaneJob};
use aes_round::internal::{
    Dispatcher, LaneKeys, Ranges, RoundKeys, StackMark, copy_short_nonce, prefetch, unroll, xor_end,
};
use aes_round::{Array, Cpu, Group, Kernel, Vector, Word};

/// One packet, whatever its key's type.
pub(crate) struct CtrPacket<'a> {
    keys: RoundKeys<'a>,
    /// The counter block of index zero.
    nonce: Word,
    ad: &'a [u8],
    buffer: &'a mut [u8],
}

impl<'a> CtrPacket<'a> {
    #[inline(always)]
    pub fn new(keys: RoundKeys<'a>, nonce: &[u8; 12], ad: &'a [u8], buffer: &'a mut [u8]) -> Self {
        let nonce = copy_short_nonce(nonce);
        Self {
            keys,
            nonce,
            ad,
            buffer,
        }
    }

    #[inline(always)]
    fn get_key_stream<L: Vector<Lane = L>>(&self) -> KeyStream<'a, L> {
        KeyStream::from_word(self.keys, L::splat(&self.nonce))
    }
}

impl LaneJob for CtrPacket<'_> {
    #[inline(always)]
    fn get_part(&self, part: usize) -> &[u8] {
        if part == AD { self.ad } else { self.buffer }
    }

    #[cfg_attr(optimised, inline(always))]
    fn load_registers<V: Vector>(jobs: &[&Self]) -> [V; STATE_WORDS] {
        let keys = LaneKeys::new(
            V::LANES,
            #[inline(always)]
            |lane| jobs[lane].keys,
        );
        let nonces = V::gather(
            #[inline(always)]
            |lane| &jobs[lane].nonce,
        );
        let [one, two] = const { &[1_u128.to_be_bytes(), 2_u128.to_be_bytes()] };
        keys.encrypt_lanes([nonces, nonces ^ V::splat(one), nonces ^ V::splat(two)])
    }
}

/// The bytes that one vector of four words covers.
const CHUNK_LEN: usize = 64;

/// Applies the key stream to the packets at some indices.
///
/// Eight registers keep the AES units busy. The middle of a long packet fills them by itself. At the
/// start and the end, packets go side by side, each under its own key.
pub(super) struct Crypt<'s, 'a>(pub &'s mut [CtrPacket<'a>], pub &'s [u8]);

impl Crypt<'_, '_> {
    #[inline(never)]
    pub fn run(&mut self, dispatcher: Dispatcher) -> StackMark {
        dispatcher.run(self)
    }
}

impl Kernel for &mut Crypt<'_, '_> {
    type Output = StackMark;

    #[cfg_attr(optimised, inline(always))]
    fn run<C: Cpu>(self) -> StackMark {
        let Crypt(packets, indices) = self;
        if const { C::Wide::LANES == 4 } {
            crypt_packets::<C, 8>(packets, indices);
        } else if const { C::Wide::LANES == 2 } {
            crypt_packets::<C, 4>(packets, indices);
        } else if const { C::TUNING.software } {
            crypt_packets::<C, 2>(packets, indices);
        }
        C::mark_stack()
    }
}

/// Works on `N` chunks at a time. Neighbours should have about the same length.
#[cfg_attr(optimised, inline(always))]
fn crypt_packets<C: Cpu, const N: usize>(packets: &mut [CtrPacket<'_>], indices: &[u8]) {
    for members in indices.chunks(N) {
        // Spare vectors repeat the last packet, as if it were empty.
        let (mut indices, mut lens) = ([0; N], [0; N]);
        let (mut max_start_len, mut any_len) = (0, 0);
        unroll!(N, |i| {
            indices[i] = usize::from(members[i.min(members.len() - 1)]);
            lens[i] = packets[indices[i]].buffer.len() * usize::from(i < members.len());
            max_start_len = max_start_len.max(get_start_len::<N>(lens[i]));
            any_len |= lens[i];
        });
        let keys = LaneKeys::new(
            N,
            #[inline(always)]
            |i| packets[indices[i]].keys,
        );
        let mut blocks = <[_; N]>::filled(C::X4::zero());

        // The ends come first, while no store to their neighbours is in flight.
        if !any_len.is_multiple_of(CHUNK_LEN) {
            unroll!(N, |i| blocks[i] = packets[indices[i]]
                .get_key_stream()
                .counters(lens[i] / CHUNK_LEN * 4));
            blocks = keys.encrypt_vectors(blocks);
            unroll!(N, |i| if !lens[i].is_multiple_of(CHUNK_LEN) {
                xor_end(
                    packets[indices[i]].buffer,
                    lens[i] / CHUNK_LEN * CHUNK_LEN,
                    blocks[i],
                );
            });
        }
        for chunk in 0..max_start_len / CHUNK_LEN {
            let counters = C::X4::load(COUNTERS.skip(4 * chunk));
            unroll!(N, |i| blocks[i] =
                C::X4::splat(&packets[indices[i]].nonce) ^ counters);
            blocks = keys.encrypt_vectors(blocks);
            unroll!(N, |i| if chunk < get_start_len::<N>(lens[i]) / CHUNK_LEN {
                let words = packets[indices[i]]
                    .buffer
                    .as_chunks_mut()
                    .0
                    .skip_mut(4 * chunk);
                (C::X4::load(words) ^ blocks[i]).store(words);
            });
        }
        if any_len >= N * CHUNK_LEN {
            for &index in members {
                crypt_middle::<C, N>(&mut packets[usize::from(index)]);
            }
        }
    }
}

/// The counters of a message's first words, as the last bytes of their blocks.
const COUNTERS: [Word; 32] = {
    let (mut counters, mut i) = ([[0; 16]; _], 0);
    while i < counters.len() {
        counters[i] = ((STATE_WORDS + i) as u128).to_be_bytes();
        i += 1;
    }
    counters
};

/// The bytes in the chunks before the middle, which has `N` chunks at a time.
#[inline(always)]
fn get_start_len<const N: usize>(len: usize) -> usize {
    len / CHUNK_LEN % N * CHUNK_LEN
}

#[cfg_attr(optimised, inline(always))]
fn crypt_middle<C: Cpu, const N: usize>(packet: &mut CtrPacket<'_>) {
    let stream = packet.get_key_stream::<C::X1>();
    let mut at = get_start_len::<N>(packet.buffer.len()) / 16;
    let mut words = packet.buffer.as_chunks_mut().0.skip_mut(at);
    while let Some(vector) = words.split_off_mut(..4 * N) {
        unroll!(N, |line| prefetch(&vector[4 * line]));
        (Group::<C::X4, N>::load(vector) ^ stream.at(at)).store(vector);
        at = at.wrapping_add(4 * N);
    }
}
