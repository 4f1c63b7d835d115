//! Whatever is written reads back, and so do the files that earlier releases wrote.

use itertools::Itertools;
use knightsat::{Answer, Cell, Error, Format, Question, QuestionBuilder, Reader, Solver, Tour, Verdict};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::{SMALL, bytes, seeded, text, tour};

const TEXT_FORMATS: [Format; 5] = [Format::Grid, Format::Csv, Format::Moves, Format::Algebraic, Format::Json];

/// A rook's steps, row by row, through a rectangle that has a border of holes this wide on each side.
fn snake(rows: u32, cols: u32, [top, left, bottom, right]: [u32; 4]) -> Tour {
    let place = |(row, col)| Cell::new(top + row, left + if row % 2 == 1 { col } else { cols + 1 - col });
    let (height, width) = (top + rows + bottom, left + cols + right);
    let is_border = |&(row, col): &(u32, u32)| row <= top || row > top + rows || col <= left || col > left + cols;
    let holes = (1..=height).cartesian_product(1..=width).filter(is_border);
    let question = holes.fold(Question::board(height, width).leaper(0, 1), QuestionBuilder::hole).build().unwrap();
    Tour::new(&question, (1..=rows).cartesian_product(1..=cols).map(place)).unwrap()
}

fn assert_reads_back(tour: &Tour) {
    for format in TEXT_FORMATS {
        let file = bytes(&Answer::Tour(tour.clone()), format);
        let given = Reader::new().question(tour.question().to_builder());
        let is_list = matches!(format, Format::Moves | Format::Algebraic);
        let unaided = (!is_list || tour.question().holes().is_empty()).then(|| Reader::new().args(["--leaper=0,1"]));
        for reader in [given.clone().format(format), given].into_iter().chain(unaided) {
            let read = reader.answer(&file[..]);
            assert!(matches!(&read, Ok(Answer::Tour(read)) if read == tour), "{tour:?} as {format}: {read:?}");
        }
    }
}

#[test]
fn tours_read_back_on_every_small_shape() {
    for (rows, cols) in (1..=5).cartesian_product(1..=5).chain([(2, 30), (30, 2), (3, 800)]) {
        for border in [[0; 4], [1; 4], [1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 2, 0], [0, 0, 0, 1]] {
            let tour = snake(rows, cols, border);
            assert_reads_back(&tour);
            assert_reads_back(&tour.reverse().unwrap());
        }
    }
}

#[test]
fn a_long_file_is_streamed() {
    let answer = Answer::Tour(snake(1050, 1050, [0; 4]));
    for format in TEXT_FORMATS {
        let read = Reader::new().args(["--leaper=0,1"]).answer(&bytes(&answer, format)[..]).unwrap();
        assert!(matches!((&read, &answer), (Answer::Tour(read), Answer::Tour(written)) if read == written), "{format}");
    }
}

#[test]
fn the_text_formats_are_exact() {
    let answer = Answer::Tour(snake(1, 2, [0, 1, 1, 0]));
    let written = TEXT_FORMATS.map(|format| text(&answer, format));
    assert_eq!(written[..4], ["# 1 2\n# # #\n", "#,1,2\n#,#,#\n", "1,2\n1,3\n", "b2 c2\n"]);

    let line = text(&Answer::Tour(tour(SMALL)), Format::Json);
    assert_eq!(line.find('\n'), Some(line.len() - 1));
    let value: Value = serde_json::from_str(&line).unwrap();
    assert_eq!(
        value["question"],
        json!({"rows": 3, "cols": 4, "closed": false, "start": null, "end": null, "holes": []})
    );
    assert_eq!((&value["version"], &value["verdict"], &value["tour"][1]), (&json!(1), &json!("tour"), &json!([2, 3])));
}

#[test]
fn no_tour_is_written_as_json_only() {
    let answer = Solver::new().solve(&Question::board(3, 3).closed().build().unwrap()).unwrap();
    assert!(TEXT_FORMATS[..4].iter().all(|&format| bytes(&answer, format).is_empty()));
    assert_eq!(Reader::new().answer(&bytes(&answer, Format::Json)[..]).unwrap().verdict(), Verdict::None);
    let Answer::None(proof) = answer else { panic!("{answer:?}") };
    assert_eq!(proof.diagram().unwrap(), "   1 2 3\n1  X . X\n2  . X .\n3  X . X\n");
}

#[test]
fn version_1_still_reads() {
    let answers = [
        (include_str!("../fixtures/answer-v1-tour.json"), Verdict::Tour, "3x4 --open --start 1,1"),
        (include_str!("../fixtures/answer-v1-none.json"), Verdict::None, "5x5 --closed"),
        (include_str!("../fixtures/answer-v1-unknown.json"), Verdict::Unknown, "24x24 --open"),
    ];
    for (file, verdict, question) in answers {
        let answer = Reader::new().answer(file.as_bytes()).unwrap();
        assert_eq!((answer.verdict(), &*answer.question().to_string()), (verdict, question));
    }
    for file in [include_str!("../fixtures/board-v1.json"), include_str!("../fixtures/board-v1.txt")] {
        assert_eq!(
            Reader::new().board(file.as_bytes()).unwrap().build().unwrap().to_string(),
            "4x4 --closed --start 1,2 --end 3,1 --move 1,3:4,1 --leaper 2,3 --wrap torus --symmetry half \
             --hole 1,1 --hole 4,4 --clue 2,2=12"
        );
    }
}

#[test]
fn formats_have_names_and_extensions() {
    for format in TEXT_FORMATS.into_iter().chain([Format::Svg, Format::Png]) {
        assert_eq!(format.to_string().parse::<Format>().unwrap(), format);
    }
    let by_path = ["a.PNG", "b.csv", "c.txt", "json"].map(|path| Format::from_path(path.as_ref()));
    assert_eq!(by_path, [Format::Png, Format::Csv, Format::Grid, Format::Grid]);
    assert!(matches!("jpg".parse::<Format>(), Err(Error::Options(_))));
}

fn questions() -> impl Strategy<Value = Question> {
    let marks = prop::collection::vec((1..5_u32, 1..5_u32, 0..14_u32), 0..6);
    let flags = ["--closed", "--start=1,1", "--end=2,1", "--move=1,1:2,3", "--leaper=0,3", "--wrap=torus"];
    let parts = (1..5_u32, 1..13_u32, any::<bool>(), marks, prop::sample::subsequence(flags.to_vec(), 0..3));
    parts.prop_filter_map("malformed", |(short, long, is_tall, marks, flags)| {
        let (rows, cols) = if is_tall { (long, short) } else { (short, long) };
        let marks = marks.into_iter().filter(|&(row, col, _)| row <= rows && col <= cols);
        let board = marks.fold(Question::board(rows, cols), |board, (row, col, number)| match number {
            0..4 => board.hole((row, col)),
            _ => board.clue((row, col), number - 3),
        });
        board.args(flags).unwrap().build().ok()
    })
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn a_board_file_carries_its_question(question in questions()) {
        for format in [Format::Grid, Format::Csv, Format::Json] {
            let mut file = Vec::new();
            question.write(format, &mut file).unwrap();
            prop_assert_eq!(&Reader::new().board(&file[..]).unwrap().build().unwrap(), &question);
        }
    }
}
