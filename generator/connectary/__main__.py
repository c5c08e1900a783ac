"""`python -m connectary`."""

from connectary.cli import main

if __name__ == "__main__":
    main()
