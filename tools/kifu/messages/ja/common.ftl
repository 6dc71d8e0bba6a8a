# What every command may say. The Japanese is model-written.

failure = エラー: { $text }
warning = 警告: { $text }
crashed = 処理が異常終了しました
network-doubt = 評価関数の設定が推測によるか、評価値が不自然です。FV_SCALE と付属のファイルを確かめてください（{ $detail }）
press-enter = Enter キーを押すと閉じます。

## Files

standard-input = 標準入力
wrote = { $file } に保存しました
cannot-write = { $file } に書き込めません
output-is-input = { $file } は入力ファイルなので、上書きしません
output-is-no-page = { $file } はすでにあり、HTML ではないので、上書きしません
output-is-foreign = { $file } はすでにあり、kifu のページではないので、上書きしません。--html で別のフォルダを指定してください
output-is-another-game = { $file } は別の対局の棋譜なので、上書きしません。--kif には保存先を指定してください
output-is-folder = { $file } はファイルではなくフォルダです
output-has-no-folder = { $file }: 保存先のフォルダがありません

## Sides

black = 先手
white = 後手

## How a game ends

by-resignation = 投了
by-checkmate = 詰み
by-time = 時間切れ
by-declaration = 入玉宣言
by-try = トライルール
by-foul = 反則
by-perpetual-check = 連続王手の千日手
by-forfeit = 不戦
by-repetition = 千日手
by-impasse = 持将棋
by-move-limit = 最大手数
by-draw = 引き分け
by-interruption = 中断
by-sealed-move = 封じ手
by-no-mate = 不詰

## Help. `help-COMMAND-ARGUMENT` is looked for first, then `help-ARGUMENT`.

help-kifu =
    棋譜の解析と変換、詰将棋の解答、対局ができます。
    棋譜の形式と文字コードは自動で判別します。
    棋譜やフォルダをこのプログラムにドロップすると、解析してページを開きます。
help-usage = 使い方:
help-commands = コマンド:
help-arguments = 引数:
help-options = オプション:
help-default = 初期値:
help-help = この説明を表示します
help-version = バージョンを表示します
help-lang = 表示の言語。省くとシステムの言語になります
help-threads = スレッドの数。省くと 1、フォルダの解析では CPU のコア数になります
help-hash = ハッシュ表の大きさ（MB）
help-eval-dir = 内蔵の評価関数の代わりに使う nn.bin、またはそれがあるフォルダ
