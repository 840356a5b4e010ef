- id: csc
  name: csc
  description: Finds wrong characters (错别字) in Chinese text
  entry: csc check
  language: python
  files: (?i)\.(txt|text|md|markdown|mdx|html?|xhtml|srt|vtt|docx)$
  require_serial: true
