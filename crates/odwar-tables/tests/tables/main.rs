//! Tests the values against the move generator and published figures, the timing, and the files.

mod consistency;
mod files;
mod timing;
mod values;

use odwar_rules::Position;
use odwar_tables::{Material, Tables};

fn solve_tables(rules: &str, letters: &str) -> Tables {
    let mut tables = Tables::new(rules.parse().unwrap()).unwrap();
    tables.solve(parse_material(&tables, letters), &mut |_| true).unwrap();
    tables
}

fn parse_material(tables: &Tables, letters: &str) -> Material {
    Material::parse(tables.rules(), letters).unwrap()
}

fn parse_fen(tables: &Tables, fen: &str) -> Position {
    Position::from_fen(tables.rules(), fen).unwrap()
}
