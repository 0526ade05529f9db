//! The one list of MACs and AEADs.

/// Expands to `callback!(KIND FAMILY [TYPES] SPEC);` for each scheme that `consumer` takes.
///
/// An entry starts with its consumers. `suite`, for the conformance suite and the fuzz target, takes
/// every entry. A new scheme says `[all]`. A variant of the same generic code names fewer, since
/// each costs build time:
///
/// | Consumer | What takes it |
/// |---|---|
/// | `smoke` | the known answers on other targets, and the constant-time check |
/// | `bench` | the benchmarks |
/// | `profiles` | the check of every build profile |
/// | `wasm` | the timing in WebAssembly |
/// | `parts` | the fuzz target's calls on parts and fields |
///
/// The family says which types follow, and which calls they have beyond those of their kind:
///
/// | Kind and family | Types | Further calls |
/// |---|---|---|
/// | `mac ewcdm` | key, nonced, zero-nonce, universal hash | |
/// | `mac smac` | key, nonced | associated data, also in batches |
/// | `mac smac_lanes` | key, nonced | associated data |
/// | `mac zero_nonce` | key with an empty nonce, zero-nonce | |
/// | `aead`, with any family | key | |
///
/// The types resolve in the consumer's crate, which must depend on their libraries. `SPEC` is a
/// [`Spec`](crate::input::Spec) from [`specs`](crate::specs).
#[macro_export]
macro_rules! for_each_scheme {
    ($consumer:ident, $callback:ident) => {
        $crate::select_entries! { $consumer $callback
            [all] mac ewcdm
                [lemac::LeMacKey, lemac::NoncedLeMac, lemac::LeMac, lemac::hazmat::LeMacHash]
                ewcdm("LeMac", "lemac", LEMAC);
            [smoke bench] mac ewcdm
                [lemac::hazmat::LeMac0Key, lemac::hazmat::NoncedLeMac0, lemac::hazmat::LeMac0, lemac::hazmat::LeMac0Hash]
                ewcdm("LeMac-0", "lemac-0", LEMAC_0);
            [all] mac ewcdm
                [lemac::LeMacX2Key, lemac::NoncedLeMacX2, lemac::LeMacX2, lemac::hazmat::LeMacX2Hash]
                ewcdm("LeMac-x2", "lemac-x2", LEMAC_X2);
            [all] mac ewcdm
                [jean_nikolic::JeanNikolicKey, jean_nikolic::NoncedJeanNikolic, jean_nikolic::JeanNikolic, jean_nikolic::hazmat::JeanNikolicHash]
                ewcdm("Jean-Nikolić", "jean-nikolic", JEAN_NIKOLIC);
            [all] mac ewcdm
                [petitmac::PetitMacKey, petitmac::NoncedPetitMac, petitmac::PetitMac, petitmac::hazmat::PetitMacHash]
                ewcdm("PetitMac", "petitmac", PETITMAC);

            [all] mac smac [smac::Smac1Key, smac::Smac1] smac(SMAC_1, None, 16);
            [smoke bench parts] mac smac [smac::Smac34Key, smac::Smac34] smac(SMAC_3_4, None, 20);
            [smoke bench] mac smac [smac::Smac12Key, smac::Smac12] smac(SMAC_1_2, None, 32);
            [all] mac zero_nonce [smac::internal::ZeroIvKey, smac::Smac256] smac256();
            [] mac smac [smac::SmacKey<smac::Rate1, 4>, smac::Smac<smac::Rate1, 4>] smac(SMAC_1, None, 4);
            [] mac smac [smac::SmacKey<smac::Rate12, 17>, smac::Smac<smac::Rate12, 17>] smac(SMAC_1_2, None, 17);
            [] mac smac_lanes
                [smac::SmacKey<smac::Aggregated<smac::Rate34, 3>, 15>, smac::Smac<smac::Aggregated<smac::Rate34, 3>, 15>]
                smac(SMAC_3_4, Some(3), 15);
        }
        // The key, the nonced type, the rate and the tag length, and then the lane counts.
        $crate::select_lane_counts! { $consumer $callback
            [smoke] Smac1xKey Smac1x SMAC_1 16: 1 3 6 9 10 11 12 13 14;
            [smoke bench] Smac1xKey Smac1x SMAC_1 16: 2;
            [smoke bench wasm] Smac1xKey Smac1x SMAC_1 16: 4;
            [smoke parts] Smac1xKey Smac1x SMAC_1 16: 5;
            [smoke bench] Smac1xKey Smac1x SMAC_1 16: 7;
            [smoke bench profiles] Smac1xKey Smac1x SMAC_1 16: 8;
            [smoke profiles] Smac1xKey Smac1x SMAC_1 16: 15;
            [smoke bench] Smac1xKey Smac1x SMAC_1 16: 16;
            [smoke] Smac34xKey Smac34x SMAC_3_4 20: 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15;
            [smoke bench] Smac34xKey Smac34x SMAC_3_4 20: 16;
            [smoke] Smac12xKey Smac12x SMAC_1_2 32: 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15;
            [smoke bench] Smac12xKey Smac12x SMAC_1_2 32: 16;
        }
        $crate::select_entries! { $consumer $callback
            [smoke bench wasm] aead ctr_smac [smac::Aes128CtrSmac1] fused_ctr_smac(128, SMAC_1, 16);
            [all] aead ctr_smac [smac::Aes256CtrSmac1] fused_ctr_smac(256, SMAC_1, 16);
            [smoke bench] aead ctr_smac [smac::Aes256CtrSmac34] fused_ctr_smac(256, SMAC_3_4, 20);
            [smoke bench] aead ctr_smac [smac::Aes256CtrSmac12] fused_ctr_smac(256, SMAC_1_2, 32);
            [] aead ctr_smac [smac::Aes256CtrSmac<smac::Rate1, 8>] fused_ctr_smac(256, SMAC_1, 8);

            [] aead smac [smac::SmacAead<smac::Ctr96<aes::Aes128>>] generic_ctr_smac(128, SMAC_1, 16);
            [smoke bench] aead smac [smac::SmacAead<smac::Ctr96<aes::Aes256>>] generic_ctr_smac(256, SMAC_1, 16);
            [] aead smac [smac::SmacAead<smac::Ctr96<aes::Aes256>, smac::Rate34, 20>] generic_ctr_smac(256, SMAC_3_4, 20);
            [] aead smac [smac::SmacAead<smac::Ctr96<aes::Aes256>, smac::Rate12, 32>] generic_ctr_smac(256, SMAC_1_2, 32);
            [smoke bench profiles] aead smac [smac::SmacAead<smac::chacha20::ChaCha20>]
                cipher_smac::<smac::chacha20::ChaCha20>("ChaCha20", 12);
            [smoke] aead smac [smac::SmacAead<smac::chacha20::XChaCha20>]
                cipher_smac::<smac::chacha20::XChaCha20>("XChaCha20", 24);

            [all] aead aegis [aes_aegis::Aegis128L] aegis(16, 16);
            [smoke] aead aegis [aes_aegis::Aegis128LWithTag<32>] aegis(16, 32);
            [smoke bench profiles] aead aegis [aes_aegis::Aegis256] aegis(32, 16);
            [smoke] aead aegis [aes_aegis::Aegis256WithTag<32>] aegis(32, 32);

            [all] aead areion [areion::Areion256Opp] areion256_opp(16, 16);
            [] aead areion [areion::Opp256<16, 32>] areion256_opp(16, 32);
            [] aead areion [areion::Opp256<32, 16>] areion256_opp(32, 16);
            [smoke] aead areion [areion::Opp256<32, 32>] areion256_opp(32, 32);
            [all] aead areion [areion::Areion256Otr] areion256_otr(16, 16);
            [] aead areion [areion::Otr256<16, 32>] areion256_otr(16, 32);
            [] aead areion [areion::Otr256<32, 16>] areion256_otr(32, 16);
            [smoke] aead areion [areion::Otr256<32, 32>] areion256_otr(32, 32);
            [all] aead areion [areion::Areion512Opp] areion512_opp();
        }
    };
}
