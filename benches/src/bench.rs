//! Gives reports their timings.

use crate::case::Case;
use crate::filter::Filter;
use crate::implementation::{Implementation, Interface, Kind};
use crate::implementations::limits::{CYCLES, READING};
use crate::measure::measure;
use aes_round::Backend;
use serde_json::{Value, json};
use std::{cell::RefCell, collections::HashMap, time::Duration};

/// A report runs twice. The first time, every timing is NaN and the bench notes what was asked
/// for; then all of that is measured, interleaved. So what a report asks for must not depend on
/// the answers.
pub struct Bench {
    pub all: Vec<Implementation>,
    pub filter: Filter,
    asked: RefCell<Vec<Case>>,
    index: RefCell<HashMap<Case, usize>>,
    timings: Option<Vec<f64>>,
}

impl Bench {
    pub fn new(all: Vec<Implementation>, filter: Filter) -> Self {
        Self {
            all,
            filter,
            asked: RefCell::default(),
            index: RefCell::default(),
            timings: None,
        }
    }

    /// `None` if the scheme is left out of this build.
    pub fn find(&self, name: &str) -> Option<&Implementation> {
        self.all.iter().find(|c| c.name == name)
    }

    pub fn interface(&self, case: Case) -> Option<&Interface> {
        self.find(case.scheme)?.interface(case.call)
    }

    /// Our schemes, as far as they are selected.
    pub fn ours(&self) -> impl Iterator<Item = &Implementation> {
        let selected = |c: &&Implementation| c.is_ours() && self.filter.has_scheme(c.name);
        self.all.iter().filter(selected)
    }

    fn has_backends(&self, name: &str) -> bool {
        let has = |c: &Implementation| c.is_ours() || c.kind == Kind::Limit;
        self.find(name).is_some_and(has) && ![READING, CYCLES].contains(&name)
    }

    /// Nanoseconds per message.
    pub fn ns(&self, mut case: Case) -> f64 {
        if !self.has_backends(case.scheme) {
            // Any one will do, so that the case is timed once for all of them.
            case.backend = Backend::Portable;
        }
        let mut index = self.index.borrow_mut();
        if let Some(timings) = &self.timings {
            return timings[index[&case]];
        }
        index.entry(case).or_insert_with(|| {
            self.asked.borrow_mut().push(case);
            self.asked.borrow().len() - 1
        });
        f64::NAN
    }

    pub fn fastest(&self, cases: impl IntoIterator<Item = Case>) -> Option<(Case, f64)> {
        let timed = cases.into_iter().map(|case| (case, self.ns(case)));
        timed.min_by(|a, b| a.1.total_cmp(&b.1))
    }

    pub fn is_empty(&self) -> bool {
        self.asked.borrow().is_empty()
    }

    /// Measures what was asked for. By default that takes up to a minute or two.
    pub fn measure(&mut self, budget: Option<Duration>) {
        let asked = self.asked.borrow().clone();
        let share = Duration::from_secs(60) / asked.len() as u32;
        let share = share.clamp(Duration::from_millis(3), Duration::from_millis(100));
        let interface = |case| (case, self.interface(case).expect("a call that exists"));
        let cases: Vec<_> = asked.into_iter().map(interface).collect();
        self.timings = Some(measure(&cases, budget.unwrap_or(share)));
    }

    pub fn json(&self) -> Vec<Value> {
        let entry = |&case: &Case| {
            let backend = self.has_backends(case.scheme).then_some(case.backend);
            json!({
                "scheme": case.scheme,
                "ours": self.find(case.scheme).is_some_and(Implementation::is_ours),
                "call": case.call.name(),
                "backend": backend.map(|b| b.to_string()),
                "bytes": case.len,
                "ad_bytes": case.ad,
                "jobs": case.jobs,
                "offset": case.offset,
                "at_page_end": case.is_at_page_end,
                "traffic": format!("{:?}", case.traffic).to_lowercase(),
                "ns": self.ns(case),
            })
        };
        self.asked.borrow().iter().map(entry).collect()
    }
}
