# The errors of the libraries, whose English is in their source. The Japanese is model-written.

## Arguments

error-no-value = { $arg } に値がありません
error-choice = { $arg } に「{ $value }」は指定できません。{ $choices } から選んでください
error-value = { $arg } に「{ $value }」は指定できません（{ $cause }）
error-unknown-argument = { $arg } という引数はありません。--help で使い方を表示します
error-unknown-command = { $name } というコマンドもファイルもありません。--help で使い方を表示します
error-no-command = コマンドを指定してください。--help で使い方を表示します
error-missing-argument = { $arg } を指定してください。--help で使い方を表示します
error-repeated-argument = { $arg } は一度しか指定できません
error-conflict = { $arg } と { $other } は同時に指定できません
error-arguments = 引数 { $arg } が正しくありません。--help で使い方を表示します
error-level = レベルは 1 から 20 までの数です
error-name = 指定できるのは { $names } です
error-range = { $least } から { $most } までの数にしてください
error-number = 整数で指定してください

## The system

error-not-found = ファイルまたはフォルダが見つかりません
error-permission = アクセスする権限がありません
error-is-folder = ファイルではなくフォルダです
error-not-folder = フォルダではありません
error-disk-full = ディスクの空きが足りません
error-read-only = 読み取り専用の場所です
error-memory = メモリが足りません
error-thread = スレッドを開始できません: { $cause }

## Moves

error-not-a-move = ７六歩、同銀、５八金右のような指し手ではありません
error-no-previous-move = 「同」の前に指し手がありません
error-out-of-turn = { $side }の手番です
error-not-there = { $square }に{ $side }の「{ $piece }」はありません
error-none-reaches = { $square }へ動ける{ $side }の「{ $piece }」はありません
error-ambiguous = そこへ動ける「{ $piece }」が複数あります。右、左、直、上、引、寄のどれかを付けてください
error-no-piece = 移動元に駒がありません
error-opponents-piece = 相手の駒です
error-unreachable = その駒はそこへ動けません
error-occupied = そのマスには駒があります
error-cannot-promote = そこでは成れません
error-dead-piece = 行き所のない駒になります
error-not-in-hand = その駒は持駒にありません
error-two-pawns = 二歩です
error-pawn-drop-mate = 打ち歩詰めです
error-king-in-check = 自玉を取られる手です

## Positions

error-impossible = ありえない局面です。{ $cause }
error-too-many = { $piece }が上限の { $most } 枚を超えています
error-several-kings = { $side }の玉が複数あります
error-pawns-on-file = { $side }の{ $file }筋が二歩です
error-stuck-piece = { $square }の{ $piece }は行き所のない駒です
error-king-capturable = 手番でない{ $side }の玉に王手がかかっています
error-rows = 盤面が 9 段ではなく { $count } 段あります
error-sfen-short = SFEN が途中で終わっています。盤面、手番、持駒が必要です
error-sfen-files = { $rank }段目のマスが 9 つではありません
error-sfen-piece = { $rank }段目の「{ $letter }」は駒ではありません
error-sfen-promotion = { $rank }段目の + の後に、成れる駒がありません
error-sfen-side = 手番が b でも w でもありません
error-sfen-hand-piece = 「{ $letter }」は持駒にできる駒ではありません
error-sfen-hand-count = 持駒の枚数が 0 であるか、枚数の後に駒がありません
error-sfen-move-number = 手数が整数でないか、大きすぎます
error-sfen-long = 手数の後に余分な文字があります
error-usi-start = 局面は startpos か sfen で始めてください
error-usi-moves = startpos の後に書けるのは moves だけです
error-usi-move = { $number }手目の「{ $text }」は 7g7f、8h2b+、P*5e のような指し手ではありません

## Records that cannot be read

error-on-line = { $line }行目: { $text }
error-too-large = 棋譜の上限の { $most } MiB を超えています
error-too-many-moves = 指し手が上限の { $most }手を超えています
error-too-deep = 変化の入れ子が上限の { $most } 段を超えています
error-empty = ファイルが空です
error-not-text = UTF-8、Shift_JIS、EUC-JP、BOM 付き UTF-16 のどのテキストでもありません
error-other-encoding = UTF-8、Shift_JIS、EUC-JP として読めない部分があり、{ $name } として読んでも棋譜になりません
error-not-a-record = KIF、KI2、CSA、JKF、USEN、BOD、SFEN、USI のどの棋譜でもありません
error-no-position = 開始局面の前でファイルが終わっています
error-malformed = 「{ $text }」を読めません。ここに必要なのは、{ $expected }です
error-expected-kif-move = ７六歩(77) や ▲７六歩 のような指し手か、投了のような終局の言葉
error-expected-kif-variation = 「変化：12手」の形
error-expected-kif-hand-title = 「先手の持駒：金」のように、どちらのものか分かる持駒
error-expected-kif-hand = 「飛　歩三」のような持駒
error-expected-row = 9 マスある盤面の一段
error-expected-csa-move = +7776FU のような指し手、消費時間、%TORYO のような終局のどれか
error-expected-csa-handicap = 「PI82HI22KA」のような駒落ちの指定
error-expected-csa-pieces = 「P+55KA00FU」のような駒の並び
error-expected-usi-move = 「7g7f」「8h2b+」「P*5e」のような指し手
error-expected-usen-line = 「0.7ku2jm.r」のような USEN の手順
error-expected-usen-move = 「7ku」のような USEN の指し手
error-expected-jkf-move = FU などの駒と 1 から 9 の位置がある指し手
error-expected-jkf-piece = そこに置ける駒（FU など）とその手番
error-unknown-handicap = 手合割「{ $name }」が分からず、盤面図もありません
error-unplayable = { $number }手目の「{ $text }」は指せません。{ $reason }
error-out-of-sequence = { $expected }手目があるはずの所に { $found }手目があります
error-after-the-end = 終局の後に指し手「{ $text }」があります
error-no-such-branch = { $number }手目の変化ですが、その前の手順に { $number }手目がありません
error-json = この行の { $column } バイト目が JKF として読めません（{ $detail }）

## Records that are read with a warning

error-foul = { $number }手目の { $text } は反則（{ $reason }）で、{ $side }の負けです。その前までを読みました
error-played-on = { $number }手目の { $text } は反則（{ $reason }）ですが、対局は続いています。以降はコメントとして残します
error-unknown-ending = 「{ $text }」は指し手でも終局の言葉でもないので、コメントとして残します
error-skipped = 「{ $text }」は棋譜の書式にないので、読み飛ばしました
error-another-game = ここから別の対局が始まります。最初の対局だけを読みました
error-late-start = 指し手が { $number }手目から始まります。盤面図をその直前の局面とみなしました
error-move-count = { $claimed }手と書かれていますが、指し手は { $found }手です
error-other-winner = 終局の理由と勝者が食い違うので、コメントとして残します
error-undecodable = この文字コードで読めない部分があり、別の記号に置き換えました
error-read-as = UTF-8、Shift_JIS、EUC-JP として読めない部分があるので、{ $name } として読みました

## Networks and other engines

error-network-several = 評価関数が複数あります。ファイルを一つ指定してください
error-network-none = 評価関数のファイルではありません
error-network-short = 評価関数が { $length } バイト目で途切れています
error-network-progress = 同じフォルダに progress.bin が必要です
error-network-damaged = 評価関数が壊れています（{ $detail }）
error-network-unusable = この評価関数は使えません（{ $detail }）
error-engine-ended = エンジンが途中で終了しました（{ $detail }）
error-engine-silent = エンジンが { $seconds } 秒以内に { $word } を返しませんでした
error-engine-option = オプション { $name } に制御文字があります
