# `kifu convert`.

convert-no-format = the output's extension names no format; add --to
convert-no-variations = CSA has no variations, so only the main line is written
convert-no-passes = USEN has no passes, so a line that has one is written only up to it
convert-unusual-pass = { $format } has no standard word for a pass, so other programs may not read past it
