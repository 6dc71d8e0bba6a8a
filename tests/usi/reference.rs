//! Checks against the reference data, in the folder that `NARIGOMA_REFERENCE` names.

use std::{env, fs, path::Path};

use crate::engine::Engine;

#[test]
#[ignore = "needs the reference data"]
fn real_games_are_declared_won_exactly_where_they_can_be() {
    let folder = env::var_os("NARIGOMA_REFERENCE").expect("NARIGOMA_REFERENCE is set");
    let table = fs::read_to_string(Path::new(&folder).join("data/endings.tsv")).unwrap();
    let mut engine = Engine::ready();
    for (name, declares) in [("aobazero-L918", false), ("aobazero-L923", true)] {
        let row = table.lines().find_map(|row| row.strip_prefix(&format!("{name}\tposition ")));
        let position = row.unwrap().split('\t').next().unwrap();
        assert_eq!(engine.search(position, "depth 4").best() == "win", declares, "{name}");
    }
}
