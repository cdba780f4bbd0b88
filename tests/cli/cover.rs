//! `solve --cover` and `words --strands`.
