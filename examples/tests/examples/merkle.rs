use crate::{Example, bytes, encode_hex};
use areion::{Areion512Md, Digest};

/// The same tree from the top down, without batches or groups.
fn root(leaves: &[&[u8]]) -> Vec<u8> {
    let input = match leaves {
        [] => vec![],
        [leaf] => [&[0], *leaf].concat(),
        _ => {
            let (left, right) = leaves.split_at(leaves.len().next_power_of_two() / 2);
            [vec![1], root(left), root(right)].concat()
        }
    };
    Areion512Md::digest(input).to_vec()
}

fn printed_root(data: &[u8]) -> String {
    let merkle = Example::new(env!("CARGO_BIN_EXE_merkle"));
    merkle.write("data", data);
    merkle.succeeds("data").trim().to_owned()
}

#[test]
fn agrees_with_the_recursive_definition() {
    for len in [
        0,
        1,
        1024,
        1025,
        3 << 10,
        7000,
        256 << 10,
        (256 << 10) + 1,
        700_000,
    ] {
        let data = bytes(len);
        let expected = root(&Vec::from_iter(data.chunks(1024)));
        assert_eq!(printed_root(&data), encode_hex(&expected), "{len} bytes");
    }
}

#[test]
fn a_leaf_cannot_pose_as_a_node() {
    let data = bytes(2048);
    let children = [root(&[&data[..1024]]), root(&[&data[1024..]])].concat();
    assert_ne!(printed_root(&children), printed_root(&data));
    assert_ne!(
        printed_root(&[&[1], &children[..]].concat()),
        printed_root(&data)
    );
}
