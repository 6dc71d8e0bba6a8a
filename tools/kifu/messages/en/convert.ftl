# `kifu convert`.
