//! The Rust side of `bindings/tests/test_interop.py`, which defines the requests and the responses.

use dyn_mac::{Keyring, Signature};
use serde_json::{Value, from_value, json};
use std::{error::Error, io};

fn respond(request: &mut Value) -> Result<Value, Box<dyn Error>> {
    let keyring: Keyring = from_value(request["config"].take())?;
    let fields: Vec<Vec<u8>> = from_value(request["fields"].take())?;
    let fields = &Vec::from_iter(fields.iter().map(Vec::as_slice));
    Ok(
        match from_value::<Option<Signature>>(request["signature"].take())? {
            Some(signature) => json!(keyring.verify(fields, &signature).ok()),
            None => json!(keyring.sign(fields)),
        },
    )
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut requests: Vec<Value> = serde_json::from_reader(io::stdin().lock())?;
    let responses: Result<Vec<_>, _> = requests.iter_mut().map(respond).collect();
    Ok(serde_json::to_writer(io::stdout().lock(), &responses?)?)
}
