"""`python -m stepsolver`."""

from stepsolver.cli import main

if __name__ == "__main__":
    main()
