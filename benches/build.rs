//! Links intel-ipsec-mb, if its feature is on.

fn main() {
    println!("cargo::rerun-if-changed=src/implementations/ipsec_mb.c");
    #[cfg(feature = "ipsec-mb")]
    {
        let mut build = cc::Build::new();
        build.file("src/implementations/ipsec_mb.c");
        if let Err(error) = build.warnings_into_errors(true).try_compile("ipsec_mb_gcm") {
            println!("cargo::error=the feature ipsec-mb needs libipsec-mb-dev, on x86-64: {error}");
        }
        println!("cargo::rustc-link-lib=IPSec_MB");
    }
}
