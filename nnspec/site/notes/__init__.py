"""Lecture notes: mathematics, translations beside their original, and a glossary.

This package is a Markdown extension; `plugin` sets it up for MkDocs.
"""

from nnspec.site.notes.notes_extension import NotesExtension

makeExtension = NotesExtension  # the name under which Python-Markdown looks for it

__all__ = ["NotesExtension", "makeExtension"]
