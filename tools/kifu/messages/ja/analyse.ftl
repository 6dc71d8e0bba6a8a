# `kifu analyse`. The Japanese is model-written.

help-analyse = 棋譜を解析して、悪手と詰み逃しを見つけます
help-analyse-file = 棋譜ファイル。- は標準入力です
help-analyse-html = 形勢グラフと盤面のあるページを保存します
help-analyse-kif = 評価値をコメントに、最善の手順を変化に入れた棋譜を保存します
help-analyse-top = 先手と後手それぞれに表示する悪手の数
help-analyse-nodes = 一局面で読むノード数
help-analyse-move-time = --nodes の代わりに、一局面で考える時間（ミリ秒）
