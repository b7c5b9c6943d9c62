"""Version control: git, jj, Mercurial and `gh`. `source.py` declares the `git` fields."""
