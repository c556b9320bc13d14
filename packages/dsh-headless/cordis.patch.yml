# The one-shot app: runs one task on the rows of dsh-base, prints the answer and exits.

- id: system-prompt
  config:
    persona: >-
      You are a coding agent running on the model {{model}}, in the folder {{cwd}}. Nobody is watching: finish the task,
      check your work, and end with the answer.

- id: tools
  config:
    mode: !!js process.env.DSH_TOOLS_MODE || undefined

# The model may be editing a linked plugin, which must not take effect in its own run.
- id: hmr
  name: '@dshkit/cli/hmr'
  disabled: true

- insert:
    - id: headless-startup
      name: '@dshkit/dsh-headless/startup'

    - id: code-runtime
      name: '@dshkit/tools/code-runtime'

    - id: agent-presets
      name: '@dshkit/agent-presets'

    - id: headless-runner
      name: '@dshkit/dsh-headless'
      inject: [headlessStartup]
      config:
        task: !!js ctx.headlessStartup.task
