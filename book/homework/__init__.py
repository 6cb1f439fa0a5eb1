"""The solvers of the homework problems. Only the commands for a class load them, and no site."""

from lecturekit.exercises import declare

from . import chapter_3_1, chapter_3_2, chapter_3_3, chapter_3_4, chapter_4

declare("3.1", *chapter_3_1.PROBLEMS)
declare("3.2", *chapter_3_2.PROBLEMS)
declare("3.3", *chapter_3_3.PROBLEMS)
declare("3.4", *chapter_3_4.PROBLEMS)
declare("4.1", *chapter_4.FORESTS)
declare("4.2", *chapter_4.BOOSTING)
