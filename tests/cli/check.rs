//! `check`, of one puzzle and of a book.

use crate::{folder, run, run_in};

const PETS: &str = "3 5\nCATHI\nDOGQZ\nXKWVJ\n\ncat\ndog\n";

#[test]
fn the_sample_puzzles_are_sound_but_for_the_draft() {
    let samples = "puzzles/river.txt puzzles/worksheet.txt puzzles/heart.csv puzzles/frutas.txt";
    run(&format!("check {samples} --format list"), "").gives(0, "");
    run("check puzzles/draft.txt --format list", "").gives(1, "absent\tWAFFLE\nrepeated\tJAM\nnested\tCAKE\n");
}

#[test]
fn a_forbidden_direction_is_told_from_an_absent_word() {
    let run = run("check --directions W", PETS);
    assert_eq!(run.status, 1);
    assert!(run.out.contains("absent: cat only runs against --directions, at (1, 1) → (1, 3) E"), "{run:?}");
}

#[test]
fn rude_words_are_looked_for_in_the_languages_asked() {
    let puzzle = "4 6\nCOCKLE\nQTUMSQ\nADREIM\nQQTITQ\n\ncockle\n";
    run("check --format list", puzzle).gives(0, "");
    let english = run("check --rude --format list", puzzle);
    english.gives(1, "avoided\tsmut\n");
    assert_eq!(english.err, "note: the grid spells short rude words: tit at (4, 3) → (4, 5) E\n");
    run("check --rude=es,EN --format list", puzzle).gives(1, "avoided\tMierda\navoided\tsmut\n");
    run("check --rude=elvish", puzzle).fails_with(&["elvish", "en, eo, es"]);
    assert_eq!(run("check --rude puzzles/draft.txt -c", "").status, 1, "a file's name is no language");
}

#[test]
fn json_has_every_match_of_a_word_with_countless_places() {
    let puzzle = format!("120\n{}\nAAA\n", format!("{}\n", "A".repeat(120)).repeat(120));
    let (report, places) = (run("check --format json", &puzzle).json(), 2 * 120 * 118 + 2 * 118 * 118);
    assert_eq!(report["words"][0]["matches"].as_array().unwrap().len(), places);
    let finding = &report["findings"][0];
    assert_eq!(finding["matches"].as_array().unwrap().len() + finding["more"].as_u64().unwrap() as usize, places);
    assert!(run("check", &puzzle).out.contains(&format!("and {} more.", places - 4)));
}

#[test]
fn a_book_of_many_files_is_compared_and_summed_up() {
    let folder = folder(&[
        ("a.txt", PETS),
        ("b.txt", PETS),
        ("c.txt", "3 5\nOWLQP\nZ.MKB\nHENYT\n\nowl\nhen\n"),
        ("a-key.txt", "3 5\nCAT..\nDOG..\n.....\n"),
        ("c-key.txt", "3 5\nOWL..\n.....\n.....\n"),
    ]);
    let alone = run_in(folder.path(), "check a.txt b.txt", "");
    alone.gives(0, "a.txt: ok (2 words)\nb.txt: ok (2 words)\n\n2 puzzles.\nNo findings.\n");
    assert!(alone.err.starts_with("hint: two puzzles have the same grid; add --book"), "{alone:?}");

    let book = "check --book a.txt b.txt c.txt a-key.txt c-key.txt";
    let list = run_in(folder.path(), &format!("{book} --format list"), "");
    list.gives(1, "b.txt\tduplicate\t\nb.txt\tno-key\t\nc.txt\tgap\t\nc.txt\twrong-key\then\n");
    let text = run_in(folder.path(), book, "").out;
    assert!(text.contains("  wrong-key: hen is not marked in its key (c-key.txt). Mark it at (3, 1) → (3, 3) E.\n"));
    assert!(
        text.ends_with("3 puzzles, 2 keys.\n4 findings in 2 puzzles: 1 duplicate, 1 gap, 1 no-key, 1 wrong-key.\n")
    );
}

#[test]
fn a_report_has_the_findings_and_what_was_not_checked() {
    let report = run("check puzzles/draft.txt gone.txt --format svg", "");
    assert_eq!(report.status, 2);
    for text in ["Proof report", "gone.txt: there is no such file", "WAFFLE is not in the grid"] {
        assert!(report.out.contains(&format!(">{text}")), "{text}");
    }
}
