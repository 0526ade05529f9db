use crate::{Example, Server};
use aead_session::Opener;
use aes_aegis::Aegis128L;
use std::io::{Read, Write};
use std::process::Stdio;
use std::{net::UdpSocket, thread::sleep, time::Duration};

/// Stands between the senders and the receiver, so that a test decides what arrives.
struct Relay {
    udp: Example,
    socket: UdpSocket,
}

impl Relay {
    fn new() -> Self {
        let udp = Example::new(env!("CARGO_BIN_EXE_udp"));
        udp.write("key", [7; 16]);
        let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
        socket
            .set_read_timeout(Some(Duration::from_secs(600)))
            .unwrap();
        Self { udp, socket }
    }

    fn send_command(&self, lines: &str) -> String {
        self.udp.write("lines", lines);
        let port = self.socket.local_addr().unwrap().port();
        format!("--key key send {port} < lines")
    }

    fn capture(&self, lines: &str) -> Vec<Vec<u8>> {
        self.udp.succeeds(&self.send_command(lines));
        let mut buffer = [0; 2048];
        let receive = |_| {
            let len = self.socket.recv(&mut buffer).unwrap();
            buffer[..len].to_vec()
        };
        lines.lines().map(receive).collect()
    }

    fn deliver(&self, packets: &[&[u8]]) -> (String, String) {
        let count = packets.len();
        let receiver = self.receiver(&format!("--idle 600 --count {count}"));
        self.send(&receiver, packets);
        Self::finish(receiver)
    }

    fn receiver(&self, options: &str) -> Server {
        self.udp.serve(&format!("--key key receive 0 {options}"))
    }

    fn send(&self, receiver: &Server, packets: &[impl AsRef<[u8]>]) {
        for packet in packets {
            self.socket
                .send_to(packet.as_ref(), receiver.address)
                .unwrap();
        }
    }

    /// Returns the receiver's output, and its report without the rate.
    fn finish(receiver: Server) -> (String, String) {
        let (output, report) = receiver.finish();
        let (counts, rate) = report.trim().split_once("; ").unwrap();
        assert!(
            rate.strip_suffix(" packets/s")
                .unwrap()
                .parse::<u64>()
                .is_ok()
        );
        (output, counts.to_owned())
    }
}

#[test]
fn counts_and_drops_forged_and_replayed_packets() {
    let relay = Relay::new();
    let (a, b) = (relay.capture("a0\na1\na2\n"), relay.capture("b0\n"));
    let altered = |index: usize| {
        let mut packet = a[1].clone();
        packet[index] ^= 0x40;
        packet
    };
    // The forged counter is far ahead, and must not move the window.
    let (session, counter, line, tag) = (altered(7), altered(16), altered(24), altered(42));
    let (output, counts) = relay.deliver(&[
        &a[0], &session, &counter, &line, &tag, b"", &[0; 39], &a[2], &a[1], &b[0], &a[1], &a[0],
    ]);
    assert_eq!(output, "a0\na2\na1\nb0\n");
    assert_eq!(counts, "4 accepted, 6 forged, 2 replayed, 0 dropped");
}

#[test]
fn a_restarted_sender_has_a_new_session_and_key() {
    let relay = Relay::new();
    let (before, after) = (
        relay.capture("the same line\n"),
        relay.capture("the same line\n"),
    );
    assert!(before[0][..16] != after[0][..16] && before[0][24..38] != after[0][24..38]);
}

#[test]
fn only_valid_tags_fill_the_table_of_sessions() {
    let relay = Relay::new();
    let [a, b, c] = ["a0\na1\n", "b0\n", "c0\n"].map(|lines| relay.capture(lines));
    let receiver = relay.receiver("--max-sessions 2 --idle 600 --count 8");
    let packets: [&[u8]; 8] = [
        &[1; 50], &[2; 50], &[3; 50], &a[0], &b[0], &c[0], &a[1], &a[0],
    ];
    relay.send(&receiver, &packets);
    let (output, counts) = Relay::finish(receiver);
    assert_eq!(output, "a0\nb0\na1\n");
    assert_eq!(counts, "3 accepted, 3 forged, 1 replayed, 1 dropped");
}

#[test]
fn the_longest_line_passes_and_nothing_longer() {
    let (relay, line) = (Relay::new(), "x".repeat(1399) + "\n");
    let packet = relay.capture(&line).remove(0);
    let (output, counts) = relay.deliver(&[&[&packet, &[0][..]].concat(), &packet]);
    assert_eq!(
        (&output, &*counts),
        (&line, "1 accepted, 1 forged, 0 replayed, 0 dropped")
    );
    relay.udp.fails(
        &relay.send_command(&format!("x{line}")),
        "more than 1400 bytes",
    );
}

#[test]
fn a_batch_is_what_single_calls_open() {
    let lines = String::from_iter((0..70).map(|i| format!("{}\n", "secret".repeat(i % 9))));
    let packets = Relay::new().capture(&lines);
    let opener =
        Opener::<Aegis128L>::new(&[7; 16], b"udp v2", packets[0].first_chunk().unwrap()).unwrap();
    for (mut packet, line) in packets.into_iter().zip(lines.split_inclusive('\n')) {
        assert!(!packet.windows(6).any(|bytes| bytes == b"secret"));
        assert_eq!(opener.open(&mut packet, 16).unwrap(), line.as_bytes());
    }
}

#[test]
fn a_line_does_not_wait_for_a_batch_to_fill() {
    let relay = Relay::new();
    let mut command = relay.udp.command(&relay.send_command(""));
    let mut sender = command.stdin(Stdio::piped()).spawn().unwrap();
    sender
        .stdin
        .as_ref()
        .unwrap()
        .write_all(b"one\ntw")
        .unwrap();
    assert_eq!(relay.socket.recv(&mut [0; 64]).unwrap(), 24 + 4 + 16);
    assert!(sender.wait().unwrap().success());
    assert_eq!(relay.socket.recv(&mut [0; 64]).unwrap(), 24 + 2 + 16);
}

#[test]
fn garbage_does_not_start_the_idle_time() {
    let relay = Relay::new();
    let (packets, receiver) = (relay.capture("late\n"), relay.receiver("--idle 1"));
    relay.send(&receiver, &[[0; 40]]);
    sleep(Duration::from_secs(2));
    relay.send(&receiver, &packets);
    assert_eq!(
        Relay::finish(receiver).1,
        "1 accepted, 1 forged, 0 replayed, 0 dropped"
    );
}

#[test]
fn garbage_and_replays_do_not_keep_the_receiver_alive() {
    let relay = Relay::new();
    let (packets, mut receiver) = (relay.capture("x\n"), relay.receiver("--idle 1"));
    let ended = (0..300).any(|_| {
        let ended = receiver.child.try_wait().unwrap().is_some();
        if !ended {
            relay.send(&receiver, &[&packets[0][..], &[0; 40]]);
            sleep(Duration::from_millis(100));
        }
        ended
    });
    assert!(ended);
    assert_eq!(Relay::finish(receiver).0, "x\n");
}

#[test]
fn a_closed_output_ends_the_receiver_with_an_error() {
    let relay = Relay::new();
    let (packets, mut receiver) = (relay.capture("x\n"), relay.receiver("--count 1"));
    drop(receiver.child.stdout.take());
    // Lets a child that another test is starting drop its copy of the pipe.
    sleep(Duration::from_secs(1));
    relay.send(&receiver, &packets);
    assert_eq!(receiver.child.wait().unwrap().code(), Some(1));
    let log = std::io::read_to_string(&mut receiver.log).unwrap();
    assert!(log.contains("cannot write to standard output"));
}

/// Runs `meanwhile` between a stop and a continue, as after Ctrl-Z and `fg`.
#[cfg(unix)]
fn while_stopped(receiver: &Server, meanwhile: impl FnOnce()) {
    let signal = |name| {
        let line = format!("kill -{name} {}", receiver.child.id());
        let status = std::process::Command::new("sh")
            .args(["-c", &line])
            .status();
        assert!(status.unwrap().success());
        sleep(Duration::from_millis(200));
    };
    sleep(Duration::from_millis(200));
    signal("STOP");
    meanwhile();
    signal("CONT");
}

#[cfg(unix)]
#[test]
fn the_receiver_survives_a_stop_and_continue() {
    let relay = Relay::new();
    let packets = relay.capture("a\nb\n");
    let mut receiver = relay.receiver("--idle 600 --count 2");
    relay.send(&receiver, &packets[..1]);
    let output = receiver.child.stdout.as_mut().unwrap();
    output.read_exact(&mut [0; 2]).unwrap();
    while_stopped(&receiver, || {});
    relay.send(&receiver, &packets[1..]);
    assert_eq!(Relay::finish(receiver).0, "b\n");
}

#[cfg(unix)]
#[test]
fn the_count_is_exact_within_a_batch_of_several_senders() {
    let relay = Relay::new();
    let (a, b) = (relay.capture("a\nb\nc\n"), relay.capture("d\ne\nf\n"));
    let receiver = relay.receiver("--count 6");
    let batch = [
        &a[0],
        &b[0],
        &vec![9; 40],
        &a[1],
        &b[1],
        &a[0],
        &a[2],
        &b[2],
    ];
    while_stopped(&receiver, || relay.send(&receiver, &batch));
    let (output, counts) = Relay::finish(receiver);
    assert_eq!(output, "a\nd\nb\ne\n");
    assert_eq!(counts, "4 accepted, 1 forged, 1 replayed, 0 dropped");
    assert_eq!(
        relay.deliver(&[]).1,
        "0 accepted, 0 forged, 0 replayed, 0 dropped"
    );
}
