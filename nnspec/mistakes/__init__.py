"""The one catalogue of mistakes. Each is a change to a forward pass, with its words.

`check-code`, the hints of a failure and the quiz all use it. A passing run never loads it.

- `catalogue.py` says what each mistake does in one layer.
- `changes.py` puts a mistake into some layers of a network.
- `mistakes.yaml` has the words, in English, Chinese and Korean.
"""
