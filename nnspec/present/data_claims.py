"""What a page needs of a data claim besides its evidence: its rows, and its name in the reader's language."""

from nnspec.claims.claim import Claim
from nnspec.claims.data import Data
from nnspec.present.labels import Labels
from nnspec.reading.sources import DataSource


def data_of(claim: Claim) -> Data | None:
    """The claim on the rows of a file that this is, or that it wraps in noise."""
    data = getattr(claim, "data", claim)
    return data if isinstance(data, Data) else None


def source_of(claim: Claim) -> DataSource | None:
    data = data_of(claim)
    return data.source if data and isinstance(data.source, DataSource) else None


def claim_name(claim: Claim, say: Labels) -> str:
    """An author's own name stays as it is. One that was made from the file's name is translated."""
    source = source_of(claim)
    if source is None or claim.name != source.label:
        return claim.name
    details = (say(f"file_{word.replace(' ', '_')}", value=text).rstrip() for word, text in source.details)
    return source.path.name + "".join(details)
