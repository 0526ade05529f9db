//! The sender, which seals the lines that are ready as one batch. Each run is a new session.

use crate::packet::{BATCH_LEN, CONTEXT, Cipher, HEADER_LEN, MAX_LINE, MAX_PACKET};
use aead_session::{COUNTER_LEN, Frame, Sealer};
use anyhow::{Context, Result, ensure};
use std::io::{self, BufRead, BufReader, Read};
use std::net::{Ipv4Addr, UdpSocket};

#[derive(clap::Args)]
pub struct Options {
    /// The receiver's loopback port
    port: u16,
}

pub fn run(secret: &[u8], options: &Options) -> Result<()> {
    let sealer = Sealer::new(secret, CONTEXT)?;
    let socket = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)).context("cannot bind a UDP socket")?;
    socket
        .connect((Ipv4Addr::LOCALHOST, options.port))
        .with_context(|| format!("cannot connect to port {}", options.port))?;

    let mut input = BufReader::with_capacity(BATCH_LEN * MAX_PACKET, io::stdin());
    loop {
        let mut lines = read_batch(&mut input).context("cannot read standard input")?;
        if lines.is_empty() {
            return Ok(());
        }
        let too_long = lines.pop_if(|line| line.len() > MAX_LINE);
        for packet in seal_lines(&sealer, &lines)? {
            socket
                .send(&packet)
                .with_context(|| format!("cannot send to port {}", options.port))?;
        }
        ensure!(too_long.is_none(), "a line has more than {MAX_LINE} bytes");
    }
}

/// Waits for one line, then takes those that have come with it. A line that is too long is the last.
fn read_batch(input: &mut BufReader<impl Read>) -> io::Result<Vec<Vec<u8>>> {
    let mut lines = Vec::new();
    loop {
        let mut line = Vec::new();
        let len = input
            .take(MAX_LINE as u64 + 1)
            .read_until(b'\n', &mut line)?;
        if len > 0 {
            lines.push(line);
        }
        if len > MAX_LINE || lines.len() == BATCH_LEN || !input.buffer().contains(&b'\n') {
            return Ok(lines);
        }
    }
}

fn seal_lines(session: &Sealer<Cipher>, lines: &[Vec<u8>]) -> Result<Vec<Vec<u8>>> {
    let to_packet =
        |line: &Vec<u8>| [&session.session_id()[..], &[0; COUNTER_LEN], line, &[0; 16]].concat();
    let (mut packets, mut error) = (Vec::from_iter(lines.iter().map(to_packet)), None);
    let frames = packets.iter_mut().map(|bytes| Frame {
        session,
        bytes,
        header_len: HEADER_LEN,
    });
    Sealer::seal_batch(frames, |_, result| error = error.or(result.err()));
    error.map_or(Ok(packets), |error| Err(error.into()))
}
