//! Our digests against libpg_query's fingerprints and parse trees, and cut at every byte.

use std::collections::{BTreeSet, HashMap};

use lime_simd::sql::{Dialect, DigestOptions, Digester};
use pg_query::NodeEnum;
use serde_json::Value;

use crate::{Kind, postgresql};

#[derive(Debug, Default)]
pub struct Tally {
    cuts: usize,
    /// The statements in which either finds a table.
    pub with_tables: usize,
    /// Operation and tables.
    pub agreed: usize,
    /// In one group of ours with a query that libpg_query keeps apart.
    joined: usize,
}

pub struct Comparer {
    digester: Digester,
    /// For each fingerprint of ours, the first query and libpg_query's fingerprint.
    groups: HashMap<u64, (String, u64)>,
    pub tally: Tally,
}

impl Comparer {
    pub fn new() -> Self {
        let digester = Digester::new(
            Dialect::Postgresql,
            DigestOptions { summary: true, ..Default::default() },
        )
        .unwrap();
        Self { digester, groups: HashMap::new(), tally: Tally::default() }
    }

    pub fn compare(&mut self, query: &str) {
        let marked = marked(query).unwrap_or_default();
        for cut in (0..=marked.len().min(4096)).map(|cut| &marked[..cut]) {
            let digest = self.digester.digest(cut).unwrap();
            let shown = [digest.text(), digest.summary()].concat();
            assert!(
                !shown.contains("Zz") && !shown.contains("70707"),
                "{} leaks in {shown}",
                cut.escape_ascii()
            );
            self.tally.cuts += 1;
        }
        let (Ok(tree), Ok(theirs)) =
            (pg_query::parse(query, 0), pg_query::fingerprint(query, 0, 0))
        else {
            return;
        };
        let digest = self.digester.digest(query.as_bytes()).unwrap();
        assert!(!digest.is_broken, "{query:?} is valid, but is called broken");
        let (first, fingerprint) =
            self.groups.entry(digest.fingerprint).or_insert((query.into(), theirs.value));
        if *fingerprint != theirs.value {
            self.tally.joined += 1;
            tell(format_args!("joined: {first:?} and {query:?}"));
        }

        let statements =
            tree.protobuf.stmts.iter().filter_map(|raw| raw.stmt.as_ref()?.node.as_ref());
        let statements: Vec<_> = statements.collect();
        let operations: &[&str] = match statements.first() {
            Some(NodeEnum::SelectStmt(_)) => &["SELECT", "VALUES", "TABLE"],
            Some(NodeEnum::InsertStmt(_)) => &["INSERT"],
            Some(NodeEnum::UpdateStmt(_)) => &["UPDATE"],
            Some(NodeEnum::DeleteStmt(_)) => &["DELETE"],
            _ => &[digest.operation()],
        };
        let mut tables = BTreeSet::new();
        find_tables(&serde_json::to_value(&statements).unwrap(), &[], &mut tables);
        let ours: BTreeSet<_> =
            digest.tables().map(|table| table.replace('"', "").to_lowercase()).collect();
        assert_eq!(digest.statement_count, statements.len(), "{query:?}");
        if tables.is_empty() && ours.is_empty() {
            return;
        }
        self.tally.with_tables += 1;
        if ours == tables && operations.contains(&digest.operation()) {
            self.tally.agreed += 1;
        } else {
            tell(format_args!(
                "differs: {query:?}: {} {ours:?}, not {tables:?}",
                digest.operation()
            ));
        }
    }
}

/// With a marker in each integer, plain string and comment that PostgreSQL's scanner finds.
fn marked(query: &str) -> Option<Vec<u8>> {
    let query = query.replace("Zz", "zz").replace("70707", "60606");
    let mut marked = query.clone().into_bytes();
    for (kind, start, end) in postgresql::scan(&query).ok()?.into_iter().rev() {
        let (at, marker) = match (kind, &query.as_bytes()[start..end]) {
            // More digits than a position or a length has.
            (Kind::Number, digits) if digits.iter().all(u8::is_ascii_digit) => (end, "70707"),
            (Kind::String, [b'\'', ..]) => (start + 1, "Zz "),
            (Kind::Comment, _) => (start + 2, " Zz "),
            _ => continue,
        };
        marked.splice(at..at, marker.bytes());
    }
    Some(marked)
}

fn tell(difference: std::fmt::Arguments<'_>) {
    if std::env::var_os("LSIMD_SHOW_DIFFERENCES").is_some() {
        println!("{difference}");
    }
}

/// The tree has only a list of strings for what is dropped or commented on. The last may name a part of a table.
fn add_named_objects(node: &Value, tables: &mut BTreeSet<String>) {
    use pg_query::protobuf::ObjectType::{self, *};
    let kind = node["remove_type"].as_i64().or(node["objtype"].as_i64()).unwrap_or(0);
    let own_parts = match ObjectType::try_from(kind as i32) {
        Ok(
            ObjectTable | ObjectView | ObjectMatview | ObjectForeignTable | ObjectSequence
            | ObjectIndex,
        ) => 0,
        Ok(ObjectColumn | ObjectTabconstraint | ObjectTrigger | ObjectRule | ObjectPolicy) => 1,
        _ => return,
    };
    for object in node["objects"].as_array().into_iter().flatten().chain([&node["object"]]) {
        let parts = object["node"]["List"]["items"].as_array().into_iter().flatten();
        let parts: Vec<_> =
            parts.filter_map(|part| part["node"]["String"]["sval"].as_str()).collect();
        if parts.len() > own_parts {
            tables.insert(parts[..parts.len() - own_parts].join(".").to_lowercase());
        }
    }
}

/// Every relation in the tree, but for those that `WITH` gives and the aliases in `FOR UPDATE OF`.
fn find_tables(node: &Value, common: &[&str], tables: &mut BTreeSet<String>) {
    let mut common = common.to_vec();
    let given = node["with_clause"]["ctes"].as_array().into_iter().flatten();
    common.extend(given.filter_map(|table| table["node"]["CommonTableExpr"]["ctename"].as_str()));
    match node {
        Value::Object(fields) if fields.contains_key("relname") => {
            let parts =
                ["catalogname", "schemaname", "relname"].map(|part| node[part].as_str().unwrap());
            let name = parts.join(".").trim_start_matches('.').to_owned();
            if !common.contains(&name.as_str()) {
                tables.insert(name.to_lowercase());
            }
        }
        Value::Object(fields) => {
            add_named_objects(node, tables);
            for (_, field) in fields.iter().filter(|(name, _)| *name != "locking_clause") {
                find_tables(field, &common, tables);
            }
        }
        Value::Array(items) => items.iter().for_each(|item| find_tables(item, &common, tables)),
        _ => {}
    }
}
