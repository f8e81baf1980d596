"""Speed, which no peer plays."""

from race import Race

RACES: list[Race] = [
    Race("Speed, random", "speed --strategies random"),
    Race("Speed, hard", "speed --strategies hard"),
]
