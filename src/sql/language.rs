//! Which syntax and which client each dialect stands for.

use super::client::{self, Client};
use super::dialect::{self, Dialect, Syntax};

static LIME: Syntax = Syntax::of(dialect::lime::RULES);
static POSTGRESQL: Syntax = Syntax::of(dialect::postgresql::RULES);
static MYSQL: Syntax = Syntax::of(dialect::mysql::RULES);
static SQLITE: Syntax = Syntax::of(dialect::sqlite::RULES);

const _: () = assert!(
    LIME.forms.is_some()
        && POSTGRESQL.forms.is_some()
        && MYSQL.forms.is_some()
        && SQLITE.forms.is_some(),
    "a dialect has lost the fast path"
);

/// The rules that a text starts under.
#[derive(Clone, Copy)]
pub(crate) struct Language {
    pub(super) syntax: &'static Syntax,
    pub(super) client: Option<&'static Client>,
}

impl From<Dialect> for Language {
    #[inline]
    fn from(dialect: Dialect) -> Self {
        let (syntax, client) = match dialect {
            Dialect::Lime => (&LIME, None),
            Dialect::Postgresql => (&POSTGRESQL, Some(&client::psql::CLIENT)),
            Dialect::Mysql => (&MYSQL, Some(&client::mysql::CLIENT)),
            Dialect::Sqlite => (&SQLITE, Some(&client::sqlite::CLIENT)),
        };
        Self { syntax, client }
    }
}

impl std::fmt::Debug for Language {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let is_it = |&dialect: &Dialect| std::ptr::eq(Self::from(dialect).syntax, self.syntax);
        Dialect::ALL.into_iter().find(is_it).fmt(f)
    }
}
