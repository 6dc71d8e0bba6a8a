# `kifu convert`. The Japanese is model-written.

help-convert = 棋譜を別の形式に変換します
help-convert-file = 棋譜ファイル。- は標準入力です
help-convert-to = 変換先の形式。保存先の拡張子で決まるときは省けます
help-convert-output = 表示せずに、このファイルに保存します。.kif、.ki2、.csa はできるかぎり Shift_JIS にします

convert-no-format = 保存先の拡張子では形式が決まりません。--to を付けてください
convert-no-variations = CSA 形式には変化がないため、本譜だけを書き出します
convert-no-passes = USEN にはパスがないため、パスのある手順はその直前までを書き出します
convert-unusual-pass = { $format } 形式にはパスの標準の書き方がないため、ほかのソフトではその先を読めないことがあります
