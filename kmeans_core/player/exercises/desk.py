"""The question that a visitor has open, and the way back to the one that they wrote."""

import contextlib
from dataclasses import dataclass, replace

from kmeans_core import limits
from kmeans_core.player.exercises.fresh import fresh_question
from kmeans_core.player.exercises.typed import FIRST_DRAFT, Draft, draft_of


@dataclass
class Desk:
    draft: Draft = FIRST_DRAFT
    own: Draft | None = None  # the last one that was typed or linked
    seed: int | None = None

    @property
    def can_go_back(self) -> bool:
        return self.own not in (None, self.draft)

    def write(self, **fields: str) -> None:
        self.draft = self.own = replace(self.draft, **fields)

    def use_seed(self, seed: int | None) -> None:
        self.seed, like = seed, FIRST_DRAFT.question()
        with contextlib.suppress(ValueError):
            like = self.draft.question()
        if seed:
            self.draft = draft_of(fresh_question(seed, like))

    def next_seed(self) -> None:
        self.use_seed((self.seed or 0) % limits.MAX_SEED + 1)

    def go_back(self) -> None:
        self.draft, self.seed = self.own or self.draft, None
