"""Rules: what they are, how they are spelt, and the ones that have names."""

from game.life.rules.families import IsotropicRule, LineRule, Rule, RuleError, UnsupportedRuleError
from game.life.rules.names import NAMED_1D, NAMED_2D
from game.life.rules.parser import parse_rule, restore_rule

__all__ = [
    "LIFE",
    "PRESETS_1D",
    "PRESETS_2D",
    "IsotropicRule",
    "LineRule",
    "Rule",
    "RuleError",
    "UnsupportedRuleError",
    "parse_rule",
    "restore_rule",
]

LIFE = parse_rule("B3/S23")
PRESETS_2D = {name: parse_rule(spelling) for name, spelling in NAMED_2D.items()}
PRESETS_1D = {name: parse_rule(spelling) for name, spelling in NAMED_1D.items()}
