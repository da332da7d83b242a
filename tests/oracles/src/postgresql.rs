use lime_simd::sql::Dialect;
use pg_query::protobuf::{ScanToken, Token};

use crate::{Found, Kind, assert_same, ours};

/// The scanner's checks on a literal's value, which we leave to the parser.
const VALUE_ERRORS: [&str; 3] = ["Unicode", "invalid byte sequence", "parameter number too large"];

#[derive(Debug, Default)]
pub struct Tally {
    accepted: usize,
    refused: usize,
    bad_values: usize,
}

/// It stops at an error. So there must be an illegal token of ours, with none before its place.
pub fn compare(text: &str, tally: &mut Tally) {
    let found = ours(Dialect::Postgresql, text.as_bytes());
    match (scan(text), found.iter().position(|token| token.0 == Kind::Illegal)) {
        (Ok(theirs), _) => {
            assert_same(&found, &theirs, text.as_bytes());
            tally.accepted += 1;
        }
        (Err(error), _) if VALUE_ERRORS.iter().any(|words| error.contains(words)) => {
            tally.bad_values += 1
        }
        (Err(error), None) => panic!("{text:?} has no illegal token, but: {error}"),
        (Err(_), Some(illegal)) => {
            let start = found[illegal].1;
            assert!(
                scan(&text[start..found[illegal].2]).is_err() || scan(&text[start..]).is_err(),
                "{text:?}"
            );
            let before = scan(&text[..start])
                .unwrap_or_else(|error| panic!("{text:?}, before {start}: {error}"));
            assert_same(&found[..illegal], &before, text.as_bytes());
            tally.refused += 1;
        }
    }
}

pub fn scan(text: &str) -> Result<Vec<Found>, String> {
    let found = |token: &ScanToken| {
        let kind = match Token::try_from(token.token) {
            _ if token.keyword_kind != 0 => Kind::Word,
            Ok(Token::Ident | Token::Uident) => Kind::Word,
            Ok(Token::Iconst | Token::Fconst) => Kind::Number,
            Ok(Token::Sconst | Token::Usconst) => Kind::String,
            Ok(Token::Bconst | Token::Xconst) => Kind::Blob,
            Ok(Token::Param) => Kind::Parameter,
            Ok(Token::SqlComment | Token::CComment) => Kind::Comment,
            _ => Kind::Symbol,
        };
        (kind, token.start as usize, token.end as usize)
    };
    Ok(pg_query::scan(text).map_err(|error| error.to_string())?.tokens.iter().map(found).collect())
}
