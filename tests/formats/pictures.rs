//! Pictures show what they should, where they should.

use knightsat::{Answer, Error, Format, Question, Reader, Solver};

use crate::{EULER, bytes, text, tour};

/// A PNG, with a way to look at a point given in cells from the board's top left corner.
struct Image {
    pixels: Vec<u8>,
    width: usize,
    view: Vec<f32>,
}

impl Image {
    fn of(answer: &Answer) -> Self {
        let svg = text(answer, Format::Svg);
        let view = svg.split("viewBox=\"").nth(1).unwrap().split('"').next().unwrap();
        let view = view.split(' ').map(|length| length.parse::<f32>().unwrap() / 100.0).collect();
        let mut png = png::Decoder::new(std::io::Cursor::new(bytes(answer, Format::Png))).read_info().unwrap();
        let mut pixels = vec![0; png.output_buffer_size().unwrap()];
        let width = png.next_frame(&mut pixels).unwrap().width as usize;
        Self { pixels, width, view }
    }

    fn at(&self, down: f32, right: f32) -> [u8; 3] {
        let scale = self.width as f32 / self.view[2];
        let (x, y) = ((right - self.view[0]) * scale, (down - self.view[1]) * scale);
        self.pixels[4 * (y as usize * self.width + x as usize)..][..3].try_into().unwrap()
    }
}

fn is_ink([_, green, _]: [u8; 3]) -> bool {
    green < 160
}

#[test]
fn a_tour_runs_from_blue_to_orange_around_its_holes() {
    let image = Image::of(&Answer::Tour(tour("1 4 7\n6 # 2\n3 8 5\n")));
    let (first, last) = (image.at(0.5, 0.32), image.at(2.5, 1.32));
    assert!(first[2] > 2 * first[0] && last[0] > 2 * last[2], "{first:?} {last:?}");
    assert_eq!(image.at(1.5, 1.5), [255; 3]);
    assert_ne!(image.at(0.1, 0.9), image.at(0.1, 1.1));
    // Halfway from 1 to 2.
    assert!(is_ink(image.at(1.0, 1.5)));
}

#[test]
fn a_wrapped_move_leaves_one_edge_and_enters_the_other() {
    let answer = Reader::new().args(["--leaper=0,1", "--wrap=cylinder"]).answer(&b"1 # # 2"[..]).unwrap();
    let image = Image::of(&answer);
    let inked = [-0.05, 0.08, 2.0, 3.92, 4.05].map(|right| is_ink(image.at(0.5, right)));
    assert_eq!(inked, [false, true, false, true, false]);
}

#[test]
fn an_obstruction_is_marked_and_explained() {
    let answer = Solver::new().solve(&Question::board(3, 3).closed().build().unwrap()).unwrap();
    let image = Image::of(&answer);
    assert!(is_ink(image.at(0.5, 0.5)) && !is_ink(image.at(0.5, 1.5)));
    assert!(text(&answer, Format::Svg).contains("cannot alternate"));
}

#[test]
fn every_number_and_clue_is_lettered() {
    let svg = text(&Answer::Tour(tour(EULER)), Format::Svg);
    assert!((1..=64).all(|number| svg.contains(&format!(">{number}</text>"))));

    let mut svg = Vec::new();
    Question::board(6, 6).clue((2, 2), 17).end((1, 1)).build().unwrap().write(Format::Svg, &mut svg).unwrap();
    let svg = String::from_utf8(svg).unwrap();
    assert_eq!([17, 18, 36].map(|number| svg.contains(&format!(">{number}</text>"))), [true, false, true]);
}

#[test]
fn a_file_cannot_put_markup_in_a_picture() {
    let file = r#"{"version":1,"question":{"rows":3,"cols":3},"verdict":"unknown","reason":"</title><script>"}"#;
    assert!(!text(&Reader::new().answer(file.as_bytes()).unwrap(), Format::Svg).contains("<script"));
}

#[test]
fn a_picture_past_the_limit_is_refused() {
    for (rows, cols, is_admitted) in [(500, 500, true), (3, 1000, true), (501, 500, false), (3, 1001, false)] {
        let question = Question::board(rows, cols).build().unwrap();
        assert!(Format::Grid.admit(&question).is_ok());
        assert_eq!(Format::Png.admit(&question).is_ok(), is_admitted);
        assert_eq!(matches!(question.write(Format::Svg, Vec::new()), Err(Error::Limit(_))), !is_admitted);
    }
}
