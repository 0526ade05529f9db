//! Compiles designs, and measures their speed.

use crate::design::read_design_file;
use crate::emit::{emit, to_type_name};
use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

const PROGRAM: &str = include_str!("timing.rs.in");

/// Compiles each design file as [`emit`] writes it, and times its MAC on 16 KiB. Returns the files from
/// the fastest, each with its gigabytes per second.
///
/// This runs `cargo`, and needs the checkout from which this crate was built.
pub fn rank_by_speed(paths: &[PathBuf]) -> Result<Vec<(PathBuf, f64)>> {
    if paths.is_empty() {
        return Ok(Vec::new());
    }
    let texts: Vec<String> = paths
        .iter()
        .map(|path| read_design_file(path))
        .try_collect()?;
    let names = (0..paths.len())
        .map(|index| index.to_string())
        .collect_vec();
    let schemes = emit(
        &names
            .iter()
            .zip(&texts)
            .map(|(name, text)| (&**name, &**text))
            .collect_vec(),
    )?;
    let calls = names
        .iter()
        .map(|name| format!("new_call::<schemes::{}>()", to_type_name(name)));

    let checkout = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let directory =
        tempfile::tempdir().context("cannot create a directory for the timing program")?;
    let root = directory.path();
    fs::copy(checkout.join("Cargo.lock"), root.join("Cargo.lock"))
        .with_context(|| format!("timing needs the checkout at {}", checkout.display()))?;
    let dependencies = ["aes-round", "ewcdm"].map(|name| {
        // JSON's escapes are TOML's too.
        let path = serde_json::json!(checkout.join("crates").join(name).to_string_lossy());
        format!("{name} = {{ path = {path}, default-features = false }}\n")
    });
    let manifest = "[workspace]\n[package]\nname = 'timing'\nedition = '2024'\n[dependencies]\n";
    fs::create_dir(root.join("src"))?;
    fs::write(
        root.join("Cargo.toml"),
        manifest.to_owned() + &dependencies.concat(),
    )?;
    fs::write(root.join("src/schemes.rs"), schemes)?;
    fs::write(
        root.join("src/main.rs"),
        PROGRAM.replace("@CALLS@", &{ calls }.join(", ")),
    )?;

    let output = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
        .args(["run", "--release", "--quiet", "--manifest-path"])
        .arg(root.join("Cargo.toml"))
        .stderr(Stdio::inherit())
        .output()
        .context("timing needs `cargo`, which did not start")?;
    ensure!(
        output.status.success(),
        "the timing program failed with {}",
        output.status
    );
    let speeds: Vec<f64> = String::from_utf8(output.stdout)?
        .lines()
        .map(str::parse)
        .try_collect()?;
    ensure!(
        speeds.len() == paths.len(),
        "the timing program gave {} results",
        speeds.len()
    );
    Ok(paths
        .iter()
        .cloned()
        .zip(speeds)
        .sorted_by(|a, b| b.1.total_cmp(&a.1))
        .collect())
}
