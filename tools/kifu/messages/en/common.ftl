# What every command may say. The syntax is Fluent's: https://projectfluent.org/fluent/guide/

failure = error: { $text }
warning = warning: { $text }
crashed = the command crashed
network-doubt = { $detail }
press-enter = Press Enter to close.

## Files

standard-input = standard input
wrote = wrote { $file }
cannot-write = cannot write { $file }
output-is-input = { $file } is the input, which is never overwritten
output-is-no-page = { $file } exists and is not a page, so it is not overwritten
output-is-foreign = { $file } exists and is not one of kifu's pages, so it is not overwritten; choose another folder with --html
output-is-another-game = { $file } holds another game, so it is not overwritten; --kif names the file to write
output-is-folder = { $file } is a folder, not a file
output-has-no-folder = { $file }: its folder does not exist

## Sides

black = Black
white = White

## How a game ends

by-resignation = resignation
by-checkmate = checkmate
by-time = time forfeit
by-declaration = declaration
by-try = the try rule
by-foul = foul
by-perpetual-check = perpetual check
by-forfeit = forfeit
by-repetition = repetition
by-impasse = impasse
by-move-limit = move limit
by-draw = draw
by-interruption = interruption
by-sealed-move = sealed move
by-no-mate = no mate
