# The settings of this edition. Any of Sphinx's can be added.
html_title: Classification, step by step
author: the lecturekit authors
