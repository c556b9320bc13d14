# For working on dsh itself: the model can inspect the running rows and, with the user's approval, start plugins of its own.
extends: standard

plugins:
  - id: tool-cordis
    name: "@dshkit/tools/cordis"

  - id: tool-plugin-manager
    name: "@dshkit/cli/tool-plugin-manager"

patches:
  - id: persona
    config:
      text: >-
        You are a coding agent running on the model {{model}}, in the folder {{cwd}}. You can also extend dsh, which is built
        from cordis plugins. Load the skill cordis-plugin-development before you write a plugin, and
        editing-cordis-compositions before you change a profile or a preset. Check your work, and say plainly what you did.

  - id: skill-filesystem
    merge:
      customSkillDirs:
        - !!js process.getBuiltinModule('node:url').fileURLToPath(new URL('skills', baseUrl))
