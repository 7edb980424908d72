"""The row and the column for each mark, in the lecturer's list of students.

`sheets` reads the list, and `worksheet` knows Moodle's.
`matching` finds the rows, `columns` chooses the columns, and `roster` fills them in.
"""
