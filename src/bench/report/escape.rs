//! Names come from programs and files, and must stay text wherever they are written.

/// Whether a character could steer a terminal, forge a line, reorder text or break XML.
pub(super) fn is_unprintable(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61C}' | '\u{200E}' | '\u{200F}' | '\u{2028}'..='\u{202E}')
        || matches!(c, '\u{2066}'..='\u{2069}' | '\u{FFFE}' | '\u{FFFF}')
}

pub(crate) fn printable(name: &[u8]) -> String {
    let mut text = String::new();
    for c in String::from_utf8_lossy(name).chars() {
        if is_unprintable(c) { text.extend(c.escape_default()) } else { text.push(c) }
    }
    text
}

/// Takes printable text.
pub(super) fn in_html(text: &str) -> String {
    with_entities(text, |c| "<>&\"'".contains(c))
}

/// Takes printable text. Only as code is it also safe from becoming a link, a mention or an emoji.
pub(super) fn in_markdown(text: &str) -> String {
    let is_markup = |c: char| c.is_ascii_punctuation() && !"-./,+=()".contains(c);
    match text {
        "" => String::new(),
        _ if text.contains(|c| is_markup(c) && c != '_') => {
            format!("<code>{}</code>", with_entities(text, is_markup))
        }
        _ => format!("`{text}`"),
    }
}

fn with_entities(text: &str, is_markup: impl Fn(char) -> bool) -> String {
    text.chars()
        .map(|c| if is_markup(c) { format!("&#{};", u32::from(c)) } else { c.into() })
        .collect()
}
