use crate::{Example, Server, bytes, encode_hex};
use hmac::{Hmac, KeyInit, Mac};
use std::io::{Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::{Duration, Instant, UNIX_EPOCH};

const SECRET: [u8; 32] = [0x0b; 32];
const LEMAC: &str = "--mac lemac --key key";

fn example() -> Example {
    let example = Example::new(env!("CARGO_BIN_EXE_http-tag"));
    example.write("key", SECRET);
    example.write("body", "Hi There");
    example
}

fn connect(server: &Server, bytes: &[u8]) -> TcpStream {
    let mut stream = TcpStream::connect(server.address).unwrap();
    stream
        .set_read_timeout(Some(Duration::from_secs(600)))
        .unwrap();
    stream.write_all(bytes).unwrap();
    stream
}

fn head(line: &str, headers: &str) -> String {
    format!("{line} HTTP/1.1\nhost: localhost\n{headers}\n").replace('\n', "\r\n")
}

/// The status code and the body.
fn response(mut stream: TcpStream) -> String {
    let mut text = String::new();
    stream.read_to_string(&mut text).unwrap();
    let (head, body) = text.split_once("\r\n\r\n").expect("no response");
    format!("{} {}", &head[9..12], body.trim())
}

pub fn send(server: &Server, line: &str, headers: &str, body: impl AsRef<[u8]>) -> String {
    let body = body.as_ref();
    let head = head(line, &format!("{headers}content-length: {}\n", body.len()));
    response(connect(server, &[head.as_bytes(), body].concat()))
}

/// Returns once the server has given the upload a place, and waits for its 8 bytes.
fn stall(server: &Server, headers: &str) -> TcpStream {
    let headers = format!("{headers}content-length: 8\nexpect: 100-continue\n");
    let mut stream = connect(server, head("POST /", &headers).as_bytes());
    let mut answer = [0; 25];
    stream.read_exact(&mut answer).unwrap();
    assert_eq!(&answer, b"HTTP/1.1 100 Continue\r\n\r\n");
    stream
}

/// The message as the README defines it.
fn message(method: &str, target: &str, timestamp: u64, body: &str) -> Vec<u8> {
    let field = |text: &str| [&(text.len() as u64).to_le_bytes(), text.as_bytes()].concat();
    [
        field(method),
        field(target),
        field(&timestamp.to_string()),
        body.into(),
    ]
    .concat()
}

fn hmac_headers(id: &str, timestamp: u64) -> String {
    let hmac = Hmac::<sha2::Sha256>::new_from_slice(&SECRET).unwrap();
    let tag = hmac
        .chain_update(message("POST", "/", timestamp, "Hi There"))
        .finalize();
    let tag = encode_hex(tag.as_bytes());
    format!("x-key-id: {id}\nx-timestamp: {timestamp}\nx-tag: {tag}\n")
}

fn now() -> u64 {
    UNIX_EPOCH.elapsed().unwrap().as_secs()
}

#[test]
fn each_mac_accepts_its_own_tags_only() {
    for mac in ["HMAC-SHA256", "LeMac", "lemac-zero-nonce", "smac-1/2x8"] {
        let http = example();
        let server = http.serve(&format!("--mac {mac} --key key serve 0"));
        let headers = http.succeeds(&format!("--mac {mac} --key key sign body"));
        let post = |headers: &str, body| send(&server, "POST /", headers, body);
        assert_eq!(post(&headers, "Hi There"), "200 accepted 8 bytes");
        assert_eq!(post(&headers, "Hi Where"), "403 the tag is invalid");

        let short_tag = format!("{}\n", &headers[..headers.len() - 3]);
        for (malformed, cause) in [
            ("", "400 x-key-id is missing"),
            ("x-key-id: 1\nx-tag: zz\n", "400 x-tag must be"),
            (&short_tag, "400 x-tag must be"),
            (&format!("{headers}x-nonce: 00\n"), "400 x-nonce"),
            (
                &format!("{headers}x-timestamp: 1\n"),
                "400 x-timestamp is repeated",
            ),
            (&headers.replace("stamp: ", "stamp: T"), "400 the timestamp"),
        ] {
            let answer = post(malformed, "Hi There");
            assert!(answer.starts_with(cause), "{mac}: {malformed}: {answer}");
        }
    }
}

#[test]
fn the_tag_covers_the_method_the_target_and_the_time() {
    let http = example();
    let server = http.serve(&format!("{LEMAC} serve 0"));
    let headers = http.succeeds(&format!(
        "{LEMAC} sign body --method put --path http://host/a?b"
    ));
    assert_eq!(
        send(&server, "PUT /a?b", &headers, "Hi There"),
        "200 accepted 8 bytes"
    );
    for (line, headers) in [
        ("POST /a?b", &headers),
        ("PUT /c?b", &headers),
        ("PUT /a?c", &headers),
        ("PUT /a?b", &headers.replace("stamp: ", "stamp: 0")),
    ] {
        assert_eq!(
            send(&server, line, headers, "Hi There"),
            "403 the tag is invalid"
        );
    }
}

#[test]
fn the_wire_format_is_the_one_in_the_readme() {
    let key = lemac::LeMacKey::derive(&SECRET, b"http-tag v1").unwrap();
    let tag = |time| key.mac(&[1; 16], &message("POST", "/hooks?id=7", time, "hello"));
    let readme = include_str!("../../README.md");
    let example_message = encode_hex(&message("POST", "/hooks?id=7", 1_800_000_000, "hello"));
    assert!(readme.replace([' ', '\n'], "").contains(&example_message));
    let example_tag = format!("x-tag: {}", tag(1_800_000_000));
    assert!(readme.contains(&example_tag), "{example_tag}");

    let (http, time, nonce) = (example(), now(), "01".repeat(16));
    let server = http.serve(&format!("{LEMAC} serve 0"));
    let headers = format!(
        "x-key-id: 1\nx-timestamp: {time}\nx-nonce: {nonce}\nx-tag: {:X}\n",
        tag(time)
    );
    assert_eq!(
        send(&server, "POST /hooks?id=7", &headers, "hello"),
        "200 accepted 5 bytes"
    );
}

#[test]
fn the_key_id_chooses_between_hmac_and_its_successor() {
    let http = example();
    let server = http.serve(&format!(
        "{LEMAC} --key-id new serve 0 --accept old,hmac-sha256,key"
    ));
    let post = |headers: &str| send(&server, "POST /", headers, "Hi There");
    let new = http.succeeds(&format!("{LEMAC} --key-id new sign body"));
    assert_eq!(post(&new), "200 accepted 8 bytes");
    assert_eq!(post(&hmac_headers("old", now())), "200 accepted 8 bytes");
    assert_eq!(
        post(&hmac_headers("older", now())),
        "403 the key ID is unknown"
    );
    assert!(post(&hmac_headers("new", now())).starts_with("400 x-tag must be 32"));
    for time in [now() - 301, now() + 3600, u64::MAX] {
        assert!(post(&hmac_headers("old", time)).starts_with("403 the timestamp"));
    }
}

#[test]
fn a_body_may_reach_the_limit_but_not_pass_it() {
    let (http, body) = (example(), bytes(300_000));
    http.write("long", &body);
    let server = http.serve(&format!("{LEMAC} serve 0 --max-body 300000"));
    let headers = http.succeeds(&format!("{LEMAC} sign long"));
    assert_eq!(
        send(&server, "POST /", &headers, &body),
        "200 accepted 300000 bytes"
    );

    let refused = "413 the body has more than 300000 bytes";
    let declared = head("POST /", &format!("{headers}content-length: 300001\n"));
    assert_eq!(response(connect(&server, declared.as_bytes())), refused);
    let chunked = head("POST /", &format!("{headers}transfer-encoding: chunked\n"));
    let chunked = [chunked.as_bytes(), b"493e0\r\n", &body, b"\r\n"].concat();
    let ending = |end: &[u8]| response(connect(&server, &[&chunked, end].concat()));
    assert_eq!(ending(b"0\r\n\r\n"), "200 accepted 300000 bytes");
    assert_eq!(ending(b"1\r\nx"), refused);
}

#[test]
fn stalled_uploads_are_limited_in_number() {
    let http = example();
    let server = http.serve(&format!("{LEMAC} serve 0 --max-uploads 2 --timeout 600"));
    let headers = http.succeeds(&format!("{LEMAC} sign body"));
    let post = || send(&server, "POST /", &headers, "Hi There");
    let [mut first, _second] = [(); 2].map(|()| stall(&server, &headers));
    assert_eq!(post(), "503 too many uploads at once");
    first.write_all(b"Hi There").unwrap();
    assert_eq!(response(first), "200 accepted 8 bytes");
    assert_eq!(post(), "200 accepted 8 bytes");
}

#[test]
fn stalled_headers_and_bodies_are_limited_in_time() {
    let http = example();
    let headers = http.succeeds(&format!("{LEMAC} sign body")) + "content-length: 8\n";
    let server = http.serve(&format!("{LEMAC} serve 0 --timeout 2"));
    let mut in_headers = connect(&server, b"POST / HT");
    let in_body = connect(&server, (head("POST /", &headers) + "Hi").as_bytes());
    assert_eq!(response(in_body), "408 the body took too long");
    assert_eq!(in_headers.read(&mut [0]).unwrap(), 0);
}

#[test]
fn a_client_that_sends_its_whole_body_first_gets_the_status() {
    let (http, body) = (example(), vec![0; 8 << 20]);
    let server = http.serve(&format!(
        "{LEMAC} serve 0 --max-body 1000 --max-uploads 1 --timeout 600"
    ));
    let headers = http.succeeds(&format!("{LEMAC} sign body"));
    let get_status = |headers: &str| send(&server, "POST /", headers, &body)[..3].to_owned();
    assert_eq!(get_status(""), "400");
    assert_eq!(get_status("x-key-id: 2\n"), "403");
    assert_eq!(get_status(&headers), "413");
    assert_eq!(get_status(&format!("x: {}\n", "x".repeat(40_000))), "431");

    let chunked = head("POST /", &format!("{headers}transfer-encoding: chunked\n"));
    let chunked = [chunked.as_bytes(), b"800000\r\n", &body, b"\r\n0\r\n\r\n"].concat();
    assert!(response(connect(&server, &chunked)).starts_with("413"));

    let _upload = stall(&server, &headers);
    assert_eq!(get_status(&headers), "503");
}

/// Returns a connection whose request was rejected before its body.
fn connect_rejected(server: &Server) -> TcpStream {
    let request = head("POST /", "x-key-id: 2\ncontent-length: 1000000000000\n");
    let stream = connect(server, request.as_bytes());
    assert!(response(stream.try_clone().unwrap()).starts_with("403"));
    stream
}

#[test]
fn draining_stops_at_the_byte_limit() {
    let http = example();
    let server = http.serve(&format!(
        "{LEMAC} serve 0 --max-drain 8388608 --drain-timeout 600"
    ));
    let (mut stream, mebibyte) = (connect_rejected(&server), vec![0; 1 << 20]);
    let writes = (0..1024).take_while(|_| stream.write_all(&mebibyte).is_ok());
    // Socket buffers accept some more.
    let mebibyte_count = writes.count();
    assert!((8..64).contains(&mebibyte_count), "{mebibyte_count} MiB");
}

#[test]
fn draining_stops_at_the_timeout_and_blocks_no_upload() {
    let http = example();
    let server = http.serve(&format!(
        "{LEMAC} serve 0 --drain-timeout 2 --max-uploads 1"
    ));
    let headers = http.succeeds(&format!("{LEMAC} sign body"));
    let start = Instant::now();
    let mut stream = connect_rejected(&server);
    assert_eq!(
        send(&server, "POST /", &headers, "Hi There"),
        "200 accepted 8 bytes"
    );
    while stream.write_all(b"x").is_ok() {
        assert!(start.elapsed() < Duration::from_secs(60));
        std::thread::sleep(Duration::from_millis(50));
    }
    assert!(start.elapsed() >= Duration::from_secs(2));
}

#[test]
fn a_client_that_half_closes_gets_a_response() {
    let http = example();
    let server = http.serve(&format!("{LEMAC} serve 0"));
    let headers = http.succeeds(&format!("{LEMAC} sign body")) + "content-length: 8\n";
    for _ in 0..10 {
        for (body, status) in [("Hi There", "200"), ("Hi Where", "403"), ("Hi", "400")] {
            let stream = connect(&server, (head("POST /", &headers) + body).as_bytes());
            stream.shutdown(Shutdown::Write).unwrap();
            assert_eq!(&response(stream)[..3], status);
        }
    }
}

#[test]
fn the_request_line_and_headers_may_have_exactly_32_kib() {
    let http = example();
    let server = http.serve(&format!("{LEMAC} serve 0"));
    let headers = http.succeeds(&format!("{LEMAC} sign body")) + "content-length: 8\n";
    let pad_head = |len| head("POST /", &format!("{headers}x: {}\n", "x".repeat(len)));
    for (len, status) in [(32_768, "200"), (32_769, "431"), (40_000, "431")] {
        let request = pad_head(len - pad_head(0).len()) + "Hi There";
        assert_eq!(
            &response(connect(&server, request.as_bytes()))[..3],
            status,
            "{len}"
        );
    }
}

#[test]
fn each_run_draws_a_new_nonce() {
    let http = example();
    let sign = || http.succeeds("--mac smac-1 --key key sign body");
    let nonce = |headers: String| headers.split_once("x-nonce: ").unwrap().1[..32].to_owned();
    assert_ne!(nonce(sign()), nonce(sign()));
}

#[test]
fn bad_configuration_is_named() {
    let http = example();
    http.fails("--mac md5 --key key sign body", "known: lemac");
    http.fails("--mac hmac-sha256 --key body sign body", "raw:body");
    http.fails(
        &format!("{LEMAC} sign body --path hooks"),
        "must begin with /",
    );
    http.fails(&format!("{LEMAC} serve 0 --accept old"), "ID,MAC,FILE");
    http.fails(
        &format!("{LEMAC} serve 0 --accept 1,smac-1,key"),
        "two keys have this ID",
    );
}
