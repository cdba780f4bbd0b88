use crate::{folder, run, run_in};

const LIST: (&str, &str) = ("list.txt", "\u{feff}QUIT\r\nquite\r\nTie\r\nit\r\nqi\r\ntote\r\n");

#[test]
fn likely_words_stand_apart_from_those_inside_them() {
    let shown = run("words", "RAINBOWX\nXXXXXXXX\nXBOWLXXX\n").out;
    assert!(shown.contains("rainbow  (1, 1) → (1, 7)  E\nbowl     (3, 2) → (3, 5)  E\n"), "{shown}");
    assert!(shown.contains("Inside longer words: rain\n"), "{shown}");
}

#[test]
fn a_word_inside_a_longer_one_is_shown_where_it_stands_alone() {
    assert!(run("words", "RAINBOWX\nXXXXXXXX\nXRAINXXX\n").out.contains("rain     (3, 2) → (3, 5)  E\n"));
}

#[test]
fn boggle_reads_q_as_qu_and_scores() {
    let folder = folder(&[LIST]);
    for board in ["qite", "quite", "QI/TE"] {
        let found =
            run_in(folder.path(), &format!("words --boggle --grid {board} --dictionary list.txt --format json"), "")
                .json();
        let words: Vec<_> =
            found["words"].as_array().unwrap().iter().map(|word| word["word"].as_str().unwrap()).collect();
        assert_eq!((words, found["score"].as_u64()), (vec!["quite", "QUIT", "Tie"], Some(4)), "{board}");
    }
    run_in(folder.path(), "words --paths --grid QI/TE --dictionary list.txt --min-length 2 -c", "").gives(0, "3\n");
    run("words --boggle --grid abcde", "").fails_with(&["square"]);
}

#[test]
fn boards_are_scored_in_order_past_a_bad_line() {
    let folder = folder(&[LIST]);
    let boards = "\u{feff}qite\r\nabcde\n\nQI TE\nxxxx";
    let run = run_in(folder.path(), "words --boggle --boards - --dictionary list.txt", boards);
    run.gives(2, "qite\t3\t4\nQI TE\t3\t4\nxxxx\t0\t0\n");
    assert!(run.err.starts_with("error: standard input: line 2: ") && run.err.lines().count() == 1, "{run:?}");
}

#[test]
fn many_boards_keep_their_order_and_line_numbers_on_any_number_of_threads() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut boards: Vec<String> = (0..3000).map(|_| (0..16).map(|_| rng.lowercase()).collect()).collect();
    boards[1000] = "x".repeat(1_200_000);
    boards[2500] = "abc".into();
    let [one, four] =
        [1, 4].map(|threads| run(&format!("words --boggle --boards - --threads {threads}"), &boards.join("\n")));
    assert!(one.out == four.out && one.err == four.err);
    assert!(one.err.contains("line 1001: it is longer") && one.err.contains("line 2501: "), "{}", one.err);
    boards.retain(|board| board.len() == 16);
    assert!(one.out.lines().map(|line| &line[..16]).eq(&boards));
    let single = run(&format!("words --boggle --grid {} --format json", boards[7]), "").json();
    let line = format!("{}\t{}\t{}", boards[7], single["words"].as_array().unwrap().len(), single["score"]);
    assert_eq!(one.out.lines().nth(7), Some(&*line));
}

#[test]
fn a_dictionary_may_have_more_letters_than_a_node_has_bits() {
    let alphabet: Vec<String> = ('一'..).take(1200).map(String::from).collect();
    let pairs: String = alphabet.chunks(2).map(|pair| pair.concat() + "\n").collect();
    let folder = folder(&[("list.txt", &pairs)]);
    let grid = format!("{} {}\n{} {}\n", alphabet[1198], alphabet[1], alphabet[0], alphabet[1199]);
    for rule in ["--paths", "--wrap", "-i"] {
        run_in(folder.path(), &format!("words --dictionary list.txt --min-length 2 -c {rule}"), &grid).gives(0, "2\n");
    }
}

#[test]
fn a_grid_with_no_words_is_a_negative_answer() {
    run("words -c", "XXXX\nQQQQ\n").gives(1, "0\n");
}
