//! The SVG document around a board.

use crate::board::FRAME_WIDTH;
use crate::palette::{BLACK, WHITE};
use crate::text::{escape_xml, wrap_lines};

pub(crate) const FONTS: &str = "Palatino, 'Palatino Linotype', P052, 'Noto Serif', serif";
const CAPTION_SIZE: i32 = 34;
const STATUS_SIZE: i32 = 27;

pub(crate) struct Page<'a> {
    /// The width and height of the board without its frame.
    pub board_size: i32,
    /// For the title of a page with no caption.
    pub game_name: &'a str,
    pub caption: &'a str,
    pub status: String,
    /// For a screen reader.
    pub description: String,
    pub definitions: String,
    /// The board from the bottom layer up.
    pub layers: Vec<String>,
}

impl Page<'_> {
    pub fn to_svg(&self) -> String {
        let (footer, bottom) =
            render_footer(self.caption, &self.status, self.board_size, self.board_size);
        let (width, height) = (self.board_size + 2 * FRAME_WIDTH, bottom + FRAME_WIDTH);
        let title = match self.caption {
            "" => format!("A {} position", self.game_name),
            caption => escape_xml(caption),
        };

        let mut parts = vec![
            format!(
                r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{}" height="{}" viewBox="-{FRAME_WIDTH} -{FRAME_WIDTH} {width} {height}" role="img" font-family="{FONTS}" text-anchor="middle">"#,
                width / 2,
                height / 2,
            ),
            format!("<title>{title}</title>"),
            format!("<desc>{}</desc>", escape_xml(&self.description)),
            format!("<defs>\n{}</defs>", self.definitions),
            format!(
                r#"<rect x="-{FRAME_WIDTH}" y="-{FRAME_WIDTH}" width="{width}" height="{height}" fill="{WHITE}"/>"#
            ),
        ];
        parts.extend_from_slice(&self.layers);
        parts.extend(footer);
        parts.join("\n") + "\n</svg>\n"
    }
}

/// The lines of text under a board of `width` by `height`, and the page's lower edge.
pub(crate) fn render_footer(
    caption: &str,
    status: &str,
    width: i32,
    height: i32,
) -> (Vec<String>, i32) {
    let (centre, mut baseline) = (width / 2, height + FRAME_WIDTH);
    let mut lines = Vec::new();
    for (class, text, size, style) in
        [("caption", caption, CAPTION_SIZE, "normal"), ("status", status, STATUS_SIZE, "italic")]
    {
        for line in wrap_lines(text, (width + 2 * FRAME_WIDTH) as f32 / size as f32) {
            // Even, so that the page has a whole number of pixels at half scale.
            baseline += size * 3 / 4 * 2;
            lines.push(format!(
                r#"<text class="{class}" x="{centre}" y="{baseline}" font-size="{size}" font-style="{style}" fill="{BLACK}">{}</text>"#,
                escape_xml(&line)
            ));
        }
    }
    (lines, baseline + 22)
}
