//! The fonts of PNG and PDF: DejaVu Sans is built in, and the machine's own are loaded for what it lacks.

use std::io;
use std::sync::{Arc, LazyLock};

use itertools::Itertools;
use usvg::FontResolver;
use usvg::fontdb::{Database, Source};

static BUILT_IN: LazyLock<Arc<Database>> = LazyLock::new(|| {
    let mut fonts = Database::new();
    for font in [dejavu::sans::regular(), dejavu::sans::bold()] {
        fonts.load_font_source(Source::Binary(Arc::new(font)));
    }
    Arc::new(fonts)
});

/// The built-in fonts come first, and keep their ids.
static ALL: LazyLock<Arc<Database>> = LazyLock::new(|| {
    let mut fonts = Database::clone(&BUILT_IN);
    fonts.load_system_fonts();
    Arc::new(fonts)
});

/// Reads an SVG and sets its text.
pub(super) fn typeset(svg: &str) -> io::Result<usvg::Tree> {
    let search = FontResolver::default_fallback_selector();
    let font_resolver = FontResolver {
        select_font: FontResolver::default_font_selector(),
        select_fallback: Box::new(move |character, tried, fonts| {
            search(character, tried, fonts).or_else(|| {
                *fonts = ALL.clone();
                search(character, tried, fonts)
            })
        }),
    };
    let options = usvg::Options { fontdb: BUILT_IN.clone(), font_resolver, ..Default::default() };
    usvg::Tree::from_str(svg, &options).map_err(io::Error::other)
}

/// The characters of the text that no font has.
pub(super) fn lacking(text: &str) -> Vec<char> {
    let search = FontResolver::default_fallback_selector();
    // The search passes over the fonts that it is told were tried, and needs at least one.
    let is_in = |character, fonts: &Arc<Database>| {
        BUILT_IN.faces().any(|tried| search(character, &[tried.id], &mut fonts.clone()).is_some())
    };
    text.chars().unique().filter(|&character| !is_in(character, &BUILT_IN) && !is_in(character, &ALL)).collect()
}
