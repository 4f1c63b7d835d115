//! Writes pages as a PDF, in which lines stay lines and text stays text.

use std::io::{self, Write};
use std::slice;

use pdf_writer::{Content, Finish, Name, Pdf, Rect, Ref, TextStr};
use rustc_hash::FxHashMap;

use super::fonts;
use super::pages::Pages;

const POINTS_A_MILLIMETRE: f32 = 72.0 / 25.4;
/// At this a chessboard is as wide as the text of a book.
const POINTS_A_PIXEL: f32 = 0.3;
/// The longest side that viewers must accept.
const MAX_POINTS: f32 = 14_400.0;

pub(super) fn write(pages: &Pages, out: &mut dyn Write) -> io::Result<()> {
    let points_a_unit = if pages.is_a4 {
        POINTS_A_MILLIMETRE / 10.0
    } else {
        (POINTS_A_PIXEL * pages.resolution).min(MAX_POINTS / pages.frame.width.max(pages.frame.height))
    };
    let (width, height) = (pages.frame.width * points_a_unit, pages.frame.height * points_a_unit);

    let (mut pdf, mut ids) = (Pdf::new(), Ref::new(1));
    let (page_tree, picture_name) = (ids.bump(), Name(b"Picture"));
    let mut page_ids = Vec::new();
    for shapes in &pages.contents {
        let tree = fonts::typeset(&pages.svg(slice::from_ref(shapes)))?;
        let (objects, picture) =
            svg2pdf::to_chunk(&tree, Default::default()).map_err(|error| io::Error::other(error.to_string()))?;
        // Every page's objects come numbered from 1.
        let mut new_ids = FxHashMap::default();
        objects.renumber_into(&mut pdf, |old| *new_ids.entry(old).or_insert_with(|| ids.bump()));

        let (page_id, content_id) = (ids.bump(), ids.bump());
        let mut page = pdf.page(page_id);
        page.parent(page_tree).media_box(Rect::new(0.0, 0.0, width, height)).contents(content_id);
        page.resources().x_objects().pair(picture_name, new_ids[&picture]);
        page.finish();
        // The picture is one point square.
        let mut content = Content::new();
        content.transform([width, 0.0, 0.0, height, 0.0, 0.0]).x_object(picture_name);
        pdf.stream(content_id, &content.finish());
        page_ids.push(page_id);
    }
    pdf.pages(page_tree).count(page_ids.len() as i32).kids(page_ids);
    pdf.catalog(ids.bump()).pages(page_tree);
    pdf.document_info(ids.bump()).title(TextStr(&pages.title)).creator(TextStr("knightsat"));
    out.write_all(&pdf.finish())
}
