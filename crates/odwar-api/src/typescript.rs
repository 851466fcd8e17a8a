//! Generates `messages.d.ts` from the handlers' types, and checks the committed file.

use std::collections::BTreeMap;

use odwar_play::EndReason;
use odwar_rules::Variant;
use ts_rs::{Config, TS, TypeVisitor};

const UPDATE_COMMAND: &str = "ODWAR_WRITE_TYPES=1 cargo test -p odwar-api --lib";

/// The declaration of every visited type and of its dependencies, by name.
struct Declarations {
    config: Config,
    by_name: BTreeMap<String, String>,
}

impl Declarations {
    /// Replaces the declaration of a type that Rust serializes as one of the strings in `values`.
    fn set_union(&mut self, name: &str, prefix: &str, values: impl Iterator<Item = &'static str>) {
        let union = values.map(|value| format!("{value:?}")).collect::<Vec<_>>().join(" | ");
        self.by_name.insert(name.into(), format!("export type {name} = {prefix}{union};\n"));
    }
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        T::visit_generics(self);
        if T::output_path().is_some() {
            let text = format!("{}export {}", T::docs().unwrap_or_default(), T::decl(&self.config));
            let text: String = text.lines().map(|line| format!("{}\n", line.trim_end())).collect();
            match self.by_name.insert(T::ident(&self.config), text.clone()) {
                Some(previous) => assert_eq!(previous, text, "two types have the same name"),
                None => T::visit_dependencies(self),
            }
        }
    }
}

#[test]
fn typescript_declarations_are_up_to_date() {
    let create_config = || Config::new().with_large_int("number");
    let mut types = Declarations { config: create_config(), by_name: BTreeMap::new() };
    let requests = crate::handlers::format_request_types(&create_config(), &mut types);
    let piece_kinds = Variant::ALL.into_iter().flat_map(Variant::piece_kinds);
    let other_reasons = EndReason::DECLARED.into_iter().chain([EndReason::TooLong]);
    types.set_union("Variant", "", Variant::ALL.into_iter().map(Variant::id));
    types.set_union("PieceKind", "", piece_kinds.map(|kind| kind.id()));
    types.set_union("EndReason", "Reason | ", other_reasons.map(EndReason::name));

    let types = types.by_name.into_values().collect::<Vec<_>>().join("\n");
    let expected = format!(
        "// Written by `{UPDATE_COMMAND}`.\n\nexport interface Calls {{\n{requests}}}\n\n{types}"
    );
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/messages.d.ts");
    if std::env::var_os("ODWAR_WRITE_TYPES").is_some() {
        std::fs::write(path, &expected).unwrap();
    }
    let committed = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert!(committed == expected, "messages.d.ts is out of date: run `{UPDATE_COMMAND}`");
}
