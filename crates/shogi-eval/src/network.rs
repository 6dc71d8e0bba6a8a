//! A network's weights, and the ways to get them.

use std::{
    fmt,
    num::NonZeroU8,
    path::{Path, PathBuf},
    sync::Arc,
};

use once_cell::sync::OnceCell;

use crate::{
    error::NetworkError,
    files::{self, Folder},
    model::Model,
    notes::Notes,
    shapes::{self, Format, Head, native},
};

/// The files that `NARIGOMA_EMBED_NET` named at build time. Those that were not there are empty.
const EMBEDDED: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/nn.bin"));
const EMBEDDED_FOLDER: Folder<'_> = Folder::Listed(&[
    ("eval_options.txt", include_bytes!(concat!(env!("OUT_DIR"), "/eval_options.txt"))),
    ("engine_options.txt", include_bytes!(concat!(env!("OUT_DIR"), "/engine_options.txt"))),
    ("progress.bin", include_bytes!(concat!(env!("OUT_DIR"), "/progress.bin"))),
]);

/// A way of scoring positions. Clones share their weights.
///
/// It displays as one line of ASCII, such as `K-P 256x2-32-32, FV_SCALE 16, from a file`.
#[derive(Clone)]
pub struct Network {
    model: Arc<Model<Head>>,
    notes: Arc<Notes>,
    source: Arc<str>,
}

impl Network {
    /// The evaluation that needs no file.
    ///
    /// # Panics
    /// If there is too little memory for it. [`Self::find`] makes that an error.
    pub fn builtin() -> Self {
        Self::builtin_with_scale(None)
    }

    /// The same, with an `fv_scale` as in [`Self::load`]. Only a network that the builder has
    /// embedded in place of Narigoma's own can heed it.
    ///
    /// # Panics
    /// As for [`Self::builtin`].
    pub fn builtin_with_scale(fv_scale: Option<NonZeroU8>) -> Self {
        Self::find(None, fv_scale).unwrap_or_else(|error| panic!("{error}"))
    }

    /// The network that a user means by a folder, a file or nothing: that of [`Self::load`], or
    /// without a `place` the built-in one.
    ///
    /// # Errors
    /// As for [`Self::load`].
    pub fn find(place: Option<&Path>, fv_scale: Option<NonZeroU8>) -> Result<Self, NetworkError> {
        static BUILTIN: OnceCell<Network> = OnceCell::new();
        match place {
            Some(place) => Self::load(place, fv_scale),
            None if fv_scale.is_some() && !EMBEDDED.is_empty() => Self::embedded(fv_scale),
            None => BUILTIN.get_or_try_init(|| Self::embedded(None)).cloned(),
        }
    }

    /// Reads the network at `path`: a file, or a folder that holds `nn.bin`. In a folder without
    /// one, a single `.bin` or `.nnue` file or a single unpacked folder does as well. The shape is
    /// found from the file, and the options files and any progress table beside it are used.
    ///
    /// The network's output is divided by `fv_scale`. Without one, that comes from the options
    /// files, the network's description or a list of known networks, or is guessed from its shape:
    /// see [`Self::sources`] and [`Self::warnings`]. Narigoma's own kind fixes its scale.
    ///
    /// # Errors
    /// A file is missing, damaged or of a kind that we lack, or there is too little memory.
    pub fn load(path: &Path, fv_scale: Option<NonZeroU8>) -> Result<Self, NetworkError> {
        let path = &files::locate(path)?;
        let network = &files::read_network(path, Format::of)
            .map_err(|fault| NetworkError::new(Some(path), fault))?;
        Ok(Self::new(shapes::parse(network, Folder::Beside(path), fv_scale)?, "from a file"))
    }

    /// The files that decide what [`Self::load`] gives for `path`, whether they exist or not. The
    /// network's own is the first.
    ///
    /// # Errors
    /// `path` is a folder with several networks.
    pub fn files(path: &Path) -> Result<Vec<PathBuf>, NetworkError> {
        let network = files::locate(path)?;
        let names = shapes::companions(Folder::Beside(&network));
        Ok([network.clone()]
            .into_iter()
            .chain(names.map(|name| network.with_file_name(name)))
            .collect())
    }

    /// Reads the contents of a network file, as [`Self::load`] does for one that is alone in its
    /// folder.
    ///
    /// # Errors
    /// As for [`Self::load`].
    pub fn from_bytes(bytes: &[u8], fv_scale: Option<NonZeroU8>) -> Result<Self, NetworkError> {
        Ok(Self::new(shapes::parse(bytes, Folder::Listed(&[]), fv_scale)?, "from memory"))
    }

    /// Where each setting came from, as lines of ASCII such as `FV_SCALE 24 is from
    /// eval_options.txt`. One that had to be guessed is among the [`Self::warnings`] instead.
    pub fn sources(&self) -> &[String] {
        &self.notes.sources
    }

    /// The score that stands for a logit of one in the games that the network learnt from. Only
    /// Narigoma's own kind states that.
    pub fn score_per_logit(&self) -> Option<u32> {
        match &self.model.head {
            Head::Native(output) => Some(output.score_per_logit),
            Head::YaneuraOu(_) => None,
        }
    }

    /// The warnings that came up on loading.
    pub(crate) fn doubts(&self) -> &[String] {
        &self.notes.warnings
    }

    pub(crate) fn model(&self) -> &Arc<Model<Head>> {
        &self.model
    }

    fn new((model, notes): (Model<Head>, Notes), source: &str) -> Self {
        Self { model: Arc::new(model), notes: Arc::new(notes), source: source.into() }
    }

    /// The builder's network if there is a sound one, or else the project's own.
    fn embedded(fv_scale: Option<NonZeroU8>) -> Result<Self, NetworkError> {
        if EMBEDDED.is_empty() {
            return Self::own("built in");
        }
        match shapes::parse(EMBEDDED, EMBEDDED_FOLDER, fv_scale) {
            Ok(parsed) => Ok(Self::new(parsed, "embedded by the builder")),
            Err(error) => Self::own(&format!("built in (the builder's network {error})")),
        }
    }

    fn own(source: &str) -> Result<Self, NetworkError> {
        let model = native::parse(native::EMBEDDED).map_err(NetworkError::in_builtin)?;
        Ok(Self::new((model.map_head(Head::Native), Notes::default()), source))
    }
}

impl fmt::Display for Network {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}, {}", self.model.description, self.source)
    }
}

impl fmt::Debug for Network {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Network({self})")
    }
}
