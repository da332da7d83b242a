//! Bits of SQL, and seeded inputs made of them.

use super::random::Random;

#[rustfmt::skip]
pub const COMMON: &[&[u8]] = &[
    b" ", b" ", b"  ", b"\t", b"\n", b"\r", b"\r\n", b"a", b"AB", b"SeLeCt", b"_", b"t1", b" 0 ",
    b" 42", b" 1.5 ", b" 7. ", b".", b",", b"(", b")", b";", b"+", b"-", b"*", b"/", b"%", b"~",
    b"<", b">", b"=", b"!", b"|", b"<=", b"<>", b"||", b":", b"$", b"]", b"\\", b"\0", b"\x0c",
    b"'it''s'", b"''", b"'--'", b"'\"'", "'né\n'".as_bytes(), b"\"a\"\"b\"", b"\"'\"", b"`a`",
    b"[a[]", b"/* ' */", b"/**/", b"/*/ */", b"/*\r\n*/", b"-- '\n", b"--\r",
    b"fifteen_letters", b"sixteen__letters", b"_and_more", b"1.5e-7,", b"0x1F,", b"2e5 ", b"x'2A',",
    b"a.b", b" $1", b"::", b"->", b"->>", b"?", b" :n", b" @v", b"N'n'", b"E'\\''", b"$$;$$", b"# c\n",
];

#[rustfmt::skip]
pub const RARE: &[&[u8]] = &[
    b"'", b"\"", b"`", b"[", b"/*", b"*/", b"--", b"&", b"x", b"X'", b"x'2A'", b"N'n'", b"u", b"U&'",
    b"u&'a''b'", b"U&'a' UESCAPE '!'", b"u&''uescape", b" UESCAPE ", b"uescape'''", b"0", b"1",
    b"0x", b"0XfF", b"e", b"E1", b"1e", b"1e+", b"1.e-3", b".5", b"1.2.3", b"1..", b"12ab",
    "é".as_bytes(), "名前".as_bytes(), "€".as_bytes(), "𝒳".as_bytes(), "·".as_bytes(),
    "\u{301}".as_bytes(), b"\xEF\xBB\xBF", b"\xFF\xFE", b"\xFE\xFF", b"\xE9", b"\x80", b"\xE2\x82",
    b"\xF0\x9F\x98", b"\xED\xA0\x80", b"\xC0\xAF", b"\x0B", b"\x7F", b"$a$", b"$$", b"$b", b"1_0",
    b"0o7", b"0b1", b"b'01'", b"b'2'", b"x'1'", b"e'", b"\\'", b"\\\\", b"\"\"", b"u&\"", b"'\n'", b"@", b"@@",
    b"#", b"^", b"{", b":=", b"<=>", b"=>", b"&&", b"..", b"?2", b"$a(", b"\\N", b"/*!", b"/*M!100100",
    b"/*+", b"-- ", b"2nd", b"t.1e5", b"f", b"n", b"9.$9",
];

#[rustfmt::skip]
pub const SCRIPT: &[&[u8]] = &[
    b";", b";\n", b";\r\n", b"copy t from stdin;\n", b"COPY ", b" from stdin", b"\n\\.\n", b"\\.\r\n", b"\\.",
    b"\\copy t from stdin\n", b"\\echo 'a\\\\b' ", b"\\g", b"\\r\n", b"\\;", b"\\\\", b"\\c", b"\\-",
    b"DELIMITER $$\n", b"delimiter ;;\r\n", b"\ndelimiter //\n", b"\\d ;\n", b"$$", b";;", b"//", b"use a\n",
    b"\n.mode a'\n", b"\n#", b"create trigger ", b"create function ", b" begin atomic ", b" begin ",
    b" end", b"; end;", b"explain ", b"(", b")", b"/*!40101 ", b" */",
    b";set standard_conforming_strings=off;", b";RESET ALL;", b";set local standard_conforming_strings to off;",
    b";set sql_mode='ANSI';", b";SET sql_mode=1048576;", b";set sql_mode=@a;", b";set sql_mode='';",
    b";set names 'sjis';", b";set names 'gbk';", b";set character_set_client=@a;", b";set names 'utf8';", b"\x95\\",
    b"\x95`", b"\x81\x81", b"\ngo\n", b"\n / ", b"\n.import <<a t\n", b"\na\n", b"/*+ a */", b"\n-- MySQL dump 1\n",
    b"\n-- Dump completed\n", b"/*M!999999", b" language js as ", b" if ", b" then ", b"\nstatus", b"PGCOPY\n\xFF\r\n\0",
    b"set_config(", b"\"set_config\"('client_encoding'", b";do $$", b"standard_conforming_strings", b";update ", b"pg_settings",
    b";alter role a ", b";begin;", b";rollback;", b"\\gdesc\n", b"\\if a\n", b"\\endif\n", b";set @a=4;", b"@a", b"/*!80000 ",
    b";execute ", b"'sql_mode'", b"\n\xEF\xBB\xBF", b"go\n", b"\n .x (",
    b";insert into ", b";with ", b" csv", b";use ", b";commit;", b";END;", b";set autocommit = 0;", b"\n\x0B go\n",
    b";select  \"pg_catalog\".set_config(", b"=-", b"1b2", b"b'",
];

pub fn random_sql(random: &mut Random, most_fragments: usize) -> Vec<u8> {
    // With few fragments in play, each meets the others often.
    let (rare_share, script_share) = (random.pick(&[0, 1, 5, 50]), random.pick(&[0, 0, 10, 40]));
    let count = random.pick(&[3, 8, 20, 60]);
    let mut fragment = |_| match random.below(100) {
        draw if draw < rare_share => random.pick(RARE),
        draw if draw >= 100 - script_share => random.pick(SCRIPT),
        _ => random.pick(COMMON),
    };
    let fragments: Vec<&[u8]> = (0..count).map(&mut fragment).collect();
    (0..random.below(most_fragments)).flat_map(|_| random.pick(&fragments)).copied().collect()
}
