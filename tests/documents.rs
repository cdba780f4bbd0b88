//! Web pages, CSV files, workbooks and documents, each made here and read as a user's file would be.

use std::io::{Cursor, Write};

use wordsearch::{Position, Puzzle};

const ROWS: [&str; 5] = ["CATSQW", "HORSEZ", "XKDOGB", "OWLPJV", "MFEMUT"];
const WORDS: [&str; 4] = ["CAT", "HORSE", "DOG", "OWL"];
const RELATIONSHIPS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

/// Some texts, each written by a pattern in which `?` stands for it.
fn each<T: ToString>(texts: impl IntoIterator<Item = T>, pattern: &str) -> String {
    texts.into_iter().map(|text| pattern.replace('?', &text.to_string())).collect()
}

/// The grid, written by a pattern for its rows and one for its cells.
fn grid(row: &str, cell: &str) -> String {
    each(ROWS.map(|letters| each(letters.chars(), cell)), row)
}

fn rows_of(puzzle: &Puzzle) -> Vec<String> {
    let cell = |row, column| puzzle.grid.get(Position::new(row, column)).unwrap_or(".");
    (0..puzzle.grid.rows()).map(|row| (0..puzzle.grid.columns()).map(|column| cell(row, column)).collect()).collect()
}

#[track_caller]
fn read(file: impl AsRef<[u8]>) -> Puzzle {
    let mut puzzles = Puzzle::parse_all(file.as_ref()).unwrap();
    assert_eq!(puzzles.len(), 1);
    puzzles.remove(0)
}

/// Asserts that a file holds the usual puzzle, and returns its notes.
#[track_caller]
fn notes(file: impl AsRef<[u8]>) -> Vec<String> {
    let puzzle = read(file);
    assert_eq!(rows_of(&puzzle), ROWS);
    assert_eq!(puzzle.words, WORDS);
    puzzle.notes
}

#[track_caller]
fn assert_reads(file: impl AsRef<[u8]>) {
    assert_eq!(notes(file), [""; 0]);
}

#[track_caller]
fn assert_refused(file: impl AsRef<[u8]>, cause: &str) {
    let refusal = Puzzle::parse_all(file.as_ref()).unwrap_err().to_string();
    assert!(refusal.contains(cause), "{refusal}");
}

fn zipped(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

mod web_pages {
    use super::*;

    fn table() -> String {
        format!("<table>{}</table>", grid("<tr>?", "<td>?"))
    }

    fn list() -> String {
        format!("<ul>{}</ul>", each(WORDS, "<li>?"))
    }

    #[test]
    fn a_site_around_the_puzzle_is_not_listed() {
        let links = each(["Home", "Animals", "Login"], "<li><a href=x>?</a>");
        let (table, list) = (table(), list());
        let page = format!(
            "<html><title>Site</title><nav><ul>{links}</ul></nav><h1>Farm</h1>{table}{list}<!-- <li>PIG -->\
             <script>'<li>HEN'</script><button>Print</button><ul>{links}</ul><footer>Privacy</footer></html>"
        );
        assert_reads(&page);
        assert_eq!(read(&page).title.as_deref(), Some("Farm"));
    }

    #[test]
    fn the_grid_may_be_laid_out_in_any_way() {
        for grid in [
            format!("<table><tr><td>{}</table>", table()),
            format!("<pre>{}</pre>", grid("?\n", "? ")),
            format!("<p>{}</p>", grid("?<br>", "?&nbsp;")),
            format!("<div class=kept>{}</div>", grid("?\n", "?")),
            format!("<div>{}</div>", grid("<div>?</div>", "<button>?</button>")),
            format!("<div style='grid-template-columns: repeat(6, 1em)'>{}</div>", grid("?", "<div>?</div>")),
        ] {
            assert_reads(grid + &list());
        }
    }

    #[test]
    fn the_list_may_be_laid_out_in_any_way() {
        const MEANINGS: [&str; 4] = ["Purrs", "Pulls carts", "Barks", "Hoots"];
        for list in [
            format!("<table><tr><td>{}</table>", each(WORDS, "?<br>")),
            format!("<table><tr>{}</table>", each(WORDS, "<td>?")),
            format!("<p>Words: {}</p>", each(WORDS, "<span class=word>?</span>")),
            format!("<div><h4>Words</h4>{}</div>", each(WORDS, "<span class=word>?</span>")),
            format!("<p>{}</p>", WORDS.join(",\n")),
            format!("<p>{}</p>", each(WORDS, "<input type=checkbox>?")),
            format!("<nav><a href=x>Home</a></nav><div>{}</div>", each(WORDS, "<button>?</button>")),
            format!("<select>{}</select>", each(WORDS, "<option>?")),
            format!(
                "<dl>{}</dl>",
                each(WORDS.iter().zip(MEANINGS).map(|(word, it)| format!("{word}<dd>{it}")), "<dt>?")
            ),
            format!("<ul>{}</ul>", each(WORDS, "<li><i class=material-icons>check</i>?")),
        ] {
            assert_reads(table() + &list);
        }
    }

    #[test]
    fn a_sheet_saved_with_its_column_letters_keeps_the_list_beside_the_grid() {
        let row = |number: usize| {
            let word = WORDS.get(number).unwrap_or(&"");
            format!("<tr><th>{}{}<td><td>{word}", number + 1, each(ROWS[number].chars(), "<td>?"))
        };
        let rows: String = (0..ROWS.len()).map(row).collect();
        assert_eq!(read(format!("<table><tr><th>{}{rows}</table>", each('A'..='H', "<th>?"))).words, WORDS);
    }

    #[test]
    fn a_table_may_hold_the_title_and_the_headed_list_as_well_as_the_grid() {
        let beside = ["Words"].into_iter().chain(WORDS);
        let row = |(word, letters): (&str, &str)| format!("<tr><td>{word}<td>{}", each(letters.chars(), "<td>?"));
        assert_reads(format!("<table><tr><td>Puzzle<tr><td>{}</table>", beside.zip(ROWS).map(row).collect::<String>()));
    }

    #[test]
    fn a_caption_may_be_the_list_and_a_footnote_mark_is_no_letter() {
        let rows = grid("<tr>?", "<td>?");
        assert_reads(format!("<table><caption>Find: {}</caption>{rows}</table>", WORDS.join(", ")));
        assert_reads(format!(
            "<h1>Cat, Dog and Owl</h1>{}<ul>{}</ul>",
            table(),
            each(WORDS, "<li>?<sup><a href=#note>1</a></sup>")
        ));
    }

    #[test]
    fn a_page_is_read_as_a_browser_shows_it() {
        let row = |letters: &&str| format!("<tr>{}", each(letters.chars(), "<td>?"));
        let (foot, body) = (row(&ROWS[4]), ROWS[..4].iter().map(row).collect::<String>());
        assert_reads(format!("<table><tfoot>{foot}</tfoot><tbody>{body}</tbody></table>{}", list()));
        assert_reads(format!("<p>{}</p>{}", grid("?<br>", "?\n"), list()));
        assert_reads(format!("<table>{}</table>{}", grid("<tr>?", "<td><i class=sr-only>Letter</i>?"), list()));
        assert_reads(format!("<div>\n{}<br>{}</div>", grid("?\n", "? "), each(WORDS, "<br>?")));
        let list = "<li>CAT<li>HORSE<li>DOG<li><del>OLW</del><ins>OWL</ins><li style='DISPLAY: None'>YAK<li id=x>GNU";
        assert_reads(format!("<style>#x {{ DISPLAY: none }}</style>{}<ul>{list}</ul>", table()));
    }

    #[test]
    fn a_list_that_is_taken_for_the_grid_is_noted() {
        let puzzle = read(format!("<ul>{}</ul>", each(["TIGER", "PANDA", "ZEBRA"], "<li>?</li>")));
        assert!(puzzle.notes.concat().contains("could be a list of words"), "{:?}", puzzle.notes);
    }

    #[test]
    fn a_row_of_xml_may_be_an_attribute() {
        assert_reads(format!("<puzzle>{}{}</puzzle>", each(ROWS, "<row letters='?'/>"), each(WORDS, "<word>?</word>")));
    }

    #[test]
    fn an_entry_of_xml_may_be_wrapped() {
        let words = each(["CAT", "HORSE", "DOG", "\n  ICE\n  CREAM\n"], "<word>?</word>");
        let puzzle =
            read(format!("<puzzle><grid>{}</grid><words>{words}</words></puzzle>", each(ROWS, "<row>?</row>")));
        assert_eq!(puzzle.words, ["CAT", "HORSE", "DOG", "ICE CREAM"]);
    }

    #[test]
    fn markdown_may_have_tables_in_html() {
        let list = each(WORDS, "- ?\n");
        assert_reads(format!("# Pets\n\n<table>\n{}</table>\n\n{list}", grid("<tr>?</tr>\n", "<td>?</td>\n")));
        assert_reads(format!("# Pets\n\n{}\n<table>{}</table>\n", grid("|?\n", " ? |"), each(WORDS, "<td>?</td>")));
    }

    #[test]
    fn a_title_may_be_marked_by_its_class() {
        let page = format!("<p class='c1 title'>FARM</p>{}{}", each(WORDS, "<p>?</p>"), table());
        assert_reads(&page);
        assert_eq!(read(&page).title.as_deref(), Some("FARM"));
    }

    #[test]
    fn the_names_of_furniture_may_be_given_to_words() {
        let items = each(WORDS, "<li id=cookie><p class=title>?</p>");
        assert_reads(format!("<body class=menu>{}<ul>{items}</ul><div class=cookie>ACCEPT</div></body>", table()));
    }

    #[test]
    fn a_short_word_of_a_menu_may_lie_in_the_grid() {
        assert_reads(format!("<nav><a href=x>Cats</a></nav>{}{}", table(), list()));
    }

    #[test]
    fn a_hidden_key_is_no_puzzle_and_a_hidden_puzzle_is_noted() {
        assert_reads(format!("{}{}<div hidden>{}</div>", table(), list(), table()));
        let notes = notes(format!("<div style='display: none'>{}{}</div>", table(), list()));
        assert!(notes.concat().contains("does not show it"), "{notes:?}");
    }

    #[test]
    fn a_page_without_a_grid_says_where_it_may_be() {
        assert_refused(
            "<h1>Play this puzzle now!</h1><div id=grid></div><script>draw()</script>",
            "scripts are not run",
        );
    }

    #[test]
    fn xml_may_have_cells_and_records() {
        let words = each(WORDS, "<word><text><![CDATA[?]]></text><row>1</row></word>");
        assert_reads(format!("<puzzle>{}<words>{words}</words></puzzle>", grid("<row>?</row>", "<cell>?</cell>")));
    }
}

mod exports {
    use super::*;

    #[test]
    fn a_quoted_field_is_one_entry() {
        let puzzle = read(grid("?\n", "?,") + "\n" + &each(WORDS, "?\n") + "\"Rome, Italy\"\n\"SEA\nLION\"\n");
        assert_eq!(puzzle.words[4..], ["Rome, Italy", "SEA LION"]);
    }

    #[test]
    fn a_quoted_field_may_hold_quotes_or_another_delimiter() {
        let more = "\"Paris, Texas\"\n\"The \"\"Big\"\" Apple\"\n";
        let puzzle = read(grid("?\n", "?;") + "\n" + &each(WORDS, "?\n") + more);
        assert_eq!(puzzle.words[4..], ["Paris, Texas", "The \"Big\" Apple"]);
    }

    #[test]
    fn an_absent_phrase_stays_with_its_list_though_the_next_grid_has_a_word_of_it() {
        let sheet = "C,A,T,S,,,I,C,E,Q\nO,W,L,S,,,P,I,G,S\nX,K,Z,J,,,H,E,N,S\n,,,,,,,,,\n\
                     CATS,,,,,,PIGS,,,\nICE BEAR,,,,,,HENS,,,\nOWLS,,,,,,,,,\n";
        let lists: Vec<_> = Puzzle::parse_all(sheet.as_bytes()).unwrap().into_iter().map(|it| it.words).collect();
        assert_eq!(lists, [vec!["CATS", "ICE BEAR", "OWLS"], vec!["PIGS", "HENS"]]);
    }

    #[test]
    fn puzzles_side_by_side_each_have_their_list() {
        let others = ["PEARXZ", "QFIGVK", "MELONJ", "WZBXQH", "YPLUMD"];
        let rows = ROWS.iter().zip(others).map(|(left, right)| each(left.chars(), "?;") + &each(right.chars(), ";?"));
        let lists = WORDS
            .iter()
            .zip(["PEAR", "FIG", "MELON", "PLUM"])
            .map(|(left, right)| format!("{left};;;;;;;{right};;;;;"));
        let text = each(rows, "?\n") + "\n" + &each(lists, "?\n");
        let puzzles = Puzzle::parse_all(text.as_bytes()).unwrap();
        assert_eq!(puzzles.iter().map(rows_of).collect::<Vec<_>>(), [ROWS, others]);
        assert_eq!(puzzles[0].words, WORDS);
        assert_eq!(puzzles[1].words, ["PEAR", "FIG", "MELON", "PLUM"]);
    }
}

mod workbooks {
    use super::*;

    const TEXT_CELL: &str = "<c t='inlineStr'><is><t>?</t></is></c>";

    /// An `.xlsx` file of sheets, each its state and its XML.
    fn xlsx(sheets: &[(&str, &str)]) -> Vec<u8> {
        xlsx_with(sheets, "", &[])
    }

    /// The same with settings of the workbook, and further parts.
    fn xlsx_with(sheets: &[(&str, &str)], settings: &str, more: &[(&str, &str)]) -> Vec<u8> {
        let names: Vec<String> = (1..=sheets.len()).map(|id| format!("S{id}")).collect();
        let sheets: Vec<_> = sheets.iter().zip(&names).map(|(&(state, xml), name)| (&**name, state, xml)).collect();
        xlsx_named(&sheets, settings, more)
    }

    /// The same with a name before each sheet's state.
    fn xlsx_named(sheets: &[(&str, &str, &str)], settings: &str, more: &[(&str, &str)]) -> Vec<u8> {
        let named =
            sheets.iter().zip(1..).map(|((name, state, _), id)| format!("name='{name}' state='{state}' r:id='r{id}'"));
        let workbook = format!(
            "<workbook xmlns:r='{RELATIONSHIPS}'><sheets>{}</sheets>{settings}</workbook>",
            each(named, "<sheet ?/>")
        );
        let link = format!("<Relationship Id='r?' Type='{RELATIONSHIPS}/worksheet' Target='worksheets/?.xml'/>");
        let links = format!("<Relationships>{}</Relationships>", each(1..=sheets.len(), &link));
        let root = format!(
            "<Relationships><Relationship Id='r' Type='{RELATIONSHIPS}/officeDocument' Target='xl/workbook.xml'/>\
             </Relationships>"
        );
        let sheets: Vec<_> =
            (1..).zip(sheets).map(|(id, (.., xml))| (format!("xl/worksheets/{id}.xml"), *xml)).collect();
        let mut parts =
            vec![("_rels/.rels", &*root), ("xl/workbook.xml", &workbook), ("xl/_rels/workbook.xml.rels", &links)];
        parts.extend(sheets.iter().map(|(name, xml)| (name.as_str(), *xml)));
        parts.extend(more);
        zipped(&parts)
    }

    fn sheet() -> String {
        let list = each(WORDS, &format!("<row>{TEXT_CELL}</row>"));
        format!("<worksheet><sheetData>{}<row/>{list}</sheetData></worksheet>", grid("<row>?</row>", TEXT_CELL))
    }

    #[test]
    fn a_copy_on_a_sheet_that_is_named_as_answers_is_a_key() {
        let sheet = sheet();
        assert_eq!(Puzzle::parse_all(&xlsx(&[("visible", &sheet), ("visible", &sheet)])).unwrap().len(), 2);
        assert_reads(xlsx_named(&[("Week 1", "visible", &sheet), ("Week 1 answers", "visible", &sheet)], "", &[]));
    }

    #[test]
    fn what_is_hidden_is_left_out_with_a_note() {
        let (sheet, extra) = (sheet(), each(["Y"], TEXT_CELL));
        assert_reads(xlsx(&[("visible", &sheet)]));
        assert_eq!(
            notes(xlsx(&[("hidden", &sheet), ("visible", &sheet)])),
            ["sheet \"S1\": it is hidden, and is not read"]
        );
        let with_row = sheet.replacen("</row>", &format!("</row><row hidden='1'>{extra}</row>"), 1);
        assert_eq!(notes(xlsx(&[("visible", &with_row)])), ["sheet \"S1\": row 2 is hidden, and not read"]);
        let with_columns = sheet
            .replace("<row>", &format!("<row>{extra}{extra}"))
            .replace("<sheetData>", "<cols><col min='1' max='2' hidden='1'/></cols><sheetData>");
        let expected = ["sheet \"S1\": column A and 1 more are hidden, and not read"];
        assert_eq!(notes(xlsx(&[("visible", &with_columns)])), expected);
        assert_refused(xlsx(&[("veryHidden", &sheet)]), "hidden");
    }

    #[test]
    fn a_cell_without_a_value_is_a_hole_with_a_note() {
        for (cell, cause) in [("<c t='e'><v>#N/A</v></c>", "#N/A"), ("<c><f>CHAR(81)</f><v/></c>", "formula")] {
            let puzzle = read(xlsx(&[("visible", &sheet().replace(&each(["Q"], TEXT_CELL), cell))]));
            assert_eq!(rows_of(&puzzle)[0], "CATS.W");
            assert!(puzzle.notes.iter().any(|note| note.contains("E1") && note.contains(cause)), "{:?}", puzzle.notes);
        }
    }

    #[test]
    fn tick_boxes_before_short_words_are_no_grid() {
        let entry = |[left, right]: [&str; 2]| format!("<row>{}</row>", each(["☐", left, "☐", right], TEXT_CELL));
        let rows = grid("<row>?</row>", TEXT_CELL)
            + "<row/>"
            + &each([["CAT", "OX"], ["DOG", "EMU"], ["OWL", "PIG"]].map(entry), "?");
        let puzzle = read(xlsx(&[("visible", &format!("<worksheet><sheetData>{rows}</sheetData></worksheet>"))]));
        assert_eq!(rows_of(&puzzle), ROWS);
        assert_eq!(puzzle.words, ["CAT", "OX", "DOG", "EMU", "OWL", "PIG"]);
    }

    #[test]
    fn a_formula_is_read_as_its_value_which_may_be_empty() {
        let sheet = sheet().replace(&each(["Q"], TEXT_CELL), "<c t='str'><f>CHAR(81)</f><v>Q</v></c>");
        assert_reads(xlsx(&[("visible", &sheet.replace("<row/>", "<row><c t='str'><f>T(0)</f><v></v></c></row>"))]));
    }

    fn ods(rows: &str) -> Vec<u8> {
        let table = format!("<table:table table:name='S1'>{rows}</table:table>");
        zipped(&[("content.xml", &format!("<document><body><spreadsheet>{table}</spreadsheet></body></document>"))])
    }

    #[test]
    fn the_zero_of_a_formula_that_was_never_calculated_is_no_value() {
        let sheet = sheet().replacen(&TEXT_CELL.replace('?', "Q"), "<c><f>CHAR(81)</f><v>0</v></c>", 1);
        let puzzle = read(xlsx_with(&[("visible", &sheet)], "<calcPr fullCalcOnLoad='1'/>", &[]));
        assert_eq!(rows_of(&puzzle)[0], "CATS.W");
        assert!(puzzle.notes.iter().any(|note| note.contains("formula with no value")), "{:?}", puzzle.notes);
        assert_eq!(rows_of(&read(xlsx(&[("visible", &sheet)])))[0], "CATS0W");
    }

    #[test]
    fn the_list_may_be_in_a_text_box_and_a_title_in_another() {
        let cells = format!("<worksheet><sheetData>{}</sheetData></worksheet>", grid("<row>?</row>", TEXT_CELL));
        let link = format!("<Relationship Id='r' Type='{RELATIONSHIPS}/drawing' Target='../drawings/1.xml'/>");
        let boxes = [each(["FARM"], "<p><r><t>?</t></r></p>"), each(WORDS, "<p><r><t>?</t></r></p>")];
        let drawing = format!("<wsDr>{}</wsDr>", each(boxes, "<sp><txBody>?</txBody></sp>"));
        let parts = [("xl/worksheets/_rels/1.xml.rels", &*link), ("xl/drawings/1.xml", &drawing)];
        assert_reads(xlsx_with(&[("visible", &cells)], "", &parts));

        let rows = grid("<table-row>?</table-row>", "<table-cell><p>?</p></table-cell>");
        assert_reads(ods(&format!(
            "<shapes><frame><text-box>{}</text-box></frame></shapes>{rows}",
            each(WORDS, "<p>?</p>")
        )));
    }

    #[test]
    fn an_ods_file_may_repeat_empty_cells_without_end() {
        let (cell, padding) = ("<table-cell><p>?</p></table-cell>", "<table-cell number-columns-repeated='16000'/>");
        let row = format!("<table-row>?{padding}</table-row>");
        let hidden = format!("<table-row visibility='collapse'>{}</table-row>", each(["PIG"], cell));
        let empty = format!("<table-row number-rows-repeated='1048000'>{padding}</table-row>");
        let rows = grid(&row, cell) + "<table-row/>" + &each(WORDS.map(|word| each([word], cell)), &row);
        assert_reads(ods(&format!("{rows}{empty}")));
        assert_eq!(notes(ods(&(rows + &hidden))), ["sheet \"S1\": row 11 is hidden, and not read"]);
    }

    #[test]
    fn an_ods_file_may_repeat_letters_up_to_the_limit() {
        let block = |rows: u32, columns: u32| {
            let cell = format!("<table-cell number-columns-repeated='{columns}'><p>A</p></table-cell>");
            ods(&format!("<table-row number-rows-repeated='{rows}'>{cell}</table-row>"))
        };
        assert_eq!(rows_of(&read(block(3, 4))), ["AAAA"; 3]);
        assert_refused(block(1 << 20, 1 << 14), "limit");
        assert_refused(block(u32::MAX, u32::MAX), "limit");
    }

    fn compound_file(stream: &str, content: &[u8]) -> Vec<u8> {
        let mut file = cfb::CompoundFile::create(Cursor::new(Vec::new())).unwrap();
        file.create_stream(stream).unwrap().write_all(content).unwrap();
        file.into_inner().into_inner()
    }

    /// A record of an `.xls` file: its kind, some 16-bit numbers, and some bytes.
    fn record(kind: u16, numbers: &[u16], bytes: &[u8]) -> Vec<u8> {
        let header = [kind, (2 * numbers.len() + bytes.len()) as u16];
        header.iter().chain(numbers).flat_map(|number| number.to_le_bytes()).chain(bytes.iter().copied()).collect()
    }

    #[test]
    fn an_xls_file_has_hidden_rows_and_columns_too() {
        let label = |row: u16, column: u16, text: &str| {
            record(0x204, &[row, column, 0, text.len() as u16], &[&[0], text.as_bytes()].concat())
        };
        let (start, end) = (|kind: u16| record(0x809, &[0x600, kind, 0, 0, 0, 0, 0, 0], &[]), record(0x0a, &[], &[]));
        let shared =
            |sheet_start: u16| [start(5), record(0x85, &[sheet_start, 0, 0], b"\x02\0S1"), end.clone()].concat();
        let mut stream = [shared(shared(0).len() as u16), start(0x10)].concat();
        stream.extend(record(0x7d, &[6, 6, 0, 0, 1, 0], &[]));
        stream.extend(record(0x208, &[10, 0, 0, 0, 0, 0, 0x20, 0], &[]));
        for (row, letters) in (0..).zip(ROWS) {
            stream.extend(
                (0..).zip(letters.chars().chain(['Y'])).flat_map(|(at, letter)| label(row, at, &letter.to_string())),
            );
        }
        stream.extend((6..).zip(WORDS.into_iter().chain(["PIG"])).flat_map(|(row, word)| label(row, 0, word)));
        stream.extend(&end);
        let expected = ["row 11", "column G"].map(|place| format!("sheet \"S1\": {place} is hidden, and not read"));
        assert_eq!(notes(compound_file("Workbook", &stream)), expected);
    }

    #[test]
    fn other_office_files_are_named() {
        assert_refused(compound_file("WordDocument", b""), "save it as .docx");
        assert_refused(compound_file("EncryptedPackage", b""), "password");
        assert_refused(zipped(&[("ppt/presentation.xml", "")]), "slides");
        assert_refused(zipped(&[("content.xml", "<d><body><presentation/></body></d>")]), "slides");
        assert_refused(zipped(&[("puzzle.txt", "AB\nCD")]), "unpack it");
    }
}

mod documents {
    use super::*;

    const PARAGRAPH: &str = "<w:p><w:r><w:t>?</w:t></w:r></w:p>";

    fn docx(body: &str) -> Vec<u8> {
        let styles = "<w:styles><w:style w:styleId='Secret'><w:rPr><w:vanish/></w:rPr></w:style></w:styles>";
        let document = format!("<w:document><w:body>{body}</w:body></w:document>");
        zipped(&[("word/document.xml", &document), ("word/styles.xml", styles)])
    }

    fn table() -> String {
        format!("<w:tbl>{}</w:tbl>", grid("<w:tr>?</w:tr>", &format!("<w:tc>{PARAGRAPH}</w:tc>")))
    }

    #[test]
    fn the_grid_may_be_a_table_or_typed() {
        let list = each(WORDS, PARAGRAPH);
        assert_reads(docx(&format!("{}{list}", table())));
        assert_reads(docx(&format!("<w:tbl><w:tr><w:tc>{}</w:tc><w:tc>{list}</w:tc></w:tr></w:tbl>", table())));
        assert_reads(docx(&format!("{}<w:p/>{list}", grid(PARAGRAPH, "? "))));
        assert_reads(docx(&format!(
            "<w:p>{}</w:p>{list}",
            grid("?<w:r><w:br/></w:r>", "<w:r><w:t>?</w:t><w:tab/></w:r>")
        )));
    }

    #[test]
    fn a_drop_cap_starts_the_next_paragraph() {
        let cap = "<w:p><w:pPr><w:framePr w:dropCap='drop'/></w:pPr><w:r><w:t>C</w:t></w:r></w:p>";
        assert_reads(docx(&format!("{}{cap}{}", table(), each(["AT", "HORSE", "DOG", "OWL"], PARAGRAPH))));
    }

    #[test]
    fn a_letter_that_spans_a_sliver_of_a_column_leaves_no_hole() {
        let uneven = table().replacen("<w:tc>", "<w:tc><w:tcPr><w:gridSpan w:val='2'/></w:tcPr>", 1);
        assert_reads(docx(&(uneven + &each(WORDS, PARAGRAPH))));
    }

    #[test]
    fn an_item_of_a_list_may_have_a_definition() {
        let item = "<w:p><w:pPr><w:numPr><w:numId w:val='1'/></w:numPr></w:pPr>\
                    <w:r><w:rPr><w:sz w:val='24'/></w:rPr><w:t>? – it lives on a farm</w:t></w:r></w:p>";
        assert_reads(docx(&(table() + &each(WORDS, item))));
    }

    #[test]
    fn a_text_box_is_read_once() {
        let text_box = format!("<w:txbxContent>{}</w:txbxContent>", each(WORDS, PARAGRAPH));
        let drawing = format!("<mc:Choice>{text_box}</mc:Choice><mc:Fallback>{text_box}</mc:Fallback>");
        assert_reads(docx(&format!("{}<w:p><w:r><wp:posOffset>12</wp:posOffset>{drawing}</w:r></w:p>", table())));
    }

    #[test]
    fn words_may_be_word_art_or_have_boxes_to_tick() {
        let wingding = "<w:r><w:rPr><w:rFonts w:ascii='Wingdings'/></w:rPr><w:t>q</w:t></w:r><w:r><w:t>?</w:t></w:r>";
        let field = "<w:r><w:fldChar><w:ffData><w:checkBox/></w:ffData></w:fldChar></w:r><w:r><w:t>?</w:t></w:r>";
        for list in [
            each(WORDS, "<w:p><w:r><w:pict><v:shape><v:textpath string='?'/></v:shape></w:pict></w:r></w:p>"),
            format!("<w:p>{}</w:p>", each(WORDS, wingding)),
            format!("<w:p>{}</w:p>", each(WORDS, field)),
        ] {
            assert_reads(docx(&(table() + &list)));
        }
    }

    #[test]
    fn smart_art_is_read_and_an_embedded_file_is_noted() {
        let document = format!("<w:document><w:body>{}</w:body></w:document>", table());
        let link = format!("<Relationship Id='r' Type='{RELATIONSHIPS}/diagramData' Target='diagrams/1.xml'/>");
        let diagram = format!("<ptLst>{}</ptLst>", each(WORDS, "<pt><t><p><r><t>?</t></r></p></t></pt>"));
        assert_reads(zipped(&[
            ("word/document.xml", &document),
            ("word/_rels/document.xml.rels", &link),
            ("word/diagrams/1.xml", &diagram),
        ]));
        let notes = notes(docx(&format!("{}{}<w:altChunk r:id='r'/>", table(), each(WORDS, PARAGRAPH))));
        assert!(matches!(&notes[..], [only] if only.contains("another file")), "{notes:?}");
    }

    #[test]
    fn deleted_and_hidden_text_is_not_listed() {
        let deleted = "<w:del><w:r><w:delText>PIG</w:delText></w:r></w:del>";
        let hidden = "<w:r><w:rPr><w:rStyle w:val='Secret'/></w:rPr><w:t>HEN</w:t></w:r>";
        let list = each(WORDS, PARAGRAPH).replacen("</w:p>", &format!("{deleted}{hidden}</w:p>"), 1);
        assert_reads(docx(&(table() + &list)));
    }

    #[test]
    fn a_grid_in_a_picture_is_pointed_out() {
        assert_refused(docx("<w:p><w:r><w:t>Find them all!</w:t><a:blip/></w:r></w:p>"), "picture");
    }

    fn odt(body: &str) -> Vec<u8> {
        zipped(&[("content.xml", &format!("<document><body><text>{body}</text></body></document>"))])
    }

    #[test]
    fn an_odt_file_has_tables_lists_and_frames() {
        let table = format!("<table>{}</table>", grid("<table-row>?</table-row>", "<table-cell><p>?</p></table-cell>"));
        let list = format!("<list>{}</list>", each(WORDS, "<list-item><p>?</p></list-item>"));
        let comment = "<p><annotation><p>PIG</p></annotation></p>";
        assert_reads(odt(&format!("<h>Farm</h>{table}{comment}<p><frame><text-box>{list}</text-box></frame></p>")));
        assert_reads(odt(&format!("{}<p/><p>{}</p>", grid("<p>?</p>", "?<s/>"), each(WORDS, "?<s c='4'/>"))));
    }

    #[test]
    fn a_bold_subheading_is_no_word() {
        let (first, rest) = WORDS.split_at(2);
        let bold = "<w:p><w:r><w:rPr><w:b/></w:rPr><w:t>Others</w:t></w:r></w:p>";
        assert_reads(docx(&format!("{}{}{bold}{}", table(), each(first, PARAGRAPH), each(rest, PARAGRAPH))));

        let (rows, first, rest) = (grid("<p>?</p>", "?<s/>"), each(first, "<p>?</p>"), each(rest, "<p>?</p>"));
        let style = "<style name='B'><text-properties font-weight='bold'/></style>";
        assert_reads(odt(&format!("{style}{rows}<p/>{first}<p style-name='B'>Others</p>{rest}")));
        assert_reads(format!("<pre>{}</pre>{first}<p><b>Others</b></p>{rest}", grid("?\n", "? ")));
    }

    #[test]
    fn a_section_may_hold_several_puzzles_and_then_their_lists() {
        let other = each(["ZEBRAQ", "OTTERK", "QLLAMA", "JBISON", "VBNMKL"], "<p>?</p>");
        let lists = each(["HORSE", "CATSQ", "FEMUT", "ZEBRA", "OTTER", "LLAMA"], "<p>?</p>");
        let body =
            format!("<section><h>One</h>{}<h>Two</h>{other}<h>Lists</h>{lists}</section>", grid("<p>?</p>", "?"));
        let puzzles = Puzzle::parse_all(&odt(&body)).unwrap();
        let read: Vec<_> = puzzles.iter().map(|puzzle| (puzzle.title.as_deref(), puzzle.words.join(" "))).collect();
        assert_eq!(read, [(Some("One"), "HORSE CATSQ FEMUT".into()), (Some("Two"), "ZEBRA OTTER LLAMA".into())]);
    }

    #[test]
    fn nesting_repeats_and_damage_are_refused() {
        assert_refused(docx(&("<w:tbl><w:tr><w:tc>".repeat(9999) + &"</w:tc></w:tr></w:tbl>".repeat(9999))), "limit");
        let repeated =
            |inside: String| format!("<table><table-row number-rows-repeated='99'><c>{inside}</c></table-row></table>");
        assert_refused(odt(&(0..9).fold("<p>A</p>".to_owned(), |inside, _| repeated(inside))), "limit");
        assert_refused(zipped(&[("word/document.xml", "<w:document><w:body><w:p>")]), "cut short");
    }

    #[test]
    fn the_deepest_nesting_that_is_allowed_is_read() {
        let (down, up) = ("<w:tbl><w:tr><w:tc>".repeat(80), "</w:tc></w:tr></w:tbl>".repeat(80));
        assert_reads(docx(&format!("{down}{}{}{up}", table(), each(WORDS, PARAGRAPH))));
        assert_reads(format!("{}<pre>{}\n{}</pre>", "<div><hr>".repeat(250), each(ROWS, "?\n"), each(WORDS, "?\n")));
    }
}
