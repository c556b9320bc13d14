# The browser app, on the rows of dsh-base.
[]
