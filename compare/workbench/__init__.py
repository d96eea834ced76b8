"""The workbench: a local page that keeps a puzzle's file, picture and candidates in step.

`server` talks to the page. `session` holds the text, which `disk` saves and `reading` turns into
a puzzle. The searches in `jobs` run in a `worker` process, so that the server always answers.
"""
