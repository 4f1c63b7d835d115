//! No input makes a reader panic, and one without end is refused.

use std::io::{self, Read};
use std::sync::LazyLock;

use knightsat::{Answer, Error, Format, Question, Reader, Solver};
use png::{BitDepth, ColorType};
use proptest::prelude::*;

use crate::boards::png;
use crate::{EULER, SMALL, bytes, seeded, tour};

const SCRAPS: [&str; 30] = [
    "0",
    "1",
    "2",
    "7",
    "4294967295",
    "4294967294",
    "99999999999",
    "-1",
    "1e9",
    ".",
    "#",
    "a1",
    "zzzzzz9",
    "N",
    " ",
    ",",
    ";",
    "\n",
    "\r",
    "[",
    "]",
    "{",
    "\"",
    "é",
    "×",
    "%",
    "\x1b",
    "size(",
    "null",
    "% knightsat --",
];

static SAMPLES: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
    let small = Answer::Tour(tour(SMALL));
    let proof = |rows, cols| Solver::new().solve(&Question::board(rows, cols).closed().build().unwrap()).unwrap();
    let tours =
        [Format::Grid, Format::Csv, Format::Moves, Format::Algebraic, Format::Json].map(|format| bytes(&small, format));
    let proofs = [proof(4, 6), proof(3, 8), proof(5, 5)].map(|answer| bytes(&answer, Format::Json));
    let texts = [
        EULER,
        "  1 2 3\n1 1 4 7\n2 6 # 2\n3 3 8 5\n",
        "size(5).\nforbidden(1,2).\ngivenmove(1,1,2,3).\n",
        include_str!("../fixtures/board-v1.txt"),
        include_str!("../fixtures/board-v1.json"),
    ];
    let image = png((2, 2), ColorType::Grayscale, BitDepth::Eight, &[0, 255, 255, 255]);
    tours.into_iter().chain(proofs).chain(texts.map(Vec::from)).chain([image]).collect()
});

/// Reads the file in every way. An answer that is accepted must then survive being saved.
fn read_every_way(file: &[u8]) {
    let formats = [Format::Csv, Format::Moves, Format::Algebraic].map(|format| Reader::new().format(format));
    let others = [Reader::new(), Reader::new().cell_char('1'), Reader::new().question(Question::board(3, 4))];
    for reader in formats.into_iter().chain(others) {
        let board = reader.board(file).and_then(|board| board.build()).map(drop);
        let answer = reader.answer(file).map(|answer| {
            let again = Reader::new().answer(&bytes(&answer, Format::Json)[..]).unwrap();
            assert_eq!((again.question(), again.verdict()), (answer.question(), answer.verdict()));
        });
        for error in [board, answer].into_iter().filter_map(Result::err) {
            assert!(!matches!(error, Error::Bug(_) | Error::Io(_)), "{error}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn random_bytes(file in prop::collection::vec(any::<u8>(), 0..60)) {
        read_every_way(&file);
    }

    #[test]
    fn random_scraps(scraps in prop::collection::vec(prop::sample::select(&SCRAPS[..]), 0..20)) {
        read_every_way(scraps.concat().as_bytes());
    }

    #[test]
    fn damaged_files(
        mut file in prop::sample::select(&SAMPLES[..]),
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..4_usize, prop::sample::select(&SCRAPS[..])), 1..4),
    ) {
        for (place, length, scrap) in edits {
            let at = place.index(file.len());
            file.splice(at..file.len().min(at + length), scrap.bytes());
        }
        read_every_way(&file);
    }
}

/// A start, and then the same text for ever.
fn endless(start: &'static str, again: &str) -> impl Read + use<> {
    struct Cycle(io::Cursor<String>);
    impl Read for Cycle {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.set_position(self.0.position() % self.0.get_ref().len() as u64);
            self.0.read(buffer)
        }
    }
    start.as_bytes().chain(Cycle(io::Cursor::new(again.repeat(4096))))
}

#[test]
fn endless_files_are_refused() {
    let json = r#"{"version":1,"verdict":"none","certificate":"#;
    let texts = ["7", " ", "\n", "word ", "1\n", "1,1\n", "a1 ", "# ", "[", "% knightsat --hole 1,1\n"]
        .map(|again| ("", again));
    for (start, again) in texts.into_iter().chain([(json, "["), (r#"{"version":1,"reason":""#, "x")]) {
        let result = Reader::new().answer(endless(start, again));
        assert!(matches!(result, Err(Error::Limit(_) | Error::Input(_))), "{again:?}: {result:?}");
    }
    assert!(matches!(Reader::new().board(endless("", "....\n")), Err(Error::Limit(_))));
}

#[test]
fn small_files_that_claim_huge_boards_are_refused() {
    let bomb = png((60_000, 60_000), ColorType::Grayscale, BitDepth::One, &[]);
    for file in [&b"size(99999999)."[..], b"size(99999999999).", &bomb] {
        let result = Reader::new().board(file).and_then(|board| board.build());
        assert!(matches!(result, Err(Error::Limit(_) | Error::Input(_))), "{result:?}");
    }
    let far = "1,1 2,3 3,1 1,2 2,4 3,2 1,3 99999,99999";
    assert!(matches!(Reader::new().answer(far.as_bytes()), Err(Error::Limit(_))));
}
