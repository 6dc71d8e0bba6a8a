//! One game, from its opening to its result. Every rule is `shogi-core`'s.

use std::time::SystemTime;

use anyhow::Result;
use shogi_client::{BestMove, GameOver, Score};
use shogi_core::{Color, Declaration, Game, Move, Rules};
use shogi_match::{Adjudicator, Dice};

use super::{
    clock::GameClock,
    contestant::{Contestant, Failure},
    outcome::{GameEnd, PlayedGame, Reason, Thought},
};
use crate::plan::RunPlan;

struct Referee {
    rules: Rules,
    clock: GameClock,
    adjudicator: Adjudicator,
    dice: Dice,
    game: Game,
    thoughts: Vec<Thought>,
}

/// Plays `opening` out. There is no game if the run is stopped first.
pub(super) fn play(
    plan: &RunPlan,
    contestants: &mut [Contestant; Color::COUNT],
    opening: Game,
    dice: Dice,
) -> Result<Option<PlayedGame>> {
    let started = SystemTime::now();
    let mut referee = Referee {
        rules: plan.conditions.rules(),
        clock: GameClock::new(contestants.each_ref().map(|contestant| contestant.engine.limits)),
        adjudicator: Adjudicator::new(plan.conditions.adjudication),
        dice,
        game: opening,
        thoughts: Vec::new(),
    };
    let outcome = match referee.play_out(contestants) {
        Ok(outcome) => outcome,
        Err((loser, Failure::Fault(reason, _))) if contestants[loser].is_excused(reason) => {
            return Ok(None);
        }
        Err((loser, Failure::Fault(reason, detail))) => {
            contestants[loser].dismiss();
            GameEnd { winner: Some(!loser), reason, detail: Some(detail) }
        }
        Err((_, Failure::Stopped)) => return Ok(None),
        Err((_, Failure::Fatal(error))) => return Err(error),
    };
    for color in Color::ALL {
        contestants[color].game_over(match outcome.winner {
            Some(winner) if winner == color => GameOver::Win,
            Some(_) => GameOver::Lose,
            None => GameOver::Draw,
        });
    }
    Ok(Some(PlayedGame { game: referee.game, thoughts: referee.thoughts, outcome, started }))
}

impl Referee {
    fn play_out(
        &mut self,
        contestants: &mut [Contestant; Color::COUNT],
    ) -> Result<GameEnd, (Color, Failure)> {
        for color in Color::ALL {
            contestants[color].new_game().map_err(|failure| (color, failure))?;
        }
        loop {
            let mover = self.game.position().side_to_move();
            match self.take_turn(mover, &mut contestants[mover]) {
                Ok(None) => {}
                Ok(Some(outcome)) => return Ok(outcome),
                Err(failure) => return Err((mover, failure)),
            }
        }
    }

    fn take_turn(
        &mut self,
        mover: Color,
        contestant: &mut Contestant,
    ) -> Result<Option<GameEnd>, Failure> {
        let (go, allowance) = (self.clock.go(mover), self.clock.allowance(mover));
        let (decision, thought) = contestant.think(&self.game, &go, allowance, &mut self.dice)?;
        self.clock.charge(mover, thought.elapsed);
        match decision {
            BestMove::Play { best, ponder } => {
                let outcome = self.play_move(mover, best, thought)?;
                if let (None, Some(guess)) = (&outcome, ponder) {
                    contestant.ponder(&mut self.game, guess, self.clock.go(mover));
                }
                Ok(outcome)
            }
            BestMove::Resign => Ok(Some(GameEnd::new(Some(!mover), Reason::Resignation))),
            BestMove::Declare => self.judge_declaration(mover).map(Some),
            BestMove::Unreadable(text) => {
                Err(Failure::Fault(Reason::IllegalMove, format!("played {text:?}: not a move")))
            }
        }
    }

    fn play_move(
        &mut self,
        mover: Color,
        mv: Move,
        thought: Thought,
    ) -> Result<Option<GameEnd>, Failure> {
        let number = self.game.position().move_number();
        let foul = |rule| Failure::Fault(Reason::IllegalMove, format!("played {mv}: {rule}"));
        self.game.play(mv).map_err(foul)?;
        let score = thought.info.score.map(|score| match score {
            Score::Centipawns(centipawns) => centipawns,
            Score::Mate { winning: true, .. } => Adjudicator::MATE,
            Score::Mate { winning: false, .. } => -Adjudicator::MATE,
        });
        let ruling = self.adjudicator.observe(mover, number, score);
        let adjudicated = ruling.map(|ruling| GameEnd::new(ruling.winner(), Reason::Adjudication));
        self.thoughts.push(thought);
        Ok(self.game.ending(self.rules).map(GameEnd::from).or(adjudicated))
    }

    fn judge_declaration(&self, mover: Color) -> Result<GameEnd, Failure> {
        let rule = self.rules.entering_king;
        match self.game.position().declaration(rule) {
            Declaration::Win => Ok(GameEnd::new(Some(mover), Reason::Declaration)),
            Declaration::Draw => Ok(GameEnd::new(None, Reason::Declaration)),
            Declaration::False => {
                let detail = format!("declared a win that {rule} does not give");
                Err(Failure::Fault(Reason::FalseDeclaration, detail))
            }
        }
    }
}
