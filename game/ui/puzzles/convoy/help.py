"""The rules of Convoy, in five steps, for a level with ships and for one with only guns."""

from game.common.language import tr

STEPS = (
    tr("Click or tap in a launch zone to place a glider. Drag to move it; tap it to turn it."),
    tr("Dashed lines show where the gliders and the ships go. A ring marks where they meet."),
    tr("Nudge the glider, or change its delay. The smallest change gives another explosion."),
    tr("The shading shows how far the explosion reaches, and dots show what it leaves."),
    tr(
        "Fire, and Life does the rest. You lose if a ship leaves the field, something protected "
        "is damaged, or time runs out. Retry as often as you like."
    ),
)
GUN_STEPS = (
    STEPS[0],
    tr("Dashed lines show where your gliders and a gun's fire go. A ring marks what a glider meets."),
    *STEPS[2:4],
    tr(
        "Fire, and Life does the rest. You lose if gliders are still being fired, something protected "
        "is damaged, or time runs out. Retry as often as you like."
    ),
)
