"""Questions of the kind "work this network out by hand". One spec gives any number of them.

- `question.py` says what a question is, and which specs can have one.
- `routes.py` lists the ways through a network: the right one, and those with a known mistake.
- `by_hand.py` follows each route, and finds how far honest rounding can move each value.
- `fairness.py` tells a good unit from a bad one, and `generator.py` draws until all are good.
- `statement.py` words a question, for `quiz_view.py`, `moodle_xml.py` and `printed.py`.
"""
