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

    /// Whether the weights add up to more than 0. No sign is tried once that is settled.
    pub fn is_positive<Test: Copy>(signs: &[Sign<Test>], holds: impl Fn(Test) -> bool) -> bool {
        let mut least: i32 = signs.iter().map(|sign| sign.weight.min(0)).sum();
        let mut most: i32 = signs.iter().map(|sign| sign.weight.max(0)).sum();
        for sign in signs {
            if least > 0 || most <= 0 {
                break;
            }
            let weight = if holds(sign.holds) { sign.weight } else { 0 };
            least += weight - sign.weight.min(0);
            most += weight - sign.weight.max(0);
        }
        least > 0
    }

    /// The name and weight of each sign that held, given the table that was weighed.
    pub fn evidence<Test>(self, signs: &[Sign<Test>]) -> impl Iterator<Item = (&'static str, i32)> {
        let held = signs.iter().enumerate().filter(move |(index, _)| self.held >> index & 1 == 1);
        held.map(|(_, sign)| (sign.name, sign.weight))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shortcut_agrees_with_the_whole_sum() {
        let signs: Vec<Sign<u8>> =
            (0..).zip([3, -6, 1, 9, -2, 1]).map(|(holds, weight)| Sign { name: "", weight, holds }).collect();
        for held in 0..1 << signs.len() {
            let holds = |sign: u8| held >> sign & 1 == 1;
            assert_eq!(Weighing::is_positive(&signs, holds), Weighing::of(&signs, holds).weight > 0, "{held:b}");
        }
    }
}
