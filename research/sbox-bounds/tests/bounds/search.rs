//! The search covers its class once, and resumes.

use crate::exact;
use itertools::Itertools;
use sbox_bounds::{Class, Design, Family, Layer, Model, Operation, Options, Search, Tally};
use std::fs;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

fn ring(words: usize, rounds: usize, message_words: usize, xors: u32) -> Class {
    Class {
        family: Family::JeanNikolic,
        words,
        rounds,
        message_words,
        memory: 0,
        xors,
    }
}

fn search(class: Class, least: u32, folder: &Path) -> Search {
    Search {
        class,
        least,
        model: Model::Linear,
        steps: None,
        seed: 0,
        folder: folder.into(),
        time: None,
        time_each: Duration::from_secs(600),
        wanted: None,
    }
}

fn finish(search: &Search) -> Tally {
    search.run(&|_| ()).unwrap()
}

fn design(path: &Path) -> Design {
    fs::read_to_string(path).unwrap().parse().unwrap()
}

#[test]
fn equivalent_designs_are_tried_once() {
    // Each word of Figure 5's class adds nothing, itself, M0 or M1.
    let rotations = |ring: Vec<u8>| (0..6).map(move |by| [&ring[by..], &ring[..by]].concat());
    let swapped = |ring: &[u8]| ring.iter().map(|&c| [0, 1, 3, 2][usize::from(c)]).collect();
    let rings = (0..6).map(|_| 0..4).multi_cartesian_product();
    let rings = rings.filter(|ring| ring.contains(&2) && ring.contains(&3));
    let classes = rings.map(|ring| rotations(swapped(&ring)).chain(rotations(ring)).min());

    let folder = tempfile::tempdir().unwrap();
    let tally = finish(&search(ring(6, 6, 2, 0), 0, folder.path()));
    assert!(tally.is_exhausted);
    assert_eq!(tally.passed.len(), classes.unique().count());
}

#[test]
fn rate_3_needs_four_words_only_in_the_plain_model() {
    let passed = |words, xors, model| {
        let folder = tempfile::tempdir().unwrap();
        let steps = (model == Model::Plain).then_some(6);
        let tally = finish(&Search {
            model,
            steps,
            ..search(ring(words, 3, 1, xors), 22, folder.path())
        });
        assert!(tally.is_exhausted && tally.undecided == 0);
        tally.passed.iter().map(|path| design(path)).collect_vec()
    };
    assert!((0..=3).all(|xors| passed(3, xors, Model::Plain).is_empty()));
    assert!(!passed(4, 0, Model::Plain).is_empty());
    assert_eq!(
        exact(&passed(3, 1, Model::Linear)[0], Options::default()),
        23
    );
}

#[test]
fn an_interrupted_search_resumes_where_it_was() {
    let (whole, parts) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let [whole, parts] = [&whole, &parts].map(|folder| search(ring(4, 3, 1, 2), 10, folder.path()));
    let expected = finish(&whole);

    // A journal that ends within a line, and whose first decision would change if judged again.
    let journal = fs::read_to_string(whole.folder.join("journal")).unwrap();
    let cut = journal[..journal.len() / 2]
        .trim_end()
        .replacen("passed", "failed", 1);
    fs::write(parts.folder.join("journal"), cut).unwrap();
    let resumed = finish(&parts);
    assert_eq!(resumed.passed.len() + 1, expected.passed.len());
    assert_eq!(resumed.failed, expected.failed + 1);
    let again = fs::read_to_string(parts.folder.join("journal")).unwrap();
    assert_eq!(again.lines().count(), journal.lines().count());

    let other = Search { least: 11, ..parts }.run(&|_| ());
    assert!(other.unwrap_err().to_string().contains("another search"));
}

#[test]
fn sampled_designs_have_the_sizes_asked_for_and_follow_the_seed() {
    let lemac = Class {
        family: Family::LeMac,
        memory: 4,
        ..ring(9, 8, 4, 4)
    };
    for class in [lemac, ring(12, 6, 3, 9)] {
        let sample = |seed| {
            let (folder, reports) = (tempfile::tempdir().unwrap(), AtomicUsize::new(0));
            let search = Search {
                seed,
                wanted: Some(20),
                ..search(class, 0, folder.path())
            };
            let tally = search.run(&|_| _ = reports.fetch_add(1, Relaxed)).unwrap();
            assert!(!tally.is_exhausted && reports.into_inner() == tally.passed.len());
            tally.passed[..20]
                .iter()
                .map(|path| design(path))
                .collect_vec()
        };
        let designs = sample(1);
        assert!(designs == sample(1) && designs != sample(2));
        for design in designs {
            let operations = design.operations();
            let is_round =
                |word: usize| matches!(operations[word], Operation::Apply(Layer::Round, _));
            let xors = operations.iter().map(|operation| match operation {
                Operation::Sum(terms) => {
                    terms.len() - 1 - terms.iter().filter(|&&t| is_round(t)).count()
                }
                _ => 0,
            });
            assert_eq!(xors.sum::<usize>(), class.xors as usize);
            assert_eq!(
                (0..operations.len()).filter(|&word| is_round(word)).count(),
                class.rounds
            );
            assert_eq!(design.state_names().len(), class.words + class.memory);
            assert_eq!(design.message_words(), class.message_words);
        }
    }
}

#[test]
fn sizes_that_make_no_class_are_refused() {
    let folder = tempfile::tempdir().unwrap();
    let with_memory = Class {
        memory: 1,
        ..ring(4, 3, 1, 0)
    };
    for class in [
        ring(0, 0, 0, 0),
        ring(65, 3, 1, 0),
        ring(3, 4, 1, 0),
        ring(3, 3, 0, 0),
        ring(3, 3, 1, 4),
        with_memory,
    ] {
        assert!(
            search(class, 22, folder.path()).run(&|_| ()).is_err(),
            "{class}"
        );
    }
}
