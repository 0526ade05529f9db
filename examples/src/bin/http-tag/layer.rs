//! The check, as a `tower` layer: `middleware::from_fn_with_state(verifier, require_tag)`.
//!
//! A tag can be checked only at the body's end, and a handler that read along would act on forged
//! bytes. So the body waits in a nameless temporary file, and the handler starts after the check.
//! Put the layer outside `Router::nest`, which shortens the path.

use crate::wire;
use axum::body::{Body, HttpBody};
use axum::extract::{Request, State};
use axum::http::{HeaderMap, StatusCode, request::Parts};
use axum::{middleware::Next, response::Response};
use ct_codecs::{Decoder, Hex};
use dyn_mac::{DynMac, DynMacKey};
use examples::log_line;
use futures_util::{StreamExt, stream};
use std::num::{NonZeroU16, NonZeroU32};
use std::{collections::HashMap, fmt::Display, io, sync::Arc, time::Duration};
use tokio::io::{AsyncReadExt, AsyncSeekExt, AsyncWriteExt};
use tokio::{fs::File, sync::Semaphore, task, time};

/// How far a timestamp may be from this machine's clock, in seconds.
const TOLERANCE: u64 = 300;
const PIECE_LEN: usize = 1 << 16;

/// Keys by their IDs. A request chooses among them, and never names a MAC.
pub type Keys = HashMap<String, Arc<dyn DynMacKey>>;
type Refusal = (StatusCode, String);

/// What strangers can take before their tags are checked.
#[derive(Clone, Copy, clap::Args)]
pub struct Limits {
    /// The longest body, in bytes
    #[arg(long, default_value_t = 16 << 20)]
    pub max_body: u64,
    /// The most bodies that may be arriving at once
    #[arg(long, default_value = "64")]
    pub max_uploads: NonZeroU16,
    /// The seconds allowed for a request's headers, and again for its whole body
    #[arg(long, default_value = "30")]
    timeout: NonZeroU32,
}

impl Limits {
    pub fn timeout(&self) -> Duration {
        Duration::from_secs(self.timeout.get().into())
    }
}

pub struct Verifier {
    keys: Keys,
    limits: Limits,
    uploads: Semaphore,
}

/// Passes a request on only if its tag is right.
pub async fn require_tag(
    State(verifier): State<Arc<Verifier>>,
    request: Request,
    next: Next,
) -> Result<Response, Refusal> {
    let (head, body) = request.into_parts();
    let (mut mac, tag) = verifier.start(&head)?;
    let file = verifier.receive(body, &mut *mac).await?;
    mac.check(&tag)
        .map_err(|error| refusal(StatusCode::FORBIDDEN, error))?;
    Ok(next.run(Request::from_parts(head, body_from(file))).await)
}

impl Verifier {
    pub fn new(keys: Keys, limits: Limits) -> Self {
        let uploads = Semaphore::new(limits.max_uploads.get().into());
        Self {
            keys,
            limits,
            uploads,
        }
    }

    /// Refuses what it can without the body. Returns the MAC so far, and the tag to expect.
    fn start(&self, head: &Parts) -> Result<(Box<dyn DynMac>, Vec<u8>), Refusal> {
        let key = self.keys.get(header(&head.headers, wire::KEY_ID)?);
        let key = key.ok_or_else(|| refusal(StatusCode::FORBIDDEN, "the key ID is unknown"))?;
        let tag = hex_header(&head.headers, wire::TAG, key.tag_len())?;
        let nonce = hex_header(&head.headers, wire::NONCE, key.nonce_len())?;

        let timestamp = header(&head.headers, wire::TIMESTAMP)?;
        let seconds = timestamp.parse();
        let seconds = seconds.map_err(|_| malformed("the timestamp is not a whole number"))?;
        if wire::now().abs_diff(seconds) > TOLERANCE {
            let cause =
                format!("the timestamp is not within {TOLERANCE} of now, in seconds since 1970");
            return Err(refusal(StatusCode::FORBIDDEN, cause));
        }
        let mac = wire::start(key.clone(), &nonce, &head.method, &head.uri, timestamp);
        Ok((mac.map_err(malformed)?, tag))
    }

    /// Feeds the body to `mac` and to a file, within the limits.
    async fn receive(&self, body: Body, mac: &mut dyn DynMac) -> Result<File, Refusal> {
        let busy = |_| refusal(StatusCode::SERVICE_UNAVAILABLE, "too many uploads at once");
        let late = |_| refusal(StatusCode::REQUEST_TIMEOUT, "the body took too long");
        let _place = self.uploads.try_acquire().map_err(busy)?;
        // For the whole body, so that a trickle of bytes cannot keep its place.
        let spooled = time::timeout(
            self.limits.timeout(),
            spool(body, mac, self.limits.max_body),
        );
        spooled.await.map_err(late)?
    }
}

async fn spool(body: Body, mac: &mut dyn DynMac, max_len: u64) -> Result<File, Refusal> {
    let too_long = || {
        let cause = format!("the body has more than {max_len} bytes");
        refusal(StatusCode::PAYLOAD_TOO_LARGE, cause)
    };
    if body.size_hint().lower() > max_len {
        return Err(too_long());
    }
    let file = task::spawn_blocking(tempfile::tempfile).await;
    let mut file = File::from_std(file.map_err(unstored)?.map_err(unstored)?);
    let (mut pieces, mut room) = (body.into_data_stream(), max_len);
    while let Some(piece) = pieces.next().await {
        let piece = piece.map_err(malformed)?;
        room = room.checked_sub(piece.len() as u64).ok_or_else(too_long)?;
        mac.update(&piece);
        file.write_all(&piece).await.map_err(unstored)?;
    }
    // Only this reports a failure of the last write.
    file.flush().await.map_err(unstored)?;
    file.rewind().await.map_err(unstored)?;
    Ok(file)
}

fn body_from(file: File) -> Body {
    Body::from_stream(stream::try_unfold(file, |mut file| async {
        let mut piece = Vec::with_capacity(PIECE_LEN);
        let len = file.read_buf(&mut piece).await?;
        io::Result::Ok((len > 0).then_some((piece, file)))
    }))
}

/// A repeated header is refused, since the handler might read the other one.
fn header<'h>(headers: &'h HeaderMap, name: &str) -> Result<&'h str, Refusal> {
    match Vec::from_iter(headers.get_all(name))[..] {
        [value] => value
            .to_str()
            .map_err(|_| malformed(format!("{name} is not ASCII"))),
        [] => Err(malformed(format!("{name} is missing"))),
        _ => Err(malformed(format!("{name} is repeated"))),
    }
}

fn hex_header(headers: &HeaderMap, name: &str, len: usize) -> Result<Vec<u8>, Refusal> {
    if len == 0 && !headers.contains_key(name) {
        return Ok(Vec::new());
    }
    let bytes = Hex::decode_to_vec(header(headers, name)?, None).ok();
    let bytes = bytes.filter(|bytes| bytes.len() == len);
    bytes.ok_or_else(|| {
        malformed(format!(
            "{name} must be {} hex digits for this key",
            2 * len
        ))
    })
}

fn refusal(status: StatusCode, cause: impl Display) -> Refusal {
    (status, format!("{cause}\n"))
}

fn malformed(cause: impl Display) -> Refusal {
    refusal(StatusCode::BAD_REQUEST, cause)
}

fn unstored(error: impl Display) -> Refusal {
    let directory = tempfile::env::temp_dir();
    log_line(format_args!(
        "cannot store a body in {}: {error}",
        directory.display()
    ));
    refusal(StatusCode::INTERNAL_SERVER_ERROR, "cannot store the body")
}
