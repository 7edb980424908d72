"""Lecture notes: mathematics, translations beside their original, and a glossary.

This package is a Markdown extension. Start with `notes_extension`.

- MkDocs: `plugin` sets the extension up, with `languages` and `raw_links`.
- Search: `search_index` writes what the scripts in `search/` read. Start with `dialog.js`.
- Formulas: `mathematics` and `linebreaks`.
- Translations: `outline` parses both pages into `blocks`, and `drift` compares them.
  `side_by_side` and `headings` lay them out.
- Terms: `glossary` and `chapter_links`.
- Printing: `answers`.
"""

from nnspec.site.notes.notes_extension import NotesExtension

makeExtension = NotesExtension  # the name under which Python-Markdown looks for it

__all__ = ["NotesExtension", "makeExtension"]
