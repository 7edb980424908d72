"""What one student's files earn.

`own_files` copies them to a folder, and `candidates` finds the networks in them.
`submission` records what was read, and what was not. `judging` checks one network.
`marks` gives each exercise its mark, or leaves it for the lecturer.
"""
