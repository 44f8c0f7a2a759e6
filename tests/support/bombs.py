"""Small files that ask for far more than the limits allow, with the line that each must be refused on."""

import gzip


def _full_tree(depth):
    return "[M2]\n*$\n" + "".join(f"{level} {f'{level - 3} ' * 4}\n" for level in range(4, depth))


def _spiral():
    reaches = [round(10 * 1.3**step) for step in range(30)]
    corners = [(reach * sign, reach * sign) for reach in reaches for sign in (1, -1)]
    return "#Life 1.05\n" + "".join(f"#P {x} {y}\n*\n" for x, y in corners)


def bombs():
    """Each one's name, its bytes, and the line to blame, if any."""
    texts = {
        "a huge run": ("x = 1, y = 1\no$\n99999999999o!", 3),
        "a run of 5,000 digits": ("x = 1, y = 1\n" + "9" * 5000 + "o!", 2),
        "a huge gap": ("x = 1, y = 1\no\n2000000000$o!", 3),
        "many long runs": ("x = 1, y = 1\n" + "30000o$\n" * 30_000 + "!", 2238),
        "far-apart pairs": ("1 1\n9000 1\n1 9000\n", 3),
        "one far pair": ("1 1\n" + "9" * 30 + " 1\n", 2),
        "far-apart Life 1.06": ("#Life 1.06\n0 0\n1 1\n-999999999 5\n2 2\n", 4),
        "far-apart Life 1.05": ("#Life 1.05\n#P 0 0\n*\n#P 99999999999999999999 0\n*\n", 5),
        "Life 1.05 that spirals outwards": (_spiral(), 97),
        "a full macrocell tree": (_full_tree(100), 13),
        "a deep macrocell tree": (
            "[M2]\n*$\n" + "".join(f"{n} {n - 3} 0 0 0\n" for n in range(4, 9999)),
            200,
        ),
        "a huge MCell run": ("#MCell 4.20\n#L 999999999A", 2),
        "a huge apgcode": ("xp2_1" + "yz" * 1000 + "1", 1),
    }
    found = {name: (text.encode(), line) for name, (text, line) in texts.items()}
    found["gzip that unpacks to 1 GiB"] = gzip.compress(b"\r\n" * (1 << 19), mtime=0) * 1024, None
    return found
