//! Setting options, from the client and from `engine_options.txt`, which wins.

use std::path::Path;

use super::state::Engine;
use crate::{
    options::{
        self, Complaint, DEBUG_LOG_FILE,
        file::{self, Assignment, OPTIONS_FILE},
    },
    paths,
};

/// A file that is not an options file at all would otherwise get a message for each line.
const MAX_REPORTED_LINES: usize = 20;

impl Engine {
    pub(super) fn set_option(&mut self, name: &str, value: &str) {
        let is_fixed = |declared: &&str| self.fixed_options.contains(declared);
        if let Some(name) = options::declared_name(name).filter(is_fixed) {
            self.output.say(format_args!("{name} is unchanged: {OPTIONS_FILE} sets it"));
        } else if let Err(complaint) = self.settings.set(name, value) {
            self.output.say(complaint);
        }
    }

    pub(super) fn read_options_file(&mut self) {
        let path = paths::find(Path::new(OPTIONS_FILE));
        let text = file::read(&path).unwrap_or_else(|error| {
            self.output.say(format_args!("cannot read {}: {error}", path.display()));
            String::new()
        });
        self.fixed_options.clear();
        let complaints: Vec<_> = file::assignments(&text)
            .filter_map(|assignment| Some((assignment.line, self.fix_option(&assignment).err()?)))
            .collect();
        for (line, complaint) in complaints.iter().take(MAX_REPORTED_LINES) {
            self.output.say(format_args!("{}, line {line}: {complaint}", path.display()));
        }
        if !self.fixed_options.is_empty() {
            let names = Vec::from_iter(self.fixed_options.iter().copied()).join(", ");
            self.output.say(format_args!("{} sets {names}", path.display()));
        }
    }

    fn fix_option(
        &mut self,
        &Assignment { name, value, .. }: &Assignment,
    ) -> Result<(), Complaint> {
        let result = self.settings.set(name, value);
        if let Ok(()) | Err(Complaint::Clamped { .. }) = result {
            self.fixed_options.extend(options::declared_name(name));
        }
        if name.eq_ignore_ascii_case(DEBUG_LOG_FILE) {
            self.output.log_to(paths::parse(value).map(paths::beside_program));
        }
        result
    }
}
