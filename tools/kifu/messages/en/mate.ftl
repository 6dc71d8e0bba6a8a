# `kifu mate`.

mate-found = mate in { $plies }: { $moves }
mate-found-unproved = mate in { $plies } (not proved the shortest): { $moves }
mate-longer-defence = another defence may last { $plies } plies, but leaves a piece in hand
mate-already = the king is mated already
mate-none = no mate for { $side }
mate-unsolved = not solved in { $seconds } s; try more --seconds
mate-searching = { $nodes } positions
mate-shortening = { $nodes } positions; mate in { $plies } found, looking for a shorter one
mate-skipped = skipped { $cause }
mate-unreadable = { $broken } of { $all } problems could not be read
mate-no-problems = { $name } holds no problems

# `--check`.

mate-check-recorded = checking the file's own line, a mate in { $plies }: { $moves }
mate-check-not-recorded = the file's moves are not a series of checks that ends in mate, so the line above is checked
mate-check-cook = move { $number }: cook: { $moves }
mate-check-last-move = move { $number }: tolerated, another last move: { $moves }
mate-check-promotion = move { $number }: tolerated, a choice of promotion: { $moves }
mate-check-distance = move { $number }: tolerated, a choice of distance: { $moves }
mate-check-detour = move { $number }: tolerated, a detour: { $moves }
mate-check-refuted = move { $number }: the solution's { $moves } does not mate against the best defence
mate-check-unsettled = move { $number }: not settled whether { $moves } mates
mate-check-unsorted = move { $number }: mates too, and it is not settled whether that is a cook: { $moves }
mate-check-spare = spare pieces: { $pieces }
mate-check-failed = unsound: the solution fails
mate-check-cooked = unsound: { $count ->
        [one] 1 cook
       *[other] { $count } cooks
    }
mate-check-open = no cook found, but { $count ->
        [one] 1 move is
       *[other] { $count } moves are
    } not settled; try more --seconds
mate-check-leftover = unsound: no cook, but pieces are left in hand
mate-check-sound = sound: no cook and no spare piece
