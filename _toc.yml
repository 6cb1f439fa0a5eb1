format: jb-book
root: book/index
parts:
  - caption: Lessons
    chapters:
      - file: book/3_1_logistic_regression
      - file: book/3_2_classification_metrics
      - file: book/3_3_decision_trees
      - file: book/3_4_conclusion
  - caption: Practice
    chapters:
      - file: book/3_1_exercises
      - file: book/3_2_exercises
      - file: book/3_3_exercises
      - file: book/3_4_exercises
      - file: book/lab
  - caption: Reference
    chapters:
      - file: book/glossary
      - file: book/lecturers
      - file: book/api
