# The rows that this bundle adds to a profile. A user changes one by its id, in the profile's own patch.
- insert:
    - id: dsh-hello
      name: dsh-hello
