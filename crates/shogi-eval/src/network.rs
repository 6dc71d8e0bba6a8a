//! A network's weights, and the ways to get them.

use std::{fmt, num::NonZeroU8, path::Path, sync::Arc};

use once_cell::sync::Lazy;

use crate::{
    NetworkError,
    accumulators::Transformer,
    file::{self, Contents},
    head::Head,
    native,
};

/// The files that `NARIGOMA_EMBED_NET` named at build time. Those that were not there are empty.
const EMBEDDED: [&[u8]; 3] = [
    include_bytes!(concat!(env!("OUT_DIR"), "/nn.bin")),
    include_bytes!(concat!(env!("OUT_DIR"), "/eval_options.txt")),
    include_bytes!(concat!(env!("OUT_DIR"), "/progress.bin")),
];

/// A network that is ready to run.
pub(crate) struct Model {
    pub(crate) transformer: Transformer,
    pub(crate) head: Head,
    /// What the head's output is divided by: `FV_SCALE`.
    pub(crate) scale: NonZeroU8,
    /// The shape and any settings, in ASCII, for the user.
    pub(crate) description: String,
}

/// A way of scoring positions. Clones share their weights.
///
/// It displays as one line of ASCII, such as `K-P 256x2-32-32, FV_SCALE 16, from a file`.
#[derive(Clone)]
pub struct Network {
    model: Arc<Model>,
    source: Arc<str>,
}

impl Network {
    /// The evaluation that needs no file.
    pub fn builtin() -> Self {
        static BUILTIN: Lazy<Network> = Lazy::new(|| Network::builtin_with_scale(None));
        BUILTIN.clone()
    }

    /// The same, with an `fv_scale` as in [`Self::load`]. Only a network that the builder has
    /// embedded in place of Narigoma's own can heed it.
    pub fn builtin_with_scale(fv_scale: Option<NonZeroU8>) -> Self {
        let [network, options, progress] = EMBEDDED;
        if network.is_empty() {
            return Self::own("built in");
        }
        let progress = Some(progress).filter(|bytes| !bytes.is_empty());
        match file::parse(Contents { path: None, network, options, progress }, fv_scale) {
            Ok(model) => Self::new(model, "embedded by the builder"),
            Err(error) => Self::own(&format!("built in (the builder's network {error})")),
        }
    }

    /// Reads the network at `path`: a file, or a folder that holds `nn.bin`. The shape is found
    /// from the file, and any `eval_options.txt` and `progress.bin` beside it are used.
    ///
    /// The network's output is divided by `fv_scale`. Without one, that is the `FV_SCALE` of
    /// `eval_options.txt`, or else 16. Narigoma's own kind fixes its scale and ignores both.
    ///
    /// # Errors
    /// A file is missing, damaged or of an unknown shape, or there is too little memory.
    pub fn load(path: &Path, fv_scale: Option<NonZeroU8>) -> Result<Self, NetworkError> {
        Ok(Self::new(file::load(path, fv_scale)?, "from a file"))
    }

    /// Reads the contents of a network file, as [`Self::load`] does for one that is alone in its
    /// folder.
    ///
    /// # Errors
    /// As for [`Self::load`].
    pub fn from_bytes(bytes: &[u8], fv_scale: Option<NonZeroU8>) -> Result<Self, NetworkError> {
        let contents = Contents { path: None, network: bytes, options: &[], progress: None };
        Ok(Self::new(file::parse(contents, fv_scale)?, "from memory"))
    }

    pub(crate) fn model(&self) -> &Arc<Model> {
        &self.model
    }

    fn new(model: Model, source: &str) -> Self {
        Self { model: Arc::new(model), source: source.into() }
    }

    /// The project's own network.
    fn own(source: &str) -> Self {
        Self::new(native::parse(native::EMBEDDED).expect("the embedded network is sound"), source)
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
