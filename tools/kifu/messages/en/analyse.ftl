# `kifu analyse`: in the terminal, and then on its pages.

## Progress and failures

analysing = analysing { $moves } moves at { $allowance }
analysing-file = analysing { $file }
progress = Analysing { $bar } positions, { $left } left
nodes-a-position = { $nodes } nodes a position
time-a-position = { $millis } ms a position
too-long = { $file }: { $moves } moves are more than the { $most } that can be analysed
outputs-clash = --html and --kif name the same file
output-is-file = { $file } is a file, but the pages of several records need a folder
kif-needs-one-record = --kif is for one record at a time
player-needs-several-records = --player is for a folder or several records
cannot-make-output = cannot write to { $file } (--html chooses another folder)
no-names = --player needs records that name their players, and none of these does
input-needs-one-record = standard input cannot be one of several records
no-games = { $file } holds no games
no-such-player = no one player is named { $name }; the names are { $names }
some-unreadable = { $broken } of { $all } records could not be read
skipped-no-moves = skipped { $file }: it has no moves
skipped-problem = skipped { $file }: it is a mate problem, which kifu mate solves
skipped-copy = skipped { $file }: it is the same game as { $other }
skipped-other = skipped { $cause }
cannot-open = cannot open { $file } in a browser: { $cause }
option-needs-value = write it as NAME=VALUE
engine-lacks-option = it has no option { $name }
engine-gives-no-scores = the engine reports no scores, so it cannot judge moves

## Verdicts

inaccuracy = inaccuracy
mistake = mistake
blunder = blunder
missed-mate = missed mate
inaccuracies = { $count } { $count ->
        [one] inaccuracy
       *[other] inaccuracies
    }
mistakes = { $count } { $count ->
        [one] mistake
       *[other] mistakes
    }
blunders = { $count } { $count ->
        [one] blunder
       *[other] blunders
    }
missed-mates = { $count } { $count ->
        [one] missed mate
       *[other] missed mates
    }
no-mistakes = no mistakes found
comma = { ", " }
verdict = { $fault }, winning chance { $swing }
swing-with-handicap = { $swing }, worth { $points } points in an even game
advice-better = Better
advice-mate = Mate in { $plies }
accuracy-is = accuracy { $percent }
mates-in = { $side } mates in { $plies }
wins = { $side } wins
final-position = Final position ({ $evaluation }): { $line }

# What --kif writes at a marked move.
remark-inaccuracy = 疑問手 (inaccuracy)
remark-mistake = 悪手 (mistake)
remark-blunder = 大悪手 (blunder)
remark-missed-mate = 詰み逃し (missed mate)

## Games

versus = vs
# The two sides of a handicap game.
receiver = Black
giver = White
unnamed = { $side } (no name)
length = { $moves } { $moves ->
        [one] move
       *[other] moves
    }
result-won = { $length }, { $side } wins by { $how }
result-undecided = { $length }, { $how }
results = { $games } { $games ->
        [one] game
       *[other] games
    }, { $wins } won, { $losses } lost
phase-opening = Opening
phase-middle-game = Middle game
phase-endgame = Endgame

## Openings

opening-yagura = Yagura
opening-gangi = Gangi
opening-bishop-exchange = Bishop exchange
opening-double-wing = Double wing
opening-side-pawn = Side pawn
opening-climbing-silver = Climbing silver
opening-static-anaguma = Static Anaguma
opening-static-rook = Static rook
opening-other = Other static rook
opening-central-rook = Central rook
opening-fourth-file-rook = Fourth-file rook
opening-third-file-rook = Third-file rook
opening-opposing-rook = Opposing rook
opening-ranging-anaguma = Ranging Anaguma
opening-double-ranging-rook = Double ranging rook
opening-handicap = Handicap
opening-unknown = Unknown
opening-against = { $opening } (opponent's)

## Castles

castle-static-anaguma = Static Anaguma
castle-ranging-anaguma = Ranging Anaguma
castle-millennium = Millennium
castle-silver-crown = Silver crown
castle-high-mino = High Mino
castle-mino = Mino
castle-left-mino = Left Mino
castle-yagura = Yagura
castle-half-yagura = Half Yagura
castle-gangi = Gangi
castle-elmo = Elmo
castle-kinmusou = Peerless golds
castle-right-king = Right king
castle-boat = Boat
castle-crab = Crab
castle-central-house = Central house

## A game's page

page-footer = Analysed by { $engine } at { $allowance }. Scores are Black's lead in the engine's centipawns; winning chances are estimated from them.
page-no-script = The board needs JavaScript.
page-all-games = All games
page-chance = { $side }'s winning chance
page-chance-with-handicap = { $side }'s winning chance, counting the handicap as level
page-start = Start
page-previous = Back
page-next = Forward
page-end = End
page-next-mistake = Next mistake
page-flip = Flip
page-verdict = { $side }'s { $fault }: { $swing }
page-from-here = From here

## A folder's page

index-title = Review of { $games } { $games ->
        [one] game
       *[other] games
    }
index-player = Player
index-by-phase = By phase
index-by-opening = By opening
index-all = All
index-played = games
index-won = won
index-lost = lost
index-accuracy = accuracy
index-over-time = Over time
index-over-time-key = Dots are the accuracy of each game, and the line is the mean of the last five. Bars count the marked moves.
index-games = Games
index-unreadable = Records that could not be read
puzzles-title = Puzzles from these games
puzzles-none = This player made no blunder and missed no mate.
puzzle-find-move = { $mark } to play. Find a better move than in the game.
puzzle-find-mate = { $mark } to play. Find the first move of a mate in { $plies }.
puzzle-move-number = move { $number }
puzzle-previous = Previous puzzle
puzzle-next = Next puzzle
puzzle-reveal = Show the answer
puzzle-promote = Promote
puzzle-stay = Do not promote
puzzle-right = Right!
puzzle-as-played = That is what was played. Try again.
puzzle-wrong = That is not the answer. Try again.
puzzle-answer = Answer
puzzle-played = In the game: { $choice } ({ $swing })
puzzle-see-game = See it in the game
