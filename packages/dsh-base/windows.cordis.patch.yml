# On Windows the launcher lays this between the bundles and the user's patches.
#
# To use bash there instead, reverse all four shell rows in your own patch: both executors provide `shell`, and each tool needs
# its own executor.

- id: bash-sandbox
  disabled: true

- id: tool-bash
  disabled: true

- id: pwsh-sandbox
  disabled: false

- id: sandbox
  merge:
    runner: windows-acl
