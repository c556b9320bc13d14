# The model is offered `run_code` alone, and calls the tools from its program.
extends: standard

plugins:
  - id: tool-presentation
    name: "@dshkit/tools/presentation"
    config:
      mode: code
