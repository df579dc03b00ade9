"""The reasons that a step on a `Blackboard` can give. They are the catalogue's own."""

from derivations.reasons import *  # noqa: F403
