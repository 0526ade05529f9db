//! A stranger's program. `scripts/check` gives it a manifest, far from this workspace.

use lemac::KeyInit;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (nonce, message) = (&[1; 16], b"a message");
    let tags = [
        lemac::LeMacKey::new(&[7; 16].into())
            .mac(nonce, message)
            .into_bytes(),
        petitmac::PetitMacKey::new(&[7; 16].into())
            .mac(nonce, message)
            .into_bytes(),
        jean_nikolic::JeanNikolicKey::new(&[7; 16].into())
            .mac(nonce, message)
            .into_bytes(),
        smac::Smac1Key::new(&[7; 32].into())
            .mac(nonce, message)
            .into_bytes(),
    ];
    let names = ["lemac", "petitmac", "jean-nikolic", "smac-1"];
    for (name, tag) in names.into_iter().zip(tags) {
        let algorithm: dyn_mac::Algorithm = name.parse()?;
        let key = algorithm.new_key(&vec![7; algorithm.key_len()])?;
        key.verify(nonce, message, &tag)?;
        assert!(key.verify(nonce, b"a forgery", &tag).is_err());
    }

    let wrapper = areion::Areion512Kwf::new(&[7; 16].into());
    assert_eq!(
        wrapper.unwrap_key(b"", &wrapper.wrap_key(b"", &[9; 16]))?,
        [9; 16]
    );
    let sealer = aead_session::Sealer::<aes_aegis::Aegis128L>::new(&[7; 16], b"")?;
    let opener =
        aead_session::Opener::<aes_aegis::Aegis128L>::new(&[7; 16], b"", &sealer.session_id())?;
    let mut frame = [9; 8 + 3 + 16];
    sealer.seal(&mut frame, 0)?;
    assert_eq!(opener.open(&mut frame, 0)?, [9; 3]);
    println!("all verified on {}", aes_round::Backend::current());
    Ok(())
}
