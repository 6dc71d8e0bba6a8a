//! What the text in the header of an `nn.bin` tells.
//!
//! A popular trainer writes one text for every shape, so sizes are never taken from it. But it
//! alone tells of some things that leave the size of a file as it is.

use super::layers::StackRule;

/// Real descriptions have a few hundred bytes.
const MAX_BYTES: usize = 1 << 16;

/// How much of a file's own text goes into a message.
const MAX_QUOTED: usize = 60;

/// Each method has an example of the part of the text that it reads.
pub(super) struct Description(String);

/// What a name such as `SFNN_HALFKA2_1024_7_64_K3K3` says.
pub(super) struct Name<'a> {
    /// The first layer's outputs, not counting a shortcut: here 7.
    pub(super) hidden: usize,
    /// All that follows the sizes: here `K3K3`.
    pub(super) scheme: Vec<&'a str>,
}

impl Description {
    pub(super) fn new(bytes: &[u8]) -> Self {
        // Its words end up in messages, which are plain ASCII.
        let plain = |&byte: &u8| if byte.is_ascii_graphic() { char::from(byte) } else { ' ' };
        Self(bytes.iter().take(MAX_BYTES).map(plain).collect())
    }

    /// `,fv_scale=24`
    pub(super) fn scale(&self) -> Option<&str> {
        self.0.split(',').find_map(|field| field.trim().strip_prefix("fv_scale="))
    }

    /// `Features=HalfKP(Friend)[125388->256x2]`: the name of the inputs, and their number.
    pub(super) fn inputs(&self) -> Option<(&str, usize)> {
        let (name, sizes) = self.after("Features=")?.split_once('[')?;
        Some((quoted(name.split('(').next()?), sizes.split_once("->")?.0.parse().ok()?))
    }

    /// `SqrClippedReLU` or `-Pairwise`: an activation that no classic network of YaneuraOu's has.
    pub(super) fn foreign_activation(&self) -> Option<&'static str> {
        ["SqrClippedReLU", "Pairwise"].into_iter().find(|word| self.0.contains(word))
    }

    /// `{LayerStack=9}`
    pub(super) fn stacks(&self) -> Option<usize> {
        self.after("{LayerStack=")?.split_once('}')?.0.parse().ok()
    }

    /// `Network=SFNN_HALFKA2_1024_7_64_K3K3`
    pub(super) fn name(&self) -> Option<Name<'_>> {
        let words: Vec<_> = self.network()?.split('_').collect();
        let are_sizes = |three: &[&str]| three.iter().all(|word| word.parse::<usize>().is_ok());
        let sizes = words.windows(3).position(are_sizes)?;
        Some(Name { hidden: words[sizes + 1].parse().ok()?, scheme: words[sizes + 3..].to_vec() })
    }

    /// The word after `Network=`.
    pub(super) fn network(&self) -> Option<&str> {
        let ends = |letter: char| !letter.is_ascii_alphanumeric() && !"_-".contains(letter);
        self.after("Network=")?.split(ends).next()
    }

    /// `AffineTransform[64<-7]`
    pub(super) fn has_layer(&self, inputs: usize, outputs: usize) -> bool {
        self.0.contains(&format!("AffineTransform[{outputs}<-{inputs}]"))
    }

    fn after(&self, key: &str) -> Option<&str> {
        Some(self.0.split_once(key)?.1)
    }
}

impl Name<'_> {
    /// The rule that the name states, if any.
    ///
    /// # Errors
    /// What it states in place of a rule of ours.
    pub(super) fn rule(&self) -> Result<Option<StackRule>, String> {
        // `C256_S128X4`: each group of the first layer's neurons reads only some of its weights.
        let is_grouping = |word: &&str| {
            word.strip_prefix(['C', 'c']).is_some_and(|count| count.parse::<usize>().is_ok())
        };
        let scheme = self.scheme.join("_");
        match StackRule::named(&scheme) {
            None if self.scheme.iter().any(is_grouping) => {
                Err(format!("a first layer in groups ({})", quoted(&scheme)))
            }
            None if !scheme.is_empty() => Err(foreign_scheme(&scheme)),
            rule => Ok(rule),
        }
    }
}

/// For a message about a stack rule that we lack. `name` is ASCII.
pub(super) fn foreign_scheme(name: &str) -> String {
    format!("the stack scheme {}, and not k3k3 or progress8", quoted(name))
}

fn quoted(ascii: &str) -> &str {
    &ascii[..ascii.len().min(MAX_QUOTED)]
}
