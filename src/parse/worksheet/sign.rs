//! Signs, by which the reader decides: each is one named observation with a weight, and weights add up.

/// An observation that speaks for something or, with a negative weight, against it.
pub(in crate::parse) struct Sign<Test> {
    /// What `show --explain` prints.
    pub name: &'static str,
    pub weight: i32,
    pub holds: Test,
}

/// Which signs of a table held, and their weight together.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::parse) struct Weighing {
    pub weight: i32,
    /// A bit for each sign, so a table has at most 64.
    held: u64,
}

impl Weighing {
    /// `holds` tries one sign's test on the thing that is judged.
    pub fn of<Test: Copy>(signs: &[Sign<Test>], holds: impl Fn(Test) -> bool) -> Self {
        let mut weighing = Self::default();
        for (index, sign) in signs.iter().enumerate().filter(|(_, sign)| holds(sign.holds)) {
            weighing.weight += sign.weight;
            weighing.held |= 1 << index;
        }
        weighing
    }

    /// The name and weight of each sign that held, given the table that was weighed.
    pub fn evidence<Test>(self, signs: &[Sign<Test>]) -> impl Iterator<Item = (&'static str, i32)> {
        let held = signs.iter().enumerate().filter(move |(index, _)| self.held >> index & 1 == 1);
        held.map(|(_, sign)| (sign.name, sign.weight))
    }
}
