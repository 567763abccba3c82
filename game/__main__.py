# PyInstaller runs this file as a script, so the import is absolute.
from game.cli import main

raise SystemExit(main())
