"""TRANSITION: import SizeLimit from nnspec.tasks."""

from nnspec.tasks import SizeLimit

__all__ = ["SizeLimit"]
