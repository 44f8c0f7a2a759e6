"""Background work. All of it is a `Job`, which reports progress, can be cancelled, and logs a bug."""

from game.play.jobs.job import Job
from game.play.jobs.throttled import ThrottledJob
from game.play.jobs.workers import InlineExecutor, background

__all__ = ["InlineExecutor", "Job", "ThrottledJob", "background"]
