"""`python -m klondike_widget.app`"""

from . import main

main()
