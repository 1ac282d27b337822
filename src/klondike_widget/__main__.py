"""`python -m klondike_widget` is the command `klondike-widget`."""

from .hosts.command.arguments import main

if __name__ == "__main__":
    main()
