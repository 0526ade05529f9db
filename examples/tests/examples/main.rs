//! Runs each example as its user would: from the command line, on temporary files and on loopback.

mod file_crypt;
mod file_tag;
mod http_tag;
mod key_files;
mod merkle;
mod output;
mod released;
mod tag;
mod udp;

use ct_codecs::{Encoder, Hex};
use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::process::{Child, ChildStderr, Command, Stdio};
use std::{fs, io};
use tempfile::TempDir;

/// One program, with an empty directory to work in.
struct Example {
    program: &'static str,
    directory: TempDir,
}

impl Example {
    fn new(program: &'static str) -> Self {
        let directory = TempDir::new().unwrap();
        Self { program, directory }
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.directory.path().join(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.directory.path().join(name)).unwrap()
    }

    fn file_count(&self) -> usize {
        fs::read_dir(&self.directory).unwrap().count()
    }

    /// As in a shell, the arguments may end in `< FILE`.
    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(self.program);
        let (args, input) = line.split_once(" < ").unwrap_or((line, ""));
        command
            .args(args.split_whitespace())
            .current_dir(&self.directory);
        if !input.is_empty() {
            command.stdin(fs::File::open(self.directory.path().join(input)).unwrap());
        }
        command
    }

    /// Returns the standard output of a run that must succeed.
    #[track_caller]
    fn succeeds(&self, args: &str) -> String {
        let output = self.command(args).output().unwrap();
        assert!(output.status.success(), "{args}: {output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    /// The run must end in an error that gives `cause`, and not in a panic.
    #[track_caller]
    fn fails(&self, args: &str, cause: &str) {
        let output = self.command(args).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(1), "{args}: {output:?}");
        assert!(message.contains(cause), "{args}: {message}");
    }

    /// Starts a server, and waits until it says where it listens.
    fn serve(&self, args: &str) -> Server {
        let mut command = self.command(args);
        let mut child = command
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let (mut log, mut line) = (BufReader::new(child.stderr.take().unwrap()), String::new());
        log.read_line(&mut line).unwrap();
        let address = line.trim().strip_prefix("listening on ").expect(&line);
        let address: SocketAddr = address.parse().unwrap();
        let server = Server {
            child,
            log,
            address,
        };
        assert!(address.ip().is_loopback());
        server
    }
}

struct Server {
    child: Child,
    log: BufReader<ChildStderr>,
    address: SocketAddr,
}

impl Server {
    /// Waits for the end, and returns the standard output and the rest of the log.
    fn finish(mut self) -> (String, String) {
        let output = io::read_to_string(self.child.stdout.take().unwrap()).unwrap();
        assert!(self.child.wait().unwrap().success());
        (output, io::read_to_string(&mut self.log).unwrap())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Bytes whose period divides no chunk length.
fn bytes(len: usize) -> Vec<u8> {
    (0..len).map(|i| (i % 251) as u8).collect()
}

fn encode_hex(bytes: &[u8]) -> String {
    Hex::encode_to_string(bytes).unwrap()
}

/// Little-endian, then big-endian.
fn encode_utf16(text: &str) -> [Vec<u8>; 2] {
    [u16::to_le_bytes, u16::to_be_bytes].map(|order| text.encode_utf16().flat_map(order).collect())
}
