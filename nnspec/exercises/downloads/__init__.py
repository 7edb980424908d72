"""Whose each file of a download is.

`students` opens what the lecturer named, and `listing` lists the files in it.
`layouts` decides how they are arranged. `systems` reads the names that course systems give.
"""
