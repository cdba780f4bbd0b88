//! Makes random puzzles, and writes them in random combinations of the layouts that people use.

use fastrand::Rng;

const WORDS: &str = "ACORN BEACON CACTUS DOLPHIN EMBER FIG GLACIER HARBOUR IVY JACKAL KAYAK LAGOON MEADOW NUTMEG OAK \
    PEBBLE QUIVER RAVEN SPARROW THISTLE UMBRELLA VALLEY WILLOW YAK ZEPHYR KEY BANK CIRCLE NAME SEA_LION PINE_CONE";

pub struct Made {
    pub rows: Vec<Vec<String>>,
    pub columns: usize,
    pub words: Vec<String>,
}

impl Made {
    /// A grid of 7 to 15 rows and columns. Its words lie in it, but for one that is sometimes left out.
    pub fn random(rng: &mut Rng, rounded: bool) -> Self {
        let (rows, columns) = (rng.usize(7..16), rng.usize(7..16));
        let mut cells = vec![vec![None; columns]; rows];
        for (row, column) in [(0, 0), (0, 1), (1, 0)].into_iter().filter(|_| rounded) {
            for row in [row, rows - 1 - row] {
                (cells[row][column], cells[row][columns - 1 - column]) = (Some('.'), Some('.'));
            }
        }
        let mut pool: Vec<String> = WORDS.split(' ').map(|word| word.replace('_', " ")).collect();
        rng.shuffle(&mut pool);
        let wanted = rng.usize(5..12);
        let mut words: Vec<String> =
            pool.into_iter().filter(|word| plant(word, &mut cells, rng)).take(wanted).collect();
        if rng.usize(..4) == 0 {
            words.insert(rng.usize(1..words.len()), "WOMBAT".into());
        }
        let (small_grid, small_words) = (rng.usize(..4) == 0, rng.usize(..4) == 0);
        let cased = |text: String, small| if small { text.to_lowercase() } else { text };
        let mut fill = |cell: Option<char>| cased(cell.unwrap_or_else(|| rng.uppercase()).into(), small_grid);
        let rows = cells.into_iter().map(|row| row.into_iter().map(&mut fill).collect()).collect();
        Self { rows, columns, words: words.into_iter().map(|word| cased(word, small_words)).collect() }
    }
}

fn plant(word: &str, cells: &mut [Vec<Option<char>>], rng: &mut Rng) -> bool {
    (0..50).any(|_| {
        let (row, column) = (rng.usize(..cells.len()), rng.usize(..cells[0].len()));
        let (down, right) = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)][rng.usize(..8)];
        let place = |step: isize| (row.wrapping_add_signed(down * step), column.wrapping_add_signed(right * step));
        let steps = || word.chars().filter(|&letter| letter != ' ').zip((0..).map(place));
        let is_free = |letter, cell: Option<&Option<char>>| cell.is_some_and(|cell| cell.is_none_or(|it| it == letter));
        let fits = steps().all(|(letter, (row, column))| is_free(letter, cells.get(row).and_then(|it| it.get(column))));
        steps().filter(|_| fits).for_each(|(letter, (row, column))| cells[row][column] = Some(letter));
        fits
    })
}

/// What stands before a row, between its cells and after it, and the rule between rows.
const ROWS: [(&str, &str, &str, &str); 16] = [
    ("", "", "", ""),
    ("", "", "", ""),
    ("", " ", "", ""),
    ("    ", "   ", "", ""),
    ("", "\t", "", ""),
    ("", ",", "", ""),
    ("", ", ", "", ""),
    ("", ";", ";", ""),
    ("|", "|", "|", ""),
    ("| ", " | ", " |", "+---+---+\n"),
    ("│ ", " │ ", " │", "├───┼───┤\n"),
    ("['", "', '", "']", ""),
    ("\"", "\",\"", "\"", ""),
    ("\"", "", "\",", ""),
    ("", "\u{a0}", "", ""),
    ("", " ", "", "\n"),
];
const SIZES: [&str; 9] = ["", "", "", "R C\n", "RxC\n", "R,C\n", "C R\n", "R\nC\n", "R\n\n"];
const TOPS: [&str; 6] = [
    "",
    "",
    "Down by the River\n\n",
    "NATURE\n======\n",
    "# Week 3\n\n",
    "Name: ________  Date: ______\n\nOutdoors Word Search\n\nCircle each word. Some of them run backwards.\n\n",
];
const HEADINGS: [&str; 7] = ["", "", "", "Words to find:\n", "WORD BANK\n---------\n", "Words: ", "N\n"];
/// What stands before an entry and between entries, and how many go on a line.
const LISTS: [(&str, &str, usize); 11] = [
    ("", "", 1),
    ("", "", 1),
    ("N. ", "", 1),
    ("• ", "", 1),
    ("- [ ] ", "", 1),
    ("", ", ", 99),
    ("", ";", 4),
    ("", " ", 99),
    ("", "\t", 3),
    ("", "      ", 3),
    ("N) ", "   ", 2),
];
const GAPS: [&str; 5] = ["\n", "\n", "\n\n\n", "", "--------------------\n"];
const FOOTERS: [&str; 4] = ["", "", "\n© Riverside Press, www.example.org\n", "\nHave fun!\n"];

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Above,
    Beside,
    Below,
}

pub struct Layout {
    row: (&'static str, &'static str, &'static str, &'static str),
    labels: Option<(usize, bool)>,
    size: &'static str,
    top: &'static str,
    heading: &'static str,
    list: (&'static str, &'static str, usize),
    gap: &'static str,
    footer: &'static str,
    side: Side,
    /// Holes are full stops, and not blanks.
    dots: bool,
    /// Only the first row has a rule under it, as in Markdown.
    one_rule: bool,
    key: Option<&'static str>,
}

fn pick<T: Copy>(choices: &[T], rng: &mut Rng) -> T {
    choices[rng.usize(..choices.len())]
}

impl Layout {
    pub fn random(rng: &mut Rng) -> Self {
        let row = pick(&ROWS, rng);
        let can_label = !row.1.is_empty() && row.0.trim().len() < 2;
        Self {
            row,
            labels: (can_label && rng.usize(..4) == 0).then(|| (rng.usize(..2), rng.bool())),
            size: pick(&SIZES, rng),
            top: pick(&TOPS, rng),
            heading: pick(&HEADINGS, rng),
            list: pick(&LISTS, rng),
            gap: pick(&GAPS, rng),
            footer: pick(&FOOTERS, rng),
            dots: rng.bool() || (row.1.is_empty() && !row.0.is_empty()),
            one_rule: rng.bool() && row.3.len() > 1,
            key: pick(&[None, None, None, Some("\nAnswer key\n"), Some("\n")], rng),
            side: pick(&[Side::Below, Side::Below, Side::Below, Side::Above, Side::Beside], rng),
        }
    }

    pub fn write(&self, made: &Made) -> String {
        let (before, between, after, rule) = self.row;
        let columns = made.columns;
        let hole = if self.dots || (between.is_empty() && self.side == Side::Beside) {
            "."
        } else if between.contains([',', ';', '\t']) {
            ""
        } else {
            " "
        };
        let row_text = |row: &Vec<String>| format!("{before}{}{after}", row.join(between).replace('.', hole));
        let mut rows = made.rows.clone();
        if let Some((first, lettered)) = self.labels {
            rows.iter_mut().zip(first..).for_each(|(row, number)| row.insert(0, format!("{number:2}")));
            let label = |column: usize| {
                if lettered { char::from(b'A' + column as u8).into() } else { (first + column).to_string() }
            };
            rows.insert(0, ["  ".into()].into_iter().chain((0..columns).map(label)).collect());
        }
        let rows: Vec<String> = rows.iter().map(row_text).collect();
        let size = self.size.replace('R', &made.rows.len().to_string()).replace('C', &columns.to_string());
        let mut list = self.list_lines(&made.words);
        let mut grid = size;
        for (index, row) in rows.iter().enumerate() {
            let beside = (self.side == Side::Beside && !list.is_empty()).then(|| format!("      {}", list.remove(0)));
            grid += &format!(
                "{}{row}{}\n",
                if index == 1 || (index > 1 && !self.one_rule) { rule } else { "" },
                beside.unwrap_or_default()
            );
        }
        let heading = self.heading.replace("N\n", &format!("{}\n", made.words.len()));
        let masked = |row: &Vec<String>| {
            row.iter().map(|cell| if cell.to_uppercase().as_str() < "M" { cell.clone() } else { "*".into() }).collect()
        };
        let key = self
            .key
            .map(|heading| made.rows.iter().fold(heading.to_owned(), |key, row| key + &row_text(&masked(row)) + "\n"));
        let (top, gap, footer) = (self.top, self.gap, key.unwrap_or_default() + self.footer);
        let list: String = list.iter().map(|line| format!("{line}\n")).collect();
        match self.side {
            Side::Above => format!("{top}{heading}{list}{gap}{grid}{footer}"),
            Side::Beside => format!(
                "{top}{grid}{}{footer}",
                list.lines().map(|line| format!("{:60}{line}\n", "")).collect::<String>()
            ),
            Side::Below => format!("{top}{grid}{gap}{heading}{list}{footer}"),
        }
    }

    fn list_lines(&self, words: &[String]) -> Vec<String> {
        let (bullet, mut between, to_a_line) = self.list;
        // Spaces alone cannot set off a phrase.
        if between == " " && words.iter().any(|word| word.contains(' ')) {
            between = ",";
        }
        let entry = |(word, number): (&String, usize)| bullet.replace('N', &number.to_string()) + word;
        let entries: Vec<String> = words.iter().zip(1..).map(entry).collect();
        entries.chunks(to_a_line).map(|line| line.join(between)).collect()
    }
}

/// A text as some editor would save it.
pub fn encode(text: &str, rng: &mut Rng) -> Vec<u8> {
    let text = if rng.bool() { text } else { text.trim_end() };
    let text = text.replace('\n', pick(&["\n", "\n", "\r\n", "\r", " \n"], rng));
    match rng.usize(..5) {
        0 => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        1 => format!("\u{feff}{text}").into(),
        _ => text.into(),
    }
}
