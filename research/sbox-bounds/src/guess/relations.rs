//! Relations among bytes, and what follows from knowing some of them.

/// An XOR gives its last unknown byte, and MixColumns the last four of a column's eight.
#[derive(Default)]
pub(super) struct Relations {
    /// The variables of each relation.
    members: Vec<Vec<usize>>,
    /// How many more of them must be known before it gives the rest.
    missing_counts: Vec<isize>,
    /// The relations of each variable.
    uses: Vec<Vec<usize>>,
}

impl Relations {
    pub fn add_variable(&mut self) -> usize {
        self.uses.push(Vec::new());
        self.uses.len() - 1
    }

    /// Any `determined_count` of `members` follow from the others.
    pub fn add_relation(&mut self, members: Vec<usize>, determined_count: isize) {
        members
            .iter()
            .for_each(|&member| self.uses[member].push(self.members.len()));
        self.missing_counts
            .push(members.len() as isize - determined_count);
        self.members.push(members);
    }
}

/// The variables that are known, in an order that can be undone.
pub(super) struct Knowledge<'a> {
    relations: &'a Relations,
    missing_counts: Vec<isize>,
    is_known: Vec<bool>,
    known: Vec<usize>,
}

impl<'a> Knowledge<'a> {
    pub fn new(relations: &'a Relations) -> Self {
        let mut knowledge = Self {
            relations,
            missing_counts: relations.missing_counts.clone(),
            is_known: vec![false; relations.uses.len()],
            known: Vec::new(),
        };
        // MixColumns on constants needs nothing.
        let satisfied = relations
            .members
            .iter()
            .zip(&relations.missing_counts)
            .filter(|(_, count)| **count <= 0);
        satisfied
            .flat_map(|(members, _)| members)
            .for_each(|&member| knowledge.learn_variable(member));
        knowledge
    }

    pub fn known_count(&self) -> usize {
        self.known.len()
    }

    pub fn is_complete(&self) -> bool {
        self.known.len() == self.is_known.len()
    }

    pub fn is_known(&self, variable: usize) -> bool {
        self.is_known[variable]
    }

    pub fn list_unknowns(&self) -> Vec<usize> {
        (0..self.is_known.len())
            .filter(|&variable| !self.is_known[variable])
            .collect()
    }

    /// Adds `variable`, and all that follows.
    pub fn learn_variable(&mut self, variable: usize) {
        let mut next = self.known.len();
        self.mark_known(variable);
        while let Some(&variable) = self.known.get(next) {
            next += 1;
            for &relation in &self.relations.uses[variable] {
                self.missing_counts[relation] -= 1;
                if self.missing_counts[relation] == 0 {
                    self.relations.members[relation]
                        .iter()
                        .for_each(|&member| self.mark_known(member));
                }
            }
        }
    }

    fn mark_known(&mut self, variable: usize) {
        if !std::mem::replace(&mut self.is_known[variable], true) {
            self.known.push(variable);
        }
    }

    /// Returns to the state that had `known_count` variables.
    pub fn undo_to(&mut self, known_count: usize) {
        for variable in self.known.drain(known_count..) {
            self.is_known[variable] = false;
            self.relations.uses[variable]
                .iter()
                .for_each(|&relation| self.missing_counts[relation] += 1);
        }
    }

    /// How many variables `variable` would give, itself included.
    pub fn count_gain(&mut self, variable: usize) -> usize {
        let known_count = self.known_count();
        self.learn_variable(variable);
        let gain = self.known_count() - known_count;
        self.undo_to(known_count);
        gain
    }

    /// The fewest variables that any relation of `variable` still needs.
    pub fn find_least_missing(&self, variable: usize) -> isize {
        let counts = self.relations.uses[variable]
            .iter()
            .map(|&relation| self.missing_counts[relation]);
        counts.min().unwrap_or(isize::MAX)
    }
}
