# `kifu mate`. The Japanese is model-written.

help-mate = 詰将棋を解きます。フォルダごとでも解けます
help-mate-paths = 問題のファイルかフォルダ。- は標準入力です
help-mate-last = 開始局面ではなく、最後の局面を解きます。対局の棋譜では常にそうします
help-mate-every-defence = 無駄合いも手数に数えます
help-mate-seconds = 一問に使う時間の上限（秒）
