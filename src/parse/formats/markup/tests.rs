use super::*;
use crate::parse::page::{Cut, Piece, Row};

fn read(text: &str) -> Page {
    page(text).unwrap().unwrap()
}

fn grids(page: &Page) -> Vec<String> {
    let written = |row: &Row| row.cells().map(|(_, text)| text).collect::<String>();
    let tables = page.tables.iter().filter(|table| table.cut == Cut::Cells);
    tables.map(|table| table.rows.iter().map(written).collect::<Vec<_>>().join("/")).collect()
}

fn texts(page: &Page, wanted: impl Fn(&Piece) -> bool) -> Vec<&str> {
    page.pieces.iter().filter(|piece| wanted(piece)).map(|piece| piece.text.as_str()).collect()
}

/// The letters, each written by a pattern in which `?` stands for it.
fn each(letters: &str, pattern: &str) -> String {
    letters.chars().map(|letter| pattern.replace('?', &letter.to_string())).collect()
}

#[test]
fn text_that_only_starts_with_a_bracket_is_no_markup() {
    assert!(page("<3 puzzles\nAB\nCD </3").is_none());
    assert!(page("<grid>\nAB\nCD").is_none());
}

#[test]
fn pieces_have_what_the_page_says_of_them() {
    let page = read(
        "<style>/* } */ .key, .other { display: none !important } @media print { .all { display: none } }</style>\
         <nav><a href=/>Home</a></nav><h1>Pets</h1>\
         <ul class=all><li>SEA\n LION<li class=key>OX<li>C<b>A</b><a>T</a></ul><script>x</script>",
    );
    assert_eq!(texts(&page, |piece| piece.style.is_furniture && piece.style.is_link), ["Home"]);
    assert_eq!(texts(&page, |piece| piece.style.is_heading), ["Pets"]);
    assert_eq!(texts(&page, |piece| piece.style.is_item && !piece.style.is_hidden), ["SEA LION", "CAT"]);
    assert_eq!(texts(&page, |piece| piece.style.is_hidden), ["OX"]);
    assert_eq!(page.pieces.iter().map(|piece| piece.area.y0).take(4).collect::<Vec<_>>(), [0.0, 2.0, 4.0, 5.0]);
}

#[test]
fn the_most_specific_rule_that_matches_says_what_is_hidden() {
    let hidden = |css: &str| {
        let list = "<div id=d><ul class='a\nb'><li class=été>ONE<li data-n=2>TWO<li class=c style=display:block>SIX</ul></div>";
        let page =
            read(&format!("<style>@media print {{ li {{</style><style>{css}</style><pre>A B\nC D\nE F</pre>{list}"));
        texts(&page, |piece| piece.style.is_hidden).join(" ")
    };
    assert_eq!(hidden("#d li { display: none }"), "ONE TWO");
    assert_eq!(hidden("#d > li, li:hover, li::before, li:not([id]) { display: none }"), "");
    assert_eq!(hidden("li:not(.été) { display: none }"), "TWO");
    assert_eq!(hidden(".été { display: none } li:not(.été) { display: block }"), "ONE");
    assert_eq!(hidden("ul > :first-child { visibility: hidden }"), "ONE");
    assert_eq!(hidden("li + [data-n='2'] { display: none }"), "TWO");
    assert_eq!(hidden(".a.b { display: block } .a { display: none }"), "");
    assert_eq!(hidden(".b { display: block } .a { display: none }"), "ONE TWO SIX");
    assert_eq!(hidden(".c { display: none !important } #d .c { display: block }"), "SIX");
    assert_eq!(hidden("* html li, :not(.x, li, .y), .unused li { display: none }"), "");
    assert_eq!(hidden(".été { display: none }"), "ONE");
    // A rule that is not understood may show what another hides.
    assert_eq!(hidden("li { display: none } ul > li:not([id]) { display: block }"), "");
    assert_eq!(hidden("li { display: none } .a > :last-child + [data-n] { display: block }"), "ONE");
    assert_eq!(hidden("#d li { display: none } li:not(.c) { display: block }"), "ONE TWO");
    assert_eq!(hidden("li { display: none } :where(img), :checked + li { display: block }"), "ONE TWO");
    assert_eq!(hidden("li { display: none } li::before, p li:not(.c) { display: block }"), "ONE TWO");
    // The screen is wide.
    assert_eq!(hidden("li { display: none } @media (min-width: 600px) { li { display: block } }"), "");
    assert_eq!(hidden("@media (max-width: 600px) { a {} li { display: none } } .été { display: none }"), "ONE");
    assert_eq!(hidden("@media all { @media print, screen { a {} li { display: none } } }"), "ONE TWO");
    assert_eq!(hidden("@media (width <= 600px), screen and (hover: none) { li { display: none } }"), "");
}

#[test]
fn a_cell_or_what_wraps_its_letter_may_be_hidden() {
    let grid = |css: &str, last: &str| {
        let rows = format!("<tr><td class=c>A<td> <b>B</b> <td>C<tr><td>D<td style=width:1em>É{last}");
        grids(&read(&format!("<style>{css}</style><table>{rows}</table>"))).swap_remove(0)
    };
    assert_eq!(grid(".c { display: table-cell }", "<td><p><font>F</font>"), "ABC/DÉF");
    assert_eq!(grid("", "<td><span style='visibility: hidden'>F</span>"), "ABC/DÉ");
    assert_eq!(grid("td > b { visibility: hidden }", "<td>F"), "AC/DÉF");
    assert_eq!(grid("table > tbody > tr > .x { visibility: hidden }", "<td class=x>F"), "ABC/DÉ");
}

#[test]
fn rules_for_other_pages_take_no_steps() {
    let css: String = (0..200).map(|number| format!(".widget-{number} div {{ display: flex }}")).collect();
    let html = format!("<style>{css}</style>{}{}", "<div>".repeat(30), "<div>word</div>".repeat(3000));
    assert!(page(&html).unwrap().is_ok());
}

#[test]
fn a_word_may_have_a_box_for_each_letter() {
    let words = ["OX", "CAT", "HORSE"].map(|word| format!("<li>{}", each(word, "<span>?</span>"))).concat();
    let page = read(&format!("<style>li span {{ display: block; float: left }}</style><ul>{words}</ul>"));
    assert_eq!(texts(&page, |_| true), ["OX", "CAT", "HORSE"]);
    let page = read("<style>span { display: block }</style><ul><li><span>1</span>CAT</ul>");
    assert_eq!(texts(&page, |_| true), ["1", "CAT"]);
}

#[test]
fn a_selector_that_would_take_for_ever_is_refused() {
    let css = format!("p {} {{ display: none }}", "div ".repeat(20));
    let html = format!("<style>{css}</style>{}A</div>", "<div>".repeat(100));
    assert!(page(&html).unwrap().is_err_and(|error| error.to_string().contains("too intricate")));
}

#[test]
fn a_grid_may_be_made_of_any_elements() {
    let (upper, lower) = (each("ABC", "<i>?</i>"), each("DEF", "<i>?</i>"));
    for html in [
        format!("<div><div>{upper}</div> <div>{lower}</div></div>"),
        format!("<p>{upper}<br>{lower}</p>"),
        format!("<div>{upper}<div style='clear:both'></div>{lower}</div>"),
        format!("<style>#g{{grid-template-columns:repeat(3,1fr)}}</style><div id=g>{upper}{lower}</div>"),
        format!("<div style='--n:3;grid-template-columns:repeat(var(--n),1fr)'>{upper}{lower}</div>"),
        format!(
            "<style>:root{{--n:2}} main .g{{grid-template-columns:repeat(var(--n),1fr)}}</style>\
             <main style=--n:3><div class=g>{upper}{lower}</div></main>"
        ),
        format!(
            "<div>{}</div>",
            ["AD", "BE", "CF"].map(|c| format!("<p class=col>{}</p>", each(c, "<i>?</i>"))).concat()
        ),
        format!("<table><tr>{}<tr>{}</table>", each("ABC", "<td><input value=?>"), each("DEF", "<td><p>?</p>")),
        format!("<g><row>{}</row><row>{}</row></g>", each("ABC", "<c>?</c>"), each("DEF", "<c letter='?'/>")),
    ] {
        assert_eq!(grids(&read(&html)), ["ABC/DEF"], "{html}");
    }
}

#[test]
fn letters_without_rows_are_never_folded_in_silence() {
    let square = read(&format!("<div>{}</div>", each("ABCDEFGHIJKLMNOP", "<b>?</b>")));
    assert_eq!(grids(&square), ["ABCD/EFGH/IJKL/MNOP"]);
    assert_eq!(square.tables[0].notes, [NoteKind::Document(DocumentNote::FoldedSquare(4))]);
    let oblong = read(&format!("<div>{}</div>", "<b>A</b>".repeat(40)));
    assert_eq!(oblong.notes, [file_note(DocumentNote::LettersWithoutRows(40))]);
}

#[test]
fn spans_move_cells_and_hidden_rows_part_nothing() {
    let page = read(
        "<table><tr><td rowspan=9>CAT<br>HORSE<td>A<td>B<tr hidden><td>X<td>Y<tr><td>C<td>D\
         <tr><td colspan=4000000000>Footer</table>",
    );
    assert_eq!(grids(&page), ["AB/CD", "XY"]);
    assert_eq!(page.tables.last().unwrap().notes, [NoteKind::Document(DocumentNote::HiddenGrid)]);
}

#[test]
fn like_elements_side_by_side_are_entries_but_a_sentence_is_not() {
    let chips = read("<p><span class=w>SEA LION</span><span class='w done'>OX</span> <span class=w>CAT</span></p>");
    assert_eq!(texts(&chips, |piece| piece.style.is_field), ["SEA LION", "OX", "CAT"]);
    let sentence = read("<p><span>Find </span><span>the </span><span>words</span></p>");
    assert_eq!(texts(&sentence, |_| true), ["Find the words"]);
}

#[test]
fn a_drawing_has_its_letters_placed_and_is_named() {
    let letter = |(text, x, y)| format!("<text x='{x}' y='{y}'>{text}</text>");
    let letters = [("D", 30.5, 40), ("A", 10.5, 20), ("C", 10.5, 40), ("B", 30.5, 20)].map(letter).concat();
    let page = read(&format!("<?xml version='1.0'?><svg>{letters}</svg>"));
    assert_eq!(grids(&page), ["AB/CD"]);
    assert_eq!(page.notes, [file_note(DocumentNote::Drawing)]);
}

#[test]
fn each_label_starts_a_piece() {
    let page =
        read("<div><h5>Words</h5><label><input type=checkbox> SEA LION</label> <label> OX</label> - a cow</div>");
    assert_eq!(texts(&page, |_| true), ["Words", "SEA LION", "OX - a cow"]);
}
