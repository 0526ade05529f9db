//! Files and standard streams, whose errors name the file and the operation.

use anyhow::{Context, Result, ensure};
use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;
use tempfile::NamedTempFile;

/// Whether `path` is `-`, which stands for standard input or output.
pub fn is_standard_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Opens a file, or standard input for `-`.
pub fn open(path: &Path) -> Result<Box<dyn Read>> {
    if is_standard_stream(path) {
        return Ok(Box::new(NamedStream::new(io::stdin(), "standard input")));
    }
    let name = path.display();
    let file = File::open(path).with_context(|| format!("cannot open {name}"))?;
    ensure!(!path.is_dir(), "cannot read {name}: it is a directory");
    Ok(Box::new(NamedStream::new(file, name)))
}

/// Appends the next `len` bytes to `buffer`. Returns their number, which is less only at the end.
pub fn read_chunk(input: impl Read, len: usize, buffer: &mut Vec<u8>) -> io::Result<usize> {
    input.take(len as u64).read_to_end(buffer)
}

/// Calls `write` on a new file, which gets its name only on success and never replaces another.
///
/// For `-` it writes to standard output, where an error cannot take back what was written.
pub fn write_output(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    if is_standard_stream(path) {
        let mut output = NamedStream::new(io::stdout().lock(), "standard output");
        write(&mut output)?;
        return Ok(output.flush()?);
    }
    let name = path.display();
    ensure!(!path.exists(), "cannot create {name}: it exists already");
    let create_context = || format!("cannot create {name}");
    // Beside the target, since a rename cannot cross file systems. Dropping it deletes it.
    let directory = path.parent().unwrap_or(Path::new("."));
    let file = NamedTempFile::new_in(directory).with_context(create_context)?;
    write(&mut NamedStream::new(file.as_file(), &name))?;
    file.as_file()
        .sync_all()
        .with_context(|| format!("cannot write to {name}"))?;
    file.persist_noclobber(path).with_context(create_context)?;
    Ok(())
}

/// Writes to standard output. `print!` would panic on a full disk or a closed pipe.
pub fn print(bytes: impl AsRef<[u8]>) -> Result<()> {
    write_output(Path::new("-"), |output| {
        Ok(output.write_all(bytes.as_ref())?)
    })
}

/// Writes a line to standard error. Unlike `eprintln!`, it ignores a failure.
pub fn log_line(message: impl Display) {
    let _ = io::stderr().write_all(format!("{message}\n").as_bytes());
}

struct NamedStream<S> {
    stream: S,
    name: String,
}

impl<S> NamedStream<S> {
    fn new(stream: S, name: impl Display) -> Self {
        let name = name.to_string();
        Self { stream, name }
    }

    /// Keeps the kind, so that callers still retry after `Interrupted`.
    fn add_context<T>(&self, operation: &str, result: io::Result<T>) -> io::Result<T> {
        result.map_err(|error| {
            io::Error::new(
                error.kind(),
                format!("cannot {operation} {}: {error}", self.name),
            )
        })
    }
}

impl<S: Read> Read for NamedStream<S> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let result = self.stream.read(buffer);
        self.add_context("read", result)
    }
}

impl<S: Write> Write for NamedStream<S> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let result = self.stream.write(bytes);
        self.add_context("write to", result)
    }

    fn flush(&mut self) -> io::Result<()> {
        let result = self.stream.flush();
        self.add_context("write to", result)
    }
}
