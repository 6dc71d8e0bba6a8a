# `kifu analyse`: in the terminal, and then on its pages. The Japanese is model-written.

## Progress and failures

analysing = { $moves }手を解析しています（{ $allowance }）
analysing-file = { $file } を解析しています
progress = 解析中 { $bar } 局面 残り { $left }
nodes-a-position = 一局面 { $nodes } ノード
time-a-position = 一局面 { $millis } ミリ秒
too-long = { $file }: { $moves }手あります。解析できるのは { $most }手までです
outputs-clash = --html と --kif に同じファイルが指定されています
output-is-file = { $file } はファイルです。複数の棋譜の保存先にはフォルダを指定してください
kif-needs-one-record = --kif は棋譜が一つのときだけ使えます
player-needs-several-records = --player はフォルダか複数の棋譜のときだけ使えます
cannot-make-output = { $file } に書き込めません（--html で別のフォルダを指定できます）
no-names = どの棋譜にも対局者の名前がないので、--player は使えません
input-needs-one-record = 標準入力は、ほかの棋譜と一緒には指定できません
no-games = { $file } に対局の棋譜がありません
no-such-player = 「{ $name }」に当たる対局者が一人に決まりません。候補: { $names }
some-unreadable = { $all } 件のうち { $broken } 件の棋譜を読めませんでした
skipped-no-moves = { $file } は指し手がないので飛ばしました
skipped-problem = { $file } は詰将棋なので飛ばしました。kifu mate で解けます
skipped-copy = { $file } は { $other } と同じ対局なので飛ばしました
skipped-other = 飛ばしました: { $cause }
cannot-open = { $file } をブラウザで開けません: { $cause }
option-needs-value = 名前=値 の形で指定してください
engine-lacks-option = { $name } というオプションはありません
engine-gives-no-scores = エンジンが評価値を返さないので、解析できません

## Verdicts

inaccuracy = 疑問手
mistake = 悪手
blunder = 大悪手
missed-mate = 詰み逃し
inaccuracies = 疑問手 { $count }
mistakes = 悪手 { $count }
blunders = 大悪手 { $count }
missed-mates = 詰み逃し { $count }
no-mistakes = 悪手は見つかりませんでした
comma = 、
verdict = { $fault } 勝率 { $swing }
swing-with-handicap = { $swing }、平手なら { $points } ポイントの損
advice-better = 最善手
advice-mate = { $plies }手詰
accuracy-is = 精度 { $percent }
mates-in = { $side }勝ち { $plies }手詰
wins = { $side }勝ち
final-position = 最終局面（{ $evaluation }）: { $line }

# What --kif writes at a marked move.
remark-inaccuracy = 疑問手
remark-mistake = 悪手
remark-blunder = 大悪手
remark-missed-mate = 詰み逃し

## Games

versus = 対
# The two sides of a handicap game.
receiver = 下手
giver = 上手
unnamed = { $side }（名前なし）
length = { $moves }手
result-won = { $length }で{ $side }の勝ち（{ $how }）
result-undecided = { $length }で{ $how }
results = { $games }局 { $wins }勝 { $losses }敗
phase-opening = 序盤
phase-middle-game = 中盤
phase-endgame = 終盤

## Openings

opening-yagura = 矢倉
opening-gangi = 雁木
opening-bishop-exchange = 角換わり
opening-double-wing = 相掛かり
opening-side-pawn = 横歩取り
opening-climbing-silver = 棒銀
opening-static-anaguma = 居飛車穴熊
opening-static-rook = 居飛車
opening-other = その他の相居飛車
opening-central-rook = 中飛車
opening-fourth-file-rook = 四間飛車
opening-third-file-rook = 三間飛車
opening-opposing-rook = 向かい飛車
opening-ranging-anaguma = 振り飛車穴熊
opening-double-ranging-rook = 相振り飛車
opening-handicap = 駒落ち
opening-unknown = 不明
opening-against = 対{ $opening }

## Castles

castle-static-anaguma = 居飛車穴熊
castle-ranging-anaguma = 振り飛車穴熊
castle-millennium = ミレニアム囲い
castle-silver-crown = 銀冠
castle-high-mino = 高美濃囲い
castle-mino = 美濃囲い
castle-left-mino = 左美濃
castle-yagura = 矢倉
castle-half-yagura = 片矢倉
castle-gangi = 雁木
castle-elmo = エルモ囲い
castle-kinmusou = 金無双
castle-right-king = 右玉
castle-boat = 舟囲い
castle-crab = カニ囲い
castle-central-house = 中住まい

## A game's page

page-footer = { $engine } で解析しました（{ $allowance }）。評価値は先手から見た値で、勝率はそこからの推定です。
page-no-script = 盤面の表示には JavaScript が必要です。
page-all-games = 対局一覧
page-chance = 形勢（{ $side }の勝率）
page-chance-with-handicap = 形勢（手合いを互角とした{ $side }の勝率）
page-start = 開始局面
page-previous = 一手戻る
page-next = 一手進む
page-end = 最終局面
page-next-mistake = 次の悪手
page-flip = 反転
page-verdict = { $side }の{ $fault }: { $swing }
page-from-here = 読み筋

## A folder's page

index-title = { $games }局の振り返り
index-player = 対局者
index-by-phase = 序盤・中盤・終盤
index-by-opening = 戦型別
index-all = 全体
index-played = 対局
index-won = 勝ち
index-lost = 負け
index-accuracy = 精度
index-over-time = 推移
index-over-time-key = 点は一局ごとの精度、線は直近 5 局の平均、棒は悪手などの数です。
index-games = 対局一覧
index-unreadable = 読めなかった棋譜
puzzles-title = 実戦から次の一手
puzzles-none = この対局者には、大悪手も詰み逃しもありません。
puzzle-find-move = { $mark }の手番です。実戦より良い手を指してください。
puzzle-find-mate = { $mark }の手番です。{ $plies }手詰の初手を指してください。
puzzle-move-number = { $number }手目
puzzle-previous = 前の問題
puzzle-next = 次の問題
puzzle-reveal = 答えを見る
puzzle-promote = 成る
puzzle-stay = 成らない
puzzle-right = 正解です！
puzzle-as-played = それは実戦の手です。もう一度どうぞ。
puzzle-wrong = 正解ではありません。もう一度どうぞ。
puzzle-answer = 正解手順
puzzle-played = 実戦は { $choice }（{ $swing }）
puzzle-see-game = この局面を棋譜で見る

## Help

help-analyse = 棋譜を解析して、悪手と詰み逃しを見つけます。フォルダごとでも解析できます
help-analyse-paths = 棋譜ファイルかフォルダ。複数指定できます。- は標準入力です
help-analyse-html = 形勢グラフと盤面のあるページの保存先。フォルダを解析するときは保存先のフォルダで、省くとその中の narigoma-review になります
help-analyse-open = ページをブラウザで開きます。--html を省くと、棋譜の名前に .html を付けて保存します
help-analyse-kif = 評価値をコメントに、最善の手順を変化に入れた棋譜を保存します
help-analyse-json = 要約の代わりに、結果を JSON で出力します
help-analyse-player = フォルダの解析で、成績と問題を最初に表示する対局者。省くと対局数が最も多い人になります
help-analyse-top = 先手と後手それぞれに表示する悪手の数
help-analyse-nodes = 一局面で読むノード数 [初期値: 60000]
help-analyse-move-time = --nodes の代わりに、一局面で考える時間（ミリ秒）[--engine での初期値: 500]
help-analyse-usi-engine = Narigoma の代わりに、この USI エンジンで解析します
help-analyse-usi-options = そのエンジンのオプションを 名前=値 で設定します。繰り返し指定できます
