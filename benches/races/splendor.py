"""Splendor. No engine on the package registries plays it, so these races have no peer."""

from race import Race

RACES: list[Race] = [
    Race("Splendor, dumb", "splendor --strategies dumb"),
    Race("Splendor, full, random", "splendor --rules full --strategies random"),
    Race("Splendor, full, greedy", "splendor --rules full --strategies greedy"),
    Race("Splendor, full, hard", "splendor --rules full --strategies hard"),
]
