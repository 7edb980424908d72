"""What marking gives back.

The lecturer gets `grade_report`, with its `statistics`, and the `gradebook`.
Each student gets a page of `feedback`, which `feedback_files` puts in a folder or a zip.
"""
