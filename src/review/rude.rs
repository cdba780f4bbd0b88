//! The built-in lists of rude words. `assets/rude` has their credit, and the script that rebuilds them.

/// A line a language: its code and then its words, parted by tabs.
const LISTS: &str = include_str!("../../assets/rude/words.txt");

/// The codes of the languages that have a list, such as `en`.
pub(crate) fn languages() -> impl Iterator<Item = &'static str> {
    LISTS.lines().filter_map(|line| line.split('\t').next())
}

/// The list of the language with this code, which is empty if there is none.
pub(crate) fn words(language: &str) -> impl Iterator<Item = &'static str> {
    let is_wanted = move |line: &&str| line.split('\t').next().is_some_and(|code| code.eq_ignore_ascii_case(language));
    LISTS.lines().filter(is_wanted).flat_map(|line| line.split('\t').skip(1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_language_has_its_own_words() {
        assert_eq!(languages().count(), 28);
        assert!(languages().all(|language| words(language).count() > 2));
        assert!(words("ES").any(|word| word == "Mierda") && !words("en").any(|word| word == "Mierda"));
        assert_eq!(words("e").count(), 0);
    }
}
