"""A spec's values in sentences and formulas, such as `@nn[xor: output(0, 1) .2]`.

- `filling` finds each one in a page, and puts its text there.
- `value_syntax` reads what it asks for.
- `network_values` and `claim_values` look that up.
- `value_text` writes it, as prose or as LaTeX.
"""
