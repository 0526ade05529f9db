//! The known answers for every name, which the Python and JavaScript packages test too.

use dyn_mac::{Algorithm, KeyConfig, Keyring, Signature};
use serde_json::Value;

#[test]
fn every_algorithm_gives_its_known_answers() {
    let file: Value =
        serde_json::from_str(include_str!("../../../../tests/algorithms.json")).unwrap();
    let decode = |value: &Value| hex::decode(value.as_str().unwrap()).unwrap();
    let (secret, message) = (decode(&file["secret"]), decode(&file["message"]));
    let context = file["context"].as_str().unwrap().as_bytes();
    let fields = Vec::from_iter(file["fields"].as_array().unwrap().iter().map(decode));
    let fields = &Vec::from_iter(fields.iter().map(Vec::as_slice));

    let cases = file["cases"].as_array().unwrap();
    assert_eq!(cases.len(), Algorithm::ALL.len());
    for (case, &algorithm) in cases.iter().zip(Algorithm::ALL) {
        assert_eq!(case["algorithm"], algorithm.name());
        let nonce = decode(&case["nonce"]);
        let keys = [
            algorithm.derive(&secret, context),
            algorithm.new_key(&decode(&case["key"])),
        ];
        for key in keys.map(Result::unwrap) {
            assert_eq!(key.verify(&nonce, &message, &decode(&case["tag"])), Ok(()));
            let tag = decode(&case["fields_tag"]);
            assert_eq!(key.verify_fields(&nonce, fields, &tag), Ok(()));
        }

        let id = case["id"].as_u64().unwrap() as u32;
        let keyring = Keyring::new(context, id, [KeyConfig::new(id, algorithm, &secret)]).unwrap();
        let signature: Signature = case["signature"].as_str().unwrap().parse().unwrap();
        assert_eq!(keyring.verify(fields, &signature), Ok(id), "{algorithm}");
    }
}
