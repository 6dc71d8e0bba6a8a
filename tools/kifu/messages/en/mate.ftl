# `kifu mate`.
