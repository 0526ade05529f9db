//! The command, from outside.

use serde_json::Value;
use std::process::{Command, Output};
use std::{fs, path::Path};

pub fn command(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sbox-bounds"));
    command.args(arguments.split(' '));
    command
}

pub fn json(output: Output) -> Value {
    assert!(output.status.success(), "{output:?}");
    serde_json::from_slice(&output.stdout).unwrap()
}

fn error(output: Output) -> String {
    assert!(
        output.status.code() == Some(2) && output.stdout.is_empty(),
        "{output:?}"
    );
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn json_has_both_numbers_and_the_model() {
    let result = json(
        command("bound AES --rounds 4 --model Two_Forms --json")
            .output()
            .unwrap(),
    );
    assert_eq!(
        (&result["proved"], &result["found"]),
        (&25.into(), &25.into())
    );
    assert_eq!(result["model"], "two-forms");
    assert_eq!(result["pattern"].as_array().unwrap().len(), 4);
}

#[test]
fn the_drawing_shows_the_active_sboxes() {
    let output = command("bound aes --rounds 3").output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    let (rounds, summary) = text.split_once("\nend\n").unwrap();
    let rows = rounds.lines().filter(|line| line.starts_with("  "));
    assert_eq!(rows.map(|row| row.matches('x').count()).sum::<usize>(), 9);
    assert!(
        summary.contains("plain model\nproved  9\nfound   9\n"),
        "{summary}"
    );
}

#[test]
fn the_pattern_is_the_same_for_any_number_of_threads() {
    for arguments in [
        "areion-256 --rounds 6 --count all",
        "petitmac --rounds 8",
        "ring-s6-a6 --rounds 5 --at-least 40",
        "smac-1-mix --rounds 6 --model exact",
    ] {
        let [first, rest @ ..] = ["1", "2", "5"].map(|thread_count| {
            let mut bound = command(&format!("bound --json {arguments}"));
            let output = bound
                .env("RAYON_NUM_THREADS", thread_count)
                .output()
                .unwrap();
            serde_json::from_slice::<Value>(&output.stdout).unwrap()["pattern"].take()
        });
        assert!(
            first.is_array() && rest.iter().all(|other| *other == first),
            "{arguments}"
        );
    }
}

#[test]
fn a_search_of_shuffles_writes_designs_that_reach_its_bound() {
    let directory = tempfile::tempdir().unwrap();
    let mut search = command("search SMAC --at-least 13 --stop-after 1 --out");
    let text = String::from_utf8(search.arg(directory.path()).output().unwrap().stdout).unwrap();
    assert!(text.contains("per second; the filters rejected"), "{text}");
    let mut bound = command("bound --json --model exact --rounds 4 --at-least 13");
    assert_eq!(
        json(bound.arg(text.lines().next().unwrap()).output().unwrap())["proved"],
        13
    );
}

#[test]
fn a_run_that_is_cut_short_claims_no_more_than_it_has() {
    let result = json(command("bound lemac --seconds 0 --json").output().unwrap());
    assert_eq!(
        (&result["proved"], &result["found"]),
        (&0.into(), &Value::Null)
    );
    let result = json(
        command("bound lemac-0 --seconds 0.2 --json")
            .output()
            .unwrap(),
    );
    assert!(result["proved"].as_u64().unwrap() < 25);
}

#[test]
fn the_status_says_whether_a_bound_is_reached() {
    let status = |least| {
        let output = command(&format!("bound aes --rounds 3 --at-least {least}")).output();
        output.unwrap().status.code()
    };
    assert_eq!([status(9), status(10)], [Some(0), Some(1)]);
}

#[test]
fn a_search_writes_files_that_bound_reads() {
    let folder = tempfile::tempdir().unwrap();
    let mut search = command("search Jean_Nikolić --words 4 --rounds 3 --message-words 1 --xors 2");
    let output = search
        .args(["--at-least", "10", "--out"])
        .arg(folder.path())
        .output()
        .unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(text.contains("0 undecided: the whole class"), "{text}");
    let file = text.lines().next().unwrap();
    assert_eq!(
        json(
            command("bound --json --at-least 10")
                .arg(file)
                .output()
                .unwrap()
        )["proved"],
        10
    );
}

const SEARCH: &str = "search jean-nikolic --words 3 --rounds 3 --message-words 1 --xors 0";

fn run_search(options: &str, output_directory: &Path) -> Output {
    let mut search = command(&format!("{SEARCH} {options} --out"));
    search.arg(output_directory).output().unwrap()
}

/// The lines of standard output of a search that must succeed: the result files, then the summary.
pub fn list_results(options: &str, output_directory: &Path) -> Vec<String> {
    let output = run_search(options, output_directory);
    assert!(output.status.success(), "{output:?}");
    let text = String::from_utf8(output.stdout).unwrap();
    text.lines().map(String::from).collect()
}

#[test]
fn resuming_never_overwrites_a_result() {
    let directory = tempfile::tempdir().unwrap();
    let results = list_results("--at-least 1", directory.path());
    let [annotated, deleted] = [&results[0], &results[1]];
    let annotated_text = fs::read_to_string(annotated).unwrap() + "# A note.\n";
    let deleted_text = fs::read_to_string(deleted).unwrap();
    fs::write(annotated, &annotated_text).unwrap();
    fs::remove_file(deleted).unwrap();
    list_results("--at-least 1", directory.path());
    assert_eq!(fs::read_to_string(annotated).unwrap(), annotated_text);
    assert_eq!(fs::read_to_string(deleted).unwrap(), deleted_text);

    for other_text in ["", &deleted_text] {
        fs::write(annotated, other_text).unwrap();
        let message = error(run_search("--at-least 1", directory.path()));
        assert!(
            message.contains(&format!("{annotated} exists")),
            "{message}"
        );
        assert_eq!(fs::read_to_string(annotated).unwrap(), other_text);
    }
}

#[cfg(unix)]
#[test]
fn a_failed_write_leaves_no_partial_result() {
    let directory = tempfile::tempdir().unwrap();
    let run_without_space = || {
        let script =
            format!("trap '' XFSZ; ulimit -f 0; exec \"$0\" {SEARCH} --at-least 1 --out .");
        let mut shell = Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_sbox-bounds")]);
        shell.current_dir(&directory).output().unwrap()
    };
    assert!(error(run_without_space()).contains("cannot write ./journal"));
    let results = list_results("--at-least 1", directory.path());
    assert!(run_without_space().status.success());

    let count_files = || fs::read_dir(&directory).unwrap().count();
    fs::remove_file(&results[0]).unwrap();
    let file_count = count_files();
    assert!(error(run_without_space()).contains("cannot write ./0"));
    assert_eq!(count_files(), file_count);
}

#[test]
fn invalid_search_arguments_create_nothing() {
    let directory = tempfile::tempdir().unwrap();
    let output_directory = directory.path().join("results");
    for (options, cause) in [
        (
            "--steps 999",
            "steps must be 2..=127 for this class, not 999",
        ),
        ("--steps 128", "not 128"),
        ("--steps 1", "not 1"),
        ("--steps 0", "not 0"),
        ("--model plain", "needs a number of steps"),
    ] {
        let message = error(run_search(options, &output_directory));
        assert!(message.contains(cause), "{options}: {message}");
    }
    let mut search = command(&format!("{SEARCH} --out -"));
    assert!(error(search.current_dir(&directory).output().unwrap()).contains("standard output"));
    assert_eq!(fs::read_dir(&directory).unwrap().count(), 0);
    list_results("--steps 127 --seconds 0", &output_directory);
}

#[test]
fn a_search_with_a_step_limit_says_that_passes_may_be_vacuous() {
    for (options, has_note) in [("--steps 2", true), ("--at-least 1", false)] {
        let directory = tempfile::tempdir().unwrap();
        let summary = list_results(options, directory.path()).join("\n");
        assert_eq!(
            summary.contains("no collision within 2 steps passes"),
            has_note
        );
    }
}

#[test]
fn bad_input_gets_its_cause() {
    for (arguments, cause) in [
        ("bound lemak", "no built-in design (lemac, "),
        ("bound .", "cannot read ."),
        ("bound aes", "needs a number of rounds"),
        ("bound aes --rounds 0", "1 to 128 rounds"),
        ("bound lemac --rounds 99999", "1 to 41 rounds"),
        ("bound lemac --model plain", "needs a number of rounds"),
        (
            "bound lemac --model bits",
            "plain, two-forms, linear, exact",
        ),
        ("emit aes", "the constant KEY has no value"),
        ("emit lemac LeMac", "both be the type Lemac"),
        ("guess lemac --rounds 1", "needs a permutation"),
        ("guess aes --rounds 0", "1..=128"),
        ("guess areion-512 --rounds 128", "unknown bytes"),
        (
            "guess aes --rounds 1 --known Y",
            "names no state word; those are X",
        ),
        ("guess aes --rounds 1 --known X:3-16", "from 0 to 15"),
        ("search lemac --out unused", "needs --words"),
        ("search smac --rounds 4 --out unused", "takes no sizes"),
        ("search smac --steps 2 --out unused", "at least 3"),
        ("bound lemac --seconds=-1", "negative"),
        ("bound lemac --seconds NaN", "NaN"),
    ] {
        let message = error(command(arguments).output().unwrap());
        assert!(message.contains(cause), "{arguments}: {message}");
    }
    let too_large = vec![b'#'; 2 << 20];
    for (content, cause) in [
        (&b"X' = A(X) + M0\nY' = Z"[..], "line 2: `Z` is unknown"),
        (b"X' = A(X) + M0\n\xe6", "line 2: '\u{fffd}' has no meaning"),
        (&too_large, "too large"),
    ] {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, content).unwrap();
        assert!(error(command("bound").arg(file.path()).output().unwrap()).contains(cause));
    }
}

#[test]
fn files_may_be_in_utf_16_or_have_comments_in_other_encodings() {
    let units = "\u{feff}X' = A(A(X)) ⊕ M0\r\n".encode_utf16();
    for content in [
        Vec::from_iter(units.clone().flat_map(u16::to_le_bytes)),
        Vec::from_iter(units.flat_map(u16::to_be_bytes)),
        b"X' = A(A(X)) + M0 # Nikoli\xe6".into(),
    ] {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, content).unwrap();
        let output = command("bound --json").arg(file.path()).output();
        assert_eq!(json(output.unwrap())["proved"], 5);
    }
}

#[test]
fn progress_reaches_a_log() {
    let output = command("bound aes --rounds 4").output().unwrap();
    let log = String::from_utf8(output.stderr).unwrap();
    let lines = Vec::from_iter(log.lines());
    assert!(lines.len() > 1, "{log}");
    assert!(lines[lines.len() - 1].starts_with("proved 25, found 25, in "));
}

#[test]
fn a_closed_output_is_an_error() {
    for arguments in ["bound aes --rounds 1", "--help"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = command(arguments).stdout(writer).output().unwrap();
        assert!(error(output).contains("cannot write to standard output"));
    }
}
