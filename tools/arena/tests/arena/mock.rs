//! A USI engine that misbehaves on request. It is this very test program, started again so as to
//! run only [`engine`], which works on every system and needs no second binary.
//!
//! Its options:
//! - `Mode`: what it does on `go`. Without one it plays the first legal move.
//! - `Moves`: the words that it gives as `bestmove` first, one for each turn of a game.
//! - `Score`: the centipawns that it reports.
//! - `Log`: a file to which it adds each command that it receives.
//! - Those of [`HILL`], and `idle`, which does nothing: spin options to tune.

use std::{
    collections::HashMap,
    env,
    fs::{self, File},
    io::{self, Write},
    mem, process, thread,
    time::Duration,
};

use shogi_core::{Game, Move};
use shogi_match::Dice;

/// Set for the mock; it holds the number of a game in which to stop answering, or 0.
pub(crate) const VARIABLE: &str = "ARENA_MOCK";
/// The file to which it then writes its process number.
pub(crate) const STALLED: &str = "stalled";

/// Each option's name, its default, least and greatest value, and its best one. In the mode `hill`,
/// the further they are from that, the likelier the mock is to resign.
pub(crate) const HILL: [(&str, [i64; 3], i64); 2] =
    [("hill_narrow", [16, 0, 20], 9), ("hill_wide", [-500, -1000, 1000], 200)];

pub(crate) fn command() -> String {
    format!(
        "\"{}\" --exact mock::engine --ignored --nocapture",
        env::current_exe().unwrap().display()
    )
}

#[test]
#[ignore = "not a test, but the engine that the tests start"]
fn engine() {
    let Ok(stall_in) = env::var(VARIABLE) else { return };
    let mut mock = Mock { stall_in: stall_in.parse().unwrap(), ..Mock::default() };
    // Ends the line that the test runner has begun.
    println!();
    for line in io::stdin().lines().map_while(Result::ok).take_while(|line| line != "quit") {
        mock.obey(&line);
    }
    process::exit(0);
}

#[derive(Default)]
struct Mock {
    options: HashMap<String, String>,
    unlogged: String,
    game: Game,
    games: usize,
    turns: usize,
    stall_in: usize,
    /// Whether a `go` is waiting for `stop` or `ponderhit`.
    owes_move: bool,
}

impl Mock {
    fn option(&self, name: &str) -> &str {
        self.options.get(name).map_or("", String::as_str)
    }

    /// Lines wait here until the log has been named.
    fn log(&mut self, line: &str) {
        self.unlogged += &format!("{line}\n");
        if let Ok(mut file) = File::options().append(true).create(true).open(self.option("Log")) {
            file.write_all(mem::take(&mut self.unlogged).as_bytes()).unwrap();
        }
    }

    fn obey(&mut self, line: &str) {
        self.log(line);
        match line.split(' ').collect::<Vec<_>>()[..] {
            ["usi"] => {
                println!("id name Mock");
                for name in ["Mode", "Moves", "Score", "Log", "MaxMovesToDraw"] {
                    println!("option name {name} type string default <empty>");
                }
                for (name, [default, min, max], _) in HILL {
                    println!("option name {name} type spin default {default} min {min} max {max}");
                }
                println!("option name idle type spin default 50 min 0 max 100");
                println!("usiok");
            }
            ["setoption", "name", name, "value", ref value @ ..] => {
                self.options.insert(name.to_owned(), value.join(" "));
            }
            ["isready"] if self.option("Mode") == "unready" => {
                println!("Error! : no network");
                process::exit(1);
            }
            ["isready"] if self.option("Mode") == "grumpy" => {
                println!("info string no network, so I guess\nreadyok");
            }
            ["isready"] => println!("readyok"),
            ["gameover", ..] if self.option("Mode") == "one-game" => process::exit(0),
            ["usinewgame"] => (self.games, self.turns) = (self.games + 1, 0),
            ["position", ..] => self.game = line.parse().unwrap(),
            ["go", "ponder", ..] => self.owes_move = true,
            ["go", ..] => self.go(),
            ["stop" | "ponderhit"] if self.owes_move => self.answer(),
            _ => {}
        }
    }

    fn go(&mut self) {
        match self.option("Mode") {
            _ if self.games == self.stall_in => {
                fs::write(STALLED, process::id().to_string()).unwrap();
            }
            "hill" if self.blunders() => println!("bestmove resign"),
            "crash" => {
                eprintln!("out of tea");
                process::exit(3);
            }
            "hang" => thread::sleep(Duration::from_secs(60)),
            "late" => self.owes_move = true,
            "chatter" => loop {
                println!("info nodes 1\nreadyok");
            },
            "noisy" => {
                let noise = b"\x82\xa0\xff\xfe info\n".repeat(20_000);
                io::stderr().write_all(&noise).unwrap();
                io::stdout()
                    .write_all(&[noise, vec![b'x'; 1 << 20], vec![b'\n']].concat())
                    .unwrap();
                self.answer();
            }
            _ => self.answer(),
        }
    }

    /// Its luck depends only on the position and the values, as a real engine's does.
    fn blunders(&self) -> bool {
        let (mut chance, mut stream) = (0.05, 0_u64);
        for (name, [default, min, max], best) in HILL {
            let value = self.option(name).parse().unwrap_or(default);
            chance += (value - best).abs() as f64 / (max - min) as f64;
            stream = stream * 10_000 + (value - min) as u64;
        }
        let moves = self.game.to_string();
        let seed = moves.bytes().fold(0_u64, |seed, byte| seed.wrapping_mul(131) ^ u64::from(byte));
        Dice::new(seed, stream).chance(chance)
    }

    fn answer(&mut self) {
        self.owes_move = false;
        self.turns += 1;
        println!("info depth 3 nodes 1000 time 20 score cp {}", self.option("Score"));
        if let Some(word) = self.option("Moves").split_whitespace().nth(self.turns - 1) {
            return println!("bestmove {word}");
        }
        let Some(best) = first_move(&self.game) else { return println!("bestmove resign") };
        self.game.play(best).unwrap();
        match first_move(&self.game) {
            Some(guess) => println!("bestmove {best} ponder {guess}"),
            None => println!("bestmove {best}"),
        }
    }
}

fn first_move(game: &Game) -> Option<Move> {
    game.position().legal_moves().iter().copied().min()
}
