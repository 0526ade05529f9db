fn seal(_: smac::SmacAead<ctr::Ctr32BE<aes::Aes256>>) {}

fn main() {}
