//! The settings that the weights do not tell: the scale, the stack rule and the shortcut.
//!
//! Each comes from the first source that states it, and is otherwise guessed. Either way the user
//! is told, since a network with a wrong setting still plays, only badly.

use std::{cell::OnceCell, num::NonZeroU8};

use super::{
    description::Description,
    layers::StackRule,
    options::{BucketMode, Options, parse_scale},
    published::{self, Published},
};
use crate::notes::Notes;

/// YaneuraOu's default.
const DEFAULT_SCALE: NonZeroU8 = NonZeroU8::new(16).unwrap();

const DESCRIPTION: &str = "the network's description";

/// All that is known about one network.
pub(super) struct Sources<'a> {
    pub(super) user_scale: Option<NonZeroU8>,
    pub(super) options: &'a Options,
    pub(super) description: &'a Description,
    /// As [`published`] writes it.
    pub(super) shape: String,
    pub(super) file: &'a [u8],
    /// What `file` turns out to be, once that has been asked.
    pub(super) identity: OnceCell<Option<&'static Published>>,
}

/// What an SFNN's weights show of its first two layers.
#[derive(Clone, Copy)]
pub(super) struct StackSizes {
    /// The first layer's outputs, counting any shortcut.
    pub(super) first: usize,
    pub(super) second: usize,
    /// Whether the weights that a shortcut would leave unused are all zero.
    pub(super) unused_are_zero: bool,
}

impl Sources<'_> {
    pub(super) fn scale(&self, notes: &mut Notes) -> NonZeroU8 {
        let stated = (self.user_scale.map(|scale| (scale, "the FV_SCALE option")))
            .or(self.options.scale)
            .or_else(|| Some((parse_scale(self.description.scale()?)?, DESCRIPTION)))
            .map(|(scale, source)| (scale, source.to_owned()))
            .or_else(|| self.known(|network| Some(network.scale)));
        if let Some((scale, source)) = stated {
            notes.sources.push(format!("FV_SCALE {scale} is from {source}"));
            return scale;
        }
        let (scale, reason) = match published::typical(&self.shape) {
            Some(like) => (like.scale, format!("from its shape, which is like {}", like.name)),
            None => (DEFAULT_SCALE, "(YaneuraOu's default; most networks want 20 to 40)".into()),
        };
        notes.warnings.push(format!(
            "FV_SCALE {scale} is a guess {reason}; set FV_SCALE to the value that its author gives"
        ));
        scale
    }

    /// `named` is the rule in the description, and `has_table` says whether a progress table came
    /// with the network.
    pub(super) fn rule(
        &self,
        named: Option<StackRule>,
        stacks: usize,
        has_table: bool,
        notes: &mut Notes,
    ) -> StackRule {
        let has_table = has_table || self.options.table.is_some();
        let (asked, auto) = match self.options.mode {
            Some((BucketMode::Rule(rule), file)) => (Some((rule, file)), None),
            Some((BucketMode::Auto, file)) => (None, has_table.then_some(file)),
            None => (None, None),
        };
        let stated = (asked.or(named.map(|rule| (rule, DESCRIPTION))))
            .map(|(rule, source)| (rule, source.to_owned()))
            .or_else(|| self.known(|network| network.rule))
            .or_else(|| Some((StackRule::Progress, format!("LS_BUCKET_MODE auto in {}", auto?))));
        if let Some((rule, source)) = stated {
            notes.sources.push(format!("the stack rule {rule} is from {source}"));
            if let Some(named) = named.filter(|&named| named != rule) {
                notes
                    .warnings
                    .push(format!("{source} says {rule}, but {DESCRIPTION} says {named}"));
            } else if asked.is_none() && has_table && rule == StackRule::KingRanks {
                notes.warnings.push(format!("the progress table is not used by {rule}"));
            }
            return rule;
        }
        // A ninth stack beside a progress table may be untrained, so it is used only on request.
        let rule =
            if stacks == 8 || has_table { StackRule::Progress } else { StackRule::KingRanks };
        notes.warnings.push(format!(
            "the stack rule {rule} is a guess from {stacks} stacks and {} progress table; check \
             it with the author's notes, and state it as LS_BUCKET_MODE in eval_options.txt",
            if has_table { "a" } else { "no" }
        ));
        rule
    }

    /// Whether the first layer's last output goes straight to the score. Both kinds of stack have
    /// the same size, and only most writers leave the unused weights at zero.
    pub(super) fn shortcut(&self, sizes: StackSizes, notes: &mut Notes) -> bool {
        let StackSizes { first, second, unused_are_zero } = sizes;
        let hidden = self.description.name().map(|name| name.hidden);
        let named = hidden.filter(|&hidden| hidden == first || hidden == first - 1);
        let described = (named.map(|hidden| hidden < first))
            .or(self.description.has_layer(first - 1, second).then_some(true));
        let stated = self.options.shortcut.or(described.map(|shortcut| (shortcut, DESCRIPTION)));

        // Some writers mean 1536-15-32 by this name, and others any network of that width.
        let has_old_name = self.description.network() == Some("SFNN-1536")
            && (self.shape.as_str(), first, second) == ("SFNN halfkahm2", 16, 32);
        if stated.is_none() && has_old_name && !unused_are_zero {
            notes.warnings.push(
                "the shortcut is a guess from the name SFNN-1536; if this network is 1536-16-32, \
                 put LS_SHORTCUT false in eval_options.txt"
                    .into(),
            );
            return true;
        }
        let (shortcut, source) = stated.unwrap_or((unused_are_zero, "its weights"));
        let has = if shortcut { "a" } else { "no" };
        notes.sources.push(format!("it has {has} shortcut, going by {source}"));
        shortcut
    }

    /// A `setting` of the published network that this one is, with the name of that source.
    fn known<T>(&self, setting: fn(&Published) -> Option<T>) -> Option<(T, String)> {
        let network = (*self.identity.get_or_init(|| published::identify(&self.shape, self.file)))?;
        Some((setting(network)?, format!("the list of known networks: this is {}", network.name)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The settings of a file with this shape and digest, and no other source.
    fn settings(shape: &str, digest: u64) -> (u8, StackRule, Notes) {
        let sources = Sources {
            user_scale: None,
            options: &Options::default(),
            description: &Description::new(b""),
            shape: shape.into(),
            file: &[],
            identity: published::with_digest(shape, digest).into(),
        };
        let mut notes = Notes::default();
        (sources.scale(&mut notes).get(), sources.rule(None, 9, false, &mut notes), notes)
    }

    #[test]
    fn a_digest_tells_networks_of_one_shape_apart() {
        let digests = [0x1141_d275_bcee_c911, 0x7680_68f0_d534_a060, 0];
        assert_eq!(digests.map(|digest| settings("HalfKP 256x2-32-32", digest).0), [20, 24, 16]);
    }

    #[test]
    fn a_known_network_needs_no_guess_even_without_its_files() {
        let (scale, rule, notes) = settings("SFNN halfkahm2", 0xe6b0_b6ac_99e9_5922);
        assert_eq!((scale, rule, notes.warnings.len()), (28, StackRule::Progress, 0));
        assert!(notes.sources[0].ends_with("this is NAGISA V3"));
    }

    #[test]
    fn an_unknown_network_gets_the_scale_of_its_shape_as_a_guess() {
        for (shape, expected) in [
            ("K-P 256x2-32-32", 16),
            ("HalfKP 1024x2-8-32", 20),
            ("HalfKP 512x2-8-64", 40),
            ("HalfKP 768x2-16-64", 40),
            ("SFNN ka2", 24),
            ("SFNN halfkahm2", 28),
            ("SFNN halfka2", 40),
        ] {
            let (scale, _, notes) = settings(shape, 0);
            assert_eq!(scale, expected, "{shape}");
            assert!(notes.warnings[0].starts_with(&format!("FV_SCALE {scale} is a guess")));
        }
    }
}
