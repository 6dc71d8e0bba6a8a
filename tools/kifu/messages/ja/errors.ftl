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
error-not-there = { $square }に{ $side }の{ $piece }はありません
error-none-reaches = そのように{ $square }へ動ける{ $side }の{ $piece }はありません
error-ambiguous = そこへ動ける{ $piece }が複数あります。右、左、直、上、引、寄のどれかを付けてください
error-no-piece = 移動元に駒がありません
error-opponents-piece = 相手の駒です
error-unreachable = その駒はそこへ動けません
error-occupied = そのマスには駒があります
error-cannot-promote = そこでは成れません
error-dead-piece = 行き所のない駒になります
error-not-in-hand = その駒は持駒にありません
error-two-pawns = 二歩です
error-pawn-drop-mate = 打ち歩詰めです
error-king-in-check = 自玉に王手がかかったままになります
