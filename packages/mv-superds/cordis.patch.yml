# The installer of the three presets, and the /mv-superds command.
- insert:
    - id: mv-superds
      name: mv-superds
