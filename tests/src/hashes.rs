//! Areion's functions without a key.

use crate::allocations::unallocating;
use crate::input::{Input, Output, Spec, array};
use crate::reference::areion as reference;
use crate::subject::{Scratch, Shape, Subject};
use areion::{Areion512Md, LengthMismatch};
use digest::Digest;

fn spec(name: &'static str, row: usize, tag_len: usize, function: fn(&[u8]) -> Vec<u8>) -> Spec {
    Spec {
        // The inverses have no files. The reference's are checked against the forward vectors.
        vectors: Some(name).filter(|name| !name.ends_with("inverse")),
        takes_ad: false,
        ..Spec::new(name, [0, 0, tag_len], row, move |i| {
            function(i.message).into()
        })
    }
}

type Batch = fn(&[u8], &mut [u8]) -> Result<(), LengthMismatch>;

/// A function from one block of [`Spec::row`] bytes to [`Spec::tag_len`] bytes.
pub struct BlockFunction {
    /// Its sizes and its reference.
    pub spec: Spec,
    single: fn(&[u8], &mut [u8]),
    batch: Batch,
}

impl BlockFunction {
    pub(crate) fn all() -> Vec<Self> {
        macro_rules! permutation {
            ($name:literal, $len:literal, $single:ident, $batch:ident, $reference:ident) => {
                Self {
                    spec: spec($name, $len, $len, reference::$reference),
                    single: |input, output| {
                        output.copy_from_slice(input);
                        areion::$single(output.try_into().unwrap());
                    },
                    batch: |inputs, outputs| {
                        outputs.copy_from_slice(inputs);
                        areion::$batch(outputs.as_chunks_mut().0);
                        Ok(())
                    },
                }
            };
        }
        macro_rules! hash {
            ($name:literal, $len:literal, $single:ident, $batch:ident) => {
                Self {
                    spec: spec($name, $len, 32, reference::$single),
                    single: |input, output| output.copy_from_slice(&areion::$single(array(input))),
                    batch: |inputs, outputs| {
                        areion::$batch(inputs.as_chunks().0, outputs.as_chunks_mut().0)
                    },
                }
            };
        }
        vec![
            permutation!("areion256", 32, permute256, permute256_batch, p256),
            permutation!("areion512", 64, permute512, permute512_batch, p512),
            permutation!(
                "areion256 inverse",
                32,
                inverse256,
                inverse256_batch,
                p256_inverse
            ),
            permutation!(
                "areion512 inverse",
                64,
                inverse512,
                inverse512_batch,
                p512_inverse
            ),
            hash!("areion256-dm", 32, dm256, dm256_batch),
            hash!("areion512-dm", 64, dm512, dm512_batch),
        ]
    }

    /// The batch call on blocks that lie end to end.
    pub fn batch(&self, inputs: &[u8]) -> Vec<u8> {
        let mut outputs = vec![0xa5; inputs.len() / self.spec.row * self.spec.tag_len];
        unallocating(|| (self.batch)(inputs, &mut outputs)).unwrap();
        outputs
    }
}

impl Subject for BlockFunction {
    fn spec(&self) -> &Spec {
        &self.spec
    }

    fn fit(&self, _: Shape) -> Shape {
        (0, self.spec.row)
    }

    fn check(&self, input: Input<'_>, Output { tag, .. }: &Output, [output, _]: Scratch<'_>) {
        let output = &mut output[self.spec.row - tag.len()..];
        unallocating(|| (self.single)(input.message, output));
        assert_eq!(output, tag);
    }

    fn check_batch(&self, input: Input<'_>, Output { tag, .. }: &Output, copies: usize) {
        assert_eq!(
            self.batch(&input.message.repeat(copies)),
            tag.repeat(copies)
        );
    }
}

/// Areion512-MD.
pub struct Md(Spec);

impl Default for Md {
    fn default() -> Self {
        Self(spec("areion512-md", 32, 32, reference::md))
    }
}

impl Md {
    /// [`Areion512Md::digest_batch`], with the digests end to end.
    pub fn batch(messages: &[&[u8]]) -> Vec<u8> {
        let mut digests = vec![[0xa5; 32]; messages.len()];
        unallocating(|| Areion512Md::digest_batch(messages, &mut digests)).unwrap();
        digests.concat()
    }
}

impl Subject for Md {
    fn spec(&self) -> &Spec {
        &self.0
    }

    fn check(&self, input: Input<'_>, Output { tag, .. }: &Output, _: Scratch<'_>) {
        let one_shot = unallocating(|| Areion512Md::digest(input.message));
        assert_eq!(one_shot[..], tag[..], "digest");
        let streamed = unallocating(|| Areion512Md::new().chain_update(input.message).finalize());
        assert_eq!(streamed[..], tag[..], "update");
    }

    fn check_batch(&self, input: Input<'_>, Output { tag, .. }: &Output, copies: usize) {
        assert_eq!(
            Self::batch(&vec![input.message; copies]),
            tag.repeat(copies)
        );
    }
}
