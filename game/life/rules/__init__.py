"""Rules: what they are, how they are spelt, and the ones that have names."""

from game.life.rules.families import IsotropicRule, LineRule, Rule, RuleError, UnsupportedRuleError
from game.life.rules.parser import parse_rule, restore_rule

__all__ = [
    "LIFE",
    "IsotropicRule",
    "LineRule",
    "Rule",
    "RuleError",
    "UnsupportedRuleError",
    "parse_rule",
    "restore_rule",
]

LIFE = parse_rule("B3/S23")
