//! The commands that an engine receives, as types.

use shogi_core::{Game, GameError};

use crate::{
    bench,
    go::Go,
    words::{Words, excerpt, number},
};

/// One line of input.
#[derive(Debug)]
pub(crate) enum Command {
    Usi,
    SetOption {
        name: String,
        value: String,
    },
    IsReady,
    NewGame,
    Position(Result<Game, GameError>),
    Go(Go),
    Stop,
    /// Only the clock words of the [`Go`] mean anything.
    PonderHit(Go),
    GameOver,
    Quit,
    Diagram,
    Moves,
    Eval,
    Spsa,
    Bench(bench::Config),
    /// A line that asks for nothing we can do, and why.
    Invalid(String),
}

impl Command {
    /// The command on `line`, unless it is blank.
    pub(crate) fn parse(line: &str) -> Option<Self> {
        let mut words = Words::new(line);
        Some(match words.next()? {
            "usi" => Self::Usi,
            "setoption" => set_option(words),
            "isready" => Self::IsReady,
            "usinewgame" => Self::NewGame,
            "position" => Self::Position(words.rest().parse()),
            "go" => Self::Go(Go::parse(words)),
            "stop" => Self::Stop,
            "ponderhit" => Self::PonderHit(Go::parse(words)),
            "gameover" => Self::GameOver,
            "quit" => Self::Quit,
            "d" => Self::Diagram,
            "moves" => Self::Moves,
            "eval" => Self::Eval,
            "spsa" => Self::Spsa,
            "bench" => bench_config(words).map(Self::Bench).unwrap_or_else(|| {
                let usage = "bench [hash] [threads] [limit] [default] [movetime|depth|nodes]";
                Self::Invalid(format!("the form is: {usage}"))
            }),
            word => Self::Invalid(format!("unknown command {}", excerpt(word))),
        })
    }
}

fn set_option(mut words: Words<'_>) -> Command {
    match (words.next(), words.next(), words.next()) {
        (Some("name"), Some(name), Some("value") | None) => {
            Command::SetOption { name: name.to_owned(), value: words.rest().to_owned() }
        }
        _ => Command::Invalid("the form is: setoption name NAME value VALUE".to_owned()),
    }
}

/// Reads the arguments in YaneuraOu's order.
fn bench_config(mut words: Words<'_>) -> Option<bench::Config> {
    let positive = |word| u32::try_from(number(word)?).ok().filter(|&number| number > 0);
    let mut config = bench::Config::default();
    if let Some(word) = words.next() {
        config.hash_megabytes = positive(word)? as usize;
    }
    if let Some(word) = words.next() {
        config.threads = positive(word)? as usize;
    }
    if let Some(word) = words.next() {
        let limit = positive(word)?;
        config.limit = match (words.next().unwrap_or("default"), words.next()) {
            ("default", Some("depth")) => bench::Limit::Depth(limit),
            ("default", Some("nodes")) => bench::Limit::Nodes(limit.into()),
            ("default", Some("movetime") | None) => bench::Limit::Milliseconds(limit.into()),
            _ => return None,
        };
    }
    Some(config)
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, sample::select, test_runner::RngSeed};

    use super::*;

    fn option_value(line: &str) -> String {
        match Command::parse(line) {
            Some(Command::SetOption { value, .. }) => value,
            other => panic!("{line:?} gave {other:?}"),
        }
    }

    #[test]
    fn an_option_value_is_the_rest_of_the_line() {
        let path = "C:\\My  Nets\\value 将棋\u{3000}";
        assert_eq!(option_value(&format!(" setoption\tname EvalDir  value  {path} \r")), path);
    }

    #[test]
    fn a_value_may_be_left_out() {
        for ending in ["", " value", " value "] {
            assert_eq!(option_value(&format!("setoption name EvalFile{ending}")), "");
        }
    }

    #[test]
    fn bench_takes_its_arguments_in_the_usual_order() {
        let Some(Command::Bench(config)) = Command::parse("bench 64 2 9 default depth") else {
            panic!("not a bench");
        };
        assert_eq!((config.hash_megabytes, config.threads), (64, 2));
        assert_eq!(config.limit, bench::Limit::Depth(9));
        for line in ["bench 0", "bench 16 many", "bench 16 1 5 other.sfen"] {
            assert!(matches!(Command::parse(line), Some(Command::Invalid(_))), "{line}");
        }
    }

    fn word() -> impl Strategy<Value = String> {
        let known = "go position setoption bench ponderhit name value sfen startpos moves btime \
            byoyomi depth nodes mate perft searchmoves movestogo 7g7f -1 0.9 1e400 NaN \
            99999999999999999999999";
        let known: Vec<_> = known.split_whitespace().map(str::to_owned).collect();
        prop_oneof![4 => select(known), 1 => ".{0,8}"]
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn any_line_that_is_not_blank_is_a_command(words in prop::collection::vec(word(), 0..8)) {
            let line = words.join(" ");
            prop_assert_eq!(Command::parse(&line).is_none(), line.trim_ascii().is_empty());
        }
    }
}
