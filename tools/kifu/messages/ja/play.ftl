# `kifu play`. The Japanese is model-written.

play-manual =
    指し手:   ７六歩、76歩、または 7776（移動元と移動先の筋と段）
              成るときは ２二角成 か 8822+、成らないときは ２二角不成 か 8822=
              打つときは ５五歩打 か P*55
    コマンド: 待った(undo) ヒント(hint) 合法手(moves) 盤面(board)
              宣言(declare) 投了(resign) 解析(review) 終了(quit) ヘルプ(help)
play-you = あなた
play-file-exists = { $file } はすでにあります。--save で別の名前を指定してください
play-prompt = { $number }手目 あなたの番>
play-prompt-over = 解析(review) / 待った(undo) / 終了(quit)>
play-promote = 成りますか？ [Y/n]
play-not-understood = 指し手でもコマンドでもありません。「ヘルプ」で一覧を表示します。
play-illegal = その手は指せません。{ $reason }。
play-saved = 棋譜を保存しました。解析するには: kifu analyse { $file }
play-taken-back = 待ったをしました。
play-nothing-to-take-back = 戻せる手がありません。
play-is-over = 対局は終わっています。
play-cannot-declare = 入玉宣言には、玉とほかの駒 10 枚が敵陣にあること、敵陣の駒と持駒で 28 点（後手は 27 点）あること、王手がかかっていないことが必要です。
play-hint = { $mv } はいかがでしょう。
play-hint-declare = 「宣言」と入力すれば勝ちです。
play-hint-none = 指せる手がありません。
play-won = { $how }により、あなたの勝ちです！
play-lost = { $how }により、Narigoma の勝ちです。
play-drawn = { $how }により、引き分けです。
play-check = 王手！
play-offer-review = 「解析」と入力すると、この対局を振り返れます。
play-review-later = 解析は対局が終わってからできます。
play-results = レベル { $level } での最近の成績は { $wins }勝 { $losses }敗です。
play-next-level = { $results }次は --level { $next } がおすすめです。
play-same-level = { $results }次も同じレベルがおすすめです。

help-play = エンジンと対局します
help-play-level = エンジンの強さ。1 が入門者向け、20 が全力です
help-play-style = エンジンの戦法: おまかせ、居飛車、振り飛車、矢倉、雁木、棒銀、居飛車穴熊、中飛車、四間飛車、三間飛車、向かい飛車、振り飛車穴熊
help-play-handicap = 手合割: 平手、香落ち、角落ち、飛車落ち、飛香落ち、二枚落ち、四枚落ち、六枚落ち、八枚落ち、十枚落ちなど
help-play-side = あなたの手番。先手（下手、black）か後手（上手、white）です
help-play-name = 棋譜に書くあなたの名前
help-play-from = この棋譜の最後の局面から指し継ぎます
help-play-save = 棋譜を一手ごとに保存する新しいファイル。省くと narigoma-日付-時刻.kif になります
help-play-move-time = レベル 20 の一手と、ヒントに使う時間（ミリ秒）
help-play-seed = レベル 1 から 19 の指し手を再現するための乱数の種
