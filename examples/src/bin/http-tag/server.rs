//! Connections, with the limits that `axum::serve` lacks: on their number, buffers and time.

use crate::layer::Limits;
use anyhow::{Context, Result};
use axum::Router;
use examples::log_line;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use std::{net::Ipv4Addr, sync::Arc, time::Duration};
use tokio::io::{self, AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::{runtime, sync::Semaphore, time};

/// By default hyper lets a connection's buffer grow to 400 KiB.
const BUFFER_LEN: usize = 32 << 10;
/// For the request line and headers together. One read can exceed `BUFFER_LEN`, so that is no limit.
const MAX_HEADER_LEN: usize = 32 << 10;
/// More than the uploads, so that a full service can still say so. Others wait in the kernel's queue.
const CONNECTIONS_PER_UPLOAD: usize = 4;
const FILE_THREADS: usize = 8;

/// Limits on the input that is discarded after a response.
#[derive(Clone, Copy, clap::Args)]
pub struct DrainLimits {
    /// The most bytes to discard after a response, before the connection is closed
    #[arg(long, default_value_t = 64 << 20)]
    max_drain: u64,
    /// The seconds allowed for discarding them
    #[arg(long, default_value_t = 5)]
    drain_timeout: u32,
}

pub fn run(service: Router, port: u16, limits: Limits, drain_limits: DrainLimits) -> Result<()> {
    runtime::Builder::new_multi_thread()
        .max_blocking_threads(FILE_THREADS)
        .enable_all()
        .build()
        .context("cannot start the runtime")?
        .block_on(listen(service, port, limits, drain_limits))
}

async fn listen(
    service: Router,
    port: u16,
    limits: Limits,
    drain_limits: DrainLimits,
) -> Result<()> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
        .await
        .with_context(|| format!("cannot listen on port {port}"))?;
    let address = listener
        .local_addr()
        .context("cannot get the listening address")?;
    log_line(format_args!("listening on {address}"));

    let mut http = http1::Builder::new();
    // Without keep-alive, no client can hold a connection by never reading its answers.
    http.timer(TokioTimer::new())
        .header_read_timeout(limits.timeout())
        .max_buf_size(BUFFER_LEN)
        .max_header_size(MAX_HEADER_LEN)
        .half_close(true)
        .keep_alive(false);
    let max_connections = CONNECTIONS_PER_UPLOAD * usize::from(limits.max_uploads.get());
    let permits = Arc::new(Semaphore::new(max_connections));
    loop {
        let permit = permits.clone().acquire_owned().await?;
        match listener.accept().await {
            Ok((mut stream, _)) => {
                let (http, service) = (http.clone(), TowerToHyperService::new(service.clone()));
                tokio::spawn(async move {
                    let result = http
                        .serve_connection(TokioIo::new(&mut stream), service)
                        .await;
                    // Errors concern only the client. A header timeout has no response to deliver.
                    if !result.is_err_and(|error| error.is_timeout()) {
                        let _ = drain_connection(stream, drain_limits).await;
                    }
                    drop(permit);
                });
            }
            Err(error) => {
                log_line(format_args!("cannot accept a connection: {error}"));
                time::sleep(Duration::from_secs(1)).await;
            }
        }
    }
}

/// Closes in stages. Closing with unread input would reset the connection, and a client that
/// sends its whole body before it reads would never see an early response.
async fn drain_connection(mut stream: TcpStream, limits: DrainLimits) -> io::Result<()> {
    stream.shutdown().await?;
    let timeout = Duration::from_secs(limits.drain_timeout.into());
    let (mut input, mut sink) = (stream.take(limits.max_drain), io::sink());
    time::timeout(timeout, io::copy(&mut input, &mut sink)).await??;
    Ok(())
}
