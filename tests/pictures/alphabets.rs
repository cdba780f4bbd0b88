//! Letters besides A to Z.

use super::*;

#[track_caller]
fn assert_read(rows: &[&str], words: &[&str]) {
    let reading = read(&["solve"], &png(worksheet(WHITE, BLACK, rows, words).image));
    assert_eq!(reading.rows, rows);
    assert_eq!(reading.words, words);
    assert!(reading.absent.is_empty());
}

#[test]
fn latin_letters_keep_their_marks() {
    let polish = ["ŁABĘDŹKO", "ŻYRAFAĆE", "GOŁĄBLZS", "ŚLIMAKŃT", "WRÓBELUC", "JEŻDPNYH"];
    assert_read(&polish, &["ŁABĘDŹ", "ŻYRAFA", "GOŁĄB", "ŚLIMAK", "WRÓBEL"]);
    let czech = ["JEŘÁBKUČ", "MEDVĚDŠA", "ŽIRAFAÝL", "KŮZLETOP", "VČELANHS", "MYŠKARDÍ"];
    assert_read(&czech, &["jeřáb", "medvěd", "žirafa", "kůzle", "včela"]);
    let turkish = ["TAVŞANIK", "KÖPEKĞUZ", "KİRPİÇOL", "ÖRÜMCEKB", "BALIKSDY", "KURBAĞAH"];
    assert_read(&turkish, &["TAVŞAN", "KÖPEK", "KİRPİ", "ÖRÜMCEK", "KURBAĞA"]);
}

#[test]
fn letters_that_look_latin_are_given_in_the_script_of_the_rest() {
    let russian = ["ЖУРАВЛЬ", "ДЯТЕЛШИ", "ЛЯГУШКА", "БЕЛКАЦЫ", "СОРОКАЙ", "ЗАЯЦФЭЮ"];
    assert_read(&russian, &["Журавль", "Дятел", "Лягушка", "Белка", "Сорока"]);
    let greek = ["ΔΕΛΦΙΝΙ", "ΑΕΤΟΣΞΨ", "ΧΕΛΩΝΑΘ", "ΠΡΟΒΑΤΟ", "ΖΓΑΤΑΗΜ", "ΛΥΚΟΣΠΕ"];
    assert_read(&greek, &["ΔΕΛΦΙΝΙ", "ΑΕΤΟΣ", "ΧΕΛΩΝΑ", "ΠΡΟΒΑΤΟ", "ΛΥΚΟΣ"]);
}

#[test]
fn a_letter_of_no_known_alphabet_is_doubtful() {
    for letter in ['Ệ', 'Ơ', 'Ə', 'Ŋ', 'Ж', 'Ֆ'] {
        let mut rows = ROWS.map(String::from);
        rows[4] = format!("KWTD{letter}BQMFU");
        let notes = read(&["show"], &png(worksheet(WHITE, BLACK, &rows, &[]).image)).notes;
        assert!(notes.contains("row 5, column 5 is doubtful"), "{letter}: {notes}");
    }
}

#[test]
fn a_letter_of_three_bars_is_not_lost_from_the_start_of_a_word() {
    let greek = ["ΔΕΛΦΙΝΙ", "ΞΥΛΟΣΞΨ", "ΧΕΛΩΝΑΘ", "ΞΙΦΙΑΣΟ", "ΖΓΑΤΑΗΜ", "ΛΥΚΟΣΠΕ"];
    assert_read(&greek, &["ΔΕΛΦΙΝΙ", "ΞΥΛΟ", "ΧΕΛΩΝΑ", "ΞΙΦΙΑΣ", "ΛΥΚΟΣ"]);
}
