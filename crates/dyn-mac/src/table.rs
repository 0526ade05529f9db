//! The named algorithms.

/// Calls `$callback!` with, for each cargo feature, rows of
/// `Variant = name, [key, nonce, tag], constructor, lanes;`.
macro_rules! with_algorithms {
    ($callback:ident) => {
        $callback! {
            "lemac" {
                LeMac = "lemac", [16, 16, 16], boxed::<lemac::LeMacKey>;
                LeMacZeroNonce = "lemac-zero-nonce", [16, 0, 16], boxed::<ZeroNonceKey<lemac::LeMac>>;
                LeMacX2 = "lemac-x2", [16, 16, 16], boxed::<lemac::LeMacX2Key>;
                LeMacX2ZeroNonce = "lemac-x2-zero-nonce", [16, 0, 16], boxed::<ZeroNonceKey<lemac::LeMacX2>>;
            }
            "petitmac" {
                PetitMac = "petitmac", [16, 16, 16], boxed::<petitmac::PetitMacKey>;
                PetitMacZeroNonce = "petitmac-zero-nonce", [16, 0, 16], boxed::<ZeroNonceKey<petitmac::PetitMac>>;
            }
            "jean-nikolic" {
                JeanNikolic = "jean-nikolic", [16, 16, 16], boxed::<jean_nikolic::JeanNikolicKey>;
                JeanNikolicZeroNonce = "jean-nikolic-zero-nonce", [16, 0, 16], boxed::<ZeroNonceKey<jean_nikolic::JeanNikolic>>;
            }
            "smac" {
                Smac1 = "smac-1", [32, 16, 16], boxed::<smac::Smac1Key>;
                Smac34 = "smac-3/4", [32, 16, 20], boxed::<smac::Smac34Key>;
                Smac12 = "smac-1/2", [32, 16, 32], boxed::<smac::Smac12Key>;
                Smac12ZeroNonce = "smac-1/2-zero-nonce", [32, 0, 32], boxed::<smac::internal::ZeroIvKey>;
                Smac1x1 = "smac-1x1", [32, 15, 16], aggregated::<Rate1, 16>, 1;
                Smac1x2 = "smac-1x2", [32, 15, 16], aggregated::<Rate1, 16>, 2;
                Smac1x3 = "smac-1x3", [32, 15, 16], aggregated::<Rate1, 16>, 3;
                Smac1x4 = "smac-1x4", [32, 15, 16], aggregated::<Rate1, 16>, 4;
                Smac1x5 = "smac-1x5", [32, 15, 16], aggregated::<Rate1, 16>, 5;
                Smac1x6 = "smac-1x6", [32, 15, 16], aggregated::<Rate1, 16>, 6;
                Smac1x7 = "smac-1x7", [32, 15, 16], aggregated::<Rate1, 16>, 7;
                Smac1x8 = "smac-1x8", [32, 15, 16], aggregated::<Rate1, 16>, 8;
                Smac1x9 = "smac-1x9", [32, 15, 16], aggregated::<Rate1, 16>, 9;
                Smac1x10 = "smac-1x10", [32, 15, 16], aggregated::<Rate1, 16>, 10;
                Smac1x11 = "smac-1x11", [32, 15, 16], aggregated::<Rate1, 16>, 11;
                Smac1x12 = "smac-1x12", [32, 15, 16], aggregated::<Rate1, 16>, 12;
                Smac1x13 = "smac-1x13", [32, 15, 16], aggregated::<Rate1, 16>, 13;
                Smac1x14 = "smac-1x14", [32, 15, 16], aggregated::<Rate1, 16>, 14;
                Smac1x15 = "smac-1x15", [32, 15, 16], aggregated::<Rate1, 16>, 15;
                Smac1x16 = "smac-1x16", [32, 15, 16], aggregated::<Rate1, 16>, 16;
                Smac34x1 = "smac-3/4x1", [32, 15, 20], aggregated::<Rate34, 20>, 1;
                Smac34x2 = "smac-3/4x2", [32, 15, 20], aggregated::<Rate34, 20>, 2;
                Smac34x3 = "smac-3/4x3", [32, 15, 20], aggregated::<Rate34, 20>, 3;
                Smac34x4 = "smac-3/4x4", [32, 15, 20], aggregated::<Rate34, 20>, 4;
                Smac34x5 = "smac-3/4x5", [32, 15, 20], aggregated::<Rate34, 20>, 5;
                Smac34x6 = "smac-3/4x6", [32, 15, 20], aggregated::<Rate34, 20>, 6;
                Smac34x7 = "smac-3/4x7", [32, 15, 20], aggregated::<Rate34, 20>, 7;
                Smac34x8 = "smac-3/4x8", [32, 15, 20], aggregated::<Rate34, 20>, 8;
                Smac34x9 = "smac-3/4x9", [32, 15, 20], aggregated::<Rate34, 20>, 9;
                Smac34x10 = "smac-3/4x10", [32, 15, 20], aggregated::<Rate34, 20>, 10;
                Smac34x11 = "smac-3/4x11", [32, 15, 20], aggregated::<Rate34, 20>, 11;
                Smac34x12 = "smac-3/4x12", [32, 15, 20], aggregated::<Rate34, 20>, 12;
                Smac34x13 = "smac-3/4x13", [32, 15, 20], aggregated::<Rate34, 20>, 13;
                Smac34x14 = "smac-3/4x14", [32, 15, 20], aggregated::<Rate34, 20>, 14;
                Smac34x15 = "smac-3/4x15", [32, 15, 20], aggregated::<Rate34, 20>, 15;
                Smac34x16 = "smac-3/4x16", [32, 15, 20], aggregated::<Rate34, 20>, 16;
                Smac12x1 = "smac-1/2x1", [32, 15, 32], aggregated::<Rate12, 32>, 1;
                Smac12x2 = "smac-1/2x2", [32, 15, 32], aggregated::<Rate12, 32>, 2;
                Smac12x3 = "smac-1/2x3", [32, 15, 32], aggregated::<Rate12, 32>, 3;
                Smac12x4 = "smac-1/2x4", [32, 15, 32], aggregated::<Rate12, 32>, 4;
                Smac12x5 = "smac-1/2x5", [32, 15, 32], aggregated::<Rate12, 32>, 5;
                Smac12x6 = "smac-1/2x6", [32, 15, 32], aggregated::<Rate12, 32>, 6;
                Smac12x7 = "smac-1/2x7", [32, 15, 32], aggregated::<Rate12, 32>, 7;
                Smac12x8 = "smac-1/2x8", [32, 15, 32], aggregated::<Rate12, 32>, 8;
                Smac12x9 = "smac-1/2x9", [32, 15, 32], aggregated::<Rate12, 32>, 9;
                Smac12x10 = "smac-1/2x10", [32, 15, 32], aggregated::<Rate12, 32>, 10;
                Smac12x11 = "smac-1/2x11", [32, 15, 32], aggregated::<Rate12, 32>, 11;
                Smac12x12 = "smac-1/2x12", [32, 15, 32], aggregated::<Rate12, 32>, 12;
                Smac12x13 = "smac-1/2x13", [32, 15, 32], aggregated::<Rate12, 32>, 13;
                Smac12x14 = "smac-1/2x14", [32, 15, 32], aggregated::<Rate12, 32>, 14;
                Smac12x15 = "smac-1/2x15", [32, 15, 32], aggregated::<Rate12, 32>, 15;
                Smac12x16 = "smac-1/2x16", [32, 15, 32], aggregated::<Rate12, 32>, 16;
            }
            "hmac" {
                HmacSha256 = "hmac-sha256", [32, 0, 32], hmac_sha256;
            }
        }
    };
}
pub(crate) use with_algorithms;
