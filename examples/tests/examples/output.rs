#![cfg(unix)]

use crate::released::with_released_files;
use std::os::{fd::OwnedFd, unix::net::UnixStream};
use std::{net::Shutdown, process::Command, process::Stdio};

/// A closed connection, and where there is one, a full device.
fn broken_outputs() -> Vec<Stdio> {
    // Not a pipe, whose other end could live on in a child that another test is starting.
    let (closed, _) = UnixStream::pair().unwrap();
    closed.shutdown(Shutdown::Write).unwrap();
    let mut outputs = vec![OwnedFd::from(closed).into()];
    if cfg!(target_os = "linux") {
        outputs.push(std::fs::File::create("/dev/full").unwrap().into());
    }
    outputs
}

#[test]
fn a_broken_standard_output_is_an_error() {
    for (program, args) in [
        (env!("CARGO_BIN_EXE_file-crypt"), "--help"),
        (
            env!("CARGO_BIN_EXE_file-tag"),
            "verify data raw-16.tag --key raw-16.key",
        ),
        (
            env!("CARGO_BIN_EXE_http-tag"),
            "--mac lemac --key raw-16.key sign data",
        ),
        (
            env!("CARGO_BIN_EXE_file-crypt"),
            "encrypt data - --key raw-32.key",
        ),
        (
            env!("CARGO_BIN_EXE_file-tag"),
            "tag data - --key raw-16.key",
        ),
        (env!("CARGO_BIN_EXE_merkle"), "data"),
        (env!("CARGO_BIN_EXE_tag"), "data"),
        (env!("CARGO_BIN_EXE_tag"), "--help"),
        (env!("CARGO_BIN_EXE_udp"), "--help"),
    ] {
        let example = with_released_files(program);
        for output in broken_outputs() {
            let run = example.command(args).stdout(output).output().unwrap();
            let message = String::from_utf8_lossy(&run.stderr);
            assert_eq!(run.status.code(), Some(1), "{program}: {message}");
            assert!(message.contains("cannot write to standard output"));
        }
    }
}

#[test]
fn a_broken_standard_error_does_not_change_the_exit_status() {
    for (program, args, expected_status) in [
        (
            env!("CARGO_BIN_EXE_file-crypt"),
            "decrypt data output --key data",
            1,
        ),
        (
            env!("CARGO_BIN_EXE_file-tag"),
            "verify data digits-16.tag --key digits-16.key",
            1,
        ),
        (
            env!("CARGO_BIN_EXE_http-tag"),
            "--mac lemac --key missing serve 0",
            1,
        ),
        (env!("CARGO_BIN_EXE_merkle"), "--unknown", 2),
        (env!("CARGO_BIN_EXE_tag"), "missing", 1),
        (
            env!("CARGO_BIN_EXE_udp"),
            "--key raw-16.key receive 0 --count 0",
            0,
        ),
    ] {
        let example = with_released_files(program);
        for output in broken_outputs() {
            let status = example.command(args).stderr(output).status().unwrap();
            assert_eq!(status.code(), Some(expected_status), "{program}");
        }
    }
}

#[test]
fn a_read_error_names_the_input() {
    let receiver = std::net::UdpSocket::bind("127.0.0.1:0").unwrap();
    let port = receiver.local_addr().unwrap().port();
    for (program, args) in [
        (
            env!("CARGO_BIN_EXE_file-crypt"),
            "encrypt - output --key raw-32.key",
        ),
        (
            env!("CARGO_BIN_EXE_file-crypt"),
            "decrypt - output --key raw-32.key",
        ),
        (
            env!("CARGO_BIN_EXE_file-tag"),
            "tag - output --key raw-16.key",
        ),
        (
            env!("CARGO_BIN_EXE_file-tag"),
            "verify data - --key raw-16.key",
        ),
        (
            env!("CARGO_BIN_EXE_http-tag"),
            "--mac lemac --key raw-16.key sign -",
        ),
        (env!("CARGO_BIN_EXE_merkle"), "-"),
        (env!("CARGO_BIN_EXE_tag"), "-"),
        (
            env!("CARGO_BIN_EXE_udp"),
            &format!("--key raw-16.key send {port}"),
        ),
    ] {
        // A directory opens, but cannot be read.
        with_released_files(program).fails(&format!("{args} < ."), "cannot read standard input");
    }
}

#[test]
fn a_write_error_names_the_file_and_leaves_no_output() {
    for (program, args, cause) in [
        (
            env!("CARGO_BIN_EXE_file-crypt"),
            "encrypt data output --key raw-32.key",
            "cannot write to output",
        ),
        (
            env!("CARGO_BIN_EXE_file-crypt"),
            "decrypt raw-32.sealed output --key raw-32.key",
            "cannot write to output",
        ),
        (
            env!("CARGO_BIN_EXE_file-tag"),
            "tag data output --key raw-16.key",
            "cannot write to output",
        ),
    ] {
        let example = with_released_files(program);
        let file_count = example.file_count();
        let script = format!("trap '' XFSZ; ulimit -f 0; exec \"$0\" {args}");
        let mut shell = Command::new("sh");
        shell
            .args(["-c", &script, program])
            .current_dir(&example.directory);
        let output = shell.output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(message.contains(cause), "{args}: {message}");
        assert_eq!(
            (output.status.code(), example.file_count()),
            (Some(1), file_count)
        );
    }
}
