"""What a page needs of a data claim besides its evidence: its rows, and where they are from."""

from dataclasses import dataclass
from typing import NamedTuple

from nnspec.claims.claim import Claim, Progress, Result, silent
from nnspec.claims.model import Model
from nnspec.data.data_claim import Data
from nnspec.data.sources import DataSource
from nnspec.present.labels import Labels


class Origin(NamedTuple):
    """What the spec says of a claim's file. `label` and `details` are those of its DataSource."""

    file: str
    label: str
    details: list[tuple[str, str]]
    has_reference: bool


@dataclass(eq=False)
class Withheld(Claim):
    """Stands for a data claim whose rows are private. It lists no rows, and cannot read any."""

    kind = "data"
    origin: Origin | None
    worst_rows: tuple[int, ...]  # their numbers in the file
    claims_values: bool

    @property
    def only_classes(self) -> bool:
        return not self.claims_values

    def check(self, model: Model, progress: Progress = silent) -> Result:
        return self.skipped("its rows are private")


def data_of(claim: Claim) -> Data | None:
    """The claim on the rows of a file that this is, or that it wraps in noise."""
    data = getattr(claim, "data", claim)
    return data if isinstance(data, Data) else None


def source_of(claim: Claim) -> DataSource | None:
    data = data_of(claim)
    if data is None or not isinstance(data.source, DataSource):
        return None
    return data.source


def origin_of(claim: Claim) -> Origin | None:
    if isinstance(claim, Withheld):
        return claim.origin
    source = source_of(claim)
    if source is None:
        return None
    has_reference = source.reference is not None
    return Origin(source.path.name, source.label, source.details, has_reference)


def claim_name(claim: Claim, say: Labels) -> str:
    """An author's own name stays as it is. One made from the file's name is translated."""
    origin = origin_of(claim)
    if origin is None or claim.name != origin.label:
        return claim.name
    name = origin.file
    for word, text in origin.details:
        key = "file_" + word.replace(" ", "_")
        name += say(key, value=text).rstrip()
    return name
