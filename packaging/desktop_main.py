"""This script is the entry point of the app that needs no Python."""

import os
import sys

from bunco_desk.exchange.sheets import workbook_reader

if __name__ == "__main__":
    if sys.argv[1:] == [workbook_reader.CHILD_FLAG]:
        workbook_reader.child_main()
    else:
        # Excel or a PDF viewer started from here must load the system's libraries, not ours.
        os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"
        if sys.platform == "linux":
            os.environ["LD_LIBRARY_PATH"] = os.environ.get("LD_LIBRARY_PATH_ORIG", "")
        from bunco_desk.cli.main import main

        sys.exit(main())
