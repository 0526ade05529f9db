//! Names, as they are stored and as they are typed.

use dyn_mac::{Algorithm, NameError};

/// Users store these. Add to the list, but never change it.
#[test]
fn printed_names_are_pinned() {
    let mut pinned = Vec::new();
    for scheme in ["lemac", "lemac-x2", "petitmac", "jean-nikolic"] {
        pinned.extend([scheme.to_owned(), format!("{scheme}-zero-nonce")]);
    }
    let rates = ["smac-1", "smac-3/4", "smac-1/2"];
    pinned.extend(rates.map(String::from));
    pinned.push("smac-1/2-zero-nonce".into());
    for rate in rates {
        pinned.extend((1..=16).map(|lanes| format!("{rate}x{lanes}")));
    }
    pinned.push("hmac-sha256".into());
    assert_eq!(
        Vec::from_iter(Algorithm::ALL.iter().map(Algorithm::to_string)),
        pinned
    );
}

#[test]
fn printed_names_and_variant_names_parse_back() {
    for &algorithm in Algorithm::ALL {
        assert_eq!(algorithm.to_string().parse(), Ok(algorithm));
        assert_eq!(format!("{algorithm:?}").parse(), Ok(algorithm));
    }
}

#[test]
fn names_parse_as_people_type_them() {
    for (typed, name) in [
        ("LeMac", "lemac"),
        ("\u{feff} lemac\u{a0}\r\n", "lemac"),
        ("LeMac×2", "lemac-x2"),
        ("LEMAC_ZERO_NONCE", "lemac-zero-nonce"),
        ("PetitMAC", "petitmac"),
        ("Petit Mac\u{200b}", "petitmac"),
        ("Jean-Nikolić", "jean-nikolic"),
        ("JEAN–NIKOLIĆ", "jean-nikolic"),
        ("Jean Nikolic\u{301}", "jean-nikolic"),
        ("Smac256", "smac-1/2-zero-nonce"),
        ("HMAC_SHA-256", "hmac-sha256"),
        ("smac1", "smac-1"),
        ("smac-1x1", "smac-1x1"),
        ("SMAC-3/4", "smac-3/4"),
        ("smac34", "smac-3/4"),
        ("SMAC_3_4", "smac-3/4"),
        ("smac-12", "smac-1/2"),
        ("smac-1x2", "smac-1x2"),
        ("smac-1x12", "smac-1x12"),
        ("SMAC-1×16", "smac-1x16"),
        ("SMAC 1 X 16", "smac-1x16"),
        ("smac_1x8", "smac-1x8"),
        ("smac-1/2x8", "smac-1/2x8"),
    ] {
        assert_eq!(typed.parse().map(Algorithm::name), Ok(name), "{typed:?}");
    }
}

#[test]
fn parsing_never_guesses() {
    let unknown = [
        "", " ", "smac", "smac-2", "smac-1-8", "smac-116", "smac-1.2", "smac-x8",
    ];
    let lanes = [
        "smac-1x",
        "smac-1x0",
        "smac-1x17",
        "smac-3/4x256",
        "smac-1x1 6",
        "smac-1x1/2",
    ];
    let refusals: [(&[&str], _); 5] = [
        (&unknown, NameError::Unknown),
        (
            &["lema", "lemac2", "lemac-x4", "lemac?", "lémac", "hmac"],
            NameError::Unknown,
        ),
        (&lanes, NameError::SmacLanes),
        (
            &["lemac-0", "LeMac0", "lemac-0-zero-nonce"],
            NameError::LeMac0,
        ),
        (
            &["smac-1-zero-nonce", "smac-1x8-zero-nonce"],
            NameError::SmacZeroNonce,
        ),
    ];
    for (names, error) in refusals {
        for name in names {
            assert_eq!(name.parse::<Algorithm>(), Err(error), "{name:?}");
        }
    }
}

#[test]
fn an_error_gives_the_cause_and_the_known_names() {
    let text = |name| dyn_mac::by_name(name, &[0; 16]).unwrap_err().to_string();
    assert_eq!(
        text("md5"),
        "unknown MAC; known: lemac, lemac-zero-nonce, lemac-x2, lemac-x2-zero-nonce, petitmac, \
         petitmac-zero-nonce, jean-nikolic, jean-nikolic-zero-nonce, smac-1, smac-3/4, smac-1/2, \
         smac-1/2-zero-nonce, smac-1x1 to smac-1x16, smac-3/4x1 to smac-3/4x16, smac-1/2x1 to \
         smac-1/2x16, hmac-sha256"
    );
    assert!(text("lemac-0").contains("its designers replaced it"));
    assert!(text("smac-1x17").contains("from 1 to 16"));
}

#[cfg(feature = "serde")]
#[test]
fn serde_uses_the_names() {
    use serde_json::{from_str, to_string};

    for &algorithm in Algorithm::ALL {
        let json = to_string(&algorithm).unwrap();
        assert_eq!(json, format!("\"{algorithm}\""));
        assert_eq!(from_str::<Algorithm>(&json).unwrap(), algorithm);
    }
    assert_eq!(
        from_str::<Algorithm>(r#""SMAC-3\/4""#).unwrap(),
        Algorithm::Smac34
    );
    let error = from_str::<Algorithm>(r#""md5""#).unwrap_err();
    assert!(error.to_string().contains("known: lemac"));
}

#[test]
fn keys_report_their_algorithm() {
    use dyn_mac::DynMacKey;

    for &algorithm in Algorithm::ALL {
        assert_eq!(
            algorithm.derive(&[7; 32], b"").unwrap().algorithm(),
            Some(algorithm)
        );
    }
    assert_eq!(
        crate::new::<smac::Smac34xKey<5>>().algorithm(),
        Some(Algorithm::Smac34x5)
    );
    assert_eq!(
        crate::new::<smac::SmacKey<smac::Rate1, 8>>().algorithm(),
        None
    );
    assert_eq!(
        dyn_mac::from_mac(crate::new::<crate::HmacSha256>()).algorithm(),
        None
    );
}
