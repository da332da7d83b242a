//! Lime's tokens, written from docs/dialects.md a byte at a time. It shares no code with the
//! library, and no constants.

#[rustfmt::skip]
const OPERATORS: [(&str, i32); 24] = [
    ("==", -16), ("!=", -17), ("<>", -17), ("<=", -20), (">=", -21), ("<<", -25), (">>", -26),
    ("||", -27), ("(", -6), (")", -7), (";", -8), (",", -9), (".", -10), ("*", -11), ("+", -12),
    ("-", -13), ("/", -14), ("%", -15), ("=", -16), ("<", -18), (">", -19), ("&", -22),
    ("|", -23), ("~", -24),
];
const ILLEGAL: i32 = -32;

struct Reader<'a> {
    input: &'a [u8],
    at: usize,
}

impl Reader<'_> {
    fn sees(&self, text: &str) -> bool {
        let ahead = self.input.get(self.at..self.at + text.len());
        ahead.is_some_and(|ahead| ahead.eq_ignore_ascii_case(text.as_bytes()))
    }

    fn eat(&mut self, text: &str) -> bool {
        let is_there = self.sees(text);
        self.at += if is_there { text.len() } else { 0 };
        is_there
    }

    fn eat_while(&mut self, belongs: impl Fn(&u8) -> bool) -> bool {
        let count = self.input[self.at..].iter().take_while(|byte| belongs(byte)).count();
        self.at += count;
        count > 0
    }

    fn eat_spaces(&mut self) -> bool {
        self.eat_while(|byte| b" \t\r\n".contains(byte))
    }

    fn character(&self) -> Option<char> {
        let whole = |length| str::from_utf8(self.input.get(self.at..self.at + length)?).ok();
        (1..=4).find_map(whole)?.chars().next()
    }

    fn eat_character(&mut self, belongs: impl Fn(char) -> bool) -> bool {
        self.character().filter(|&c| belongs(c)).map(|c| self.at += c.len_utf8()).is_some()
    }

    /// False if the input ends first.
    fn eat_through(&mut self, closer: &str, doubles: bool) -> bool {
        while self.at < self.input.len() {
            if !self.eat(closer) {
                self.at += 1;
            } else if !(doubles && self.eat(closer)) {
                return true;
            }
        }
        false
    }

    fn eat_uescape(&mut self) {
        let before = self.at;
        self.eat_spaces();
        if !self.eat("UESCAPE") || self.eat_while(|&b| b.is_ascii_alphanumeric() || b == b'_') {
            self.at = before;
            return;
        }
        self.eat_spaces();
        if self.sees("'") && self.input.get(self.at + 2) == Some(&b'\'') {
            self.at += 3;
        }
    }

    fn number(&mut self) -> i32 {
        if self.eat("0x") {
            self.eat_while(u8::is_ascii_hexdigit);
            return -2;
        }
        self.eat_while(u8::is_ascii_digit);
        let has_point = self.eat(".");
        self.eat_while(u8::is_ascii_digit);
        let has_exponent = self.eat("e");
        if has_exponent {
            let _ = self.eat("+") || self.eat("-");
            self.eat_while(u8::is_ascii_digit);
        }
        if has_point || has_exponent { -3 } else { -2 }
    }

    /// The next token's code and cause, or `None` for space or a comment.
    fn token(&mut self) -> Option<(i32, i32)> {
        if self.at == 0 && matches!(self.input, [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]) {
            self.at = self.input.len();
            return Some((ILLEGAL, 4));
        }
        if self.eat_spaces() {
            return None;
        }
        if self.eat("--") {
            self.eat_while(|byte| !b"\r\n".contains(byte));
            return None;
        }
        if self.eat("/*") {
            return (!self.eat_through("*/", false)).then_some((ILLEGAL, 7));
        }
        for (opener, closer, doubles, code, cause) in [
            ("U&'", "'", true, -31, 5),
            ("X'", "'", false, -5, 5),
            ("'", "'", true, -4, 5),
            ("\"", "\"", true, -28, 6),
            ("`", "`", false, -29, 6),
            ("[", "]", false, -30, 6),
        ] {
            if self.eat(opener) {
                if !self.eat_through(closer, doubles) {
                    return Some((ILLEGAL, cause));
                }
                if code == -31 {
                    self.eat_uescape();
                }
                return Some((code, 0));
            }
        }
        if self.eat_character(|c| c == '_' || unicode_id_start::is_id_start(c)) {
            while self.eat_character(unicode_id_start::is_id_continue) {}
            return Some((-1, 0));
        }
        if self.input.get(self.at + usize::from(self.sees("."))).is_some_and(u8::is_ascii_digit) {
            return Some((self.number(), 0));
        }
        if let Some(&(_, code)) = OPERATORS.iter().find(|(text, _)| self.eat(text)) {
            return Some((code, 0));
        }
        if self.eat("\0") {
            return Some((ILLEGAL, 2));
        }
        if self.eat_character(|_| true) {
            return Some((ILLEGAL, 1));
        }
        self.at += self.input[self.at..].utf8_chunks().next().unwrap().invalid().len();
        Some((ILLEGAL, 3))
    }
}

/// Each token's code, cause, offset and length.
pub fn lime_tokens(input: &[u8]) -> Vec<(i32, i32, usize, usize)> {
    let mut reader = Reader { input, at: 0 };
    reader.eat("\u{FEFF}");
    let mut tokens = Vec::new();
    while reader.at < input.len() {
        let offset = reader.at;
        tokens
            .extend(reader.token().map(|(code, cause)| (code, cause, offset, reader.at - offset)));
    }
    tokens
}
