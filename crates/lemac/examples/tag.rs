//! Tags a file, verifies it, shows a tampered copy refused, and measures the speed.
//!
//!     cargo run --release -p lemac --example tag [FILE]

use lemac::{Backend, KeyInit, LeMacKey};
use std::io::{self, Read, Write};
use std::time::{Duration, Instant};
use std::{env, ffi::OsStr, fs::File, hint::black_box, process::ExitCode};

const DEMO_KEY: [u8; 16] = *b"not a secret key";
const USAGE: &str = "usage: tag [FILE], where - is standard input";
/// The message stays in memory, so that the timing excludes I/O.
const MAX_MESSAGE_LEN: usize = 256 << 20;

/// `println!` would panic on a full disk or a closed pipe.
macro_rules! say {
    ($($text:tt)*) => {
        writeln!(io::stdout(), $($text)*)
            .map_err(|error| format!("cannot write to standard output: {error}"))
    };
}

fn main() -> ExitCode {
    if let Err(error) = run() {
        // `eprintln!` would panic if standard error is full.
        let _ = writeln!(io::stderr(), "{error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn run() -> Result<(), String> {
    let (name, mut message) = match &Vec::from_iter(env::args_os().skip(1))[..] {
        [] => ("built-in".into(), b"Meet me at noon.".repeat(1024)),
        [flag] if flag == "-h" || flag == "--help" => {
            return say!("{USAGE}");
        }
        [path] => read_message(path)?,
        _ => return Err(USAGE.into()),
    };
    say!("message   {name}, {} bytes", message.len())?;
    say!("key       a public demo key; a real one is 16 secret random bytes")?;

    let key = LeMacKey::new(&DEMO_KEY.into());
    let nonce = 0u128.to_le_bytes(); // a real sender never uses one twice
    let tag = key.mac(&nonce, &message);
    say!("tag       {:032x}", u128::from_be_bytes(*tag))?;

    key.verify(&nonce, &message, &tag)
        .map_err(|_| "the original was refused")?;
    say!("original  accepted")?;

    let seconds = seconds_per_tag(&key, &message);
    let gb_per_second = message.len() as f64 / seconds / 1e9;

    match message.first_mut() {
        Some(byte) => *byte ^= 1,
        None => message.push(0),
    }
    if key.verify(&nonce, &message, &tag).is_ok() {
        return Err("a tampered copy was accepted".into());
    }
    say!("tampered  refused")?;

    say!("back end  {}", Backend::current())?;
    say!(
        "speed     {gb_per_second:.2} GB/s, {:.0} ns per tag",
        seconds * 1e9
    )?;
    if cfg!(debug_assertions) {
        say!("          in a debug build; add --release for the real speed")?;
    }
    Ok(())
}

/// Returns the name and the contents of a file, or of standard input for `-`.
fn read_message(path: &OsStr) -> Result<(String, Vec<u8>), String> {
    let (mut message, limit) = (Vec::new(), MAX_MESSAGE_LEN as u64 + 1);
    let mut read_all = |input: &mut dyn Read| input.take(limit).read_to_end(&mut message);
    let (name, result) = if path == "-" {
        ("standard input".into(), read_all(&mut io::stdin()))
    } else {
        let result = File::open(path).and_then(|mut file| read_all(&mut file));
        (path.display().to_string(), result)
    };
    if result.map_err(|error| format!("cannot read {name}: {error}"))? > MAX_MESSAGE_LEN {
        return Err(format!("{name} has more than {MAX_MESSAGE_LEN} bytes"));
    }
    Ok((name, message))
}

/// Doubles the number of tags until the run is long enough to time.
fn seconds_per_tag(key: &LeMacKey, message: &[u8]) -> f64 {
    let mut count = 1u128;
    loop {
        let start = Instant::now();
        for counter in count..2 * count {
            black_box(key.mac(&counter.to_le_bytes(), black_box(message)));
        }
        let elapsed = start.elapsed();
        if elapsed > Duration::from_millis(100) {
            return elapsed.as_secs_f64() / count as f64;
        }
        count *= 2;
    }
}
