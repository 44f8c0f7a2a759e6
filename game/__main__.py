"""`python -m game` does what the `gliderbox` command does."""

import sys

from game.cli import main

sys.exit(main())
