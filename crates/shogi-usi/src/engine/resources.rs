//! The searcher and the mate solver: made when first needed, and kept in step with the options.
//!
//! Allocating or clearing a large table takes seconds, so neither is done while a game's clock
//! runs, unless an option has been changed with no `isready` after it.

use std::{mem, sync::Arc};

use shogi_eval::Network;
use shogi_mate::Solver;
use shogi_search::{Player, ResourceError, Searcher, SkillLevel};

use super::{
    seed::fresh_seed,
    spare_memory::{self, Shortage},
};
use crate::{
    options::{DEFAULT_HASH_MEGABYTES, Settings},
    output::Output,
};

/// About what each search thread takes.
const THREAD_MEGABYTES: usize = 16;

/// What threads and tables must leave for a search's small allocations, which cannot fail softly.
const HEADROOM_MEGABYTES: usize = 4;

/// Whether slow work may be done now.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Timing {
    OnTheClock,
    OffTheClock,
}

#[derive(Default)]
pub(super) struct Resources {
    player: Option<SizedPlayer>,
    /// After `go mate` it holds most of `USI_Hash`, until there is time to take that back.
    solver: Option<SizedSolver>,
}

/// The sizes are those asked for, so that a size that failed is not tried again at every move.
struct SizedPlayer {
    player: Player,
    network: Arc<Network>,
    level: SkillLevel,
    threads: usize,
    megabytes: usize,
    /// The table's real size.
    granted_megabytes: usize,
    learnt: Learnt,
}

struct SizedSolver {
    solver: Solver,
    megabytes: usize,
    /// What it has left of those to the search's table.
    table_megabytes: usize,
}

/// Which game the table and the histories come from.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Learnt {
    Nothing,
    /// Some clients send `isready` between moves, and that must not cost them the table.
    InThisGame,
    InAnEarlierGame,
}

impl Resources {
    pub(super) fn get_ready(
        &mut self,
        network: Arc<Network>,
        settings: &Settings,
        output: &Output,
    ) -> Result<(), Shortage> {
        self.prepare(network, settings, Timing::OffTheClock, output).map(drop)
    }

    /// Notes that one game has ended or another begun. The clock may start at once.
    pub(super) fn change_game(&mut self) {
        if let Some(sized) = &mut self.player
            && sized.learnt == Learnt::InThisGame
        {
            sized.learnt = Learnt::InAnEarlierGame;
        }
    }

    /// The player, for a search. After `isready` this has nothing left to do.
    pub(super) fn player(
        &mut self,
        network: Arc<Network>,
        settings: &Settings,
        timing: Timing,
        output: &Output,
    ) -> Result<&mut Player, Shortage> {
        let sized = self.prepare(network, settings, timing, output)?;
        sized.learnt = Learnt::InThisGame;
        Ok(&mut sized.player)
    }

    /// The solver, with all of `USI_Hash` but what the search needs to go on playing.
    pub(super) fn solver(&mut self, settings: &Settings, output: &Output) -> Option<&mut Solver> {
        let wanted = settings.hash_megabytes;
        self.solver.take_if(|sized| sized.megabytes != wanted);
        if self.solver.is_none() {
            let mut table_megabytes = stand_in_megabytes(wanted);
            if let Some(sized) = &mut self.player {
                table_megabytes = table_megabytes.min(sized.granted_megabytes);
                sized.set_hash(table_megabytes, output);
            }
            self.solver = SizedSolver::new(wanted, table_megabytes, output);
        }
        self.solver.as_mut().map(|sized| &mut sized.solver)
    }

    fn prepare(
        &mut self,
        network: Arc<Network>,
        settings: &Settings,
        timing: Timing,
        output: &Output,
    ) -> Result<&mut SizedPlayer, Shortage> {
        if timing == Timing::OffTheClock {
            self.solver = None;
        }
        let sized = match &mut self.player {
            Some(sized) => sized,
            none => none.insert(SizedPlayer::new(network.clone())?),
        };
        sized.set_network(network);
        sized.set_level(settings.level)?;
        sized.player.set_style(settings.style);
        sized.set_threads(settings.threads, output);

        let whole = settings.hash_megabytes;
        let megabytes =
            self.solver.as_ref().map_or(whole, |solver| solver.table_megabytes.min(whole));
        if megabytes < whole {
            output.say(format_args!(
                "go mate has the rest of USI_Hash, so the table is {megabytes} MB until isready"
            ));
        }
        sized.set_hash(megabytes, output);
        sized.forget_earlier_game(timing);
        Ok(sized)
    }
}

impl SizedPlayer {
    fn new(network: Arc<Network>) -> Result<Self, Shortage> {
        spare_memory::check(THREAD_MEGABYTES + HEADROOM_MEGABYTES)?;
        let (player, level) = (Player::new(&network, fresh_seed()), SkillLevel::FULL);
        Ok(Self {
            player,
            network,
            level,
            threads: 1,
            megabytes: 1,
            granted_megabytes: 1,
            learnt: Learnt::Nothing,
        })
    }

    fn forget_earlier_game(&mut self, timing: Timing) {
        match (self.learnt, timing) {
            (Learnt::InAnEarlierGame, Timing::OnTheClock) => {
                self.player.searcher().forget_positions();
            }
            (Learnt::InAnEarlierGame, Timing::OffTheClock) => {
                self.player.clear();
                self.learnt = Learnt::Nothing;
            }
            (Learnt::Nothing | Learnt::InThisGame, _) => {}
        }
    }

    fn set_network(&mut self, network: Arc<Network>) {
        if !Arc::ptr_eq(&self.network, &network) {
            self.player.set_network(&network);
            self.network = network;
        }
    }

    fn set_level(&mut self, level: SkillLevel) -> Result<(), Shortage> {
        // The levels below full strength share a second searcher.
        if self.level == SkillLevel::FULL && level != self.level {
            spare_memory::check(THREAD_MEGABYTES + HEADROOM_MEGABYTES)?;
        }
        self.player.set_level(level);
        self.level = level;
        Ok(())
    }

    fn set_threads(&mut self, threads: usize, output: &Output) {
        if mem::replace(&mut self.threads, threads) != threads
            && let Err(error) = self.resize(Searcher::set_threads, threads, THREAD_MEGABYTES)
        {
            output.say(format_args!("Threads {threads}: {error}; using one thread"));
        }
    }

    fn set_hash(&mut self, megabytes: usize, output: &Output) {
        if mem::replace(&mut self.megabytes, megabytes) == megabytes {
            return;
        }
        self.granted_megabytes = megabytes;
        if let Err(error) = self.resize(Searcher::set_hash, megabytes, 1) {
            let granted = smaller_sizes(megabytes)
                .find(|&size| self.resize(Searcher::set_hash, size, 1).is_ok())
                .unwrap_or(1);
            output.say(format_args!("USI_Hash {megabytes}: {error}; using {granted} MB"));
            self.granted_megabytes = granted;
        }
    }

    /// Uses `set` to take `count` units of `megabytes` each. If that fails, one is left.
    fn resize(
        &mut self,
        set: fn(&mut Searcher, usize) -> Result<(), ResourceError>,
        count: usize,
        megabytes: usize,
    ) -> Result<(), Box<dyn std::error::Error>> {
        let searcher = self.player.searcher();
        // What is held now is given back first, so that it counts as free.
        set(searcher, 1)?;
        if count > 1 {
            spare_memory::check(count * megabytes + HEADROOM_MEGABYTES)?;
            set(searcher, count)?;
        }
        Ok(())
    }
}

impl SizedSolver {
    fn new(megabytes: usize, table_megabytes: usize, output: &Output) -> Option<Self> {
        let solver_within = |budget: usize| {
            let share = budget - stand_in_megabytes(budget);
            spare_memory::check(share + HEADROOM_MEGABYTES).ok()?;
            Some((budget, Solver::new(share).ok()?))
        };
        let mut budgets = [megabytes].into_iter().chain(smaller_sizes(megabytes));
        let granted = budgets.find_map(solver_within);
        let size = granted.as_ref().map_or(0, |&(size, _)| size);
        if size != megabytes {
            output.say(format_args!(
                "USI_Hash {megabytes}: there is not enough memory; using {size} MB"
            ));
        }
        granted.map(|(_, solver)| Self { solver, megabytes, table_megabytes })
    }
}

/// The part of `megabytes` that the search keeps while the solver has the rest. It is made in a few
/// milliseconds, and a search takes seconds to fill it.
fn stand_in_megabytes(megabytes: usize) -> usize {
    (megabytes / 8).clamp(1, 32)
}

/// The sizes to fall back on. The largest that fits would leave no memory for anything else.
fn smaller_sizes(megabytes: usize) -> impl Iterator<Item = usize> {
    [DEFAULT_HASH_MEGABYTES, 16, 1].into_iter().filter(move |&size| size < megabytes)
}
