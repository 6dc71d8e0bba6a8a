//! An opponent for people: the search with a level of skill, an opening style and a small book.
//!
//! A move is chosen in two stages. What `opening` has prepared, from the `book` or a `plan` of
//! the `repertoire`, is played if a short search finds it sound. Failing that, the position is
//! searched as far as the `level` allows, and one of the best moves is drawn. A level may then
//! take a second, deeper look, and drop a move that loses much.

mod book;
mod deliberation;
mod habits;
mod level;
mod opening;
mod plan;
mod repertoire;
mod scale;
mod style;
#[cfg(test)]
mod tests;

use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use shogi_core::Game;
use shogi_eval::Network;

pub use level::{SkillLevel, UnknownLevel};
pub use scale::Scale;
pub use style::{OpeningStyle, UnknownStyle};

use self::{deliberation::Deliberation, habits::Habits, level::Ability, opening::Opening};
use crate::{Control, Limits, Options, Outcome, Progress, Searcher};

/// Plays games at a [`SkillLevel`] and in an [`OpeningStyle`].
///
/// With one seed and no time limit, the same calls always give the same results below full
/// strength, whatever the threads and table of [`Self::searcher`].
///
/// ```
/// use shogi_core::Game;
/// use shogi_eval::Network;
/// use shogi_search::{Control, Decision, Limits, OpeningStyle, Options, Player};
///
/// let mut player = Player::new(&Network::builtin(), 2024);
/// player.set_level("5".parse()?);
/// player.set_style(OpeningStyle::FourthFileRook);
///
/// // A level below 20 is a limit in itself.
/// let (game, limits) = (Game::default(), Limits::default());
/// let outcome = player.choose(&game, &limits, &Options::default(), &Control::new(), |_| {});
/// assert!(matches!(outcome.decision, Decision::Play { .. }));
/// # Ok::<(), shogi_search::UnknownLevel>(())
/// ```
pub struct Player {
    network: Network,
    scale: Scale,
    searcher: Searcher,
    /// Below full strength: the level's bounds, and a searcher of its own, whose one thread and
    /// small table no setting changes.
    bounded: Option<(Ability, Searcher)>,
    style: OpeningStyle,
    uses_book: bool,
    random: Xoshiro256PlusPlus,
    /// This game's choice among the plans of the style.
    lot: u16,
}

impl Player {
    /// A player at full strength, in any style and with the book. All its chance comes from `seed`.
    ///
    /// # Panics
    /// As [`Searcher::new`] does.
    pub fn new(network: &Network, seed: u64) -> Self {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        Self {
            network: network.clone(),
            scale: Scale::of(network),
            searcher: Searcher::new(network),
            bounded: None,
            style: OpeningStyle::Any,
            uses_book: true,
            lot: random.random(),
            random,
        }
    }

    /// The searcher that plays at full strength: for setting its threads and table, and for
    /// analysis, which no level or style should touch.
    pub fn searcher(&mut self) -> &mut Searcher {
        &mut self.searcher
    }

    /// Changes the network, and forgets what was learnt with the old one.
    pub fn set_network(&mut self, network: &Network) {
        self.network = network.clone();
        self.scale = Scale::of(network);
        self.searchers().for_each(|searcher| searcher.set_network(network));
    }

    /// Sets the level.
    ///
    /// # Panics
    /// As [`Searcher::new`] does: the levels below full strength have a searcher of their own.
    pub fn set_level(&mut self, level: SkillLevel) {
        let kept = self.bounded.take().map(|(_, searcher)| searcher);
        self.bounded = level
            .ability()
            .map(|ability| (ability, kept.unwrap_or_else(|| Searcher::new(&self.network))));
    }

    /// Sets the opening style.
    pub fn set_style(&mut self, style: OpeningStyle) {
        self.style = style;
    }

    /// Allows or forbids the built-in book. Styles do not need it.
    pub fn set_book(&mut self, allowed: bool) {
        self.uses_book = allowed;
    }

    /// Forgets everything, for a new game.
    pub fn clear(&mut self) {
        self.searchers().for_each(Searcher::clear);
        self.lot = self.random.random();
    }

    /// Chooses a move as [`Searcher::search`] does, within both `limits` and the level.
    ///
    /// Book and style are left aside when several lines or certain moves are asked for. At full
    /// strength in any style, the book is also left aside under a limit of depth or nodes, so that
    /// such a search can be repeated.
    ///
    /// Under a time limit, it takes [`Options::minimum_time`] even if the move is found sooner.
    pub fn choose(
        &mut self,
        game: &Game,
        limits: &Limits,
        options: &Options,
        control: &Control,
        mut report: impl FnMut(&Progress),
    ) -> Outcome {
        if game.moves().len() < 2 {
            self.lot = self.random.random();
        }
        let opening = self.opening(limits, options);
        let prepared = opening.prepared(game, &mut self.random);
        let (ability, searcher) = match &mut self.bounded {
            Some((ability, searcher)) => (Some(*ability), searcher),
            None => (None, &mut self.searcher),
        };
        // A weak level sees no further than its depth.
        let mate_solver = options.mate_solver && ability.is_none();
        let options = &Options { mate_solver, ..options.clone() };
        let scale = self.scale;
        let mut deliberation = Deliberation {
            searcher,
            scale,
            game,
            limits,
            ability,
            options,
            control,
            nodes_spent: 0,
        };

        let mut outcome = match ability {
            None => (deliberation.check(&prepared))
                .unwrap_or_else(|| deliberation.search(options.multi_pv, &mut report)),
            Some(ability) => {
                let mut habits =
                    Habits { ability, plan: opening.plan(game), random: &mut self.random };
                habits.choose(&mut deliberation, &prepared, &mut report)
            }
        };
        deliberation.wait();
        outcome.progress.nodes = deliberation.nodes_spent;
        outcome.progress.lines.truncate(options.multi_pv.max(1));
        outcome
    }

    fn opening(&self, limits: &Limits, options: &Options) -> Opening {
        let is_weakened = self.bounded.is_some();
        let is_timed = limits.clock.is_some() || limits.move_time.is_some();
        let is_counted =
            limits.depth.is_some() || limits.nodes.is_some() || limits.soft_nodes.is_some();
        let is_analysis = options.multi_pv > 1
            || !limits.moves.is_empty()
            || !(is_timed || is_counted || is_weakened);
        // Left to itself a shallow search never castles, so a weak level always has a plan.
        let uses_plan = !is_analysis && (is_weakened || self.style != OpeningStyle::Any);
        let uses_book = !is_analysis && self.uses_book && (uses_plan || !is_counted);
        Opening { style: self.style, uses_book, uses_plan, lot: self.lot }
    }

    fn searchers(&mut self) -> impl Iterator<Item = &mut Searcher> {
        let bounded = self.bounded.as_mut().map(|(_, searcher)| searcher);
        std::iter::once(&mut self.searcher).chain(bounded)
    }
}
