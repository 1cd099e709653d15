"""This module lets `python -m bunco_desk` run the command line."""

from bunco_desk.cli.main import main

raise SystemExit(main())
