# `kifu mate`. The Japanese is model-written.

help-mate = 詰将棋を解きます。フォルダごとでも解けます
help-mate-paths = 問題のファイルかフォルダ。- は標準入力です
help-mate-last = 開始局面ではなく、最後の局面を解きます。対局の棋譜では常にそうします
help-mate-every-defence = 無駄合いも手数に数えます
help-mate-check = 余詰と駒余りを検討します
help-mate-threads = スレッドの数
help-mate-seconds = 一問に使う時間の上限（秒）。--check では、検討にも同じだけ使います

mate-found = { $plies }手詰: { $moves }
mate-found-unproved = { $plies }手詰（最短かどうかは未確認）: { $moves }
mate-longer-defence = 変長あり: 別の受けでは最長{ $plies }手かかりますが、駒が余ります
mate-already = すでに詰んでいます
mate-none = { $side }からの詰みはありません
mate-unsolved = { $seconds }秒では解けませんでした。--seconds を増やしてください
mate-searching = { $nodes } 局面
mate-shortening = { $nodes } 局面。{ $plies }手詰を発見、より短い手順を探しています
mate-skipped = 読み飛ばしました: { $cause }
mate-unreadable = { $all }問のうち{ $broken }問を読めませんでした
mate-no-problems = { $name } に問題がありません

# `--check`.

mate-check-recorded = ファイルの手順（{ $plies }手）を検討します: { $moves }
mate-check-not-recorded = ファイルの手順は王手の連続で詰む手順ではないので、上の手順を検討します
mate-check-cook = { $number }手目: 余詰: { $moves }
mate-check-last-move = { $number }手目: 許容（最終手余詰）: { $moves }
mate-check-promotion = { $number }手目: 許容（成・不成の非限定）: { $moves }
mate-check-distance = { $number }手目: 許容（以遠の非限定）: { $moves }
mate-check-detour = { $number }手目: 許容（迂回手順）: { $moves }
mate-check-refuted = { $number }手目: 作意の { $moves } は、正しく応じられると詰みません
mate-check-unsettled = { $number }手目: { $moves } で詰むかどうかは未確定です
mate-check-unsorted = { $number }手目: これでも詰みますが、余詰にあたるかどうかは未確定です: { $moves }
mate-check-spare = 駒余り: { $pieces }
mate-check-failed = 不完全: 作意不成立
mate-check-cooked = 不完全: 余詰 { $count }件
mate-check-open = 余詰は見つかりませんでしたが、{ $count }手が未確定です。--seconds を増やしてください
mate-check-leftover = 不完全: 余詰はありませんが、駒が余ります
mate-check-sound = 完全: 余詰も駒余りもありません
