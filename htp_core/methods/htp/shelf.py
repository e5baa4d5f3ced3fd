"""What a search sets aside, if it may come back to it after a dead end."""

from dataclasses import dataclass

from htp_core.methods.htp.structure import Hyperchain


@dataclass(frozen=True)
class Shelved:
    """A pruned hyperchain; or one whose leaf got all P branches, and so may have had more."""

    chain: Hyperchain
    score: float | None = None
    leaf: int | None = None
    tried: tuple[int, ...] = ()
    """The hyperedges that the leaf has had."""

    @property
    def promise(self) -> tuple[float, bool, bool, int]:
        """The highest score first, then the unscored, the leaves, and last the hopeless. Of equals, the most grown."""
        return self.score or 0, self.score is None, self.leaf is None, len(self.chain.edges)

    @property
    def branches(self) -> list[tuple[str, ...]]:
        """The labels of those hyperedges."""
        return [tuple(map(self.chain.label, self.chain.tree.edges[edge])) for edge in self.tried]
