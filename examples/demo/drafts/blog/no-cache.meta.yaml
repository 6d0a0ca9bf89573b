hypothesis: Web developers open a title that corrects a common belief more often than one that names a topic.
experiment:
  title: correction
sources:
  - https://www.rfc-editor.org/rfc/rfc9111
  - https://www.rfc-editor.org/rfc/rfc8246
