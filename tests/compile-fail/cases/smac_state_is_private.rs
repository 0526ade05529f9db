//! The inner stream would give the state, and more of the tag than the type's 4 bytes.

fn access_stream<M: smac::Mode>(state: smac::Smac<M, 4>) {
    let _ = state.0;
}

fn main() {}
