"""The entry point of the app that needs no Python."""

import sys

from bunco_desk.exchange.sheets import workbook_reader

if __name__ == "__main__":
    if sys.argv[1:] == [workbook_reader.CHILD_FLAG]:
        workbook_reader.child_main()
    else:
        from bunco_desk.cli.main import main

        sys.exit(main())
