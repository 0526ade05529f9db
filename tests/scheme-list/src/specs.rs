//! The names, sizes, vector file and reference of each family in the list.

use crate::input::{Input, Output, Spec};
use crate::reference::aegis;
use crate::reference::areion_aead::{opp, otr};
use crate::reference::ewcdm::Frame;
use crate::reference::smac::{RATE_1, RATE_1_2, RATE_3_4, Rate, aes_ctr};
use alloc::{format, string::String, vec};
use cipher::{KeyIvInit, StreamCipher};

pub use crate::reference::ewcdm::{JEAN_NIKOLIC, LEMAC, LEMAC_0, LEMAC_X2, PETITMAC};

/// One rate of SMAC.
pub struct SmacRate {
    label: &'static str,
    /// The vector files for one lane, for several, and for AES-256-CTR-SMAC.
    files: [&'static str; 3],
    reference: Rate,
}

/// SMAC-1.
pub const SMAC_1: SmacRate = SmacRate {
    label: "SMAC-1",
    files: ["smac-1", "smac-1xn", "aes256-ctr-smac-1"],
    reference: RATE_1,
};

/// SMAC-3/4.
pub const SMAC_3_4: SmacRate = SmacRate {
    label: "SMAC-3/4",
    files: ["smac-34", "smac-34xn", "aes256-ctr-smac-34"],
    reference: RATE_3_4,
};

/// SMAC-1/2.
pub const SMAC_1_2: SmacRate = SmacRate {
    label: "SMAC-1/2",
    files: ["smac-12", "smac-12xn", "aes256-ctr-smac-12"],
    reference: RATE_1_2,
};

/// A MAC in the EWCDM construction.
pub fn ewcdm(label: &str, file: &'static str, frame: Frame) -> Spec {
    let reference = move |i: Input<'_>| frame.tag(i.key, i.nonce, i.message).into();
    Spec {
        label: label.into(),
        takes_ad: false,
        ewcdm: Some(frame),
        ..Spec::new(file, [16, 16, 16], frame.block, reference)
    }
}

/// SMAC, which is aggregated if it has `lanes`.
pub fn smac(rate: SmacRate, lanes: Option<usize>, tag_len: usize) -> Spec {
    let SmacRate {
        label,
        files,
        reference,
    } = rate;
    let Some(n) = lanes else {
        let reference = move |i: Input<'_>| reference.tag(i.key, i.nonce, i.ad, i.message).into();
        return Spec {
            name: format!("{}, {tag_len}-byte tag", files[0]),
            label: label.into(),
            ..Spec::new(files[0], [32, 16, tag_len], 16, reference)
        };
    };
    Spec {
        name: format!("{}x{n}, {tag_len}-byte tag", files[0]),
        label: format!("{label}×{n}"),
        lanes,
        ..Spec::new(files[1], [32, 15, tag_len], 16 * n, move |i| {
            let tag = reference.aggregated_tag(n, i.key, i.nonce, i.ad, i.message);
            tag.into()
        })
    }
}

/// SMAC-1/2 with an IV of zeros.
pub fn smac256() -> Spec {
    let reference = |i: Input<'_>| RATE_1_2.tag(i.key, &[0; 16], &[], i.message).into();
    Spec {
        label: "Smac256".into(),
        takes_ad: false,
        ..Spec::new("smac-12-zero-nonce", [32, 0, 32], 16, reference)
    }
}

/// An AEAD with the vector file `file`. The parameters are those of [`Spec::new`].
pub fn aead(
    label: &str,
    file: &'static str,
    lens: [usize; 3],
    row: usize,
    reference: impl Fn(Input<'_>) -> Output + Send + Sync + 'static,
) -> Spec {
    Spec {
        name: format_aead_name(file, lens),
        has_groups: false,
        label: label.into(),
        ..Spec::new(file, lens, row, reference)
    }
}

fn format_aead_name(scheme: &str, [key_len, _, tag_len]: [usize; 3]) -> String {
    format!("{scheme}, {key_len}-byte key, {tag_len}-byte tag")
}

/// `AesCtrSmac`, with an AES key of `key_bits`.
pub fn fused_ctr_smac(key_bits: usize, rate: SmacRate, tag_len: usize) -> Spec {
    let label = format!("AES-{key_bits}-CTR-{}", rate.label);
    ctr_smac(&label, "fused", key_bits, rate, tag_len)
}

/// `SmacAead` over AES in counter mode, which has the reference and the vectors of the fused form.
pub fn generic_ctr_smac(key_bits: usize, rate: SmacRate, tag_len: usize) -> Spec {
    let label = format!("SmacAead over AES-{key_bits}");
    ctr_smac(&label, "generic", key_bits, rate, tag_len)
}

fn ctr_smac(label: &str, form: &str, key_bits: usize, rate: SmacRate, tag_len: usize) -> Spec {
    let ([mac, _, file], lens) = (rate.files, [key_bits / 8, 12, tag_len]);
    let name = format_aead_name(&format!("aes{key_bits}-ctr-{mac}"), lens);
    Spec {
        name: format!("{name}, {form}"),
        has_groups: form == "fused",
        vectors: (key_bits == 256).then_some(file),
        ..aead(label, file, lens, 16, move |i| {
            let key_stream = aes_ctr(i.key, i.nonce, 48 + i.message.len());
            rate.reference.seal(&key_stream, i.ad, i.message).into()
        })
    }
}

/// `SmacAead` over the stream cipher `C`, which another crate implements. It has no vectors.
pub fn cipher_smac<C: KeyIvInit + StreamCipher>(cipher_name: &str, nonce_len: usize) -> Spec {
    let (label, lens) = (format!("SmacAead over {cipher_name}"), [32, nonce_len, 16]);
    Spec {
        name: format_aead_name(&(cipher_name.to_ascii_lowercase() + "-smac-1"), lens),
        vectors: None,
        ..aead(&label, "", lens, 16, |i| {
            let mut key_stream = vec![0; 48 + i.message.len()];
            let mut cipher = C::new_from_slices(i.key, i.nonce).unwrap();
            cipher.apply_keystream(&mut key_stream);
            RATE_1.seal(&key_stream, i.ad, i.message).into()
        })
    }
}

/// AEGIS-128L if the key has 16 bytes, and AEGIS-256 if it has 32.
pub fn aegis(key_len: usize, tag_len: usize) -> Spec {
    let (label, file) = match (key_len, tag_len) {
        (16, 16) => ("AEGIS-128L", "aegis-128l"),
        (16, _) => ("AEGIS-128L, 32-byte tag", "aegis-128l-tag32"),
        (_, 16) => ("AEGIS-256", "aegis-256"),
        _ => ("AEGIS-256, 32-byte tag", "aegis-256-tag32"),
    };
    let reference =
        move |i: Input<'_>| aegis::seal(i.key, i.nonce, i.ad, i.message, tag_len).into();
    Spec {
        has_groups: true,
        ..aead(
            label,
            file,
            [key_len, key_len, tag_len],
            512 / key_len,
            reference,
        )
    }
}

/// Areion256-OPP.
pub fn areion256_opp(key_len: usize, tag_len: usize) -> Spec {
    let reference = |i: Input<'_>| opp(32, i.key, i.nonce, i.ad, i.message).into();
    aead(
        "Areion256-OPP",
        "areion256-opp",
        [key_len, 16, tag_len],
        32,
        reference,
    )
}

/// Areion512-OPP.
pub fn areion512_opp() -> Spec {
    let reference = |i: Input<'_>| opp(64, i.key, i.nonce, i.ad, i.message).into();
    aead(
        "Areion512-OPP",
        "areion512-opp",
        [16, 16, 16],
        64,
        reference,
    )
}

/// Areion256-OTR.
pub fn areion256_otr(key_len: usize, tag_len: usize) -> Spec {
    let reference = |i: Input<'_>| otr(i.key, i.nonce, i.ad, i.message).into();
    aead(
        "Areion256-OTR",
        "areion256-otr",
        [key_len, 16, tag_len],
        64,
        reference,
    )
}
