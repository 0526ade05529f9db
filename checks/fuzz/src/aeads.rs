//! Sealing, tampering and opening under one AEAD key.

use crate::data::{Bytes, Choice};
use crate::macs::Job;
use aead::inout::InOutBuf;
use arbitrary::Arbitrary;
use conformance::aead::{AeadKey, AeadScheme, AnyPacket};
use conformance::input::{Input, Output};

#[derive(Arbitrary, Debug)]
pub enum Call {
    Seal {
        nonce: [u8; 32],
        ad: Bytes,
        message: Bytes,
        in_place: bool,
    },
    Tamper(Tampering),
    Open {
        in_place: bool,
    },
    Batch {
        jobs: Vec<Job>,
        headers: [Bytes; 2],
        bad_bit: Choice,
    },
}

#[derive(Arbitrary, Debug)]
pub enum Tampering {
    Flip {
        part: Choice,
        bit: Choice,
    },
    Cut(Choice),
    Append(u8),
    /// Moves the boundary between associated data and ciphertext.
    Shift(Choice),
}

#[derive(Clone, PartialEq)]
struct Packet {
    nonce: Vec<u8>,
    ad: Vec<u8>,
    sealed: Output,
}

impl Packet {
    fn tamper(&mut self, how: Tampering) {
        let Self {
            nonce,
            ad,
            sealed: Output { ciphertext, tag },
        } = self;
        match how {
            Tampering::Flip { part, bit } => bit.flip([nonce, ad, ciphertext, tag][part.below(4)]),
            Tampering::Cut(len) => ciphertext.truncate(len.below(ciphertext.len() + 1)),
            Tampering::Append(byte) => ciphertext.push(byte),
            Tampering::Shift(at) => {
                ad.append(ciphertext);
                *ciphertext = ad.split_off(at.below(ad.len() + 1));
            }
        }
    }
}

struct Transit {
    message: Vec<u8>,
    sent: Packet,
    received: Packet,
}

/// A key, and the last packet that it sealed.
pub struct Channel<'a> {
    scheme: &'a AeadScheme,
    key: &'a [u8],
    expanded: Box<dyn AeadKey>,
    transit: Option<Transit>,
}

/// Gives `call` a buffer that holds `input`, and returns what it wrote and what it returned.
fn through<T>(
    input: &[u8],
    in_place: bool,
    call: impl FnOnce(InOutBuf<'_, '_, u8>) -> T,
) -> (Vec<u8>, T) {
    let mut output = input.to_vec();
    let result = if in_place {
        call((&mut output[..]).into())
    } else {
        output.fill(0xa5);
        call(InOutBuf::new(input, &mut output).unwrap())
    };
    (output, result)
}

impl<'a> Channel<'a> {
    pub fn new(scheme: &'a AeadScheme, key: &'a [u8]) -> Self {
        let key = &key[..scheme.spec.key_len];
        Self {
            scheme,
            key,
            expanded: scheme.key(key),
            transit: None,
        }
    }

    pub fn run(&mut self, call: Call) {
        match (call, &mut self.transit) {
            (
                Call::Seal {
                    nonce,
                    ad,
                    message,
                    in_place,
                },
                _,
            ) => {
                let nonce = nonce[..self.scheme.spec.nonce_len].to_vec();
                self.seal(nonce, ad.to_vec(), message.to_vec(), in_place);
            }
            (
                Call::Batch {
                    jobs,
                    headers,
                    bad_bit,
                },
                _,
            ) => self.check_batch(&jobs, &headers, bad_bit),
            (Call::Tamper(how), Some(transit)) => transit.received.tamper(how),
            (Call::Open { in_place }, Some(transit)) => transit.open(&*self.expanded, in_place),
            (_, None) => {}
        }
    }

    /// Seals a batch under two keys, corrupts one tag, and opens it.
    fn check_batch(&self, jobs: &[Job], headers: &[Bytes], bad_bit: Choice) {
        let batches = self.scheme.batches;
        let other = Vec::from_iter(self.key.iter().map(|byte| !byte));
        let keys = [self.key, &other].map(|key| (key, self.scheme.key(key)));
        let owned = Vec::from_iter(jobs.iter().take(140).map(|(key, nonce, header, message)| {
            (
                key.of(&keys),
                vec![*nonce; self.scheme.spec.nonce_len],
                header.of(headers).to_vec(),
                message.to_vec(),
            )
        }));
        let (mut packets, mut sealed) = (Vec::new(), Vec::new());
        for ((key, expanded), nonce, ad, message) in &owned {
            packets.push(AnyPacket {
                key: &**expanded,
                nonce,
                ad,
                buffer: message.clone(),
            });
            sealed.push(self.scheme.spec.expect(Input {
                key,
                nonce,
                ad,
                message,
            }));
        }

        let tag_len = self.scheme.spec.tag_len;
        let (mut tags, mut valid) = (vec![0; packets.len() * tag_len], vec![true; packets.len()]);
        (batches.seal)(&mut packets, &mut tags).unwrap();
        for ((packet, tag), sealed) in packets.iter().zip(tags.chunks(tag_len)).zip(&sealed) {
            assert_eq!((&packet.buffer, tag), (&sealed.ciphertext, &sealed.tag[..]));
        }
        bad_bit.flip(&mut tags);
        assert_eq!(
            (batches.open)(&mut packets, &tags, &mut valid).is_ok(),
            packets.is_empty()
        );
        for (i, tag) in tags.chunks(tag_len).enumerate() {
            assert_eq!(valid[i], tag == sealed[i].tag);
            assert_eq!(
                &packets[i].buffer,
                if valid[i] {
                    &owned[i].3
                } else {
                    &sealed[i].ciphertext
                }
            );
        }
    }

    fn seal(&mut self, nonce: Vec<u8>, ad: Vec<u8>, message: Vec<u8>, in_place: bool) {
        let seal = |buffer: InOutBuf<'_, '_, u8>| self.expanded.seal(&nonce, &ad, buffer).unwrap();
        let sealed = Output::from(through(&message, in_place, seal));
        let input = Input {
            key: self.key,
            nonce: &nonce,
            ad: &ad,
            message: &message,
        };
        assert_eq!(sealed, self.scheme.spec.expect(input));
        let sent = Packet { nonce, ad, sealed };
        self.transit = Some(Transit {
            message,
            received: sent.clone(),
            sent,
        });
    }
}

impl Transit {
    fn open(&self, key: &dyn AeadKey, in_place: bool) {
        let Packet { nonce, ad, sealed } = &self.received;
        let opened = through(&sealed.ciphertext, in_place, |buffer| {
            key.open(nonce, ad, buffer, &sealed.tag)
        });
        if self.received == self.sent {
            assert_eq!(opened, (self.message.clone(), Ok(())));
        } else if in_place {
            assert_eq!(opened, (sealed.ciphertext.clone(), Err(aead::Error)));
        } else {
            assert_eq!(opened, (vec![0; sealed.ciphertext.len()], Err(aead::Error)));
        }
    }
}
