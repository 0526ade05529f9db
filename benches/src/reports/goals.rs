//! The list of speed targets.

use super::traffic::list_batch_cases;
use crate::bench::Bench;
use crate::case::{Call, Case, KIB, SIZES};
use crate::implementation::Kind;
use aes_round::Backend;

/// A speed ratio to reach.
pub struct Goal {
    pub comparison: Comparison,
    pub ratio: f64,
}

pub enum Comparison {
    /// The fastest of ours against the fastest of the others.
    Fastest { ours: Vec<Case>, others: Vec<Case> },
    /// The lowest ratio among pairs of ours and another.
    Worst(Vec<(Case, Case)>),
}

const LONG: usize = 256 * KIB;
const PACKETS: [usize; 3] = [64, 256, 1500];
const FIVE_MACS: [&str; 5] = ["LeMac", "LeMac-x2", "PetitMac", "SMAC-1", "SMAC-1×16"];
const CTR_SMAC: &str = "AES-256-CTR-SMAC-1";

/// Each call of a batch, and the single call of a peer that does the same.
const DIRECTIONS: [(Call, Call); 2] = [(Call::Batch, Call::OneShot), (Call::OpenBatch, Call::Open)];

/// The goals for one back end.
pub fn list_goals(bench: &Bench, backend: Backend) -> Vec<Goal> {
    let mut list = List {
        bench,
        backend,
        goals: Vec::new(),
    };
    list.add_interfaces();
    list.add_invalid_tags();
    list.add_macs();
    list.add_aeads();
    list.add_aegis();
    list.add_sessions();
    list.add_batches();
    list.goals
}

struct List<'a> {
    bench: &'a Bench,
    backend: Backend,
    goals: Vec<Goal>,
}

impl List<'_> {
    /// The target for this kind of processor. All but VAES-512 take the first column.
    fn select_column<T>(&self, vaes_256: T, vaes_512: T) -> T {
        if self.backend == Backend::Vaes512 {
            vaes_512
        } else {
            vaes_256
        }
    }

    fn new_case(&self, scheme: &'static str, len: usize) -> Case {
        Case::new(scheme, len, self.backend)
    }

    /// Ours, or the peers that are complete MACs.
    fn list_macs(&self, is_ours: bool, len: usize, call: Call) -> Vec<Case> {
        // LeMac-0 only checks old tags. Like the research designs, it is no one's choice.
        let excluded = ["LeMac-0", "Candidate-", "Ring-", "(bare hash)"];
        let macs = self
            .bench
            .all
            .iter()
            .filter(|c| c.kind == Kind::Mac && c.is_ours() == is_ours);
        let macs = macs.filter(|c| !excluded.iter().any(|part| c.name.contains(part)));
        macs.map(|c| self.new_case(c.name, len).by(call)).collect()
    }

    /// The peers among the AEADs whose names start with `prefix`.
    fn list_peer_aeads(&self, prefix: &str, len: usize, call: Call) -> Vec<Case> {
        let peers = self
            .bench
            .all
            .iter()
            .filter(|c| c.kind == Kind::Aead && !c.is_ours());
        let peers = peers.filter(|c| c.name.starts_with(prefix));
        peers.map(|c| self.new_case(c.name, len).by(call)).collect()
    }

    fn add(&mut self, ours: Case, other: Case, ratio: f64) {
        self.add_fastest(vec![ours], vec![other], ratio);
    }

    fn add_fastest(&mut self, ours: Vec<Case>, others: Vec<Case>, ratio: f64) {
        let comparison = Comparison::Fastest { ours, others };
        self.goals.push(Goal { comparison, ratio });
    }

    fn add_worst(&mut self, pairs: impl IntoIterator<Item = (Case, Case)>, ratio: f64) {
        let comparison = Comparison::Worst(pairs.into_iter().collect());
        self.goals.push(Goal { comparison, ratio });
    }

    fn add_interfaces(&mut self) {
        for (scheme, call, ratios) in [
            ("Smac256", Call::CloneUpdate, &[5.0, 4.5, 4.0][..]),
            ("Smac256", Call::NewKey, &[5.0, 4.5, 4.0]),
            ("LeMac", Call::CloneUpdate, &[2.2, 2.8, 8.0]),
            ("Smac256", Call::Keyring, &[3.5]),
        ] {
            for (len, &ratio) in PACKETS.into_iter().zip(ratios) {
                let ours = self.new_case(scheme, len).by(call);
                self.add(ours, ours.of("HMAC-SHA256"), ratio);
            }
        }
        for call in [Call::Start, Call::Fields] {
            for (len, ratio) in [(64, 0.6), (16 * KIB, 0.9)] {
                for case in FIVE_MACS.map(|scheme| self.new_case(scheme, len)) {
                    self.add(case.by(call), case, ratio);
                }
            }
        }
    }

    fn add_invalid_tags(&mut self) {
        for (kind, valid, max_slowdown) in [
            (Kind::Mac, Call::Verify, 1.6),
            (Kind::Aead, Call::Open, 2.5),
        ] {
            let schemes = self
                .bench
                .ours()
                .filter(|c| c.kind == kind && c.interface(valid).is_some());
            for name in Vec::from_iter(schemes.map(|c| c.name)) {
                let cases = [16, 64, 1500, 16 * KIB].map(|len| self.new_case(name, len));
                self.add_worst(
                    cases.map(|case| (case.by(Call::Reject), case.by(valid))),
                    1.0 / max_slowdown,
                );
            }
        }
    }

    fn add_macs(&mut self) {
        let single = self.select_column([1.6, 1.7, 1.7, 2.0, 2.1], [1.05, 1.0, 1.7, 2.0, 2.0]);
        let batch = self.select_column([3.5, 4.5, 3.0], [4.0; 3]);
        for (call, ratios) in [(Call::OneShot, &single[..]), (Call::Batch, &batch)] {
            for (len, &ratio) in SIZES.into_iter().zip(ratios) {
                let peers = self.list_macs(false, len, Call::OneShot);
                self.add_fastest(self.list_macs(true, len, call), peers, ratio);
            }
        }
        let cases = [0, 1, 16, 32].map(|offset| Case {
            offset,
            ..self.new_case("LeMac-x2", LONG)
        });
        self.add_worst(
            cases.map(|case| (case, case.of("LeMac"))),
            self.select_column(1.8, 1.9),
        );
        let widest = self.new_case("SMAC-1×16", LONG);
        self.add(widest, widest.of("SMAC-1×8"), self.select_column(0.95, 1.5));
    }

    fn add_aeads(&mut self) {
        for (batch, single) in DIRECTIONS {
            let ratios = self.select_column([2.0, 1.6, 1.5], [3.0, 2.0, 1.25]);
            for (len, ratio) in PACKETS.into_iter().zip(ratios) {
                let ours = vec![self.new_case(CTR_SMAC, len).by(batch)];
                self.add_fastest(
                    ours,
                    self.list_peer_aeads("AES-256-GCM", len, single),
                    ratio,
                );
            }
            let mixed = self.new_case(CTR_SMAC, 0).mixed(Kind::Aead).by(batch);
            self.add(
                mixed,
                mixed.by(batch.to_singles()),
                self.select_column(1.15, 1.5),
            );
        }
    }

    fn add_aegis(&mut self) {
        for (batch, single) in DIRECTIONS {
            let ratios = self.select_column([2.0, 1.7, 1.1], [4.0, 3.0, 2.0]);
            for (len, ratio) in PACKETS.into_iter().zip(ratios) {
                let ours = vec![self.new_case("AEGIS-128L", len).by(batch)];
                self.add_fastest(ours, self.list_peer_aeads("AEGIS", len, single), ratio);
            }
            for (ours, peer) in [
                ("AEGIS-128L", "AEGIS-128L (aegis)"),
                ("AEGIS-256", "AEGIS-256 (aegis)"),
            ] {
                let cases = SIZES.map(|len| self.new_case(ours, len).by(single));
                self.add_worst(cases.map(|case| (case, case.of(peer))), 1.0);
            }
        }
    }

    fn add_sessions(&mut self) {
        for scheme in ["AEGIS-128L", CTR_SMAC] {
            for (session, bare) in [
                (Call::SessionBatch, Call::Batch),
                (Call::SessionOpenBatch, Call::OpenBatch),
            ] {
                for case in PACKETS.map(|len| Case {
                    ad: 13,
                    ..self.new_case(scheme, len)
                }) {
                    self.add(case.by(session), case.by(bare), 0.85);
                }
            }
        }
    }

    fn add_batches(&mut self) {
        for row in list_batch_cases(self.bench, self.backend) {
            let batches = row.concat().into_iter();
            self.add_worst(
                batches.map(|case| (case, case.by(case.call.to_singles()))),
                0.97,
            );
        }
    }
}
