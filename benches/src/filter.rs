//! The command line's choice of schemes, calls, sizes and back ends.

use crate::case::{Call, Case};
use crate::implementation::{Implementation, Kind};
use aes_round::Backend;
use aes_round::internal::normalize_name;

#[derive(clap::Args)]
pub struct Filter {
    /// Only these schemes: whole names, or else parts of names (lemac,smac-1x16,areion)
    #[arg(short, long, global = true, value_delimiter = ',')]
    scheme: Vec<String>,
    /// Only these interfaces (one-shot,batch,open)
    #[arg(short, long, global = true, value_delimiter = ',', value_parser = call)]
    call: Vec<Call>,
    /// These message sizes, where K and M are powers of two (64,1500,16K)
    #[arg(short = 'n', long, global = true, value_delimiter = ',', value_parser = size)]
    size: Vec<usize>,
    /// These back ends, or "all" [default: the best one; for the sweep, all]
    #[arg(short, long, global = true, value_delimiter = ',', value_parser = backends)]
    backend: Vec<Vec<Backend>>,
}

fn normalize(name: &str) -> String {
    normalize_name(name).collect()
}

fn call(text: &str) -> Result<Call, String> {
    let known = Call::NAMES.map(|(_, name)| name);
    match normalize(text).as_str() {
        "mac" | "seal" | "hash" => Ok(Call::OneShot),
        text => match known.iter().position(|name| normalize(name) == text) {
            Some(i) => Ok(Call::NAMES[i].0),
            None => Err(format!("unknown call; known: {}", known.join(", "))),
        },
    }
}

fn size(text: &str) -> Result<usize, String> {
    match parse_size::Config::new()
        .with_binary()
        .parse_size(text.trim())
    {
        Ok(len @ ..=0x4000_0000) => Ok(len as usize),
        Ok(_) => Err("the largest size is 1 GiB".into()),
        Err(error) => Err(format!("{error}; sizes look like 64, 1500B or 16KiB")),
    }
}

fn backends(text: &str) -> Result<Vec<Backend>, String> {
    if normalize(text) == "all" {
        return Ok(Backend::available().collect());
    }
    let backend = text.parse::<Backend>().map_err(|e| e.to_string())?;
    let current = Backend::current();
    let tried = backend.select().and(current.select());
    tried.map(|()| vec![backend]).map_err(|e| e.to_string())
}

impl Filter {
    /// Replaces the schemes as typed by the names that they stand for.
    pub fn resolve(&mut self, all: &[Implementation]) -> Result<(), String> {
        let schemes = all.iter().filter(|c| c.kind != Kind::Limit);
        let known: Vec<_> = schemes.map(|c| c.name).collect();
        for typed in std::mem::take(&mut self.scheme) {
            let part = normalize(&typed);
            let whole = known.iter().any(|name| normalize(name) == part);
            let matches = known.iter().filter(|name| match whole {
                true => normalize(name) == part,
                false => !part.is_empty() && normalize(name).contains(&part),
            });
            let before = self.scheme.len();
            self.scheme.extend(matches.map(|&name| name.into()));
            if self.scheme.len() == before {
                return Err(format!(
                    "unknown scheme {typed:?}; known: {}",
                    known.join(", ")
                ));
            }
        }
        Ok(())
    }

    pub fn has_scheme(&self, name: &str) -> bool {
        self.scheme.is_empty() || self.scheme.iter().any(|s| s == name)
    }

    pub fn has_call(&self, call: Call) -> bool {
        self.call.is_empty() || self.call.contains(&call)
    }

    pub fn has_size(&self, len: usize) -> bool {
        self.size.is_empty() || self.size.contains(&len)
    }

    /// Whether the scheme, the call and the size are all selected.
    pub fn has(&self, case: Case) -> bool {
        self.has_scheme(case.scheme) && self.has_call(case.call) && self.has_size(case.len)
    }

    /// Whether a back end is selected, if none is left out by default.
    pub fn has_backend(&self, backend: Backend) -> bool {
        self.backend.is_empty() || self.backend.concat().contains(&backend)
    }

    pub fn sizes_or(&self, default: &[usize]) -> Vec<usize> {
        let mut sizes = if self.size.is_empty() {
            default
        } else {
            &self.size
        }
        .to_vec();
        sizes.sort();
        sizes.dedup();
        sizes
    }

    /// The selected back ends, slowest first, or else the best one.
    pub fn backends(&self) -> Vec<Backend> {
        let selected = Backend::available().filter(|&b| self.has_backend(b));
        match self.backend.is_empty() {
            true => Vec::from_iter(selected.last()),
            false => selected.collect(),
        }
    }
}
