//! An encrypted link: carries lines of text over UDP on loopback, in batches, and drops forged and
//! replayed packets.

mod packet;
mod receive;
mod send;
mod sessions;

use clap::{Parser, Subcommand};
use examples::KeyFile;

/// Sends or receives lines of text, encrypted with AEGIS-128L.
#[derive(Parser)]
struct Args {
    /// A file of at least 16 random bytes, raw or in hex
    #[arg(long)]
    key: KeyFile,
    #[command(subcommand)]
    action: Action,
}

#[derive(Subcommand)]
enum Action {
    /// Sends each line of standard input as a packet
    Send(send::Options),
    /// Prints each line that is genuine and new, and at the end a report
    Receive(receive::Options),
}

fn main() -> anyhow::Result<()> {
    let args = examples::arguments::<Args>()?;
    let secret = args.key.read_secret()?;
    match args.action {
        Action::Send(options) => send::run(&secret, &options),
        Action::Receive(options) => receive::run(&secret, &options),
    }
}
