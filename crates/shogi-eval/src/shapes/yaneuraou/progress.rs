//! The table of the progress sum, which is inside `nn.bin` or beside it as `progress.bin`.

use super::inputs::Inputs;
use crate::{error::Fault, files::Reader, memory::reserve, transformer::progress::Progress};

const MAGIC: u32 = 0x6F50_524F;
const ENTRIES: usize = Inputs::HalfKp.rows();
const PART: &str = "the progress table";

/// What stands for a weight of one.
const UNIT: f64 = 65_536.0;

pub(super) struct ProgressTable {
    pub(super) bias: i32,
    weights: Vec<i32>,
}

impl From<ProgressTable> for Progress {
    fn from(table: ProgressTable) -> Self {
        Self { features: Inputs::HalfKp.features(), weights: table.weights }
    }
}

/// Reads the table that starts here in an `nn.bin`, if one does.
pub(super) fn read_embedded(reader: &mut Reader<'_>) -> Result<Option<ProgressTable>, Fault> {
    if !reader.rest().starts_with(&MAGIC.to_le_bytes()) {
        return Ok(None);
    }
    reader.u32(PART)?;
    let bias = reader.u32(PART)?.cast_signed();
    let entries = reader.values(ENTRIES, PART)?;
    let mut weights = reserve(ENTRIES)?;
    weights.extend(entries.iter().copied().map(i32::from_le_bytes));
    Ok(Some(ProgressTable { bias, weights }))
}

/// Reads a `progress.bin`.
pub(super) fn read_file(bytes: &[u8]) -> Result<ProgressTable, Fault> {
    let mut reader = Reader::new(bytes);
    let entries = reader.values(ENTRIES, PART)?;
    if !reader.rest().is_empty() {
        return Err(Fault::Damaged { offset: reader.offset(), cause: "the table should end here" });
    }
    let mut weights = reserve(ENTRIES)?;
    for (index, &entry) in entries.iter().enumerate() {
        let weight = (f64::from_le_bytes(entry) * UNIT).round();
        if !(f64::from(i32::MIN)..=f64::from(i32::MAX)).contains(&weight) {
            let cause = "a weight is out of range or not a number";
            return Err(Fault::Damaged { offset: index * entry.len(), cause });
        }
        weights.push(weight as i32);
    }
    Ok(ProgressTable { bias: 0, weights })
}
