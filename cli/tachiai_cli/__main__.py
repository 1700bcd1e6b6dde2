"""`python -m tachiai_cli`."""

from tachiai_cli.main import main

if __name__ == "__main__":
    main()
