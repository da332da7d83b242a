//! Queries from a grammar that knows where it put each value, and the damage that they suffer on
//! the way to a log. None of this uses the library's tokenizer.

use std::ops::Range;

use lime_simd::sql::Dialect::{self, Lime, Mysql, Postgresql, Sqlite};
use lime_simd::sql::Mode;

/// Gives a number below its argument.
pub type Choose<'a> = &'a mut dyn FnMut(usize) -> usize;

/// In a form, `@X` is expanded by rule X, and the rest is copied.
///
/// V is a value, S a string, W a word that is a value by its place, N a name, C a condition,
/// L a list of values and R a list of rows. A space may become a comment.
#[rustfmt::skip]
const FORMS: &[(&[Dialect], &str)] = &[
    (&Dialect::ALL, "INSERT INTO @N (@N, @N) VALUES @R"),
    (&Dialect::ALL, "insert into t values(@S,@S,@V,@S);"),
    (&Dialect::ALL, "UPDATE @N SET @N = @S, b=@V, c=@S WHERE @C"),
    (&Dialect::ALL, "SELECT @N, @V AS a, coalesce(b, @S) FROM @N WHERE @C ORDER BY a LIMIT 10"),
    (&Dialect::ALL, "select case when a like @S then @S else @V end from t where @C"),
    (&Dialect::ALL, "DELETE FROM @N WHERE @C AND @C"),
    (&Dialect::ALL, "BEGIN; UPDATE t SET a = a || @S WHERE @C; COMMIT"),
    (&Dialect::ALL, "CREATE TABLE t (password varchar(60) DEFAULT @S, b int CHECK (b <> @V))"),
    (&Dialect::ALL, "ALTER USER a PASSWORD @W"),
    (&[Postgresql], "SET app.a TO @W, @S; SET LOCAL b = @W"),
    (&[Postgresql], "ALTER ROLE a IN DATABASE b SET app.key = @W"),
    (&[Postgresql], "CREATE FUNCTION f() RETURNS text SET a.b TO @W LANGUAGE sql AS @S"),
    (&[Postgresql], "CREATE TRIGGER a AFTER INSERT ON t EXECUTE FUNCTION f(@W, @S, @W)"),
    (&[Postgresql], "CREATE INDEX ON t (a) WITH (b = @W) WHERE @C"),
    (&[Postgresql], "SELECT @S::text, ARRAY[@L], a->>@S FROM t"),
    (&[Mysql], "SET GLOBAL a = @W, @@@@session.b := @W, @@c = @S"),
    (&[Mysql], "CREATE USER a IDENTIFIED BY @W, b IDENTIFIED WITH p AS @S"),
    (&[Mysql], "CREATE FUNCTION f() RETURNS INT LANGUAGE JAVASCRIPT AS @J"),
    (&[Sqlite], "PRAGMA key = @W; PRAGMA main.rekey(@W)"),
    (&[Sqlite], "ATTACH DATABASE @S AS a KEY @W"),
    (&[Sqlite], "CREATE TABLE t (a text DEFAULT @W, b DEFAULT @S)"),
];

const CONDITIONS: &[&str] = &[
    "@N = @V",
    "a=@S",
    "a IN (@L)",
    "@S IN (a, b)",
    "a LIKE @S",
    "a BETWEEN @V AND @V",
    "(@C OR @C)",
    "a = @P",
];

/// `§` stands for a marker, and `表` and `チ` for characters whose second byte may be `\` and a backtick.
#[rustfmt::skip]
const TEXTS: &[&str] = &[
    "§", "§@example.com", "§ §", "%§%", "/§/", " § ", "(§) §", "+§", "<b>§</b>", "{\"§\": \"§\"}", "[§, §]", "",
    "O'§", "§' §", "§'", "'§", "§ 'or' §", "in § §", "§' and § §", "§', § §", "#§", "§\\", "C:\\§\\", "§\\'§", "§\"", "§ \"§\" §", "§ `§`", "§\n§",
    "§ -- §", "§ /* §", "§ */ §", "§ #§", "§ $$ §", "§; §", "§, select", "§?:a %s", "§表", "表§表", "§チ", "§表'表",
];

/// The last is a word with no ASCII. Nothing else in these queries has a `7`, a `Z` or a `Ж`.
const MARKERS: [&str; 3] = ["Zed", "700007", "Ж"];

/// What happens to a query before it is digested.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Damage {
    None,
    /// One apostrophe in a string is not escaped.
    BareQuote,
    CutEnd,
    CutStart,
    /// It is written for the backslash mode that is not the server's default.
    OtherEscapes,
    Sjis,
    Gbk,
}

pub const DAMAGES: [Damage; 7] = {
    use Damage::*;
    [None, BareQuote, CutEnd, CutStart, OtherEscapes, Sjis, Gbk]
};

pub struct Marked {
    pub query: Vec<u8>,
    /// The mode that it was written for. A digester that is not told it must be as safe.
    pub mode: Mode,
    /// Whether it is valid under that mode.
    pub is_valid: bool,
    damage: Damage,
}

impl Marked {
    /// Every value has markers, except one that is damaged and those that the damage has made
    /// impossible to tell from names.
    pub fn new(dialect: Dialect, damage: Damage, choose: Choose<'_>) -> Self {
        let has_modes = matches!(dialect, Postgresql | Mysql);
        let damage = match damage {
            Damage::OtherEscapes | Damage::Sjis | Damage::Gbk if !has_modes => Damage::None,
            _ => damage,
        };
        let has_escapes = has_modes && (dialect == Mysql) != (damage == Damage::OtherEscapes);
        let mut writer = Writer {
            dialect,
            damage,
            has_escapes,
            choose,
            out: Vec::new(),
            values: Vec::new(),
            is_damaged: false,
        };
        let forms: Vec<_> = FORMS.iter().filter(|form| form.0.contains(&dialect)).collect();
        let form = writer.pick(&forms).1;
        writer.expand(form, 0);

        let Writer { mut out, values, choose, is_damaged, .. } = writer;
        match damage {
            Damage::CutEnd => out.truncate(choose(out.len())),
            Damage::CutStart => {
                let cut = choose(out.len());
                let damaged = values.into_iter().find(|value| value.start < cut && cut < value.end);
                damaged.into_iter().for_each(|value| unmark(&mut out[value]));
                out.drain(..cut);
            }
            _ => {}
        }
        let escapes =
            if has_escapes { Mode::BACKSLASH_ESCAPES } else { Mode::NO_BACKSLASH_ESCAPES };
        let mode = match damage {
            Damage::Sjis => escapes | Mode::SJIS,
            Damage::Gbk => escapes | Mode::GBK,
            _ => escapes,
        };
        let is_valid = !is_damaged && !matches!(damage, Damage::CutEnd | Damage::CutStart);
        Self { query: out, mode, is_valid, damage }
    }

    /// Whether a text from a digest has any marker, or a part of one.
    pub fn is_shown_in(&self, text: &str) -> bool {
        let escaped: String =
            encoded("Ж", self.damage).iter().map(|byte| format!("\\x{byte:02X}")).collect();
        let mut parts = text
            .split("\\x")
            .enumerate()
            .map(|(index, part)| &part[if index > 0 { 2.min(part.len()) } else { 0 }..]);
        text.contains(&escaped) || parts.any(|part| part.contains(['7', 'Z', 'Ж']))
    }
}

fn encoded(text: &str, damage: Damage) -> Vec<u8> {
    let bytes = |character: char| -> Vec<u8> {
        let [sjis, gbk]: [&[u8]; 2] = match character {
            '表' => [b"\x95\\", b"\xD5\\"],
            'チ' => [b"\x83`", b"\xB0`"],
            'Ж' => [b"\x84G", b"\xA7\xA8"],
            _ => return character.to_string().into(),
        };
        match damage {
            Damage::Sjis => sjis.into(),
            Damage::Gbk => gbk.into(),
            _ => character.to_string().into(),
        }
    };
    text.chars().flat_map(bytes).collect()
}

/// Puts other letters and digits in place of the markers of a value in UTF-8.
fn unmark(value: &mut [u8]) {
    for byte in value {
        *byte -= u8::from(*byte == b'7' || *byte == b'Z' || *byte == "Ж".as_bytes()[1]);
    }
}

struct Writer<'a> {
    dialect: Dialect,
    damage: Damage,
    has_escapes: bool,
    choose: Choose<'a>,
    out: Vec<u8>,
    /// Where each value and comment lies.
    values: Vec<Range<usize>>,
    /// A quote has been left unescaped.
    is_damaged: bool,
}

impl Writer<'_> {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[(self.choose)(choices.len())]
    }

    fn expand(&mut self, form: &str, depth: usize) {
        let mut bytes = form.bytes();
        while let Some(byte) = bytes.next() {
            let form = match (byte, (byte == b'@').then(|| bytes.next().unwrap())) {
                (_, Some(b'C')) => {
                    self.pick(&CONDITIONS[..if depth < 3 { CONDITIONS.len() } else { 1 }])
                }
                (_, Some(b'L')) if depth < 5 => self.pick(&["@V", "@V, @L", "@S,@L"]),
                (_, Some(b'R')) if depth < 5 => self.pick(&["(@L)", "(@L), @R"]),
                (_, Some(b'L')) => "@V",
                (_, Some(b'R')) => "(@V)",
                (_, Some(b'V')) => self.pick(&["@S", "@S", "@D", "NULL"]),
                (_, Some(b'P')) => {
                    if self.dialect == Postgresql {
                        "$1"
                    } else if self.dialect == Lime {
                        "b"
                    } else {
                        "?"
                    }
                }
                (b' ', None) if (self.choose)(24) == 23 => " @K",
                (_, Some(rule)) if rule != b'@' => {
                    self.leaf(rule);
                    continue;
                }
                _ => {
                    self.out.push(byte);
                    continue;
                }
            };
            match form.strip_prefix(' ') {
                Some(rest) => {
                    self.out.push(b' ');
                    self.expand(rest, depth + 1)
                }
                None => self.expand(form, depth + 1),
            }
        }
    }

    fn leaf(&mut self, rule: u8) {
        let (start, was_damaged) = (self.out.len(), self.is_damaged);
        let quote = if self.dialect == Mysql { '`' } else { '"' };
        let text = match rule {
            b'N' if self.dialect == Sqlite => self.pick(&["a", "`b c`", "[表]", "users"]).into(),
            b'N' => self
                .pick(&["a", "`b c`", "`チ表チ`", "`users`", "表"])
                .replace('`', &quote.to_string()),
            b'D' => self.pick(&["700007", "-700007", "7.7", ".7e-7", "0x77"]).into(),
            b'K' if self.dialect == Mysql => {
                self.pick(&["/* § */", "# §'§\n", "/*!999999 §'§ */", "/*+ § */"]).into()
            }
            b'K' => self.pick(&["/* § */", "-- §'§\n", "/* \"§ §'§ */"]).into(),
            b'J' => "$$ return '§' + § $$".into(),
            // Without the start of its statement, nothing shows that a word is a value.
            b'W' if self.damage == Damage::CutStart => "a".into(),
            b'W' => {
                self.pick(&["Zed", "Ж", "`Zed Zed`", "Zed-700007"]).replace('`', &quote.to_string())
            }
            _ => self.string(),
        };
        let marker = self.pick(&MARKERS);
        self.out.extend(encoded(&text.replace('§', marker), self.damage));
        if self.is_damaged && !was_damaged {
            unmark(&mut self.out[start..]);
        }
        self.values.push(start..self.out.len());
    }

    fn string(&mut self) -> String {
        let text = self.pick(TEXTS);
        let escaped = |quote: &str, by_backslash: bool| match by_backslash {
            true => text.replace('\\', "\\\\").replace('\'', "\\'").replace('"', "\\\""),
            false => text.replace(quote, &quote.repeat(2)),
        };
        if self.damage == Damage::BareQuote && !self.is_damaged && text.contains('\'') {
            self.is_damaged = true;
            return format!(
                "'{}'",
                if self.has_escapes { text.replace('\\', "\\\\") } else { text.into() }
            );
        }
        match (self.dialect, (self.choose)(8)) {
            (Postgresql, 5) => format!("$a${text}$a$"),
            (Postgresql, 6) => format!("E'{}'", escaped("'", true)),
            (Mysql, 5) => format!("_utf8mb4'{}'", escaped("'", self.has_escapes)),
            (Mysql, 6) | (Sqlite, 6) => format!("\"{}\"", escaped("\"", self.has_escapes)),
            (_, 7) if self.has_escapes => {
                format!("'{}'", text.replace('\\', "\\\\").replace('\'', "''"))
            }
            _ => format!("'{}'", escaped("'", self.has_escapes)),
        }
    }
}
