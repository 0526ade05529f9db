//! The receiver, which takes whatever has queued up as one batch.

use crate::packet::{BATCH_LEN, MAX_PACKET};
use crate::sessions::{Counts, Sessions};
use anyhow::{Context, Result};
use examples::log_line;
use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, UdpSocket};
use std::num::{NonZeroU64, NonZeroUsize};
use std::time::{Duration, Instant};

/// One byte to spare, so that a packet with bytes added is not cut back to a good one.
type Buffer = [u8; MAX_PACKET + 1];

#[derive(clap::Args)]
pub struct Options {
    /// The loopback port; 0 picks a free one
    port: u16,
    /// Once a packet is accepted, stop after this many seconds without another
    #[arg(long, default_value = "5")]
    idle: NonZeroU64,
    /// Stop after exactly this many packets, good or bad
    #[arg(long)]
    count: Option<u64>,
    /// The most sessions to keep. Each run of a sender is one, and packets of further ones are dropped
    #[arg(long, default_value = "1024")]
    max_sessions: NonZeroUsize,
}

pub fn run(secret: &[u8], options: &Options) -> Result<()> {
    let socket = UdpSocket::bind((Ipv4Addr::LOCALHOST, options.port))
        .with_context(|| format!("cannot listen on port {}", options.port))?;
    let address = socket
        .local_addr()
        .context("cannot get the listening address")?;
    log_line(format_args!("listening on {address}"));

    let idle = Duration::from_secs(options.idle.get());
    let mut sessions = Sessions::new(secret, options.max_sessions.get());
    let mut buffers = vec![[0; MAX_PACKET + 1]; BATCH_LEN];
    let mut total = 0;
    let (mut first_packet, mut busy) = (None, Duration::ZERO);
    // Anyone can send garbage or replays, so those neither start nor restart the idle time.
    let mut last_accepted: Option<Instant> = None;
    while options.count != Some(total) {
        let capacity = options.count.map_or(BATCH_LEN, |count| {
            (count - total).min(BATCH_LEN as u64) as usize
        });
        let timeout = last_accepted.map(|time| idle.saturating_sub(time.elapsed()));
        let packets = receive_batch(&socket, &mut buffers[..capacity], timeout)
            .with_context(|| format!("cannot receive on {address}"))?;
        let arrived = (!packets.is_empty()).then(|| *first_packet.get_or_insert_with(Instant::now));
        total += packets.len() as u64;

        let accepted_before = sessions.counts.accepted;
        examples::print(sessions.open(packets)?)?;
        busy = arrived.map_or(busy, |first| first.elapsed());
        if sessions.counts.accepted > accepted_before {
            last_accepted = Some(Instant::now());
        } else if timeout == Some(Duration::ZERO) {
            // Only after a last look, since packets may have come while the process was stopped.
            break;
        }
    }

    let Counts {
        accepted,
        forged,
        replayed,
        dropped,
    } = sessions.counts;
    let rate = total as f64 / busy.as_secs_f64().max(1e-9);
    log_line(format_args!(
        "{accepted} accepted, {forged} forged, {replayed} replayed, {dropped} dropped; {rate:.0} packets/s"
    ));
    Ok(())
}

/// Waits for one packet, then takes those that are already queued. It may return early with none.
fn receive_batch<'b>(
    socket: &UdpSocket,
    buffers: &'b mut [Buffer],
    timeout: Option<Duration>,
) -> io::Result<Vec<&'b mut [u8]>> {
    use ErrorKind::{Interrupted, TimedOut, WouldBlock};
    socket.set_nonblocking(timeout == Some(Duration::ZERO))?;
    socket.set_read_timeout(timeout.filter(|time| !time.is_zero()))?;
    let mut packets = Vec::with_capacity(buffers.len());
    for buffer in buffers {
        if packets.len() == 1 {
            socket.set_nonblocking(true)?;
        }
        match socket.recv(buffer) {
            Ok(len) => packets.push(&mut buffer[..len]),
            // Linux interrupts a timed wait when the process is stopped and continued.
            Err(error) if matches!(error.kind(), Interrupted | TimedOut | WouldBlock) => break,
            Err(error) => return Err(error),
        }
    }
    Ok(packets)
}
