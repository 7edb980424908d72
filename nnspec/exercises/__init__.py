"""A class's answers to marks: download → students → each one's files → answers → marks → a sheet."""
