r"""The patterns of a formula in a line of Markdown.

`\x02` starts one of Python-Markdown's placeholders, such as that for code. No formula reaches
across one.
"""

TEX = "tex"  # the tag of a formula that the notes have parsed

# As in Pandoc, no space inside the dollars and no digit after them: "$5 or $10" is money.
IN_DOLLARS = r"(?<![\\$])\$(?![\s$])(?:\\.|[^\\$\x02])++(?<!\s)\$(?!\d)"
IN_BRACKETS = r"(?<!\\)\\\((?:\\[^)]|[^\\\x02])++\\\)"
DISPLAY_IN_DOLLARS = r"\$\$(?:\\.|[^\\$])++\$\$"
DISPLAY_IN_BRACKETS = r"\\\[(?:\\[^\]]|[^\\])++\\\]"
CODE_SPAN = r"(?<!`)(?P<ticks>`++).+?(?<!`)(?P=ticks)(?!`)"
