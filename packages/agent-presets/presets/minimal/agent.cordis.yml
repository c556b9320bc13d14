# Two tools and a fixed prompt: no instructions, skills or compaction. Both tools stay inside the sandbox.

- id: persona
  name: "@dshkit/agent-presets/persona"
  config:
    text: You are a software engineer who works through a shell and a file editor.
    complete: true
    includeRuntimeContext: false

- id: persistent-shell
  name: cordis:group
  isolate: { terminals: true }
  config:
    - id: pty
      name: "@dshkit/sandbox-local/terminal"

    - id: terminal-bash
      name: "@dshkit/sandbox-local/terminal-shell"
      disabled: !!js process.platform === 'win32'
      config:
        timeoutMs: 300000

    - id: persistent-bash
      name: "@dshkit/tools/bash-persistent"
      disabled: !!js process.platform === 'win32'
      config:
        timeoutMs: 300000

    - id: terminal-pwsh
      name: "@dshkit/sandbox-local/terminal-shell"
      disabled: !!js process.platform !== 'win32'
      config:
        shellDialect: pwsh
        timeoutMs: 300000

    - id: persistent-pwsh
      name: "@dshkit/tools/pwsh-persistent"
      disabled: !!js process.platform !== 'win32'
      config:
        timeoutMs: 300000

- id: str-replace-editor
  name: "@dshkit/tools/str-replace-editor"
