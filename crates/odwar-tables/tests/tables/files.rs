use std::collections::BTreeMap;
use std::fs;
use std::num::NonZeroUsize;
use std::path::Path;

use odwar_rules::Rules;
use odwar_tables::{BuildEvent, Error, Material, TablebaseDirectory, Tables, Value};

use crate::{consistency, parse_fen};

fn parse_rules(text: &str) -> Rules {
    text.parse().unwrap()
}

/// Returns how many tables were solved.
fn build_tables(directory: &Path, text: &str, letters: &str) -> usize {
    let (mut stored, ending) = (0, Material::parse(parse_rules(text), letters).unwrap());
    let count = &mut |event: BuildEvent| {
        stored += usize::from(matches!(event, BuildEvent::Stored(..)));
        true
    };
    TablebaseDirectory::new(parse_rules(text), directory).build(&[ending], count).unwrap();
    stored
}

fn read_files(directory: &Path) -> BTreeMap<String, Vec<u8>> {
    let files = fs::read_dir(directory).unwrap().map(|entry| entry.unwrap());
    files
        .map(|file| (file.file_name().into_string().unwrap(), fs::read(file.path()).unwrap()))
        .collect()
}

#[test]
fn rulesets_that_agree_on_an_ending_share_its_files() {
    let directory = tempfile::tempdir().unwrap();
    let directory = directory.path();
    assert_eq!(build_tables(directory, "jetan", "CQvQ"), 4);
    assert_eq!(
        build_tables(directory, "jetan-decisive,thoat=knight,quiet-limit=9,setup=facing", "QvCQ"),
        0
    );
    assert_eq!(build_tables(directory, "jetan,escape=none", "CQvQ"), 0);
    assert_eq!(build_tables(directory, "jetan,escape=line", "CQvQ"), 3);
    assert_eq!(build_tables(directory, "jetan,escape=none,chief-steps=free", "CQvQ"), 1);
    assert_eq!(build_tables(directory, "jetan,escape=none,princess=unwary", "CQvQ"), 1);
    assert_eq!(build_tables(directory, "shatranj", "KRvK"), 2);
    assert_eq!(build_tables(directory, "chaturanga-biruni", "KRvK"), 0);
    assert_eq!(build_tables(directory, "shatranj,bare-king=off", "KRvK"), 1);
    // File names are stored data: if one changes, existing files are no longer found.
    assert!(
        ["CQvQ-3932005d.odtb", "KvK-d3a9612d.odtb"]
            .iter()
            .all(|name| directory.join(name).exists())
    );

    for (text, letters) in [("jetan,escape=line", "CQvQ"), ("chaturanga-fairy", "KRvK")] {
        let tables = Tables::open(parse_rules(text), directory).unwrap();
        for escapes in consistency::list_escapes(parse_rules(text)) {
            consistency::check_sample(&tables, letters, escapes, 500);
        }
    }
    assert_eq!(
        Tables::open(parse_rules("jetan-chapter2"), directory).unwrap().max_piece_count(),
        0
    );
}

#[test]
fn resumed_multithreaded_build_writes_identical_files() {
    let (uninterrupted, resumed) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let configure = |directory, threads| {
        TablebaseDirectory::new(parse_rules("shatranj"), directory)
            .with_threads(NonZeroUsize::new(threads).unwrap())
    };
    let endings = [Material::parse(parse_rules("shatranj"), "KBvKQ").unwrap()];
    configure(uninterrupted.path(), 1).build(&endings, &mut |_| true).unwrap();

    let until_last = &mut |event: BuildEvent| !matches!(event, BuildEvent::Solving(progress) if progress.done == 3 && progress.plies == 2);
    assert!(matches!(
        configure(resumed.path(), 3).build(&endings, until_last),
        Err(Error::Cancelled)
    ));
    assert_eq!(read_files(resumed.path()).len(), 3);
    let only_last = &mut |event: BuildEvent| !matches!(event, BuildEvent::Solving(progress) if progress.total != 1);
    configure(resumed.path(), 3).build(&endings, only_last).unwrap();
    assert!(read_files(uninterrupted.path()) == read_files(resumed.path()));
}

#[test]
fn corrupt_or_mismatched_file_is_rejected_and_rebuilt() {
    let (directory, other) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    build_tables(directory.path(), "chaturanga-fairy", "KRvK");
    build_tables(other.path(), "chaturanga-fairy,stalemate=draw", "KRvK");
    let (name, valid) = read_files(directory.path()).pop_first().unwrap();
    let path = directory.path().join(&name);
    let assert_rejected = |bytes: &[u8]| {
        fs::write(&path, bytes).unwrap();
        let error = Tables::open(parse_rules("chaturanga-fairy"), directory.path()).unwrap_err();
        assert!(
            matches!(error, Error::InvalidFile { .. }) && error.to_string().contains(&name),
            "{error}"
        );
        error.to_string()
    };
    let flip_bit = |offset: usize| {
        let mut bytes = valid.clone();
        bytes[offset] ^= 2;
        bytes
    };

    for offset in (0..valid.len()).step_by(valid.len() / 100).chain(0..20).chain([valid.len() - 1])
    {
        assert_rejected(&flip_bit(offset));
        assert_rejected(&valid[..offset]);
    }
    assert!(assert_rejected(&flip_bit(8)).contains("version 3"));
    assert!(assert_rejected(b"[Event \"A game\"]").contains("not one of Odwar's tables"));
    assert!(
        assert_rejected(&read_files(other.path()).pop_first().unwrap().1).contains("other rules")
    );

    assert_eq!(build_tables(directory.path(), "chaturanga-fairy", "KRvK"), 1);
    assert!(fs::read(&path).unwrap() == valid);

    let tables = Tables::open(parse_rules("chaturanga-fairy"), directory.path()).unwrap();
    fs::write(&path, vec![0; valid.len()]).unwrap();
    tables.check_reads().unwrap();
    assert_eq!(tables.probe(&parse_fen(&tables, "k7/8/2K5/8/8/8/8/7R w")), None);
    assert!(tables.check_reads().unwrap_err().to_string().contains(&name));
}

/// Release 7ee710a wrote the samples. They must never be edited.
#[test]
fn version_1_samples_open_and_are_consistent() {
    let directory = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples");
    let tables = Tables::open(parse_rules("chaturanga-fairy"), directory).unwrap();
    assert_eq!(tables.probe(&parse_fen(&tables, "k7/8/2K5/8/8/8/8/7R w")), Some(Value::Win(3)));
    consistency::check_sample(&tables, "KRvK", [false; 2], 2_000);
}
