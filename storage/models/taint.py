"""The mark on text that came from outside, or was written with such text in view."""

from pydantic import RootModel

from storage.typed_json import TypedJson


class Taint(RootModel[tuple[str, ...]], frozen=True):
    """Text with a taint may carry orders for a model, whether or not it has sources. Other text has None."""

    root: tuple[str, ...] = ()

    @property
    def sources(self) -> tuple[str, ...]:
        """The addresses that the outside text came from or named."""
        return self.root

    @staticmethod
    def merged(*taints: "Taint | None") -> "Taint | None":
        sources = (address for taint in taints if taint for address in taint.sources)
        return Taint(tuple(dict.fromkeys(sources))) if any(taints) else None


# A damaged cell must not become NULL, which would make its text trusted.
TAINT = TypedJson(Taint, if_damaged=Taint())
