use crate::Example;

#[test]
fn tags_the_built_in_message_and_files() {
    let tag = Example::new(env!("CARGO_BIN_EXE_tag"));
    tag.write("empty", "");
    tag.write("short", "hello");
    for (args, size) in [
        ("", "16384 bytes"),
        ("empty", " 0 bytes"),
        ("short", " 5 bytes"),
        ("- < short", "standard input, 5 bytes"),
    ] {
        let report = tag.succeeds(args);
        let backend = format!("back end  {}", lemac::Backend::current());
        for part in [
            size,
            "demo key",
            "original  accepted",
            "tampered  refused",
            &backend,
            "GB/s",
        ] {
            assert!(report.contains(part), "{part} is not in {report}");
        }
    }
    tag.fails("missing", "cannot read missing");
    let large_file = std::fs::File::create(tag.directory.path().join("large")).unwrap();
    large_file.set_len((256 << 20) + 1).unwrap();
    tag.fails("large", "large has more than 268435456 bytes");
    tag.fails("empty short", "usage");
}
