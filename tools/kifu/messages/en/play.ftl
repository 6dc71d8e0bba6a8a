# `kifu play`.

play-manual =
    Moves:    7776 or 7g7f or ７六歩 or 76歩    from and to, each as file then rank
              8822+ promotes, 8822= does not
              P*55 drops: P 歩, L 香, N 桂, S 銀, G 金, B 角, R 飛
    Commands: undo, hint, moves, board, declare, resign, review, quit, help
play-you = You
play-file-exists = { $file } exists; choose a new name with --save
play-prompt = Your move { $number }>
play-prompt-over = review, undo or quit>
play-promote = Promote? [Y/n]
play-not-understood = That is not a move or a command. Type help to see them.
play-illegal = That cannot be played: { $reason }.
play-saved = Saved. To review the game: kifu analyse { $file }
play-taken-back = Taken back.
play-nothing-to-take-back = You have no move to take back.
play-is-over = The game is over.
play-cannot-declare = To declare, you need your king and ten more pieces in the far zone, 28 points there and in hand (27 as White), and not to be in check.
play-hint = Try { $mv }.
play-hint-declare = You can win: type declare.
play-hint-none = There is no move.
play-won = You win by { $how }!
play-lost = Narigoma wins by { $how }.
play-drawn = The game is drawn by { $how }.
play-check = 王手! You are in check.
play-offer-review = Type review to see where the game was won and lost.
play-review-later = The game can be reviewed when it is over.
play-results = Your latest games at level { $level }: { $wins } won, { $losses } lost.
play-next-level = { $results } Next, try --level { $next }.
play-same-level = { $results } Stay at this level.
