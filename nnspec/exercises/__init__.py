"""Exercises: what students are given, and how their answers are marked.

`exercise_key` reads the key `exercise`.

On a site, `handout` writes the starter, `student_files` offers it, and `exercise_view` shows it.
`handed_out` names the files of data that students get.

`grade` is the command `nnspec check --against`. Start there. It takes these steps:

1. `lab`: the exercises to mark.
2. `downloads/`: whose each file is.
3. `marking/`: what each student's files earn.
4. `rosters/`: the row and the column for each mark.
5. `reports/`: the terminal's table, the gradebook and the feedback.
"""
