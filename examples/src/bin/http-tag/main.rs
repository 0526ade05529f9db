//! An `axum` service that checks a tag on each request, with MACs chosen by configuration.
//!
//! `wire.rs` says what the tag covers, and `layer.rs` checks it. Those are the files to copy.

mod layer;
mod server;
mod wire;

use anyhow::{Context, Result, bail, ensure};
use axum::http::{Method, StatusCode, Uri};
use axum::{Router, body::Body, middleware};
use clap::{Parser, Subcommand};
use ct_codecs::{Encoder, Hex};
use dyn_mac::{Algorithm, DynMacKey};
use examples::{KeyFile, arguments, log_line, open, print};
use futures_util::TryStreamExt;
use layer::{Keys, Limits, Verifier};
use std::io::{self, BufReader};
use std::{ffi::OsString, future::ready, path::PathBuf, sync::Arc};

/// Serves or signs requests that carry a tag.
#[derive(Parser)]
struct Args {
    /// A name such as hmac-sha256, smac-1/2-zero-nonce, lemac or smac-1x8
    #[arg(long, env = "MAC")]
    mac: String,
    /// A file of at least 16 random bytes, raw or in hex
    #[arg(long, env = "MAC_KEY_FILE")]
    key: KeyFile,
    /// The name of this key in requests
    #[arg(long, env = "MAC_KEY_ID", default_value = "1", value_parser = key_id)]
    key_id: String,
    #[command(subcommand)]
    action: Action,
}

#[derive(Subcommand)]
enum Action {
    /// Accepts requests on a loopback port; 0 picks a free one
    Serve {
        port: u16,
        /// Another key to accept while the senders move; may be repeated
        #[arg(long, value_name = "ID,MAC,FILE")]
        accept: Vec<String>,
        #[command(flatten)]
        limits: Limits,
        #[command(flatten)]
        drain_limits: server::DrainLimits,
    },
    /// Prints the headers for a request
    Sign(Request),
}

#[derive(clap::Args)]
struct Request {
    /// The file with the body, or - for standard input
    body: PathBuf,
    /// The request's method
    #[arg(long, default_value = "POST")]
    method: String,
    /// The path and query as they will be sent, or the whole URL
    #[arg(long, default_value = "/")]
    path: Uri,
}

fn main() -> Result<()> {
    let args = arguments::<Args>()?;
    let key = configure(&args.mac, &args.key)?;
    match args.action {
        Action::Sign(request) => sign(&args.key_id, key, &request),
        Action::Serve {
            port,
            accept,
            limits,
            drain_limits,
        } => {
            let mut keys = Keys::from([(args.key_id, key)]);
            for entry in &accept {
                add_key(&mut keys, entry).with_context(|| format!("cannot accept {entry}"))?;
            }
            let verifier = Arc::new(Verifier::new(keys, limits));
            let require_tag = middleware::from_fn_with_state(verifier, layer::require_tag);
            server::run(
                Router::new().fallback(handle).layer(require_tag),
                port,
                limits,
                drain_limits,
            )
        }
    }
}

/// Stands for the application. It knows nothing of tags, and never sees a request with a wrong one.
async fn handle(body: Body) -> Result<String, StatusCode> {
    let pieces = body.into_data_stream();
    let len = pieces.try_fold(0, |len, piece| ready(Ok(len + piece.len() as u64)));
    let len = len.await.map_err(|error| {
        log_line(format_args!("cannot read a stored body: {error}"));
        StatusCode::INTERNAL_SERVER_ERROR
    })?;
    Ok(format!("accepted {len} bytes\n"))
}

/// The only code that knows which MAC is in use.
fn configure(name: &str, file: &KeyFile) -> Result<Arc<dyn DynMacKey>> {
    let (algorithm, secret): (Algorithm, _) = (name.parse()?, file.read_secret()?);
    // Senders that already use HMAC have the secret itself as their key.
    let key = match algorithm {
        Algorithm::HmacSha256 => algorithm.new_key(&secret)?,
        _ => algorithm.derive(&secret, wire::CONTEXT)?,
    };
    Ok(key.into())
}

fn add_key(keys: &mut Keys, entry: &str) -> Result<()> {
    let [id, mac, file] = Vec::from_iter(entry.splitn(3, ','))[..] else {
        bail!("write it as ID,MAC,FILE");
    };
    let key = configure(mac, &OsString::from(file.trim()).into())?;
    ensure!(
        keys.insert(key_id(id)?, key).is_none(),
        "two keys have this ID"
    );
    Ok(())
}

fn key_id(typed: &str) -> Result<String> {
    let id = typed.trim();
    ensure!(
        !id.is_empty() && id.bytes().all(|byte| byte.is_ascii_graphic()),
        "a key ID is one word in ASCII, since it travels in a header"
    );
    Ok(id.into())
}

fn sign(key_id: &str, key: Arc<dyn DynMacKey>, request: &Request) -> Result<()> {
    let method: Method = request
        .method
        .trim()
        .to_uppercase()
        .parse()
        .context("--method is invalid")?;
    ensure!(
        request.path.path().starts_with('/'),
        "the path must begin with /"
    );
    let timestamp = wire::now().to_string();
    // Random, so that neither several clients nor a restart can repeat it.
    let mut nonce = vec![0; key.nonce_len()];
    getrandom::fill(&mut nonce).context("cannot generate a nonce")?;

    let mut tag = vec![0; key.tag_len()];
    let mut mac = wire::start(key, &nonce, &method, &request.path, &timestamp)?;
    io::copy(
        &mut BufReader::with_capacity(1 << 16, open(&request.body)?),
        &mut mac,
    )?;
    mac.finish(&mut tag)?;

    let headers = [
        (wire::KEY_ID, key_id),
        (wire::TIMESTAMP, &timestamp),
        (wire::NONCE, &Hex::encode_to_string(nonce)?),
        (wire::TAG, &Hex::encode_to_string(tag)?),
    ];
    let present = headers.iter().filter(|(_, value)| !value.is_empty());
    print(String::from_iter(
        present.map(|(name, value)| format!("{name}: {value}\n")),
    ))
}
