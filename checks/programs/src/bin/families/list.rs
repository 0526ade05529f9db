//! Every family, beside its reference.

use crate::calls::*;
use crate::own;
use scheme_list::input::{Input, Output, Spec};
use scheme_list::reference::areion::{dm512, md, p512, wrap};
use scheme_list::specs;

pub const OWN_SCHEME: &str = "own Scheme";

type Run = fn(&[u8]) -> Vec<u8>;
type Reference = Box<dyn Fn(&[u8]) -> Vec<u8>>;

pub struct Family {
    pub name: String,
    pub run: Run,
    pub reference: Reference,
    pub timed: fn() -> Timed,
}

impl Family {
    fn new(name: &str, run: Run, reference: Run, timed: fn() -> Timed) -> Self {
        Self {
            name: name.into(),
            run,
            reference: Box::new(reference),
            timed,
        }
    }

    /// A MAC or an AEAD, whose `run` uses `ad` as the associated data.
    fn from_spec(spec: Spec, ad: &'static [u8], run: Run, timed: fn() -> Timed) -> Self {
        let name = spec.label.clone();
        let reference = Box::new(move |message: &[u8]| {
            let (key, nonce) = (&KEY[..spec.key_len], &vec![NONCE[0]; spec.nonce_len]);
            let Output { ciphertext, tag } = spec.expect(Input {
                key,
                nonce,
                ad,
                message,
            });
            [ciphertext, tag].concat()
        });
        Self {
            name,
            run,
            reference,
            timed,
        }
    }
}

fn permute_and_hash_blocks(message: &[u8]) -> Vec<u8> {
    let blocks = message.as_chunks::<64>().0;
    let each = |function: Run| blocks.iter().flat_map(move |block| function(block));
    each(p512).chain(each(dm512)).collect()
}

pub fn list_families() -> Vec<Family> {
    let mut families = Vec::new();
    macro_rules! add {
        (mac $family:ident [$key:ty $(, $others:ty)*] $spec:expr) => {
            families.push(Family::from_spec(
                $spec,
                &[],
                use_mac::<$key>,
                time_mac::<$key>,
            ))
        };
        (aead $family:ident [$key:ty] $spec:expr) => {
            families.push(Family::from_spec(
                $spec,
                AD,
                use_aead::<$key>,
                time_aead::<$key>,
            ))
        };
    }
    scheme_list::for_each_scheme!(profiles, add);
    families.extend([
        Family::new(
            "LeMac by clone",
            use_drop_in::<lemac::LeMac>,
            |message| specs::LEMAC.tag(&KEY[..16], &[0; 16], message),
            time_drop_in::<lemac::LeMac>,
        ),
        Family::from_spec(
            Spec {
                label: "Smac256 by clone".into(),
                ..specs::smac256()
            },
            &[],
            use_drop_in::<smac::Smac256>,
            time_drop_in::<smac::Smac256>,
        ),
        Family::new("Areion512-MD", use_md, md, time_md),
        Family::new(
            "Areion-512 in batches",
            use_blocks,
            permute_and_hash_blocks,
            time_blocks,
        ),
        Family::new(
            "Areion512-KWF",
            use_wrap,
            |ad| wrap(&KEY[..16], ad, &NONCE),
            time_wrap,
        ),
    ]);
    add!(mac ewcdm [ewcdm::Key<own::Step>] specs::ewcdm(OWN_SCHEME, "petitmac", specs::PETITMAC));
    families.push(Family::new(
        "own Kernel",
        own::use_kernel,
        own::kernel_reference,
        own::time_kernel,
    ));
    families
}
