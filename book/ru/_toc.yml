format: jb-book
root: index
parts:
  - caption: Уроки
    chapters:
      - file: 3_1_logistic_regression
      - file: 3_2_classification_metrics
      - file: 3_3_decision_trees
      - file: 3_4_conclusion
  - caption: Практика
    chapters:
      - file: 3_1_exercises
      - file: 3_2_exercises
      - file: 3_3_exercises
      - file: 3_4_exercises
      - file: lab
  - caption: Справочник
    chapters:
      - file: glossary
      - file: lecturers
      - file: api
