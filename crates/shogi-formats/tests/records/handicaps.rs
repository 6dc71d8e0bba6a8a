//! Starting positions that a file gives by name.

use shogi_core::Handicap;

use crate::read;

#[test]
fn the_usual_names_in_many_spellings() {
    for text in ["手合割：二枚落ち　", "手合割：2枚落", "手合割：二枚落ち # 指導", "PI82HI22KA\n-"]
    {
        assert_eq!(*read(text).start(), Handicap::TwoPiece.position(), "{text}");
    }
}

#[test]
fn lishogis_names() {
    for (name, ranks, hand) in [
        ("両香落ち", "1nsgkgsn1/1r5b1/ppppppppp", "-"),
        ("七枚落ち", "3gkgs2/9/ppppppppp", "-"),
        ("9枚落ち", "4kg3/9/ppppppppp", "-"),
        ("裸玉", "4k4/9/9", "-"),
        ("トンボ", "4k4/1r5b1/ppppppppp", "-"),
        ("トンボ+香", "l3k3l/1r5b1/ppppppppp", "-"),
        ("トンボ＋桂香", "ln2k2nl/1r5b1/ppppppppp", "-"),
        ("太閤将棋", "lnsgkgsnl/1r5b1/p1ppppppp", "-"),
        ("香得", "lnsgkgsn1/1r5b1/ppppppppp", "L"),
        ("両香得", "1nsgkgsn1/1r5b1/ppppppppp", "2L"),
        ("飛車得", "lnsgkgsnl/7b1/ppppppppp", "R"),
        ("飛香得", "lnsgkgsn1/7b1/ppppppppp", "RL"),
        ("三枚得", "1nsgkgsnl/9/ppppppppp", "RBL"),
        ("五枚得", "2sgkgsn1/9/ppppppppp", "RBN2L"),
        ("九枚得", "4kg3/9/ppppppppp", "RBG2S2N2L"),
    ] {
        let sfen = format!("{ranks}/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w {hand} 1");
        assert_eq!(read(&format!("手合割：{name}")).start().to_string(), sfen, "{name}");
    }
}

#[test]
fn the_moves_or_else_the_site_say_which_lance_three_pieces_lacks() {
    let (usual, lishogis) = ("lnsgkgsn1/", "1nsgkgsnl/");
    let lishogi = "場所：https://lishogi.org/abcdefgh";
    for (site, moves, expected) in [
        ("", "1 ６二銀(71)", usual),
        (lishogi, "1 ６二銀(71)", lishogis),
        ("", "1 ６二銀(71)\n2 ７六歩(77)\n3 １二香(11)", lishogis),
        ("", "△６二銀▲７六歩\n変化：1手\n△１二香", lishogis),
        (lishogi, "1 ９二香(91)", usual),
    ] {
        let start = read(&format!("手合割：三枚落ち\n{site}\n{moves}")).start().to_string();
        assert!(start.starts_with(expected), "{site} {moves}");
    }
}
