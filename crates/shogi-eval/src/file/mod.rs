//! Reading networks from files. No length in a file is used before it has been checked.

mod classic;
mod inputs;
mod leb128;
mod options;
mod progress;
mod reader;
mod sfnn;

use std::{
    fs::{self, File},
    io::{self, Read},
    num::NonZeroU8,
    path::Path,
};

use options::Options;
pub(crate) use reader::Reader;

use crate::{Fault, NetworkError, memory::reserve, native, network::Model};

const NETWORK_FILE: &str = "nn.bin";
const OPTIONS_FILE: &str = "eval_options.txt";
const PROGRESS_FILE: &str = "progress.bin";

const MAX_NETWORK_BYTES: u64 = 4 << 30;
const MAX_COMPANION_BYTES: u64 = 16 << 20;

/// The widest accumulator, and what every width in a file is a multiple of.
const MAX_WIDTH: usize = 8192;
const WIDTH_STEP: usize = 32;

/// The sizes that the first and the second dense layer may have.
const FIRST_SIZES: [usize; 3] = [8, 16, 32];
const SECOND_SIZES: [usize; 3] = [32, 64, 96];

/// The kinds of file, which their first four bytes tell apart.
#[derive(Clone, Copy)]
enum Format {
    Native,
    YaneuraOu,
}

impl Format {
    fn of(bytes: &[u8]) -> Result<Self, Fault> {
        match Reader::new(bytes).u32("the header")? {
            0x7AF3_2F16 => Ok(Self::YaneuraOu),
            start if native::MAGIC.starts_with(&start.to_le_bytes()) => Ok(Self::Native),
            _ => Err(Fault::NotANetwork),
        }
    }
}

/// A network's file and those beside it.
#[derive(Clone, Copy)]
pub(crate) struct Contents<'a> {
    /// Where the network came from, for errors.
    pub(crate) path: Option<&'a Path>,
    pub(crate) network: &'a [u8],
    pub(crate) options: &'a [u8],
    pub(crate) progress: Option<&'a [u8]>,
}

impl Contents<'_> {
    fn blame_network(self, fault: Fault) -> NetworkError {
        NetworkError::new(self.path, fault)
    }

    fn blame(self, companion: &str, fault: Fault) -> NetworkError {
        let path = self.path.unwrap_or(Path::new(NETWORK_FILE)).with_file_name(companion);
        NetworkError::new(Some(&path), fault)
    }
}

/// Reads the network that `path` is or holds.
pub(crate) fn load(path: &Path, scale: Option<NonZeroU8>) -> Result<Model, NetworkError> {
    let path = if path.is_dir() { path.join(NETWORK_FILE) } else { path.to_owned() };
    let network = read_network(&path).map_err(|fault| NetworkError::new(Some(&path), fault))?;
    let options = read_companion(&path.with_file_name(OPTIONS_FILE))?.unwrap_or_default();
    let progress = read_companion(&path.with_file_name(PROGRESS_FILE))?;
    let progress = progress.as_deref();
    parse(Contents { path: Some(&path), network: &network, options: &options, progress }, scale)
}

pub(crate) fn parse(
    contents: Contents<'_>,
    scale: Option<NonZeroU8>,
) -> Result<Model, NetworkError> {
    match Format::of(contents.network).map_err(|fault| contents.blame_network(fault))? {
        Format::Native => {
            native::parse(contents.network).map_err(|fault| contents.blame_network(fault))
        }
        Format::YaneuraOu => parse_yaneuraou(contents, scale),
    }
}

fn parse_yaneuraou(
    contents: Contents<'_>,
    scale: Option<NonZeroU8>,
) -> Result<Model, NetworkError> {
    let blame = |fault| contents.blame_network(fault);
    let options = Options::parse(contents.options, scale)
        .map_err(|fault| contents.blame(OPTIONS_FILE, fault))?;
    let mut reader = Reader::new(contents.network);
    let hashes = read_header(&mut reader).map_err(blame)?;
    if !leb128::is_next(&reader) {
        return classic::read(reader, hashes, options.scale).map_err(blame);
    }
    let layout = sfnn::Layout::read(reader).map_err(blame)?;
    let rule = layout.rule(options.rule, contents.progress.is_some()).map_err(blame)?;
    let external = contents.progress.filter(|_| layout.needs_progress_file(rule));
    let external = external.map(progress::read_file).transpose();
    let external = external.map_err(|fault| contents.blame(PROGRESS_FILE, fault))?;
    layout.build(rule, external, options).map_err(blame)
}

/// The hashes at the start of an `nn.bin`.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Hashes {
    file: u32,
    transformer: u32,
}

fn read_header(reader: &mut Reader<'_>) -> Result<Hashes, Fault> {
    reader.u32("the header")?;
    let file = reader.u32("the header")?;
    // The description is skipped, since a popular trainer writes the same one for every shape.
    let length = reader.u32("the header")?;
    reader.bytes(length as usize, "the description")?;
    Ok(Hashes { file, transformer: reader.u32("the header")? })
}

pub(crate) fn read_network(path: &Path) -> Result<Vec<u8>, Fault> {
    // A large file of another kind is refused without being read.
    let mut start = Vec::new();
    open(path, MAX_NETWORK_BYTES)?.take(4).read_to_end(&mut start).map_err(Fault::Unreadable)?;
    Format::of(&start)?;
    read(path, MAX_NETWORK_BYTES)
}

fn read_companion(path: &Path) -> Result<Option<Vec<u8>>, NetworkError> {
    match read(path, MAX_COMPANION_BYTES) {
        Ok(bytes) => Ok(Some(bytes)),
        Err(Fault::Unreadable(error)) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(fault) => Err(NetworkError::new(Some(path), fault)),
    }
}

fn read(path: &Path, limit: u64) -> Result<Vec<u8>, Fault> {
    let mut file = open(path, limit)?;
    let mut bytes = reserve(usize::try_from(file.limit()).unwrap_or(usize::MAX))?;
    file.read_to_end(&mut bytes).map_err(Fault::Unreadable)?;
    Ok(bytes)
}

/// Opens a file, to be read no further than its present length.
fn open(path: &Path, limit: u64) -> Result<io::Take<File>, Fault> {
    let metadata = fs::metadata(path).map_err(Fault::Unreadable)?;
    // Opening a pipe can block, and a device can be endless.
    if !metadata.is_file() {
        return Err(Fault::Unreadable(io::Error::other("not a regular file")));
    }
    if metadata.len() > limit {
        return Err(Fault::TooLarge { limit });
    }
    Ok(File::open(path).map_err(Fault::Unreadable)?.take(metadata.len()))
}
