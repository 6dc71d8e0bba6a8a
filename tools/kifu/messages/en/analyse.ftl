# `kifu analyse`.
