"""Delimited text and workbooks, as programs and people save them, to batches of rows.

Start with `stream.py`. It takes the text from `chunks.py`, the layout from `finding.py`, and each
batch from `cells.py` or from the shortcut in `arrow.py`.
"""
