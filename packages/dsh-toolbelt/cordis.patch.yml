# Turn a row on from your own cordis.patch.yml: `- { id: language-guard, disabled: false }`.

- insert:
    # Sends a request that holds images to a model that can see them.
    - id: vision-fallback
      name: dsh-toolbelt/vision-fallback

    # Turns the coding persona into a general assistant.
    - id: general-agent-prompt
      name: dsh-toolbelt/general-agent-prompt
      disabled: true

    # Has a reply in the wrong language written again.
    - id: language-guard
      name: dsh-toolbelt/language-guard
      disabled: true

    # Keeps Python and pip inside the project's virtualenv.
    - id: python-workdir-guard
      name: dsh-toolbelt/python-workdir-guard
      disabled: true

    # Refuses PowerShell scripts that Windows would misread.
    - id: windows-encoding-guard
      name: dsh-toolbelt/windows-encoding-guard
      disabled: true

    # Shows the model what Claude Code and Codex remember.
    - id: cross-agent-memory
      name: dsh-toolbelt/cross-agent-memory
      disabled: true

    # The tools generate_image_gpt and generate_image_gemini.
    - id: image-generation
      name: dsh-toolbelt/image-generation
      disabled: true

    # Runs the inline commands of trusted skills.
    - id: skill-shell-injection
      name: dsh-toolbelt/skill-shell-injection
      disabled: true

    # Off where presets cannot be declared as rows, as in DeepSeek Harness, and for a user who has a folder preset of this id.
    - id: preset-dsh-toolbelt
      name: "@dshkit/agent-presets/preset"
      disabled: !!js >-
        !ctx.get('launcher')?.composition.rows.some(({ row }) => /\/(dsh-)?agent-preset(s|-registry)$/.test(row.name))
        || process.getBuiltinModule('node:fs').existsSync(dshHomePath('.agent-presets', 'dsh-toolbelt'))
      config: &preset
        id: dsh-toolbelt
        name: 工具带模式
        description: 标准模式，加上 Python 虚拟环境守卫、Skill 内联命令和中文回复守卫
        en:
          name: Toolbelt
          description: Standard, with the Python virtualenv guard, inline commands in skills, and replies kept in Chinese
        order: 5
        extends: standard
        plugins:
          - id: python-workdir-guard
            name: dsh-toolbelt/python-workdir-guard
          - id: skill-shell-injection
            name: dsh-toolbelt/skill-shell-injection
          - id: language-guard
            name: dsh-toolbelt/language-guard

    # On only in DeepSeek Harness, where it writes that preset as a folder.
    - id: preset-dsh-toolbelt-folder
      name: dsh-toolbelt/preset-folder
      disabled: !!js Boolean(ctx.get('launcher'))
      config: *preset
