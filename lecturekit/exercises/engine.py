"""What the grader and the page use of the checker's insides. It is not public."""

from lecturekit.exercises._course import OWN_MODULES, declare_from, declared, is_personal
from lecturekit.exercises._judge import judge_calculation, judge_function, verdict
from lecturekit.exercises._plain import Blank, Unreadable, as_plain, is_finite, same
