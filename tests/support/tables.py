"""The texts of rule tables for tests."""

import random

from game.life.rules.tables.neighbourhoods import NEIGHBOURHOODS


def table(lines, states=3, neighbourhood="vonNeumann", symmetry="none", name="Trial"):
    """A rule file whose first transition is on line 6."""
    settings = f"n_states:{states}\nneighborhood:{neighbourhood}\nsymmetries:{symmetry}"
    return f"@RULE {name}\n@TABLE\n{settings}\n" + "\n".join(lines) + "\n"


def random_table(seed, neighbourhood, symmetry, states=4, transitions=12, variables="abcdef"):
    """A table with variables, some of them bound, under which empty space stays empty."""
    chance, count = random.Random(seed), len(NEIGHBOURHOODS[neighbourhood].cells)
    subsets = (chance.sample(range(states), chance.randint(max(2, states // 2), states)) for _ in variables)
    lines = [
        f"var {name}={{{','.join(map(str, each))}}}" for name, each in zip(variables, subsets, strict=True)
    ]
    lines.append(",".join("0" * (count + 2)))
    for _ in range(transitions):
        inputs = chance.choices([*variables, *variables, "0", "0", "1"], k=count + 1)
        if symmetry == "permute":
            inputs[5:] = [inputs[1]] * len(inputs[5:])
        lines.append(
            ",".join([*inputs, chance.choice([str(chance.randrange(states)), chance.choice(inputs)])])
        )
    return table(lines, states, neighbourhood, symmetry)


def _intricate():
    chance, names = random.Random(1), [f"v{number}" for number in range(200)]
    lines = [f"var {name}={{{','.join(map(str, chance.sample(range(64), 48)))}}}" for name in names]
    lines += [",".join([*chance.sample(names, 9), str(number % 64)]) for number in range(300)]
    return table(lines, 64, "Moore")


# Each cell takes the state of the one above it.
FALLING = table(["var a={0,1,2}", *(f"var {name}={{a}}" for name in "nesw"), "a,n,e,s,w,n"], name="Falling")
FALLING += "@NAMES\n1 rain\n2 <b>hail\n@COLORS\n1 10 20 250 blue\n"
_EVERY = ",".join(map(str, range(256)))
SPRAWLING = table([*(f"var {name}={{{_EVERY}}}" for name in "abcd"), "0,a,a,b,b,c,c,d,d,1"], 256, "Moore")
INTRICATE = _intricate()
