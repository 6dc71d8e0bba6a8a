//! One game, from its opening to its result. Every rule is `shogi-core`'s.

use std::time::SystemTime;

use anyhow::Result;
use shogi_core::{Color, Declaration, Game, Move, Rules};
use shogi_usi::client::{BestMove, GameOver};

use super::{
    Outcome, PlayedGame, Reason, Thought,
    adjudicator::Adjudicator,
    clock::Clock,
    player::{Failure, Player},
};
use crate::{plan::Plan, seeded::Dice};

struct Referee {
    rules: Rules,
    clock: Clock,
    adjudicator: Adjudicator,
    dice: Dice,
    game: Game,
    thoughts: Vec<Thought>,
}

/// Plays `opening` out. There is no game if the run is stopped first.
pub(super) fn play(
    plan: &Plan,
    players: &mut [Player; Color::COUNT],
    opening: Game,
    dice: Dice,
) -> Result<Option<PlayedGame>> {
    let started = SystemTime::now();
    let mut referee = Referee {
        rules: plan.conditions.rules(),
        clock: Clock::new(players.each_ref().map(|player| player.engine.limits)),
        adjudicator: Adjudicator::new(plan.conditions.adjudication),
        dice,
        game: opening,
        thoughts: Vec::new(),
    };
    let outcome = match referee.play_out(players) {
        Ok(outcome) => outcome,
        Err((loser, Failure::Fault(reason, detail))) => {
            players[loser].dismiss();
            Outcome { winner: Some(!loser), reason, detail: Some(detail) }
        }
        Err((_, Failure::Stopped)) => return Ok(None),
        Err((_, Failure::Fatal(error))) => return Err(error),
    };
    for color in Color::ALL {
        players[color].game_over(match outcome.winner {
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
        players: &mut [Player; Color::COUNT],
    ) -> Result<Outcome, (Color, Failure)> {
        for color in Color::ALL {
            players[color].new_game().map_err(|failure| (color, failure))?;
        }
        loop {
            let mover = self.game.position().side_to_move();
            match self.take_turn(mover, &mut players[mover]) {
                Ok(None) => {}
                Ok(Some(outcome)) => return Ok(outcome),
                Err(failure) => return Err((mover, failure)),
            }
        }
    }

    fn take_turn(&mut self, mover: Color, player: &mut Player) -> Result<Option<Outcome>, Failure> {
        let (go, allowance) = (self.clock.go(mover), self.clock.allowance(mover));
        let (decision, thought) = player.think(&self.game, &go, allowance, &mut self.dice)?;
        self.clock.charge(mover, thought.elapsed);
        match decision {
            BestMove::Play { best, ponder } => {
                let outcome = self.play_move(mover, best, thought)?;
                if let (None, Some(guess)) = (&outcome, ponder) {
                    player.ponder(&mut self.game, guess, self.clock.go(mover));
                }
                Ok(outcome)
            }
            BestMove::Resign => Ok(Some(Outcome::new(Some(!mover), Reason::Resignation))),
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
    ) -> Result<Option<Outcome>, Failure> {
        let number = self.game.position().move_number();
        let foul = |rule| Failure::Fault(Reason::IllegalMove, format!("played {mv}: {rule}"));
        self.game.play(mv).map_err(foul)?;
        let verdict = self.adjudicator.observe(mover, number, thought.info.score);
        self.thoughts.push(thought);
        Ok(self.game.ending(self.rules).map(Outcome::from).or(verdict))
    }

    fn judge_declaration(&self, mover: Color) -> Result<Outcome, Failure> {
        let rule = self.rules.entering_king;
        match self.game.position().declaration(rule) {
            Declaration::Win => Ok(Outcome::new(Some(mover), Reason::Declaration)),
            Declaration::Draw => Ok(Outcome::new(None, Reason::Declaration)),
            Declaration::False => {
                let detail = format!("declared a win that {rule} does not give");
                Err(Failure::Fault(Reason::FalseDeclaration, detail))
            }
        }
    }
}
