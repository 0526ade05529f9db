//! Checks the tags of one window.

use super::batch::Grouped;
use super::window::Window;
use crate::index_set::IndexSet;
use crate::secret::{compare, wipe};
use core::iter::repeat_n;

/// The longest tag of any scheme.
const MAX_TAG_LEN: usize = 32;

/// Checks the tags that `write_tags` gives for a window, and sets `valid[i]` for each job that it has
/// run. Tags have `tag_len` bytes, and lie end to end.
#[inline(always)]
pub fn check_window(
    tags: &[u8],
    tag_len: usize,
    valid: &mut [bool],
    write_tags: impl FnOnce(&mut [u8]) -> Grouped,
) -> Grouped {
    let mut storage = Window::default();
    let zeros = repeat_n([0; MAX_TAG_LEN], tags.len().div_ceil(MAX_TAG_LEN));
    let expected_tags = &mut storage.fill_from(zeros).as_flattened_mut()[..tags.len()];
    let grouped = write_tags(expected_tags);
    if grouped.indices != IndexSet::EMPTY {
        check_and_wipe(grouped.indices, expected_tags, tags, tag_len, valid);
    }
    grouped
}

#[inline(never)]
fn check_and_wipe(
    indices: IndexSet,
    expected_tags: &mut [u8],
    tags: &[u8],
    tag_len: usize,
    valid: &mut [bool],
) {
    if tag_len == 16 && indices == IndexSet::first(valid.len()) {
        // The usual case gets a loop without bounds checks.
        let pairs = expected_tags
            .as_chunks::<16>()
            .0
            .iter()
            .zip(tags.as_chunks::<16>().0);
        for (is_valid, (expected_tag, tag)) in valid.iter_mut().zip(pairs) {
            *is_valid = compare(expected_tag, tag);
        }
    } else {
        for index in indices {
            let range = index * tag_len..(index + 1) * tag_len;
            valid[index] = compare(&expected_tags[range.clone()], &tags[range]);
        }
    }
    wipe(expected_tags);
}
